package dev.backblast.internal.netcode;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.bouncycastle.crypto.macs.Poly1305;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.util.Arrays;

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
    private static final byte[] PADDING = new byte[15];

    private final KeyStream stream;
    private final Poly1305 mac = new Poly1305();

    /** It exposes its own array, which is refilled for each packet. */
    private final KeyParameter macKey = new KeyParameter(new byte[Key.BYTES]);

    private final byte[] packetNonce = new byte[12];
    private final byte[] block = new byte[KeyStream.BLOCK_BYTES];

    /** For packets, whose nonce is four zero bytes and the sequence number. */
    public PacketCipher() {
        this(new KeyStream.ChaCha20());
    }

    private PacketCipher(KeyStream stream) {
        this.stream = stream;
    }

    /** XChaCha20-Poly1305, for connect tokens, whose nonce is 24 random bytes. */
    static PacketCipher forTokens() {
        return new PacketCipher(new KeyStream.XChaCha20());
    }

    /** Sets the key and nonce for the one {@link #seal} or {@link #open} that follows. */
    public PacketCipher with(Key key, long sequence) {
        LONG.set(packetNonce, 4, sequence);
        return with(key, packetNonce);
    }

    /** The first half of block zero keys the authenticator, and the text starts at block one. */
    PacketCipher with(Key key, byte[] nonce) {
        stream.start(key.bytes(), nonce);
        stream.nextBlock(block);
        System.arraycopy(block, 0, macKey.getKey(), 0, Key.BYTES);
        mac.init(macKey);
        return this;
    }

    /** Encrypts {@code length} bytes and writes the tag after them. */
    public void seal(byte[] associated, byte[] data, int offset, int length) {
        applyStream(data, offset, length);
        authenticate(associated, data, offset, length);
        mac.doFinal(data, offset + length);
    }

    /** Decrypts {@code length} bytes if the tag after them is right, and otherwise leaves them as they are. */
    public boolean open(byte[] associated, byte[] data, int offset, int length) {
        authenticate(associated, data, offset, length);
        mac.doFinal(block, 0);
        if (!Arrays.constantTimeAreEqual(TAG_BYTES, block, 0, data, offset + length)) {
            return false;
        }
        applyStream(data, offset, length);
        return true;
    }

    private void applyStream(byte[] data, int offset, int length) {
        for (int at = offset, end = offset + length; at < end; at += block.length) {
            stream.nextBlock(block);
            int count = Math.min(block.length, end - at);
            int i = 0;
            for (; i + Long.BYTES <= count; i += Long.BYTES) {
                LONG.set(data, at + i, (long) LONG.get(data, at + i) ^ (long) LONG.get(block, i));
            }
            for (; i < count; i++) {
                data[at + i] ^= block[i];
            }
        }
    }

    private void authenticate(byte[] associated, byte[] data, int offset, int length) {
        mac.update(associated, 0, associated.length);
        mac.update(PADDING, 0, -associated.length & 15);
        mac.update(data, offset, length);
        mac.update(PADDING, 0, -length & 15);
        LONG.set(block, 0, (long) associated.length);
        LONG.set(block, 8, (long) length);
        mac.update(block, 0, 16);
    }
}
