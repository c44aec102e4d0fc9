package dev.backblast.internal.server.service;

import com.google.gson.JsonObject;
import dev.backblast.internal.server.core.Result;
import dev.backblast.internal.server.logging.SafeText;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicBoolean;

/** A result with the time at which it was reported. Its line is the same wherever it ends up. */
record ResultLine(Result result, Instant time, AtomicBoolean fellBack) {
    private static final int FORMAT = 1;

    ResultLine(Result result, Instant time) {
        this(result, time, new AtomicBoolean());
    }

    /** True the first time only, since two sinks may each give it up. */
    boolean fallsBack() {
        return !fellBack.getAndSet(true);
    }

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
