package dev.backblast.internal.message;

import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.backblast.internal.sim.ConfigFiles;
import dev.backblast.internal.text.ConfigValue;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * All that a client must learn from the server to make the same game.
 *
 * @param files those that the game has read, by their names in the config
 */
public record Terms(
        int tickRate,
        int snapshotRate,
        Map<String, ConfigValue> config,
        Map<String, Parcel> files,
        String schemaDescription) {
    public static final int MIN_TICK_RATE = 10;
    public static final int MAX_TICK_RATE = 240;

    /** Ample for the largest config, and for the description of the largest schema. */
    public static final int MAX_BYTES = 4 << 20;

    public byte[] toBytes() {
        Output out = new Output(1024, -1);
        out.writeByte(tickRate);
        out.writeByte(snapshotRate);
        byte[] values = ConfigCodec.write(config);
        out.writeInt(values.length);
        out.writeBytes(values);
        out.writeVarInt(files.size(), true);
        files.forEach((name, file) -> {
            MessageCodec.writeText(out, name, ConfigFiles.MAX_NAME_BYTES);
            file.write(out);
        });
        out.writeBytes(schemaDescription.getBytes(StandardCharsets.UTF_8));
        return out.toBytes();
    }

    public static Terms parse(byte[] bytes) {
        Input in = new Input(bytes);
        try {
            int tickRate =
                    MalformedException.inRange(in.readByteUnsigned(), MIN_TICK_RATE, MAX_TICK_RATE, "bad tick rate");
            int snapshotRate = MalformedException.inRange(in.readByteUnsigned(), 1, tickRate, "bad snapshot rate");
            int length = MalformedException.inRange(in.readInt(), 0, bytes.length - in.position(), "bad config length");
            Map<String, ConfigValue> config = ConfigCodec.read(bytes, in.position(), length);
            in.skip(length);
            Map<String, Parcel> files = readFiles(in);
            String schema = new String(bytes, in.position(), bytes.length - in.position(), StandardCharsets.UTF_8);
            return new Terms(tickRate, snapshotRate, config, files, schema);
        } catch (KryoException e) {
            throw new MalformedException("terms cut short");
        }
    }

    private static Map<String, Parcel> readFiles(Input in) {
        Map<String, Parcel> files = new LinkedHashMap<>();
        int bytesLeft = ConfigFiles.MAX_BYTES;
        for (int left = MessageCodec.readCount(in, ConfigFiles.MAX_FILES); left > 0; left--) {
            byte[] name = in.readBytes(MessageCodec.readCount(in, ConfigFiles.MAX_NAME_BYTES));
            Parcel file = Parcel.read(in, bytesLeft);
            bytesLeft -= file.length();
            files.put(new String(name, StandardCharsets.UTF_8), file);
        }
        return files;
    }
}
