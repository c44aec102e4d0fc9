package dev.backblast.internal.server.cli;

import dev.backblast.internal.connection.TokenMint;
import dev.backblast.internal.connection.WebAddress;
import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.HostOptions;
import dev.backblast.internal.server.launch.KeyFiles;
import dev.backblast.internal.server.launch.Parsers;
import dev.backblast.internal.server.launch.Setting;
import dev.backblast.internal.server.launch.WholeFiles;
import dev.backblast.internal.text.Durations;
import dev.backblast.internal.text.UsageException;
import dev.backblast.token.TokenBuilder;
import dev.backblast.token.TokenIssuer;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

final class TokenCommand extends TableCommand {
    private static final Setting<List<InetSocketAddress>> SERVER = Setting.of(
                    "server", "HOST:PORT", Parsers::dialable, "The server's public address. Required.")
            .repeatable();
    private static final Setting<Path> OUT = Setting.file("out", "Where to write the token's 2,048 bytes. Required.");
    private static final Setting<String> ROOM =
            Setting.of("room", "NAME", TokenCommand::name, "The room to play in. Default: any.");
    private static final Setting<String> NAME = Setting.of("name", "NAME", TokenCommand::name, "The player's name.");
    private static final Setting<String> MODE = Setting.of(
            "mode", "NAME", TokenCommand::name, "One of the server's modes, for a room that is not open yet.");
    private static final Setting<Boolean> SPECTATOR = Setting.toggle("spectator", "Watch, and take no seat.");
    private static final Setting<byte[]> DATA =
            Setting.of("data", "HEX", Parsers::gameData, "Up to 151 bytes for the game's rules.");
    private static final Setting<Long> CLIENT_ID = Setting.of(
            "client-id", "N", Parsers::unsigned64, "A token with a player's id takes over its seat. Default: random.");
    private static final Setting<Duration> TIMEOUT = Setting.of(
                    "timeout", "DURATION", Durations::parse, "How long a silence ends the connection.")
            .withDefault("10s");
    private static final Setting<Duration> EXPIRES = Setting.of(
                    "expires", "DURATION", Durations::parse, "How long the token can be used to connect.")
            .withDefault("5m");

    private static final Setting<String> WEB = Setting.of(
            "web", "HOST:PORT", WebAddress::checked, "Write a browser's ticket for this web endpoint, as JSON.");
    private static final Setting<String> HASH = Setting.of(
                    "web-hash", "HEX", WebAddress::checkedHash, "For the ticket: a hash from the admin port's /web.")
            .repeatable();

    TokenCommand() {
        super(
                "token",
                "Write a connect token, which lets one client in once.",
                """
                backblast token --server 127.0.0.1:40000 --out player.token
                backblast token --server 203.0.113.10:40000 --key-file server.key \\
                    --room finals --name Ada --out ada.token
                """,
                List.of(
                        SERVER,
                        OUT,
                        HostOptions.KEY_FILE,
                        HostOptions.PROTOCOL_ID,
                        ROOM,
                        NAME,
                        MODE,
                        SPECTATOR,
                        DATA,
                        CLIENT_ID,
                        TIMEOUT,
                        EXPIRES,
                        WEB,
                        HASH));
    }

    @Override
    protected int run(Configuration flags, PrintWriter out) {
        List<InetSocketAddress> servers = TokenMint.addressesThatFit(flags.atLeastOne(SERVER));
        Path file = flags.get(OUT);
        if (holdsAKey(file)) {
            throw new UsageException("--out: " + file + " holds a server key, and is left as it is");
        }
        TokenBuilder token = TokenIssuer.withKey(HostOptions.key(flags).toHex())
                .withProtocolId(flags.get(HostOptions.PROTOCOL_ID))
                .token()
                .expires(flags.get(EXPIRES))
                .timeout(flags.get(TIMEOUT));
        servers.forEach(server -> token.server(Addresses.format(server)));
        flags.find(CLIENT_ID).ifPresent(token::clientId);
        flags.find(ROOM).ifPresent(token::room);
        flags.find(NAME).ifPresent(token::name);
        flags.find(MODE).ifPresent(token::mode);
        flags.find(DATA).ifPresent(token::data);
        if (flags.get(SPECTATOR)) {
            token.spectator();
        }
        if (!flags.isGiven(WEB)) {
            flags.refuse(List.of(HASH), "goes with --web");
        }
        byte[] issued = flags.find(WEB)
                .map(web -> token.ticket(web, flags.all(HASH)).getBytes(StandardCharsets.UTF_8))
                .orElseGet(token::issue);
        WholeFiles.requireWritable(OUT.flag(), file);
        WholeFiles.writeSecret(file, stream -> stream.write(issued));
        return Cli.OK;
    }

    /** In an ASCII locale, the JVM has replaced any other letter before we see it. */
    private static String name(String text) {
        if (text.contains("\uFFFD")) {
            throw new UsageException("has letters that this locale cannot pass on; set LC_ALL=C.UTF-8");
        }
        return text;
    }

    private static boolean holdsAKey(Path file) {
        try {
            return Files.isRegularFile(file) && !KeyFiles.read(file).isDevelopment();
        } catch (UsageException notAKey) {
            return false;
        }
    }
}
