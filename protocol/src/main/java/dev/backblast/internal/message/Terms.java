package dev.backblast.internal.message;

import dev.backblast.internal.text.ConfigValue;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** All that a client must learn from the server to make the same game. It may be longer than a datagram. */
public record Terms(int tickRate, int snapshotRate, Map<String, ConfigValue> config, String schemaDescription) {
    public static final int MIN_TICK_RATE = 10;
    public static final int MAX_TICK_RATE = 240;

    /** Ample for the largest config file, whose values take at most about four times its size. */
    public static final int MAX_BYTES = 256 * 1024;

    public byte[] toBytes() {
        byte[] values = ConfigCodec.write(config);
        byte[] schema = schemaDescription.getBytes(StandardCharsets.UTF_8);
        return ByteBuffer.allocate(2 + Integer.BYTES + values.length + schema.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put((byte) tickRate)
                .put((byte) snapshotRate)
                .putInt(values.length)
                .put(values)
                .put(schema)
                .array();
    }

    public static Terms parse(byte[] bytes) {
        int header = 2 + Integer.BYTES;
        int rest = MalformedException.inRange(bytes.length - header, 0, MAX_BYTES, "terms cut short");
        ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        int tickRate = MalformedException.inRange(in.get() & 0xFF, MIN_TICK_RATE, MAX_TICK_RATE, "bad tick rate");
        int snapshotRate = MalformedException.inRange(in.get() & 0xFF, 1, tickRate, "bad snapshot rate");
        int config = MalformedException.inRange(in.getInt(), 0, rest, "bad config length");
        return new Terms(
                tickRate,
                snapshotRate,
                ConfigCodec.read(bytes, header, config),
                new String(bytes, header + config, rest - config, StandardCharsets.UTF_8));
    }
}
