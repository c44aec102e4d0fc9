package dev.backblast.internal.server.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import dev.backblast.internal.connection.ConnectToken;
import dev.backblast.internal.server.launch.ServerOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the server jar's commands in this process, up to the point where a server would be running. */
class CommandsTest {
    private static final String KEY = "5e".repeat(32);

    private final Map<String, String> environment = new HashMap<>();

    @TempDir
    Path folder;

    private record Result(int exitCode, String out, String err) {
        void assertRefused(int expectedCode, String cause) {
            assertThat(err)
                    .hasLineCount(1)
                    .startsWith("backblast: ")
                    .contains(cause)
                    .doesNotContain("5e5e");
            assertThat(exitCode).isEqualTo(expectedCode);
            assertThat(out).isEmpty();
        }
    }

    @Test
    void flagsOverrideVariablesWhichOverrideTheFile() throws IOException {
        write("server.toml", "room_size = 4\nmax_players = 40\ntick_rate = 50\n");
        environment.putAll(Map.of("BACKBLAST_MAX_PLAYERS", "80", "BACKBLAST_TICK_RATE", "100"));
        environment.put("BACKBLAST_CONFIG", folder + "/server.toml");

        assertThat(printedConfig("--tick-rate 120"))
                .contains("snapshot_rate = 30 # default")
                .contains("room_size = 4 # " + folder + "/server.toml")
                .contains("max_players = 80 # BACKBLAST_MAX_PLAYERS")
                .contains("tick_rate = 120 # --tick-rate");
    }

    @Test
    void aHugeValueGetsAShortMessageThatKeepsItsCause() {
        environment.put("BACKBLAST_DRAIN_TIMEOUT", "z".repeat(100_000));

        Result result = run("server --print-config");

        result.assertRefused(2, "is not a duration");
        assertThat(result.err()).contains("BACKBLAST_DRAIN_TIMEOUT").hasSizeLessThan(600);
    }

    @Test
    void aListIsReplacedWholeAndASwitchCanBeTurnedOff() {
        environment.put("BACKBLAST_PUBLIC_ADDRESS", "127.0.0.2:1, [::1]:2");
        environment.put("BACKBLAST_AGONES", "TRUE");

        assertThat(printedConfig("")).contains("[\"127.0.0.2:1\", \"[::1]:2\"]", "agones = true");
        assertThat(printedConfig("--agones=false --public-address 127.0.0.3:3"))
                .contains("[\"127.0.0.3:3\"]", "agones = false");
    }

    @Test
    void printedSettingsReadBackTheSameAndHoldNoSecret() throws IOException {
        write("it's\\a\"key", KEY);
        String flags = "--key-file DIR/it's\\a\"key --admin-secret-file DIR/it's\\a\"key --tick-rate 20 --agones"
                + " --protocol-id 18446744073709551615 --socket-buffer 208k --input-buffer 3";
        String printed = run("server --print-config " + flags).out();
        write("printed.toml", printed);

        String reprinted =
                run("server --print-config --config DIR/printed.toml").out();
        assertThat(printed)
                .contains("snapshot_rate = 20", "socket_buffer = 212992")
                .doesNotContain(KEY);
        assertThat(reprinted.replaceAll(" +#.*", "")).isEqualTo(printed.replaceAll(" +#.*", ""));
    }

    @Test
    void aFileSavedOnWindowsWorksAndNamesFilesFromItsOwnFolder() throws IOException {
        write("key", KEY);
        write("server.toml", "\uFEFFformat = 1\r\n\r\nKey-File = \"key\"\r\nLOG_FORMAT = \"JSON\"\r\n");

        assertThat(printedConfig("--config DIR/server.toml")).contains("key_file = \"" + folder + "/key\"");
    }

