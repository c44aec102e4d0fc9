package dev.backblast.internal.netcode;

import org.bouncycastle.crypto.engines.ChaCha7539Engine;
import org.bouncycastle.crypto.engines.XChaCha20Engine;

/**
 * Bouncy Castle's ChaCha20 engines, a whole block at a time. Their public methods work byte by byte, and load the
 * library's registry of services on first use.
 */
interface KeyStream {
    int BLOCK_BYTES = 64;

    /** Goes to block zero of this key and nonce. */
    void start(byte[] key, byte[] nonce);

    void nextBlock(byte[] out);

    /** Takes a nonce of 12 bytes. */
    final class ChaCha20 extends ChaCha7539Engine implements KeyStream {
        @Override
        public void start(byte[] key, byte[] nonce) {
            setKey(key, nonce);
            resetCounter();
        }

        @Override
        public void nextBlock(byte[] out) {
            generateKeyStream(out);
            advanceCounter();
        }
    }

    /** Takes a nonce of 24 bytes. */
    final class XChaCha20 extends XChaCha20Engine implements KeyStream {
        @Override
        public void start(byte[] key, byte[] nonce) {
            setKey(key, nonce);
            resetCounter();
        }

        @Override
        public void nextBlock(byte[] out) {
            generateKeyStream(out);
            advanceCounter();
        }
    }
}
