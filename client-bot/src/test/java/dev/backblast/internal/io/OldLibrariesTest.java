package dev.backblast.internal.io;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.backblast.server.GameServer;
import dev.backblast.server.GameServerBuilder;
import dev.backblast.testkit.Match;
import dev.backblast.token.TokenIssuer;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An old library is played by the current one, less a class that the old one lacks. */
class OldLibrariesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "issuer, .XChaCha20Poly1305, Bouncy Castle 1.85",
        "server, .XChaCha20Poly1305, Bouncy Castle 1.85",
        "kit, .XChaCha20Poly1305, Bouncy Castle 1.85",
        "server, .ManualIoEventLoop, Netty 4.2",
        "kit over UDP, .ManualIoEventLoop, Netty 4.2",
        "kit, .DefaultInstantiatorStrategy, Kryo 5.0",
        "admin port, .PrometheusTextFormatWriter$Builder, Prometheus client 1.3.7",
        "log level, .SLF4JServiceProvider, SLF4J 2.0",
        "config file, .BOMInputStream$Builder, Commons IO 2.12",
        "trace, .UnsynchronizedBufferedReader, Commons IO 2.17"
    })
    void aLibraryThatIsTooOldIsNamedAtOnceWithTheVersionNeeded(String use, String missing, String needed) {
        assertThatIllegalStateException().isThrownBy(() -> run(use, missing)).withMessageContaining(needed);
    }

    @ParameterizedTest
    @CsvSource({"kit, .ManualIoEventLoop", "server, .PrometheusTextFormatWriter$Builder"})
    void aLibraryThatIsNotUsedMayBeOld(String use, String missing) throws Exception {
        run(use, missing);
    }

    @SuppressWarnings("unchecked")
    private void run(String use, String missing) throws IOException, ReflectiveOperationException {
        Files.writeString(folder.resolve("server.toml"), "format = 1");
        Files.writeString(folder.resolve("trace.csv"), "time_ms,delay_ms\n0,5\n100,20\n");
        List<URL> jars = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            // A process can load a native library only once.
            if (!entry.isEmpty() && !entry.contains("native-epoll")) {
                jars.add(Path.of(entry).toUri().toURL());
            }
        }
        try (URLClassLoader loader =
                new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
                    @Override
                    protected Class<?> findClass(String name) throws ClassNotFoundException {
                        if (name.endsWith(missing)) {
                            throw new ClassNotFoundException(name);
                        }
                        return super.findClass(name);
                    }
                }) {
            Object program =
                    loader.loadClass(Program.class.getName()).getConstructor().newInstance();
            ((BiConsumer<String, Path>) program).accept(use, folder);
        }
    }

    public static final class Program implements BiConsumer<String, Path> {
        @Override
        public void accept(String use, Path folder) {
            GameServerBuilder server = GameServer.builder().bind("127.0.0.1:0");
            switch (use) {
                case "issuer" -> TokenIssuer.withKey(TokenIssuer.newKey());
                case "server" -> server.start().close();
                case "admin port" -> server.admin("127.0.0.1:0").start().close();
                case "log level" -> server.set("log-level", "warn").start().close();
                case "config file" ->
                    server.set("config", folder + "/server.toml").start().close();
                case "kit" -> Match.builder().start().close();
                case "kit over UDP" -> Match.builder().overUdp().start().close();
                case "trace" -> {
                    try (Match match = Match.builder().start()) {
                        match.bot().link("trace=" + folder + "/trace.csv").join();
                    }
                }
                default -> throw new AssertionError(use);
            }
        }
    }
}
