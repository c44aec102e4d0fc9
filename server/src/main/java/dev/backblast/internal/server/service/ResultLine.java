package dev.backblast.internal.server.service;

import com.google.gson.JsonObject;
import dev.backblast.internal.server.core.Result;
import dev.backblast.internal.server.logging.SafeText;
import java.time.Instant;

/** A result with the time at which it was reported. Its line is the same wherever it ends up. */
record ResultLine(Result result, Instant time) {
    private static final int FORMAT = 1;

    String json() {
        JsonObject line = new JsonObject();
        line.addProperty("format", FORMAT);
        line.addProperty("time", time.toString());
        line.addProperty("match", result.match());
        line.addProperty("room", result.room());
        line.addProperty("result", result.text());
        return SafeText.escaped(line.toString());
    }
}
