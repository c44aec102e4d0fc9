package dev.backblast.internal.server.cli;

import dev.backblast.internal.connection.Key;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.Parsers;
import dev.backblast.internal.server.launch.Setting;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.List;

final class KeygenCommand extends TableCommand {
    private static final Setting<Path> OUT =
            Setting.of("out", "FILE", Parsers::file, "Write the key to a new file that only its owner can read.");

    KeygenCommand() {
        super("keygen", "Print a new server key: 64 hex digits.", """
                backblast keygen
                backblast keygen --out server.key
                """, List.of(OUT));
    }

    @Override
    protected int run(Configuration flags, PrintWriter out) {
        String hex = Key.generate(new SecureRandom()).toHex();
        if (flags.isGiven(OUT)) {
            SecretFiles.create(flags.get(OUT), (hex + "\n").getBytes(StandardCharsets.US_ASCII));
        } else {
            out.println(hex);
            if (System.out.checkError()) { // The stream behind `out` keeps a full disk to itself.
                throw new RunFailure("cannot write the key to standard output");
            }
        }
        return Cli.OK;
    }
}
