package dev.backblast.internal.connection;

import dev.backblast.internal.text.UsageException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * What a token says about its player. An empty string means "not given". In the token's 256 bytes:
 *
 * <pre>
 * "BBU" | version 1 | room length u8 | room, 32 bytes | name length u8 | name, 32 bytes | reserved
 * </pre>
 */
public record UserData(String room, String name) {
    /** The longest room or player name, in UTF-8 bytes. */
    public static final int MAX_TEXT_BYTES = 32;

    public static final UserData NONE = new UserData("", "");

    static final int BYTES = 256;

    private static final byte[] HEADER = {'B', 'B', 'U', 1};

    /** Throws {@link UsageException} for text that is too long or has control characters. */
    public UserData {
        check("room", room);
        check("player", name);
    }

    /** Other matchmakers put what they like in these bytes, so whatever is not ours reads as {@link #NONE}. */
    static UserData read(ByteBuffer in) {
        ByteBuffer fields = ByteBuffer.wrap(Netcode.take(in, BYTES));
        if (!Arrays.equals(Netcode.take(fields, HEADER.length), HEADER)) {
            return NONE;
        }
        try {
            return new UserData(readText(fields), readText(fields));
        } catch (CharacterCodingException | UsageException e) {
            return NONE;
        }
    }

    byte[] toBytes() {
        ByteBuffer out = ByteBuffer.allocate(BYTES);
        if (!equals(NONE)) {
            out.put(HEADER);
            writeText(out, room);
            writeText(out, name);
        }
        return out.array();
    }

    private static String readText(ByteBuffer in) throws CharacterCodingException {
        int length = Byte.toUnsignedInt(in.get());
        if (length > MAX_TEXT_BYTES) {
            throw new CharacterCodingException();
        }
        ByteBuffer text = ByteBuffer.wrap(Netcode.take(in, MAX_TEXT_BYTES), 0, length);
        return StandardCharsets.UTF_8.newDecoder().decode(text).toString();
    }

    private static void writeText(ByteBuffer out, String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        out.put((byte) bytes.length).put(Arrays.copyOf(bytes, MAX_TEXT_BYTES));
    }

    private static void check(String what, String text) {
        if (text.codePoints().anyMatch(UserData::isUnprintable)) {
            throw new UsageException("a " + what + " name cannot have control characters in it");
        }
        int length = text.getBytes(StandardCharsets.UTF_8).length;
        if (length > MAX_TEXT_BYTES) {
            throw new UsageException(
                    "a " + what + " name has at most " + MAX_TEXT_BYTES + " bytes of UTF-8, not " + length);
        }
    }

    private static boolean isUnprintable(int codePoint) {
        return switch (Character.getType(codePoint)) {
            case Character.CONTROL, Character.SURROGATE, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR ->
                true;
            default -> false;
        };
    }
}
