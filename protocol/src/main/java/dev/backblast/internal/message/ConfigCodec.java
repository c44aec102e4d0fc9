package dev.backblast.internal.message;

import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.backblast.internal.text.ConfigValue;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A config's values, as the terms carry them. An empty config has no bytes.
 *
 * <pre>
 * config: entries, to the end
 * entry:  var length | the key in UTF-8 | value
 * value:  var line | var count * 3 + type | count bytes of UTF-8 (type 0), values (type 1) or entries (type 2)
 * </pre>
 */
final class ConfigCodec {
    private static final int SCALAR = 0;
    private static final int ARRAY = 1;
    private static final int TABLE = 2;
    private static final int TYPES = 3;

    private ConfigCodec() {}

    static byte[] write(Map<String, ConfigValue> config) {
        Output out = new Output(256, -1);
        writeEntries(out, config);
        return out.toBytes();
    }

    static Map<String, ConfigValue> read(byte[] bytes, int offset, int length) {
        Input in = new Input(bytes, offset, length);
        Map<String, ConfigValue> config = new LinkedHashMap<>();
        try {
            while (in.position() < in.limit()) {
                readEntry(in, config, 1);
            }
        } catch (KryoException e) {
            throw new MalformedException("config cut short");
        }
        return config;
    }

    private static void writeEntries(Output out, Map<String, ConfigValue> entries) {
        entries.forEach((key, value) -> {
            byte[] bytes = key.getBytes(StandardCharsets.UTF_8);
            out.writeVarInt(bytes.length, true);
            out.writeBytes(bytes);
            writeValue(out, value);
        });
    }

    private static void writeValue(Output out, ConfigValue value) {
        out.writeVarInt(value.line(), true);
        if (value instanceof ConfigValue.Scalar scalar) {
            byte[] bytes = scalar.text().getBytes(StandardCharsets.UTF_8);
            out.writeVarInt(bytes.length * TYPES + SCALAR, true);
            out.writeBytes(bytes);
        } else if (value instanceof ConfigValue.Array array) {
            out.writeVarInt(array.elements().size() * TYPES + ARRAY, true);
            array.elements().forEach(element -> writeValue(out, element));
        } else if (value instanceof ConfigValue.Table table) {
            out.writeVarInt(table.entries().size() * TYPES + TABLE, true);
            writeEntries(out, table.entries());
        }
    }

    private static void readEntry(Input in, Map<String, ConfigValue> entries, int depth) {
        if (entries.put(readText(in, readNumber(in)), readValue(in, depth)) != null) {
            throw new MalformedException("a config key comes twice");
        }
    }

    /** Nothing is sized by a count, so a false one only runs into the end of the bytes. */
    private static ConfigValue readValue(Input in, int depth) {
        MalformedException.inRange(depth, 1, ConfigValue.MAX_DEPTH, "config nested too deeply");
        int line = readNumber(in);
        int head = readNumber(in);
        int count = head / TYPES;
        if (head % TYPES == SCALAR) {
            return new ConfigValue.Scalar(line, readText(in, count));
        }
        if (head % TYPES == ARRAY) {
            List<ConfigValue> elements = new ArrayList<>();
            while (elements.size() < count) {
                elements.add(readValue(in, depth + 1));
            }
            return new ConfigValue.Array(line, elements);
        }
        Map<String, ConfigValue> entries = new LinkedHashMap<>();
        while (entries.size() < count) {
            readEntry(in, entries, depth + 1);
        }
        return new ConfigValue.Table(line, entries);
    }

    private static int readNumber(Input in) {
        return MalformedException.inRange(in.readVarInt(true), 0, Integer.MAX_VALUE, "bad number in the config");
    }

    private static String readText(Input in, int length) {
        MalformedException.inRange(length, 0, in.limit() - in.position(), "config cut short");
        return new String(in.readBytes(length), StandardCharsets.UTF_8);
    }
}
