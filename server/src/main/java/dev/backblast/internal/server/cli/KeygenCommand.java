package dev.backblast.internal.server.cli;

import dev.backblast.internal.connection.Key;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.Setting;
import dev.backblast.internal.server.launch.WholeFiles;
import dev.backblast.internal.text.UsageException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.List;

final class KeygenCommand extends TableCommand {
    private static final Setting<Path> OUT =
            Setting.file("out", "Write the key to a new file that only its owner can read.");

    KeygenCommand() {
        super("keygen", "Print a new server key: 64 hex digits.", """
                backblast keygen
                backblast keygen --out server.key
                """, List.of(OUT));
    }

    @Override
    protected int run(Configuration flags, PrintWriter out) {
        String hex = Key.generate(new SecureRandom()).toHex();
        flags.find(OUT).ifPresentOrElse(file -> save(hex, file), () -> out.println(hex));
        return Cli.OK;
    }

    private static void save(String hex, Path file) {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new UsageException(file + " exists already, and is left as it is");
        }
        WholeFiles.requireWritable(OUT.flag(), file);
        WholeFiles.createSecret(file, out -> out.write((hex + "\n").getBytes(StandardCharsets.US_ASCII)));
    }
}
