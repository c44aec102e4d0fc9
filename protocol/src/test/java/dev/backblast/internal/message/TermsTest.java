package dev.backblast.internal.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.internal.text.ConfigValue;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TermsTest {
    @Test
    void areLaidOutAsTheProtocolSays() {
        ConfigValue list = new ConfigValue.Array(2, List.of(new ConfigValue.Scalar(300, "12")));
        Terms terms = terms(Map.of("a", new ConfigValue.Table(1, Map.of("b", list))));
        assertThat(HexFormat.of().formatHex(terms.toBytes()))
                .isEqualTo("3c14" + "0d000000" + "0161" + "0105" + "0162" + "0204" + "ac02063132" + "00" + "73");
        assertThat(HexFormat.of().formatHex(terms(Map.of()).toBytes())).isEqualTo("3c14" + "00000000" + "00" + "73");
        // The digest is that of "abc" in FIPS 180-2.
        assertThat(HexFormat.of()
                        .formatHex(withFile("abc".getBytes(StandardCharsets.UTF_8), Map.of())
                                .toBytes()))
                .isEqualTo("3c14" + "00000000" + "01" + "016d"
                        + "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad" + "03" + "0b" + "73");
    }

    @Property(tries = 300, seed = "1")
    void anyConfigArrivesWholeAndInOrder(@ForAll long seed) {
        Terms sent = withFile(new byte[300], entries(new SplittableRandom(seed), 4));
        Terms got = Terms.parse(sent.toBytes());
        assertThat(got).isEqualTo(sent).hasToString(sent.toString());
    }

    @Property(tries = 3000, seed = "1")
    void damagedTermsAreMalformedOrElseSound(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        byte[] whole = withFile(new byte[300], entries(random, 4)).toBytes();
        byte[] bytes = Arrays.copyOf(whole, random.nextInt(4) == 0 ? 1 + random.nextInt(whole.length) : whole.length);
        int from = random.nextInt(bytes.length);
        for (int at = from; at < Math.min(bytes.length, from + 1 + random.nextInt(12)); at++) {
            bytes[at] = (byte) (random.nextInt() | (random.nextBoolean() ? 0x80 : 0));
        }
        Terms got;
        try {
            got = Terms.parse(bytes);
        } catch (MalformedException dropped) {
            return;
        }
        assertThat(Terms.parse(got.toBytes())).isEqualTo(got);
    }

    /** A text, a list and a table of 700 million, a key of negative length, and one key twice. */
    @ParameterizedTest
    @ValueSource(strings = {"0001feffffff07", "0001fcffffff07", "0001fdffffff07", "ffffffff0f", "000100000100"})
    void aFalseCountIsMalformed(String hex) {
        byte[] bytes = HexFormat.of().parseHex(hex);
        assertThatThrownBy(() -> ConfigCodec.read(bytes, 0, bytes.length)).isInstanceOf(MalformedException.class);
    }

    @Property(tries = 200, seed = "1")
    void aParcelOpensToItsBytesOrElseIsMalformed(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        byte[] bytes = new byte[Math.max(0, random.nextInt(4) * Parcel.PIECE_BYTES - random.nextInt(14))];
        random.nextBytes(bytes);
        Parcel.Packed packed = Parcel.pack(bytes);
        ByteBuffer whole = ByteBuffer.allocate(packed.parcel().packedLength());
        packed.pieces().forEach(whole::put);
        assertThat(packed.parcel().unpack(whole.array())).isEqualTo(bytes);

        Parcel other = new Parcel(Parcel.pack(new byte[1]).parcel().digest(), bytes.length, whole.capacity());
        assertThatThrownBy(() -> other.unpack(whole.array())).isInstanceOf(MalformedException.class);
    }

    @Test
    void nestingHasALimit() {
        ConfigValue value = new ConfigValue.Scalar(1, "");
        for (int depth = 1; depth < ConfigValue.MAX_DEPTH; depth++) {
            value = new ConfigValue.Array(1, List.of(value));
        }
        Terms deepest = terms(Map.of("a", value));
        assertThat(Terms.parse(deepest.toBytes())).isEqualTo(deepest);

        byte[] deeper =
                terms(Map.of("a", new ConfigValue.Table(1, deepest.config()))).toBytes();
        assertThatThrownBy(() -> Terms.parse(deeper)).isInstanceOf(MalformedException.class);
    }

    private static Terms terms(Map<String, ConfigValue> config) {
        return new Terms(60, 20, config, Map.of(), "s");
    }

    private static Terms withFile(byte[] file, Map<String, ConfigValue> config) {
        return new Terms(60, 20, config, Map.of("m", Parcel.pack(file).parcel()), "s");
    }

    private static Map<String, ConfigValue> entries(SplittableRandom random, int depth) {
        Map<String, ConfigValue> entries = new LinkedHashMap<>();
        for (int left = random.nextInt(5); left > 0; left--) {
            entries.put(text(random), value(random, depth));
        }
        return entries;
    }

    private static ConfigValue value(SplittableRandom random, int depth) {
        int line = 1 + random.nextInt(32_768);
        return switch (depth == 0 ? 0 : random.nextInt(3)) {
            case 0 -> new ConfigValue.Scalar(line, text(random));
            case 1 -> new ConfigValue.Table(line, entries(random, depth - 1));
            default ->
                new ConfigValue.Array(
                        line,
                        Stream.generate(() -> value(random, depth - 1))
                                .limit(random.nextInt(4))
                                .toList());
        };
    }

    private static String text(SplittableRandom random) {
        int[] codePoints = random.ints(random.nextInt(6), 0, 0x900).toArray();
        return new String(codePoints, 0, codePoints.length);
    }
}
