package dev.backblast.internal.server.launch;

import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.text.UsageException;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** A mode as a person names it: {@code NAME=FILE}. */
public record ModeFile(String name, Path file) {
    static ModeFile parse(String text) {
        String[] parts = text.split("=", 2);
        if (parts.length < 2) {
            throw Parsers.refusal("must be NAME=FILE", text);
        }
        return new ModeFile(checkedName(parts[0].strip()), Parsers.file(parts[1].strip()));
    }

    /** A name that a token can carry. */
    public static String checkedName(String name) {
        if (name.isEmpty()) {
            throw new UsageException("a mode needs a name");
        }
        return new UserData("", "", name, false, ByteBuffer.allocate(0)).mode();
    }
}
