package dev.backblast.internal.connection;

import dev.backblast.internal.text.UsageException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * What a token says about its member. An empty string means "not given". In the token's 256 bytes:
 *
 * <pre>
 * version 1   "BBU" | 1 | room | name                          each text is a length u8 and 32 bytes
 * version 2   "BBU" | 2 | room | name | mode | spectator u8 | data length u8 | data
 * </pre>
 *
 * @param data the game's own bytes, or all 256 if they are another matchmaker's
 */
public record UserData(String room, String name, String mode, boolean spectator, ByteBuffer data) {
    /** The longest name of a room, player or mode, in UTF-8 bytes. */
    public static final int MAX_TEXT_BYTES = 32;

    public static final int MAX_DATA_BYTES = 151;
    public static final UserData NONE = new UserData("", "");

    static final int BYTES = 256;
    private static final byte[] MAGIC = {'B', 'B', 'U'};

    /** Throws {@link UsageException} for text that is too long or has control characters. */
    public UserData {
        check("room", room);
        check("player", name);
        check("mode", mode);
        data = data.asReadOnlyBuffer();
    }

    public UserData(String room, String name) {
        this(room, name, "", false, ByteBuffer.allocate(0));
    }

    /** The game's bytes for a token of ours, or a {@link UsageException} if they do not fit. */
    public static ByteBuffer gameData(byte[] bytes) {
        if (bytes.length > MAX_DATA_BYTES) {
            throw new UsageException(
                    "a token holds " + MAX_DATA_BYTES + " bytes of game data at most, not " + bytes.length);
        }
        return ByteBuffer.wrap(bytes.clone());
    }

    public UserData named(String otherName) {
        return new UserData(room, otherName, mode, spectator, data);
    }

    public byte[] dataBytes() {
        return Netcode.take(data.duplicate(), data.remaining());
    }

    /** Other matchmakers put what they like in these bytes, so whatever is not ours names nothing and is all data. */
    static UserData read(ByteBuffer in) {
        byte[] bytes = Netcode.take(in, BYTES);
        ByteBuffer fields = ByteBuffer.wrap(bytes);
        try {
            int version = Arrays.equals(Netcode.take(fields, MAGIC.length), MAGIC) ? fields.get() : 0;
            if (version == 1) {
                return new UserData(readText(fields), readText(fields));
            } else if (version == 2) {
                return new UserData(
                        readText(fields),
                        readText(fields),
                        readText(fields),
                        fields.get() != 0,
                        readField(fields, MAX_DATA_BYTES));
            }
            return foreign(bytes);
        } catch (CharacterCodingException | UsageException e) {
            return foreign(bytes);
        }
    }

    /** Writes version 2. Backends still write version 1, so {@link #read} takes that too. */
    byte[] toBytes() {
        ByteBuffer out = ByteBuffer.allocate(BYTES);
        if (data.remaining() == BYTES) {
            out.put(data.duplicate());
        } else if (!equals(NONE)) {

            out.put(MAGIC).put((byte) 2);
            writeText(out, room);
            writeText(out, name);
            writeText(out, mode);
            out.put((byte) (spectator ? 1 : 0)).put((byte) data.remaining()).put(data.duplicate());
        }
        return out.array();
    }

    private static UserData foreign(byte[] bytes) {
        return Arrays.equals(bytes, new byte[BYTES]) ? NONE : new UserData("", "", "", false, ByteBuffer.wrap(bytes));
    }

    private static String readText(ByteBuffer in) throws CharacterCodingException {
        return StandardCharsets.UTF_8
                .newDecoder()
                .decode(readField(in, MAX_TEXT_BYTES))
                .toString();
    }

    private static ByteBuffer readField(ByteBuffer in, int maxBytes) throws CharacterCodingException {
        int length = Byte.toUnsignedInt(in.get());
        if (length > maxBytes) {
            throw new CharacterCodingException();
        }
        return ByteBuffer.wrap(Netcode.take(in, maxBytes), 0, length);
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
