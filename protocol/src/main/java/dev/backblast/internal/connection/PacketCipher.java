package dev.backblast.internal.connection;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Supplier;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.modes.AEADCipher;
import org.bouncycastle.crypto.modes.ChaCha20Poly1305;
import org.bouncycastle.crypto.modes.XChaCha20Poly1305;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.crypto.params.ParametersWithIV;

/**
 * Bouncy Castle's ChaCha20-Poly1305, applied in place. It is at least as fast as the JDK's on small packets, and
 * allocates far less. The key comes with each call, so one instance serves all the connections of one thread.
 */
public final class PacketCipher {
    public static final int TAG_BYTES = 16;

    private static final int MAX_TEXT_BYTES = 1280;

    // Two, because the library refuses to seal under the key and nonce of its previous use, even if that was to open.
    private final AEADCipher sealer;
    private final AEADCipher opener;

    /** It exposes its own key and nonce arrays, which are refilled for each packet. */
    private final ParametersWithIV parameters;

    private final byte[] key;
    private final ByteBuffer nonce;
    private final byte[] output = new byte[MAX_TEXT_BYTES + TAG_BYTES];

    /** For packets, whose nonce is four zero bytes and the sequence number. */
    public PacketCipher() {
        this(ChaCha20Poly1305::new, 12);
    }

    private PacketCipher(Supplier<AEADCipher> algorithm, int nonceBytes) {
        KeyParameter keyParameter = new KeyParameter(new byte[Key.BYTES]);
        sealer = algorithm.get();
        opener = algorithm.get();
        parameters = new ParametersWithIV(keyParameter, new byte[nonceBytes]);
        key = keyParameter.getKey();
        nonce = ByteBuffer.wrap(parameters.getIV()).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** XChaCha20-Poly1305, for connect tokens, whose nonce is 24 random bytes. */
    static PacketCipher forTokens() {
        return new PacketCipher(XChaCha20Poly1305::new, 24);
    }

    /** Sets the key and nonce for the one {@link #seal} or {@link #open} that follows. */
    public PacketCipher with(Key next, long sequence) {
        System.arraycopy(next.bytes(), 0, key, 0, Key.BYTES);
        nonce.putLong(4, sequence);
        return this;
    }

    PacketCipher with(Key next, byte[] wholeNonce) {
        System.arraycopy(next.bytes(), 0, key, 0, Key.BYTES);
        nonce.put(0, wholeNonce);
        return this;
    }

    /** Encrypts {@code length} bytes and writes the tag after them. */
    public void seal(byte[] associated, byte[] data, int offset, int length) {
        sealer.init(true, parameters);
        try {
            run(sealer, associated, data, offset, length);
        } catch (InvalidCipherTextException e) {
            throw new IllegalStateException("sealing checks no tag", e);
        }
    }

    /** Decrypts {@code length} bytes if the tag after them is right, and otherwise leaves them as they are. */
    public boolean open(byte[] associated, byte[] data, int offset, int length) {
        opener.init(false, parameters);
        try {
            run(opener, associated, data, offset, length + TAG_BYTES);
            return true;
        } catch (InvalidCipherTextException forged) {
            return false;
        }
    }

    private void run(AEADCipher cipher, byte[] associated, byte[] data, int offset, int length)
            throws InvalidCipherTextException {
        cipher.processAADBytes(associated, 0, associated.length);
        int written = cipher.processBytes(data, offset, length, output, 0);
        written += cipher.doFinal(output, written);
        System.arraycopy(output, 0, data, offset, written);
    }
}
