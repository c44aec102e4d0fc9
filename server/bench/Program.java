import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A runnable jar, with the JDK and the JVM flags that run it. */
record Program(Path jar, Path jdk, List<String> jvmFlags) {
    static final Path THIS_JDK = Path.of(System.getProperty("java.home"));

    /** The jar on this JDK, with no flags. */
    static Program of(Path jar) {
        return new Program(jar, THIS_JDK, List.of());
    }

    /** The command that runs this on one core. */
    List<Object> pinnedTo(int core, List<?> arguments) {
        List<Object> command = new ArrayList<>(List.of("taskset", "-c", core, jdk.resolve("bin/java")));
        command.addAll(jvmFlags);
        command.addAll(List.of("-jar", jar));
        command.addAll(arguments);
        return command;
    }
}
