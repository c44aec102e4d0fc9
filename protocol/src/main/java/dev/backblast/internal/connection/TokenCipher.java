package dev.backblast.internal.connection;

import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.modes.AEADCipher;
import org.bouncycastle.crypto.modes.XChaCha20Poly1305;
import org.bouncycastle.crypto.params.AEADParameters;
import org.bouncycastle.crypto.params.KeyParameter;

/** Bouncy Castle's XChaCha20-Poly1305, applied in place. It is for connect tokens, whose nonce is 24 random bytes. */
final class TokenCipher {
    private final AEADParameters parameters;

    TokenCipher(Key key, byte[] nonce, byte[] associated) {
        parameters = new AEADParameters(
                new KeyParameter(key.bytes()), PacketCipher.TAG_BYTES * Byte.SIZE, nonce, associated);
    }

    /** Encrypts {@code length} bytes and writes the tag after them. */
    void seal(byte[] data, int offset, int length) {
        try {
            run(true, data, offset, length);
        } catch (InvalidCipherTextException e) {
            throw new IllegalStateException("sealing checks no tag", e);
        }
    }

    /** Decrypts {@code length} bytes if the tag after them is right, and otherwise leaves them as they are. */
    boolean open(byte[] data, int offset, int length) {
        try {
            run(false, data, offset, length + PacketCipher.TAG_BYTES);
            return true;
        } catch (InvalidCipherTextException forged) {
            return false;
        }
    }

    private void run(boolean seals, byte[] data, int offset, int length) throws InvalidCipherTextException {
        AEADCipher cipher = new XChaCha20Poly1305();
        cipher.init(seals, parameters);
        byte[] output = new byte[cipher.getOutputSize(length)];
        cipher.doFinal(output, cipher.processBytes(data, offset, length, output, 0));
        System.arraycopy(output, 0, data, offset, output.length);
    }
}
