package dev.backblast.internal.message;

import dev.backblast.internal.sim.LoadedGame;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** All that a client must learn from the server to make the same game. It may be longer than a datagram. */
public record Terms(int tickRate, int snapshotRate, String configText, String schemaDescription) {
    public static final int MIN_TICK_RATE = 10;
    public static final int MAX_TICK_RATE = 240;
    public static final int MAX_BYTES = 256 * 1024;

    public byte[] toBytes() {
        byte[] config = configText.getBytes(StandardCharsets.UTF_8);
        byte[] schema = schemaDescription.getBytes(StandardCharsets.UTF_8);
        return ByteBuffer.allocate(2 + Integer.BYTES + config.length + schema.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put((byte) tickRate)
                .put((byte) snapshotRate)
                .putInt(config.length)
                .put(config)
                .put(schema)
                .array();
    }

    public static Terms parse(byte[] bytes) {
        int header = 2 + Integer.BYTES;
        int rest = MalformedException.inRange(bytes.length - header, 0, MAX_BYTES, "terms cut short");
        ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        int tickRate = MalformedException.inRange(in.get() & 0xFF, MIN_TICK_RATE, MAX_TICK_RATE, "bad tick rate");
        int snapshotRate = MalformedException.inRange(in.get() & 0xFF, 1, tickRate, "bad snapshot rate");
        int config = MalformedException.inRange(
                in.getInt(), 0, Math.min(rest, LoadedGame.MAX_CONFIG_BYTES), "bad config length");
        return new Terms(
                tickRate,
                snapshotRate,
                new String(bytes, header, config, StandardCharsets.UTF_8),
                new String(bytes, header + config, rest - config, StandardCharsets.UTF_8));
    }
}
