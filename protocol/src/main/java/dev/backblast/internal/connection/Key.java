package dev.backblast.internal.connection;

import dev.backblast.internal.sim.NotOnClients;
import dev.backblast.internal.text.UsageException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The secret of 32 bytes that servers share with their matchmaker. Only {@link #toHex} reveals it. */
@NotOnClients
public final class Key {
    private static final int BYTES = Netcode.KEY_BYTES;

    /** Published in the manual, so it protects nothing: for loopback only. */
    public static final Key DEVELOPMENT =
            new Key("backblast development key 000001".getBytes(StandardCharsets.US_ASCII));

    private final byte[] bytes;

    private Key(byte[] bytes) {
        this.bytes = bytes;
    }

    public static Key generate(RandomGenerator entropy) {
        byte[] bytes = new byte[BYTES];
        entropy.nextBytes(bytes);
        return new Key(bytes);
    }

    /**
     * Reads 64 hex digits in either case, ignoring white space around them.
     *
     * @throws UsageException with a message that does not repeat the text, which may be nearly a real key
     */
    public static Key parseHex(String text) {
        String digits = text.strip();
        if (!digits.chars().allMatch(HexFormat::isHexDigit)) {
            throw new UsageException("a key is 64 hex digits, but this one has other characters in it");
        }
        if (digits.length() != 2 * BYTES) {
            throw new UsageException("a key is 64 hex digits, but this one has " + digits.length());
        }
        return new Key(HexFormat.of().parseHex(digits));
    }

    public String toHex() {
        return HexFormat.of().formatHex(bytes);
    }

    public boolean isDevelopment() {
        return equals(DEVELOPMENT);
    }

    /** The key's own array, which callers must not change. */
    byte[] bytes() {
        return bytes;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Key key && MessageDigest.isEqual(bytes, key.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    @Override
    public String toString() {
        return isDevelopment() ? "Key[development]" : "Key[hidden]";
    }
}
