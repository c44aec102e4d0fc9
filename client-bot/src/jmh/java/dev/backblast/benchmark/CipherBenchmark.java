package dev.backblast.benchmark;

import dev.backblast.internal.connection.PacketCipher;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Sealing a packet with the cipher in use, beside the JDK's. */
public class CipherBenchmark extends Quick {
    @Param({"16", "100"})
    public int bytes;

    private final PacketCipher cipher = new PacketCipher();
    private final byte[] key = new byte[32];
    private final SecretKeySpec jdkKey = new SecretKeySpec(key, "ChaCha20");
    private final ByteBuffer nonce = ByteBuffer.allocate(12);
    private final byte[] associated = new byte[22];
    private final byte[] packet = new byte[256];
    private Cipher jdk;
    private long sequence;

    @Setup
    public void open() throws GeneralSecurityException {
        jdk = Cipher.getInstance("ChaCha20-Poly1305");
    }

    @Benchmark
    public byte[] inUse() {
        cipher.with(key, ++sequence).seal(associated, packet, 0, bytes);
        return packet;
    }

    @Benchmark
    public int jdk() throws GeneralSecurityException {
        jdk.init(
                Cipher.ENCRYPT_MODE,
                jdkKey,
                new IvParameterSpec(nonce.putLong(4, ++sequence).array()));
        jdk.updateAAD(associated);
        return jdk.doFinal(packet, 0, bytes, packet, 0);
    }
}
