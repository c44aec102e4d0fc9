import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipFile;

/** A runnable jar, with the launcher, the JDK and the further JVM flags that run it, and flags for its command. */
record Program(Path jar, Path launcher, Path jdk, List<String> jvmFlags, List<String> commandFlags) {
    static final Path THIS_JDK = Path.of(System.getProperty("java.home"));

    /** The jar on this checkout's launcher. */
    Program(Path jar, Path jdk, List<String> jvmFlags) {
        this(jar, Jar.ROOT.resolve("client-bot/src/archive/bin/backblast"), jdk, jvmFlags, List.of());
    }

    /** The jar on this JDK, with no further flags. */
    static Program of(Path jar) {
        return new Program(jar, THIS_JDK, List.of());
    }

    Program with(String... flags) {
        return new Program(jar, launcher, jdk, jvmFlags, List.of(flags));
    }

    /** The command that runs this on one core, as its users do. */
    List<Object> pinnedTo(int core, List<?> arguments) throws IOException {
        List<Object> command = new ArrayList<>(List.of("taskset", "-c", core));
        if (predatesTheArchive()) {
            command.add(jdk.resolve("bin/java"));
            command.addAll(jvmFlags);
            command.addAll(List.of("-jar", jar));
        } else {
            command.addAll(List.of("env", "JAVA_HOME=" + jdk, "JAVA_OPTS=" + String.join(" ", jvmFlags)));
            command.addAll(List.of("LAUNCHER_SERVER_JAR=" + jar.toAbsolutePath(), "LAUNCHER_BOTS_JAR=" + jar));
            command.addAll(List.of("XDG_CACHE_HOME=" + ChildProcess.WORK, launcher));
        }
        command.addAll(arguments);
        command.addAll(commandFlags);
        return command;
    }

    /** The launcher of such a jar gave the JVM no flags. */
    private boolean predatesTheArchive() throws IOException {
        try (ZipFile classes = new ZipFile(jar.toFile())) {
            return classes.getEntry("dev/backblast/internal/server/cli/StartRehearsal.class") == null;
        }
    }
}
