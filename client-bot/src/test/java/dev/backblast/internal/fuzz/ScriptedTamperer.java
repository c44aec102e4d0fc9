package dev.backblast.internal.fuzz;

import dev.backblast.internal.connection.Netcode;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Damages payloads as a fuzzer's input dictates, and passes them on untouched once that has run out. */
final class ScriptedTamperer implements Relay.Tamperer {
    private final ByteBuffer script;
    private final List<byte[]> seen = new ArrayList<>();
    private int toSpare;

    ScriptedTamperer(ByteBuffer script) {
        this.script = script;
        // Damage to the first payloads mostly ends the session, so most scripts let the joining finish.
        toSpare = choose(16);
    }

    @Override
    public List<byte[]> apply(byte[] payload) {
        seen.add(payload.clone());
        if (toSpare-- > 0) {
            return List.of(payload);
        }
        return switch (choose(12)) {
            case 1, 2, 3 -> List.of(flipBit(payload));
            case 4 -> List.of(overwrite(payload, choose(12)));
            case 5 -> List.of(overwrite(payload, choose(payload.length)));
            case 6 ->
                List.of(Arrays.copyOf(payload, 1 + choose(Math.min(2 * payload.length, Netcode.MAX_SEND_PAYLOAD))));
            case 7 -> List.of(spliceLargeNumber(payload));
            case 8 -> List.of(payload, seen.get(choose(seen.size())));
            case 9 ->
                Stream.generate(() -> flipBit(payload.clone())).limit(choose(8)).toList();
            case 10 -> List.of(payload, overwrite(new byte[] {(byte) choose(10), 0, 0, 0, 0, 0, 0, 0, 0, 0}, 1));
            default -> List.of(payload);
        };
    }

    private byte[] flipBit(byte[] payload) {
        payload[choose(payload.length)] ^= (byte) (1 << choose(8));
        return payload;
    }

    private byte[] overwrite(byte[] payload, int from) {
        for (int i = from, end = Math.min(payload.length, from + 1 + choose(8)); i < end; i++) {
            payload[i] = (byte) choose(256);
        }
        return payload;
    }

    /** Puts a varint at one end of the range of an int in place of one byte. */
    private byte[] spliceLargeNumber(byte[] payload) {
        int at = choose(Math.min(payload.length, 16));
        byte[] number = {(byte) (0x80 | choose(128)), -1, -1, -1, (byte) choose(16)};
        byte[] spliced = ByteBuffer.allocate(payload.length + number.length - 1)
                .put(payload, 0, at)
                .put(number)
                .put(payload, at + 1, payload.length - at - 1)
                .array();
        return Arrays.copyOf(spliced, Math.min(spliced.length, Netcode.MAX_SEND_PAYLOAD));
    }

    private int choose(int options) {
        int value = nextByte();
        return (options > 256 ? value << 8 | nextByte() : value) % options;
    }

    private int nextByte() {
        return script.hasRemaining() ? Byte.toUnsignedInt(script.get()) : 0;
    }
}
