package dev.backblast.internal.connection;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.SplittableRandom;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.bouncycastle.crypto.modes.XChaCha20Poly1305;
import org.bouncycastle.crypto.params.AEADParameters;
import org.bouncycastle.crypto.params.KeyParameter;
import org.junit.jupiter.api.Test;

class PacketCipherTest {
    private static final int OFFSET = 3;

    @Property(tries = 300)
    void sealsAsTheJdkDoes(
            @ForAll long seed,
            @ForAll long sequence,
            @ForAll @Size(max = 40) byte[] associated,
            @ForAll @IntRange(max = 1200) int length)
            throws Exception {
        Assume.that(sequence != -1);
        Key key = Key.generate(new SplittableRandom(seed));
        byte[] plain = randomBytes(seed, OFFSET + length + PacketCipher.TAG_BYTES);
        Cipher jdk = Cipher.getInstance("ChaCha20-Poly1305");
        byte[] nonce = ByteBuffer.allocate(12)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(4, sequence)
                .array();
        jdk.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key.bytes(), "ChaCha20"), new IvParameterSpec(nonce));
        jdk.updateAAD(associated);

        PacketCipher cipher = new PacketCipher();
        byte[] data = plain.clone();
        cipher.with(key.bytes(), sequence).seal(associated, data, OFFSET, length);
        assertThat(Arrays.copyOfRange(data, OFFSET, data.length)).isEqualTo(jdk.doFinal(plain, OFFSET, length));
        assertThat(cipher.with(key.bytes(), sequence).open(associated, data, OFFSET, length))
                .isTrue();
        assertThat(data).startsWith(Arrays.copyOf(plain, OFFSET + length));
    }

    @Property(tries = 30)
    void sealsTokensAsBouncyCastlesOwnConstructionDoes(@ForAll long seed) throws Exception {
        Key key = Key.generate(new SplittableRandom(seed));
        byte[] nonce = randomBytes(seed + 1, 24);
        byte[] associated = randomBytes(seed + 2, 29);
        byte[] data = randomBytes(seed + 3, 1024);
        byte[] expected = new byte[1024];
        XChaCha20Poly1305 reference = new XChaCha20Poly1305();
        reference.init(true, new AEADParameters(new KeyParameter(key.bytes()), 128, nonce, associated));
        reference.doFinal(expected, reference.processBytes(data, 0, 1008, expected, 0));

        new TokenCipher(key, nonce, associated).seal(data, 0, 1008);
        assertThat(data).isEqualTo(expected);
    }

    @Test
    void refusesEveryFlippedBitAndLeavesTheBytesAlone() {
        PacketCipher cipher = new PacketCipher();
        byte[] associated = {1, 2, 3};
        byte[] sealed = new byte[20 + PacketCipher.TAG_BYTES];
        cipher.with(Key.DEVELOPMENT.bytes(), 5).seal(associated, sealed, 0, 20);
        for (int bit = 0; bit < 8 * sealed.length; bit++) {
            byte[] forged = sealed.clone();
            forged[bit / 8] ^= (byte) (1 << bit % 8);
            byte[] before = forged.clone();
            assertThat(cipher.with(Key.DEVELOPMENT.bytes(), 5).open(associated, forged, 0, 20))
                    .isFalse();
            assertThat(forged).isEqualTo(before);
        }
        assertThat(cipher.with(Key.DEVELOPMENT.bytes(), 6).open(associated, sealed, 0, 20))
                .isFalse();
        assertThat(cipher.with(Key.DEVELOPMENT.bytes(), 5).open(new byte[3], sealed, 0, 20))
                .isFalse();
    }

    @Test
    void refusesTheLastSequenceNumberWithoutThrowing() {
        assertThat(new PacketCipher().with(Key.DEVELOPMENT.bytes(), -1).open(new byte[3], new byte[36], 0, 20))
                .isFalse();
    }

    private static byte[] randomBytes(long seed, int count) {
        byte[] bytes = new byte[count];
        new SplittableRandom(~seed).nextBytes(bytes);
        return bytes;
    }
}
