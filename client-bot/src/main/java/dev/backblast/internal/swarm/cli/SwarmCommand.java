package dev.backblast.internal.swarm.cli;

import dev.backblast.internal.netcode.Key;
import dev.backblast.internal.server.config.Values;
import dev.backblast.internal.server.host.HostSettings;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.swarm.Driver;
import dev.backblast.internal.swarm.Target;
import dev.backblast.internal.swarm.UdpDriver;
import dev.backblast.internal.swarm.Venue;
import dev.backblast.internal.swarm.token.Matchmaker;
import dev.backblast.internal.swarm.token.Mint;
import dev.backblast.internal.swarm.token.TokenSource;
import dev.backblast.internal.text.UsageException;
import dev.backblast.internal.udp.Addresses;
import dev.backblast.internal.udp.Transport;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "swarm",
        description = "Runs bots in real time over UDP, against --server or else an embedded server, and reports what"
                + " they experienced.",
        footer = {
            "  backblast swarm --bots 32 --link lte --html report.html",
            "  backblast swarm --admin 127.0.0.1:9400 --duration 5m",
            "  backblast swarm --server 127.0.0.1:40000 --bots 500 --threshold 'rtt_ms.p99<150'",
            "  backblast swarm --server 127.0.0.1:40000 --find-limit --threshold 'input_starved_pct<2'",
            "  backblast swarm --scenario client-bot/scenarios/ramp.toml --shard 0/4 --json shard-0.json"
        })
final class SwarmCommand extends RunCommand {
    private static final int MAX_THREADS = 1024;

    @Option(
            names = "--server",
            paramLabel = "HOST:PORT",
            description = "A server's public address. Repeat it to share the bots. Default: an embedded server.")
    private List<InetSocketAddress> servers = new ArrayList<>();

    @Option(
            names = "--token-url",
            paramLabel = "URL",
            description = "GET each token from a matchmaker, in place of --server and --key-file. {id}, {name},"
                    + " {group} and {room} are filled in.")
    private @Nullable String tokenUrl;

    @Option(names = "--token-header", paramLabel = "'NAME: VALUE'", description = "For --token-url. Repeatable.")
    private List<String> tokenHeaders = new ArrayList<>();

    @Option(
            names = "--admin",
            paramLabel = "HOST:PORT",
            description = "Give the embedded server an admin port, with the live view at /.")
    private @Nullable InetSocketAddress admin;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "For the bots. Default: one for each core, less one for an embedded server.")
    private @Nullable String threads;

    @Option(names = "--transport", paramLabel = "NAME", description = "For the bots: auto (the default), epoll or nio.")
    private String transportName = "auto";

    SwarmCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    Target target(Key key, long protocol, LoadedGame game) {
        if (tokenUrl == null) {
            refuse(Stream.of("--token-header"), "goes with --token-url");
        }
        if (tokenUrl == null && servers.isEmpty()) {
            return embedded(HostSettings.loopback(key, protocol), game);
        }
        refuse(
                Stream.concat(serverFlagsGiven().stream(), Stream.of("--admin")),
                "is for the embedded server; give it to 'backblast server' instead");
        if (tokenUrl != null) {
            refuse(
                    Stream.of("--server", "--key-file", "--protocol-id"),
                    "does not go with --token-url: the matchmaker's tokens decide it");
            Matchmaker matchmaker = new Matchmaker(tokenUrl, tokenHeaders);
            return remote(List.of(matchmaker.toString()), matchmaker);
        }
        for (InetSocketAddress server : servers) {
            if (server.getPort() == 0 || server.getAddress().isAnyLocalAddress()) {
                throw new UsageException("--server: " + Addresses.format(server)
                        + " is an address to listen on; give the one that players dial");
            }
        }
        return remote(servers.stream().map(Addresses::format).toList(), new Mint(key, protocol, servers));
    }

    private Target embedded(HostSettings hosting, LoadedGame game) {
        Supplier<Driver> driver = driver(1);
        return ownServer(
                "embedded",
                game,
                server -> (bots, seed, progress) -> server.onLoopback(hosting, admin, seed, driver, progress));
    }

    private Target remote(List<String> names, TokenSource tokens) {
        Supplier<Driver> driver = driver(0);
        return new Target(names, "", (bots, seed, progress) -> new Venue(driver.get(), tokens, () -> {}));
    }

    private Supplier<Driver> driver(int coresToSpare) {
        Transport transport = Flags.parse("--transport", transportName, Values.oneOf(Transport.values()))
                .resolve();
        int count = threads == null
                ? Math.max(1, Runtime.getRuntime().availableProcessors() - coresToSpare)
                : Flags.parse("--threads", threads, Values.integer(1, MAX_THREADS));
        return () -> new UdpDriver(transport, count);
    }
}
