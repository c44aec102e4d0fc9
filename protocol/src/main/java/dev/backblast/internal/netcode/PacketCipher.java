package dev.backblast.internal.netcode;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.bouncycastle.crypto.StreamCipher;
import org.bouncycastle.crypto.engines.ChaCha7539Engine;
import org.bouncycastle.crypto.engines.XChaCha20Engine;
import org.bouncycastle.crypto.macs.Poly1305;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.crypto.params.ParametersWithIV;

/**
 * ChaCha20-Poly1305 in place: the construction of RFC 8439, section 2.8, over Bouncy Castle's two primitives.
 *
 * <p>The ready-made ciphers allocate for each packet, and meet a forgery by decrypting it and then throwing. This one
 * checks the tag first and returns false. It takes the key with each call, so one instance serves all the connections
 * of one thread.
 */
public final class PacketCipher {
    public static final int TAG_BYTES = 16;

    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final byte[] ZEROS = new byte[64];

    private final StreamCipher stream;
    private final Poly1305 mac = new Poly1305();

    // These expose their own arrays, which are refilled for each packet.
    private final KeyParameter streamKey = new KeyParameter(new byte[Key.BYTES]);
    private final KeyParameter macKey = new KeyParameter(new byte[Key.BYTES]);
    private final ParametersWithIV keyAndNonce;

    private final byte[] block = new byte[64];

    /** For packets, whose nonce is four zero bytes and the sequence number. */
    public PacketCipher() {
        this(new ChaCha7539Engine(), 12);
    }

    private PacketCipher(StreamCipher stream, int nonceBytes) {
        this.stream = stream;
        keyAndNonce = new ParametersWithIV(streamKey, new byte[nonceBytes]);
    }

    /** XChaCha20-Poly1305, for connect tokens, whose nonce is 24 random bytes. */
    static PacketCipher forTokens() {
        return new PacketCipher(new XChaCha20Engine(), 24);
    }

    /** Sets the key and nonce for the one {@link #seal} or {@link #open} that follows. */
    public PacketCipher with(Key key, long sequence) {
        LONG.set(keyAndNonce.getIV(), 4, sequence);
        return start(key);
    }

    PacketCipher with(Key key, byte[] nonce) {
        System.arraycopy(nonce, 0, keyAndNonce.getIV(), 0, nonce.length);
        return start(key);
    }

    /** Encrypts {@code length} bytes and writes the tag after them. */
    public void seal(byte[] associated, byte[] data, int offset, int length) {
        stream.processBytes(data, offset, length, data, offset);
        authenticate(associated, data, offset, length);
        mac.doFinal(data, offset + length);
    }

    /** Decrypts {@code length} bytes if the tag after them is right, and otherwise leaves them as they are. */
    public boolean open(byte[] associated, byte[] data, int offset, int length) {
        authenticate(associated, data, offset, length);
        mac.doFinal(block, 0);
        if (!org.bouncycastle.util.Arrays.constantTimeAreEqual(TAG_BYTES, block, 0, data, offset + length)) {
            return false;
        }
        stream.processBytes(data, offset, length, data, offset);
        return true;
    }

    /** The first half of block zero keys the authenticator, and the text starts at block one. */
    private PacketCipher start(Key key) {
        System.arraycopy(key.bytes(), 0, streamKey.getKey(), 0, Key.BYTES);
        stream.init(true, keyAndNonce);
        stream.processBytes(ZEROS, 0, block.length, block, 0);
        System.arraycopy(block, 0, macKey.getKey(), 0, Key.BYTES);
        mac.init(macKey);
        return this;
    }

    private void authenticate(byte[] associated, byte[] data, int offset, int length) {
        mac.update(associated, 0, associated.length);
        mac.update(ZEROS, 0, -associated.length & 15);
        mac.update(data, offset, length);
        mac.update(ZEROS, 0, -length & 15);
        LONG.set(block, 0, (long) associated.length);
        LONG.set(block, 8, (long) length);
        mac.update(block, 0, 16);
    }
}
