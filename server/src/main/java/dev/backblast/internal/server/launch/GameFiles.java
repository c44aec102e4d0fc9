package dev.backblast.internal.server.launch;

import dev.backblast.internal.sim.ConfigFiles;
import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Where a config's files come from. Clients are sent them, so no name may lead out of the config's folder. */
public final class GameFiles {
    private final Map<Path, byte[]> given = new HashMap<>();

    /** Adds a file for the configs that a program gives as text. */
    public void add(String name, byte[] content) {
        given.put(inside(name), content.clone());
    }

    ConfigFiles.Source asGiven() {
        return name -> Optional.ofNullable(given.get(inside(name)))
                .orElseThrow(() -> new UsageException("there is no file '" + name
                        + "'; a config that is given as text has only those that gameFile gives"));
    }

    static ConfigFiles.Source beside(Path config) {
        return name -> {
            Path file = config.resolveSibling(inside(name));
            try {
                if (!file.toRealPath().startsWith(config.resolveSibling(".").toRealPath())) {
                    throw new UsageException("'" + name + "' is a link to a file outside the config's folder");
                } else if (!Files.isRegularFile(file)) {
                    throw new UsageException(file + " is not a file");
                } else if (Files.size(file) > ConfigFiles.MAX_BYTES) {
                    throw ConfigFiles.tooLarge(name, Files.size(file));
                }
                return Files.readAllBytes(file);
            } catch (IOException e) {
                throw new UsageException("cannot read " + file + ": " + TextFiles.reason(e), e);
            }
        };
    }

    private static Path inside(String name) {
        try {
            Path path = Path.of(name).normalize();
            if (path.getRoot() != null || path.startsWith("..")) {
                throw new UsageException("'" + name + "' must be relative to the config's folder, and stay inside it");
            }
            return path;
        } catch (InvalidPathException e) {
            throw new UsageException("'" + name + "' is not a file's name", e);
        }
    }
}
