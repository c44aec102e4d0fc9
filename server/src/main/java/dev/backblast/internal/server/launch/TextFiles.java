package dev.backblast.internal.server.launch;

import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads text as editors really save it: UTF-8 or UTF-16, with or without a byte order mark, with any line ending. */
public final class TextFiles {
    private TextFiles() {}

    /**
     * Reads a whole file, with {@code \n} for every line ending.
     *
     * @param what the file's role, for messages: "key file"
     * @throws UsageException when it is unreadable, not text, or over {@code maxBytes}
     */
    public static String read(Path file, String what, int maxBytes) {
        String name = what + " " + file;
        byte[] bytes;
        try (InputStream in = Files.newInputStream(file)) {
            bytes = in.readNBytes(maxBytes + 1);
        } catch (IOException e) {
            throw new UsageException("cannot read " + name + ": " + reason(e), e);
        }
        if (bytes.length > maxBytes) {
            throw new UsageException(name + " is larger than the limit of " + maxBytes + " bytes");
        }
        try {
            String text =
                    charsetOf(bytes).newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return text.replace("\uFEFF", "").replace("\r\n", "\n").replace('\r', '\n');
        } catch (CharacterCodingException e) {
            throw new UsageException(name + " is not UTF-8 text; save it as UTF-8", e);
        }
    }

    /** Why a file operation failed, in words; the JDK's own message is often only the path. */
    public static String reason(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        return e instanceof AccessDeniedException ? "permission denied" : String.valueOf(e.getMessage());
    }

    private static Charset charsetOf(byte[] bytes) {
        int mark = bytes.length < 2 ? 0 : (bytes[0] & 0xFF) << 8 | (bytes[1] & 0xFF);
        if (mark == 0xFFFE || (mark > 0 && (mark & 0xFF) == 0)) {
            return StandardCharsets.UTF_16LE;
        }
        return mark == 0xFEFF || (mark > 0 && mark < 0x100) ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_8;
    }
}
