import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The two runnable jars, and where to find each in this checkout or in another revision. */
enum Jar {
    SERVER("server/target/backblast-server.jar"),
    BOTS("client-bot/target/backblast-bots.jar");

    static final Path ROOT = Path.of(System.getProperty("root"));

    private final String pathInTree;

    Jar(String pathInTree) {
        this.pathInTree = pathInTree;
    }

    Path ofCheckout() {
        return ROOT.resolve(pathInTree);
    }

    /** The file of that name if there is one, or else this jar as built from the git revision of that name. */
    Path of(String fileOrRevision) throws Exception {
        if (Files.isRegularFile(Path.of(fileOrRevision))) {
            return Path.of(fileOrRevision);
        }
        Path tree = Files.createTempDirectory(ChildProcess.WORK, "revision");
        Path archive = tree.resolve("sources.tar");
        try {
            ChildProcess.run(List.of("git", "-C", ROOT, "archive", "-o", archive, "--end-of-options", fileOrRevision));
        } catch (IOException e) {
            throw new IOException("'" + fileOrRevision + "' is neither a file nor a git revision", e);
        }
        System.err.println("cost: building " + fileOrRevision);
        ChildProcess.run(List.of("tar", "-x", "-f", archive, "-C", tree));
        ChildProcess.run(List.of(
                "mvn",
                "-B",
                "-q",
                "-f",
                tree,
                "-Dquick",
                "-Dno-archive",
                "-Dmaven.test.skip",
                "-pl",
                "client-bot",
                "-am",
                "package"));
        return tree.resolve(pathInTree);
    }
}
