package dev.backblast.internal.server.host;

import dev.backblast.internal.connection.Key;
import dev.backblast.internal.server.launch.KeyFiles;
import dev.backblast.internal.text.Durations;
import dev.backblast.internal.text.UsageException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Follows a key file. A key that is replaced stays valid for an overlap, so that tokens already handed out still work.
 * It compares what is in the file, not its time, because Kubernetes replaces a secret by moving a link.
 */
public final class KeyRotation {
    /** A forged request costs one decryption for each accepted key. */
    static final int MAX_OLD_KEYS = 3;

    private static final Logger LOG = LoggerFactory.getLogger(KeyRotation.class);

    private final Path file;
    private final Duration overlap;
    private final Deque<OldKey> oldKeys = new ArrayDeque<>();
    private Key current;
    private String lastProblem = "";

    private record OldKey(Key key, long replacedNanos) {}

    public KeyRotation(Path file, Key current, Duration overlap) {
        this.file = file;
        this.current = current;
        this.overlap = overlap;
    }

    /** Reads the file, and returns the keys to accept, newest first. A missing or damaged file changes nothing. */
    public List<Key> poll(long nowNanos) {
        try {
            adopt(KeyFiles.read(file), nowNanos);
            lastProblem = "";
        } catch (UsageException e) {
            if (!lastProblem.equals(e.getMessage())) {
                lastProblem = String.valueOf(e.getMessage());
                LOG.warn("Keeping the current key: {}", lastProblem);
            }
        }
        if (oldKeys.removeIf(old -> nowNanos - old.replacedNanos() >= overlap.toNanos())) {
            LOG.info("An old key's overlap is over, and its tokens are now refused");
        }
        return Stream.concat(Stream.of(current), oldKeys.stream().map(OldKey::key))
                .toList();
    }

    private void adopt(Key key, long nowNanos) {
        if (key.equals(current)) {
            return;
        }
        if (key.isDevelopment()) {
            throw new UsageException("key file " + file + " holds the development key, which is public");
        }
        oldKeys.removeIf(old -> old.key().equals(key));
        oldKeys.addFirst(new OldKey(current, nowNanos));
        if (oldKeys.size() > MAX_OLD_KEYS) {
            oldKeys.removeLast();
        }
        current = key;
        LOG.info("Took a new key from {}; the old one works for another {}", file, Durations.format(overlap));
    }
}
