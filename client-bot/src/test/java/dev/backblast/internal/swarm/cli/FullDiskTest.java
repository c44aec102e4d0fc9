package dev.backblast.internal.swarm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.server.cli.ServerMain;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands as processes, whose standard output is a full device and whose files may not grow at all. */
@EnabledOnOs(OS.LINUX)
class FullDiskTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            simulate --bots 1 --duration 1s --json old --html new --junit newer | cannot write old
            token --server 127.0.0.1:1 --out old                                | cannot write old
            keygen --out new                                                    | cannot write new
            server --print-config                                               | cannot write to standard output
            merge --help                                                        | cannot write to standard output
            """)
    void nothingIsLostAndTheExitCodeIs1(String arguments, String message) throws Exception {
        Path old = Files.writeString(folder.resolve("old"), "good");
        Class<?> main = arguments.matches("(simulate|merge).*") ? BotsMain.class : ServerMain.class;
        Process process = new ProcessBuilder(
                        "sh",
                        "-c",
                        "ulimit -f 0; exec \"$0\" -XX:-UsePerfData -XX:TieredStopAtLevel=1 -cp \"$1\" " + main.getName()
                                + " " + arguments + " >/dev/full",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        System.getProperty("java.class.path"))
                .directory(folder.toFile())
                .start();

        assertThat(new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8))
                .contains(message);
        assertThat(process.waitFor()).isEqualTo(1);
        assertThat(old).hasContent("good");
        assertThat(folder.toFile().list()).containsExactly("old");
    }
}
