package dev.backblast.internal.connection;

import com.southernstorm.noise.protocol.CipherState;
import com.southernstorm.noise.protocol.Noise;
import java.security.NoSuchAlgorithmException;
import javax.crypto.BadPaddingException;
import javax.crypto.ShortBufferException;

/**
 * ChaCha20-Poly1305 for packets, applied in place. The nonce is four zero bytes and the sequence number, just as in the
 * Noise protocol, and Noise-Java's cipher is the fastest in plain Java on packets this small. The key comes with each
 * call, so one instance serves all the connections of one thread.
 */
public final class PacketCipher {
    public static final int TAG_BYTES = 16;

    /** The library keeps the last of the 2^64 numbers for itself. No sender gets that far. */
    private static final long RESERVED_SEQUENCE = -1;

    private final CipherState cipher;
    private long sequence;

    public PacketCipher() {
        try {
            cipher = Noise.createCipher("ChaChaPoly");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Sets the key and nonce for the one {@link #seal} or {@link #open} that follows. */
    public PacketCipher with(byte[] key, long packetSequence) {
        sequence = packetSequence;
        cipher.initializeKey(key, 0);
        cipher.setNonce(sequence);
        return this;
    }

    /** Encrypts {@code length} bytes and writes the tag after them. */
    public void seal(byte[] associated, byte[] data, int offset, int length) {
        try {
            cipher.encryptWithAd(associated, data, offset, data, offset, length);
        } catch (ShortBufferException e) {
            throw new IllegalArgumentException("no room for the tag", e);
        }
    }

    /** Decrypts {@code length} bytes if the tag after them is right, and otherwise leaves them as they are. */
    public boolean open(byte[] associated, byte[] data, int offset, int length) {
        if (sequence == RESERVED_SEQUENCE) {
            return false;
        }
        try {
            cipher.decryptWithAd(associated, data, offset, data, offset, length + TAG_BYTES);
            return true;
        } catch (BadPaddingException | ShortBufferException forged) {
            return false;
        }
    }
}
