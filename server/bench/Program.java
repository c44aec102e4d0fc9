import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A runnable jar, with the JDK and the further JVM flags that run it, and flags for its command. */
record Program(Path jar, Path jdk, List<String> jvmFlags, List<String> commandFlags) {
    static final Path THIS_JDK = Path.of(System.getProperty("java.home"));
    private static final Path LAUNCHER = Jar.ROOT.resolve("client-bot/src/archive/bin/backblast");

    Program(Path jar, Path jdk, List<String> jvmFlags) {
        this(jar, jdk, jvmFlags, List.of());
    }

    /** The jar on this JDK, with no further flags. */
    static Program of(Path jar) {
        return new Program(jar, THIS_JDK, List.of());
    }

    Program with(String... flags) {
        return new Program(jar, jdk, jvmFlags, List.of(flags));
    }

    /** The command that runs this on one core. Every build gets this checkout's launcher, and so the same flags. */
    List<Object> pinnedTo(int core, List<?> arguments) {
        List<Object> command = new ArrayList<>(List.of("taskset", "-c", core));
        command.addAll(List.of("env", "JAVA_HOME=" + jdk, "JAVA_OPTS=" + String.join(" ", jvmFlags)));
        command.addAll(List.of("LAUNCHER_SERVER_JAR=" + jar, "LAUNCHER_BOTS_JAR=" + jar, LAUNCHER));
        command.addAll(arguments);
        command.addAll(commandFlags);
        return command;
    }
}
