package dev.backblast.internal.swarm.cli;

import dev.backblast.internal.connection.Key;
import dev.backblast.internal.connection.WebAddress;
import dev.backblast.internal.harness.Harness;
import dev.backblast.internal.harness.LoopbackServer;
import dev.backblast.internal.harness.Matchmaker;
import dev.backblast.internal.harness.Network;
import dev.backblast.internal.harness.TokenMinter;
import dev.backblast.internal.harness.TokenSource;
import dev.backblast.internal.harness.UdpNetwork;
import dev.backblast.internal.harness.WebLookup;
import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.GameOptions;
import dev.backblast.internal.server.launch.HostOptions;
import dev.backblast.internal.server.launch.Parsers;
import dev.backblast.internal.server.launch.Setting;
import dev.backblast.internal.server.launch.WebOptions;
import dev.backblast.internal.swarm.Progress;
import dev.backblast.internal.swarm.Target;
import dev.backblast.internal.swarm.plan.RunPlan;
import dev.backblast.internal.text.UsageException;
import dev.backblast.internal.udp.SocketDriver;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

final class SwarmCommand extends RunCommand {
    private static final Setting<List<InetSocketAddress>> SERVER = Setting.of(
                    "server",
                    "HOST:PORT",
                    Parsers::dialable,
                    "A server's public address; several share the bots. Default: an embedded server.")
            .repeatable();
    private static final Setting<String> WEB = Setting.of(
                    "web",
                    "HOST:PORT",
                    WebAddress::checked,
                    "For --via: each --server's web endpoint. Default: --server names that.")
            .repeatable();
    private static final Setting<String> TOKEN_URL = Setting.of(
            "token-url",
            "URL",
            text -> text,
            "GET each token from a matchmaker, in place of --server and --key-file. {id}, {name},"
                    + " {group}, {room}, {mode}, {spectator} and {data} are filled in.");
    private static final Setting<String> TOKEN_HEADER = Setting.of(
                    "token-header", "'NAME: VALUE'", text -> text, "For --token-url.")
            .repeatable();
    private static final Setting<InetSocketAddress> ADMIN =
            HostOptions.ADMIN.withHelp("Give the embedded server an admin port, with the live view at /.");
    private static final Setting<Integer> THREADS = Setting.integer(
            "threads", 1, 1024, "For the bots. Default: one for each core, less one for an embedded server.");
    private static final Setting<SocketDriver> TRANSPORT =
            HostOptions.TRANSPORT.withHelp("For the bots: auto, epoll or nio.");

    SwarmCommand(Terminal terminal) {
        super(
                "swarm",
                "Runs bots in real time, against --server or else an embedded server, and reports what they experienced.",
                """
                backblast swarm --bots 32 --link lte --html report.html
                backblast swarm --via webtransport
                backblast swarm --admin 127.0.0.1:9400 --duration 5m
                backblast swarm --server 127.0.0.1:40000 --bots 500 --threshold 'rtt_ms.p99<150'
                backblast swarm --server 127.0.0.1:40000 --find-limit --threshold 'input_starved_pct<2'
                backblast swarm --scenario client-bot/scenarios/ramp.toml --shard 0/4 --json shard-0.json
                """,
                List.of(SERVER, WEB, TOKEN_URL, TOKEN_HEADER, ADMIN, THREADS, TRANSPORT),
                terminal);
    }

    @Override
    Target target(Configuration flags, Key key, RunPlan plan, Progress progress, RunRecording recording) {
        if (!flags.isGiven(SERVER) || !plan.scenario().usesWeb()) {
            flags.refuse(List.of(WEB), "goes with --server, and with --via webtransport or websocket");
        }
        if (!flags.isGiven(TOKEN_URL)) {
            flags.refuse(List.of(TOKEN_HEADER), "goes with --token-url");
            if (!flags.isGiven(SERVER)) {
                return embedded(flags, key, plan, progress, recording);
            }
        }
        GameOptions.refuseForRemoteServer(flags, Setting.join(GameOptions.ALL, List.of(ADMIN, RunRecording.RECORD)));
        if (flags.isGiven(TOKEN_URL)) {
            flags.refuse(
                    List.of(SERVER, HostOptions.KEY_FILE, HostOptions.PROTOCOL_ID),
                    "does not go with --token-url: the matchmaker's tokens decide it");
            Matchmaker matchmaker = new Matchmaker(flags.get(TOKEN_URL), flags.all(TOKEN_HEADER));
            return remote(flags, List.of(matchmaker.toString()), () -> matchmaker);
        }
        List<List<InetSocketAddress>> servers = flags.all(SERVER);
        TokenMinter minter = new TokenMinter(key, flags.get(HostOptions.PROTOCOL_ID), servers);
        List<String> webs = plan.scenario().usesWeb() ? webEndpoints(flags) : List.of();
        return remote(
                flags,
                servers.stream().map(SwarmCommand::describe).toList(),
                () -> minter.withWebs(webs.stream().map(WebLookup::ask).toList()));
    }

    private static List<String> webEndpoints(Configuration flags) {
        List<List<InetSocketAddress>> servers = flags.all(SERVER);
        if (flags.isGiven(WEB) && flags.all(WEB).size() != servers.size()) {
            throw new UsageException("give one --web for each --server, in the same order");
        }
        return flags.isGiven(WEB)
                ? flags.all(WEB)
                : flags.texts(SERVER).stream().map(WebAddress::checked).toList();
    }

    /** A host with several addresses goes by its name, since shards may be given them in different orders. */
    private static String describe(List<InetSocketAddress> host) {
        InetSocketAddress first = host.get(0);
        return host.size() == 1 ? Addresses.format(first) : first.getHostString() + ":" + first.getPort();
    }

    private static Target embedded(
            Configuration flags, Key key, RunPlan plan, Progress progress, RunRecording recording) {
        Configuration given = flags.only(ADMIN, HostOptions.PROTOCOL_ID);
        Configuration hosting = plan.scenario().usesWeb() ? given.with(WebOptions.WEB, "127.0.0.1:0") : given;
        Supplier<List<Network>> networks = networks(flags, 1);
        Function<ServerSetup, Harness> opener = setup -> {
            LoopbackServer server = new LoopbackServer(setup, key, hosting);
            server.service().adminUrl().ifPresent(url -> progress.say("live view at " + url));
            return Harness.local(server, networks.get());
        };
        return ownServer("embedded", flags, plan.game(), setup -> recording.open(setup, true, opener));
    }

    private static Target remote(Configuration flags, List<String> names, Supplier<TokenSource> tokens) {
        Supplier<List<Network>> networks = networks(flags, 0);
        return new Target(names, "", (bots, seed) -> Harness.remote(tokens.get(), networks.get()));
    }

    private static Supplier<List<Network>> networks(Configuration flags, int coresToSpare) {
        SocketDriver transport = flags.get(TRANSPORT).resolve();
        int threads =
                flags.find(THREADS).orElse(Math.max(1, Runtime.getRuntime().availableProcessors() - coresToSpare));
        return () -> IntStream.range(0, threads)
                .<Network>mapToObj(index -> new UdpNetwork(transport, "backblast-bots-" + index, false))
                .toList();
    }
}
