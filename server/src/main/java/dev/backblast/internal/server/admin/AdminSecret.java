package dev.backblast.internal.server.admin;

import dev.backblast.internal.server.launch.TextFiles;
import dev.backblast.internal.text.UsageException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.MessageDigest;

/** The live view's password. It comes only from a file, to stay out of process listings, and cannot be printed. */
public final class AdminSecret {
    /** Guesses are not throttled, so the length has to defeat them. */
    private static final int MIN_CHARS = 16;

    private static final int MAX_FILE_BYTES = 1_024;

    private final byte[] bytes;

    private AdminSecret(String text) {
        bytes = text.getBytes(StandardCharsets.UTF_8);
    }

    public static AdminSecret read(Path file) {
        String text = TextFiles.read(file, "admin secret file", MAX_FILE_BYTES).strip();
        if (text.length() < MIN_CHARS || text.contains("\n")) {
            throw new UsageException("admin secret file " + file + " must hold one line of at least " + MIN_CHARS
                    + " characters; 'backblast keygen' prints one");
        }
        return new AdminSecret(text);
    }

    boolean matches(String guess) {
        return MessageDigest.isEqual(guess.getBytes(StandardCharsets.UTF_8), bytes);
    }
}
