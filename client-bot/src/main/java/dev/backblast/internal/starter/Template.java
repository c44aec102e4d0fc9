package dev.backblast.internal.starter;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** The files of the sumo example, by their paths. */
final class Template {
    private final Map<String, byte[]> files;

    Template(Map<String, byte[]> files) {
        this.files = files;
    }

    /** The one that this module's POM packs into the runnable jar, with our thin jars in its {@code lib/}. */
    static Template packed() {
        InputStream packed = Template.class.getResourceAsStream("starter.zip");
        Map<String, byte[]> files = new TreeMap<>();
        try (ZipInputStream zip =
                new ZipInputStream(Objects.requireNonNull(packed, "only backblast-bots.jar has it"))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                if (!entry.isDirectory()) {
                    files.put(entry.getName(), zip.readAllBytes());
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read the project in this jar: " + e.getMessage(), e);
        }
        return new Template(files);
    }

    /** The same project, for a game of another name. */
    Map<String, byte[]> filesOf(String game) {
        String sources = files.entrySet().stream()
                .filter(file -> file.getKey().endsWith(".java"))
                .map(file -> new String(file.getValue(), UTF_8))
                .collect(Collectors.joining());
        Renaming renaming = new Renaming(game, sources);
        Map<String, byte[]> renamed = new TreeMap<>();
        files.forEach((path, bytes) -> renamed.put(
                renaming.apply(path),
                path.startsWith("lib/")
                        ? bytes
                        : renaming.apply(new String(bytes, UTF_8)).getBytes(UTF_8)));
        return renamed;
    }
}
