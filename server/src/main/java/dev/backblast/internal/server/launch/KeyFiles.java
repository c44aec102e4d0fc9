package dev.backblast.internal.server.launch;

import dev.backblast.internal.connection.Key;
import dev.backblast.internal.text.UsageException;
import java.nio.file.Path;

/** Reads a server's key from the file that {@code keygen} fills. */
public final class KeyFiles {
    private static final int MAX_BYTES = 4096;

    private KeyFiles() {}

    /** Throws {@link UsageException} with a message that names the file and never shows what is in it. */
    public static Key read(Path file) {
        String text = TextFiles.read(file, "key file", MAX_BYTES);
        try {
            return Key.parseHex(text);
        } catch (UsageException e) {
            throw new UsageException("key file " + file + ": " + e.getMessage() + "; 'backblast keygen' makes one", e);
        }
    }
}
