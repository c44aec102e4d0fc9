package dev.backblast.internal.server.launch;

import dev.backblast.internal.connection.Key;
import dev.backblast.internal.connection.Netcode;
import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.server.host.HostSettings;
import dev.backblast.internal.server.logging.LogFormat;
import dev.backblast.internal.text.UsageException;
import dev.backblast.internal.udp.SocketDriver;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.slf4j.event.Level;

/** The settings of the {@code server} command that say where and how it runs, whatever the game. */
public final class HostOptions {
    private static final Function<String, Duration> UP_TO_A_DAY = Parsers.duration(Duration.ZERO, Duration.ofDays(1));

    public static final Setting<InetSocketAddress> BIND = Setting.of(
                    "bind", "HOST:PORT", Addresses::parse, "Where to listen: [::1]:PORT for IPv6, port 0 for any.")
            .withDefault("127.0.0.1:40000");
    static final Setting<List<InetSocketAddress>> PUBLIC_ADDRESS = Setting.of(
                    "public-address",
                    "HOST:PORT",
                    Parsers::dialable,
                    "What tokens may name, besides the bound address.")
            .repeatable();
    public static final Setting<Path> KEY_FILE = Setting.of(
            "key-file", "FILE", Parsers::file, "64 hex digits. Default: the development key, for loopback only.");
    public static final Setting<Duration> KEY_OVERLAP = Setting.of(
                    "key-overlap", "DURATION", UP_TO_A_DAY, "How long the old key works after the key file changes.")
            .withDefault("10m");
    public static final Setting<Long> PROTOCOL_ID = Setting.of(
                    "protocol-id", "N", Parsers::unsigned64, "Decimal or 0x hex; the same in tokens and the server.")
            .withDefault("0x" + Long.toHexString(Netcode.DEFAULT_PROTOCOL_ID));
    static final Setting<SocketDriver> TRANSPORT = Setting.of(
                    "transport", "NAME", Parsers.oneOf(SocketDriver.values()), "auto, epoll or nio.")
            .withDefault("auto");
    static final Setting<Integer> SOCKET_BUFFER = Setting.of(
                    "socket-buffer", "SIZE", Parsers::bufferBytes, "The socket buffer to ask for, as in 208k.")
            .withDefault((HostSettings.DEFAULT_SOCKET_BUFFER_BYTES >> 20) + "m");
    public static final Setting<InetSocketAddress> ADMIN = Setting.of(
            "admin", "HOST:PORT", Addresses::parse, "Serve /metrics, /healthz, /readyz and the live view at /.");
    public static final Setting<Path> ADMIN_SECRET_FILE = Setting.of(
            "admin-secret-file", "FILE", Parsers::file, "The live view's password, which it needs off loopback.");
    public static final Setting<Duration> DRAIN_TIMEOUT = Setting.of(
                    "drain-timeout", "DURATION", UP_TO_A_DAY, "How long players may stay after SIGTERM.")
            .withDefault("30s");
    public static final Setting<Boolean> AGONES = Setting.toggle("agones", "Report to the Agones sidecar.");
    public static final Setting<Duration> AGONES_IDLE_TIMEOUT = Setting.of(
                    "agones-idle-timeout", "DURATION", UP_TO_A_DAY, "How long an empty server stays Allocated.")
            .withDefault("5m");
    public static final Setting<LogFormat> LOG_FORMAT = Setting.of(
                    "log-format", "FORMAT", Parsers.oneOf(LogFormat.values()), "text or json.")
            .withDefault("text");
    public static final Setting<Level> LOG_LEVEL = Setting.of(
                    "log-level", "LEVEL", Parsers.oneOf(Level.values()), "error, warn, info, debug or trace.")
            .withDefault("info");

    public static final Setting<Path> RESULTS =
            Setting.of("results", "FILE", Parsers::file, "Append what rooms report, as lines of JSON.");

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

    public static Key key(Configuration configuration) {
        return configuration.find(KEY_FILE).map(KeyFiles::read).orElse(Key.DEVELOPMENT);
    }

    /** Checks the settings against each other. */
    public static HostSettings hostSettings(Configuration configuration, Key key) {
        HostSettings host = new HostSettings(
                configuration.get(BIND),
                configuration.all(PUBLIC_ADDRESS).stream().flatMap(List::stream).toList(),
                key,
                configuration.get(PROTOCOL_ID),
                configuration.get(TRANSPORT),
                configuration.get(SOCKET_BUFFER));
        boolean hasPublicAddress = !host.publicAddresses().isEmpty() || configuration.get(AGONES);
        if (host.bind().getAddress().isAnyLocalAddress() && !hasPublicAddress) {
            throw new UsageException("no token can name the wildcard address " + Addresses.format(host.bind())
                    + "; give --public-address, or bind the address that players dial");
        }
        return host;
    }
}
