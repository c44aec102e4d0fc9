package dev.backblast.internal.server.launch;

import dev.backblast.internal.connection.Key;
import dev.backblast.internal.connection.Netcode;
import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.server.logging.LogFormat;
import dev.backblast.internal.text.UsageException;
import dev.backblast.internal.udp.SocketDriver;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import org.slf4j.event.Level;

/** The settings of the {@code server} command that say where and how it runs, whatever the game. */
public final class HostOptions {
    private static final Duration A_DAY = Duration.ofDays(1);

    public static final Setting<InetSocketAddress> BIND = Setting.of(
                    "bind", "HOST:PORT", Addresses::parse, "Where to listen: [::1]:PORT for IPv6, port 0 for any.")
            .withDefault("127.0.0.1:40000");
    public static final Setting<List<InetSocketAddress>> PUBLIC_ADDRESS = Setting.of(
                    "public-address",
                    "HOST:PORT",
                    Parsers::dialable,
                    "What tokens may name, besides the bound address.")
            .repeatable();
    public static final Setting<Path> KEY_FILE =
            Setting.file("key-file", "64 hex digits. Default: the development key, for loopback only.");
    public static final Setting<Duration> KEY_OVERLAP = Setting.duration(
                    "key-overlap", A_DAY, "How long the old key works after the key file changes.")
            .withDefault("10m");
    public static final Setting<Long> PROTOCOL_ID = Setting.of(
                    "protocol-id", "N", Parsers::unsigned64, "Decimal or 0x hex; the same in tokens and the server.")
            .withDefault("0x" + Long.toHexString(Netcode.DEFAULT_PROTOCOL_ID));
    public static final Setting<SocketDriver> TRANSPORT = Setting.of(
                    "transport", "NAME", Parsers.oneOf(SocketDriver.values()), "auto, epoll or nio.")
            .withDefault("auto");
    public static final Setting<Integer> SOCKET_BUFFER = Setting.of(
                    "socket-buffer", "SIZE", Parsers::bufferBytes, "The socket buffer to ask for, as in 208k.")
            .withDefault("4m");
    public static final Setting<InetSocketAddress> ADMIN = Setting.of(
            "admin", "HOST:PORT", Addresses::parse, "Serve /metrics, /healthz, /readyz and the live view at /.");
    public static final Setting<Path> ADMIN_SECRET_FILE =
            Setting.file("admin-secret-file", "The live view's password, which it needs off loopback.");
    public static final Setting<Duration> DRAIN_TIMEOUT = Setting.duration(
                    "drain-timeout", A_DAY, "How long players may stay after SIGTERM.")
            .withDefault("30s");
    public static final Setting<Boolean> AGONES = Setting.toggle("agones", "Report to the Agones sidecar.");
    public static final Setting<Duration> AGONES_IDLE_TIMEOUT = Setting.duration(
                    "agones-idle-timeout", A_DAY, "How long an empty server stays Allocated.")
            .withDefault("5m");
    public static final Setting<LogFormat> LOG_FORMAT = Setting.of(
                    "log-format", "FORMAT", Parsers.oneOf(LogFormat.values()), "text or json.")
            .withDefault("text");
    public static final Setting<Level> LOG_LEVEL = Setting.of(
                    "log-level", "LEVEL", Parsers.oneOf(Level.values()), "error, warn, info, debug or trace.")
            .withDefault("info");

    public static final Setting<Path> RESULTS = Setting.file("results", "Append what rooms report, as lines of JSON.");

    public static final Setting<Path> RECORD =
            Setting.of("record", "FOLDER", Parsers::file, "Record each room into a file here, for 'replay'.");
    public static final Setting<Long> RECORD_LIMIT = Setting.of(
                    "record-limit",
                    "SIZE",
                    Parsers::diskBytes,
                    "Beyond this, the folder's oldest recordings are deleted.")
            .withDefault("1g");

    static final List<Setting<?>> ALL = List.of(
            BIND,
            PUBLIC_ADDRESS,
            KEY_FILE,
            KEY_OVERLAP,
            PROTOCOL_ID,
            TRANSPORT,
            SOCKET_BUFFER,
            ADMIN,
            ADMIN_SECRET_FILE,
            DRAIN_TIMEOUT,
            AGONES,
            AGONES_IDLE_TIMEOUT,
            RESULTS,
            RECORD,
            RECORD_LIMIT,
            LOG_FORMAT,
            LOG_LEVEL);

    private HostOptions() {}

    /** A server that makes its guests' tokens itself need share its key with nobody. */
    public static Key key(Configuration configuration) {
        return configuration
                .find(KEY_FILE)
                .map(KeyFiles::read)
                .orElseGet(() ->
                        configuration.get(WebOptions.GUESTS) ? Key.generate(new SecureRandom()) : Key.DEVELOPMENT);
    }

    /** Refuses an address on which the key would not be safe, or that no token could name. */
    public static void checkBind(Configuration configuration, Key key) {
        InetSocketAddress bind = configuration.get(BIND);
        if (key.isDevelopment() && !bind.getAddress().isLoopbackAddress()) {
            throw new UsageException("the development key is public, so it allows only a loopback bind, not "
                    + Addresses.format(bind) + "; make a key with 'backblast keygen' and give --key-file");
        }
        boolean hasPublicAddress = !configuration.all(PUBLIC_ADDRESS).isEmpty() || configuration.get(AGONES);
        if (bind.getAddress().isAnyLocalAddress() && !hasPublicAddress) {
            throw new UsageException("no token can name the wildcard address " + Addresses.format(bind)
                    + "; give --public-address, or bind the address that players dial");
        }
    }
}