    @Test
    void theVariablesThatKubernetesInjectsAreIgnored() {
        environment.putAll(Map.of(
                "BACKBLAST_SERVICE_HOST", "10.0.0.1",
                "BACKBLAST_SERVICE_PORT_GAME", "40000",
                "BACKBLAST_PORT", "udp://10.0.0.1:40000",
                "BACKBLAST_ADMIN_PORT", "tcp://10.0.0.2:9400",
                "BACKBLAST_ADMIN_PORT_9400_TCP_ADDR", "10.0.0.2",
                "BACKBLAST_BIND", ""));

        assertThat(printedConfig("")).contains("bind = \"127.0.0.1:40000\" # default");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            BACKBLAST_TICKRATE  | 30   | unknown variable 'BACKBLAST_TICKRATE'; did you mean 'BACKBLAST_TICK_RATE'?
            BACKBLAST_PORT      | 4000 | unknown variable 'BACKBLAST_PORT'
            BACKBLAST_TICK_RATE | fast | BACKBLAST_TICK_RATE: must be a whole number from 10 to 240, not 'fast'
            AGONES_SDK_HTTP_PORT | 0   | AGONES_SDK_HTTP_PORT: must be a whole number
            """)
    void aBadVariableIsRefusedByName(String name, String value, String cause) {
        environment.put(name, value);
        run("server --print-config --agones").assertRefused(Cli.BAD_USAGE, cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            tickrate = 30        | server.toml:2: unknown key 'tickrate'; did you mean 'tick_rate'?
            room_size = 0        | server.toml:2: room_size: must be a whole number from 1 to 256
            room_size = [4, 8]   | server.toml:2: room_size: must be a single value
            drain_timeout = 30   | server.toml:2: drain_timeout: '30' is not a duration
            bind = 127.0.0.1:1   | server.toml:2: bind: not valid TOML
            format = 2           | this release reads formats up to 1
            key_file = "KEY"     | looks like the secret itself
            KEY                  | not valid TOML
            """)
    void aMistakeInTheFileNamesItsLineAndKey(String line, String cause) throws IOException {
        write("server.toml", "# A comment\n" + line.replace("KEY", KEY) + "\n");
        run("server --print-config --config DIR/server.toml").assertRefused(Cli.BAD_USAGE, cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                          | name a command
            serve                                       | unknown command 'serve'
            server --tickrate=30                        | unknown option '--tickrate'; did you mean '--tick-rate'?
            server --bind                               | --bind
            server --bind 40000                         | --bind: '40000' is not HOST:PORT
            server --snapshot-rate 61                   | snapshot-rate must be from 1 to 60
            server --input-buffer deep                  | --input-buffer: must be adaptive, or
            server --protocol-id 18446744073709551616   | --protocol-id: must be an unsigned 64-bit number
            server --socket-buffer 9999999999k          | --socket-buffer: must be a size
            server --public-address 0.0.0.0:1           | --public-address: must be an address that a client can dial
            server --key-file DIR/missing               | cannot read key file
            server --game chess                         | unknown game 'chess'
            server --print-config --bind 0.0.0.0:0      | development key
            server --print-config --bind 0.0.0.0:0 --key-file DIR/key | give --public-address
            token --out DIR/t                           | --server HOST:PORT is required
            token --server 127.0.0.1:1                  | --out FILE is required
            token --server 127.0.0.1:1 --out DIR/no/t   | no such file or folder
            token --server 127.0.0.1:1 --out DIR/key    | holds a server key
            keygen --out DIR/key                        | exists already
            """)
    void aBadCommandLineGetsOneLineAndLosesNothing(String commandLine, String cause) throws IOException {
        Path key = write("key", KEY);
        run(commandLine).assertRefused(Cli.BAD_USAGE, cause);
        assertThat(key).hasContent(KEY);
    }

    @Test
    void aPortInUseFailsTheRun() throws IOException {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (DatagramSocket udp = new DatagramSocket(0, loopback);
                ServerSocket tcp = new ServerSocket(0, 1, loopback)) {
            run("server --bind 127.0.0.1:" + udp.getLocalPort()).assertRefused(Cli.FAILED, "already in use");
            run("server --bind 127.0.0.1:0 --admin 127.0.0.1:" + tcp.getLocalPort())
                    .assertRefused(Cli.FAILED, "cannot bind the admin port");
        }
    }

    @Test
    void keygenPrintsANewKeyEachTime() {
        assertThat(run("keygen").out().strip())
                .matches("[0-9a-f]{64}")
                .isNotEqualTo(run("keygen").out().strip());
    }

    @Test
    void keysAndTokensAreWrittenForTheirOwnerOnly() throws IOException {
        run("keygen --out DIR/key");
        run("token --server 127.0.0.1:7 --server [::1]:8 --key-file DIR/key --protocol-id 0xFF --out DIR/token");

        ConnectToken token = ConnectToken.parse(Files.readAllBytes(folder.resolve("token")));
        assertThat(token.servers()).map(Object::toString).containsExactly("127.0.0.1:7", "[::1]:8");
        assertThat(token.protocolId()).isEqualTo(255);
        assumeThat(folder.getFileSystem().supportedFileAttributeViews()).contains("posix");
        for (String file : List.of("key", "token")) {
            assertThat(Files.getPosixFilePermissions(folder.resolve(file)))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"server", "keygen", "token"})
    void helpEndsWithExamples(String command) {
        assertThat(run(command + " --help").out()).containsSubsequence("Examples:", "  backblast " + command);
    }

    @Test
    void theManualListsEverySetting() {
        assertThat(Path.of("../docs/operations.md"))
                .content()
                .contains(ServerOptions.FLAGS.stream()
                        .map(setting -> "`" + setting.flag())
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--web 0.0.0.0:8080 | the development key is public, so it allows --web only on loopback",
                "--web 127.0.0.1:40000 | --web and --bind are both 127.0.0.1:40000",
                "--guests | --guests goes with --web",
                "--web-root DIR | --web-root goes with --web",
                "--web 127.0.0.1:0 --web-cert DIR/key | --web-cert and --web-key go together",
                "--web 127.0.0.1:0 --web-cert DIR/key --web-key DIR/key | it must be PEM",
                "--web 127.0.0.1:0 --web-origin example.com | must be like https://example.com",
                "--web 127.0.0.1:0 --web-root DIR/site | is not a folder; 'backblast web --out",
                "--web 127.0.0.1:0 --web-root DIR --key-file DIR/key | --key-file is inside --web-root",
                "--web 127.0.0.1:0 --web-root DIR --results DIR/new/results | --results is inside --web-root"
            })
    void webSettingsThatAreUnsafeOrUselessAreRefused(String flags, String cause) throws IOException {
        write("key", KEY);

        run("server --print-config " + flags).assertRefused(2, cause);
    }

    @Test
    void guestsNeedNoKeyFileEvenOffLoopback() {
        assertThat(printedConfig("--web 0.0.0.0:8080 --guests --web-origin HTTPS://Example.com:443/play/"))
                .contains("guests = true");
    }

    @Test
    void theTokenCommandWritesATicket() throws IOException {
        String command = "token --server 127.0.0.1:40000 --out DIR/ticket --web-hash " + "AB".repeat(32);

        assertThat(run(command + " --web play.example:443").exitCode()).isZero();

        assertThat(Files.readString(folder.resolve("ticket")))
                .matches("\\{\"token\":\"[\\w+/=]{2732}\",\"web\":\"play.example:443\",\"hashes\":\\[\"(ab){32}\"]}");
        run(command).assertRefused(2, "--web-hash goes with --web");
        run(command + " --web 0.0.0.0:443").assertRefused(2, "is not a HOST:PORT that a browser can dial");
    }

    private String printedConfig(String flags) {
        Result result = run("server --print-config " + flags);
        assertThat(result.err()).isEmpty();
        return result.out().replaceAll(" +", " ");
    }

    private Result run(String commandLine) {
        String[] args = Stream.of(commandLine.split(" "))
                .filter(word -> !word.isEmpty())
                .map(word -> word.replace("DIR", folder.toString()))
                .toArray(String[]::new);
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = ServerMain.commandLine(environment)
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(args);
        return new Result(exitCode, out.toString(), err.toString());
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
