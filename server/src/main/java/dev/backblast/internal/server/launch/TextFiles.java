package dev.backblast.internal.server.launch;

import dev.backblast.internal.io.Library;
import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.Charsets;
import org.apache.commons.io.input.BOMInputStream;

/** Reads text as editors save it: UTF-8, or UTF-16 with a byte order mark, with any line ending. */
public final class TextFiles {
    /** It passes for UTF-8 with a zero between its letters, and a reader would skip such lines in silence. */
    private static final Pattern UNMARKED_UTF_16 = Pattern.compile("\0[^\0]\0");

    private TextFiles() {}

    /**
     * Reads a whole file, with {@code \n} for every line ending.
     *
     * @param what the file's role, for messages: "key file"
     * @throws UsageException when it is unreadable, not text, or over {@code maxBytes}
     */
    public static String read(Path file, String what, int maxBytes) {
        return read(file, what, maxBytes, CodingErrorAction.REPORT);
    }

    /** As {@link #read(Path, String, int)}, with a choice of what becomes of bytes that are not UTF-8. */
    public static String read(Path file, String what, int maxBytes, CodingErrorAction malformed) {
        Library.COMMONS_IO.require();
        String name = what + " " + file;
        try (InputStream raw = Files.newInputStream(file);
                BOMInputStream in = BOMInputStream.builder()
                        .setInputStream(raw)
                        .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                        .get()) {
            byte[] bytes = in.readNBytes(maxBytes + 1);
            if (bytes.length > maxBytes) {
                throw new UsageException(name + " is larger than the limit of " + maxBytes + " bytes");
            }
            String text = Charsets.toCharset(in.getBOMCharsetName(), StandardCharsets.UTF_8)
                    .newDecoder()
                    .onMalformedInput(malformed)
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
            if (UNMARKED_UTF_16.matcher(text).find()) {
                throw new UsageException(name + " seems to hold UTF-16 with no byte order mark; save it as UTF-8");
            }
            return text.replace("\r\n", "\n").replace('\r', '\n');
        } catch (CharacterCodingException e) {
            throw new UsageException(name + " is not UTF-8 text; save it as UTF-8", e);
        } catch (IOException e) {
            throw new UsageException("cannot read " + name + ": " + reason(e), e);
        }
    }

    /** Why a file operation failed, in words; the JDK's own message is often only the path. */
    public static String reason(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        return e instanceof AccessDeniedException ? "permission denied" : String.valueOf(e.getMessage());
    }
}
