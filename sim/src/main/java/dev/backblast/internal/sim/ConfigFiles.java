package dev.backblast.internal.sim;

import dev.backblast.internal.text.UsageException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files that a game asks its config for while it is being made. They do not change afterwards. */
public final class ConfigFiles {
    /** Of one config's files together. */
    public static final int MAX_BYTES = 16 << 20;

    public static final int MAX_FILES = 256;
    public static final int MAX_NAME_BYTES = 255;

    /** Finds a file by the name that the config has for it, or throws a {@link UsageException}. */
    public interface Source {
        byte[] read(String name);
    }

    private final Map<String, byte[]> byName = new LinkedHashMap<>();
    private @Nullable Source source;
    private long bytes;

    ConfigFiles(Source source) {
        this.source = source;
    }

    /** Why so many bytes are refused. */
    public static UsageException tooLarge(String name, long bytesInAll) {
        return new UsageException("'" + name + "' brings the config's files to " + bytesInAll
                + " bytes, and the limit is " + MAX_BYTES + " (" + (MAX_BYTES >> 20) + " MB)");
    }

    byte[] get(String name) {
        return byName.computeIfAbsent(name, this::read).clone();
    }

    /** Returns all that were asked for, and takes no more. */
    Map<String, byte[]> close() {
        source = null;
        return Collections.unmodifiableMap(byName);
    }

    private byte[] read(String name) {
        if (source == null) {
            throw new UsageException("ask for '" + name + "' while the game is being made, in GameFactory.create");
        } else if (byName.size() == MAX_FILES) {
            throw new UsageException("a config has " + MAX_FILES + " files at most");
        } else if (name.getBytes(StandardCharsets.UTF_8).length > MAX_NAME_BYTES) {
            throw new UsageException("a file's name has " + MAX_NAME_BYTES + " bytes at most");
        }
        byte[] content = source.read(name);
        if (bytes + content.length > MAX_BYTES) {
            throw tooLarge(name, bytes + content.length);
        }
        bytes += content.length;
        return content;
    }
}
