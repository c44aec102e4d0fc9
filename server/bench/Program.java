import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A runnable jar, with the JDK and the JVM flags that run it, and flags for its command. */
record Program(Path jar, Path jdk, List<String> jvmFlags, List<String> commandFlags) {
    static final Path THIS_JDK = Path.of(System.getProperty("java.home"));

    Program(Path jar, Path jdk, List<String> jvmFlags) {
        this(jar, jdk, jvmFlags, List.of());
    }

    /** The jar on this JDK, with no flags. */
    static Program of(Path jar) {
        return new Program(jar, THIS_JDK, List.of());
    }

    Program with(String... flags) {
        return new Program(jar, jdk, jvmFlags, List.of(flags));
    }

    /** The command that runs this on one core. */
    List<Object> pinnedTo(int core, List<?> arguments) {
        List<Object> command = new ArrayList<>(List.of("taskset", "-c", core, jdk.resolve("bin/java")));
        command.addAll(jvmFlags);
        command.addAll(List.of("-jar", jar));
        command.addAll(arguments);
        command.addAll(commandFlags);
        return command;
    }
}
