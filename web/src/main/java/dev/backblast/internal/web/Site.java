package dev.backblast.internal.web;

import dev.backblast.internal.play.FrameJson;
import dev.backblast.internal.server.launch.TextFiles;
import dev.backblast.internal.server.launch.WholeFiles;
import dev.backblast.internal.server.view.ModuleBundle;
import dev.backblast.internal.server.view.PageAssets;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.text.UsageException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.GZIPOutputStream;

/**
 * The folder that {@code web} fills. The module replaces only an earlier one. The page is ours only while it is as we wrote
 * it, which a checksum on each file's last line tells, so a page that somebody has made or changed is never overwritten.
 */
final class Site {
    private static final PageAssets ASSETS = new PageAssets(Site.class, FrameJson.class);
    private static final String MODULE = "game.js";
    private static final String NOTICES = "game.js.LICENSE.txt";
    private static final String TYPES = "game.d.ts";
    private static final String MARK = "/*! 'backblast web' makes this file, and replaces it on each run. */";
    private static final int MAX_MODULE_BYTES = 64 << 20;

    private final Path folder;
    private final List<String> report = new ArrayList<>();

    /** Throws a {@link UsageException} unless the folder can be written to, or made, with nothing lost. */
    Site(Path folder) {
        this.folder = folder;
        Path existing = folder.toAbsolutePath();
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
            throw new UsageException("--out: " + existing + " is not a folder that you can write to");
        }
        for (Path file : List.of(folder.resolve(MODULE), folder.resolve(TYPES))) {
            if (Files.exists(file)
                    && !TextFiles.read(file, "--out:", MAX_MODULE_BYTES).startsWith(MARK)) {
                throw new UsageException(
                        "--out: " + file + " is your own, and would be lost; move it, or name another folder");
            }
        }
    }

    /** Returns a line on each file. {@code core} is what the compiler has made. */
    List<String> write(LoadedGame game, String core) {
        try {
            Files.createDirectories(folder);
            byte[] module = bytes(module(core));
            byte[] packed = gzip(module);
            put(MODULE, module, ", or " + packed.length / 1000 + " KB gzipped");
            WholeFiles.write(folder.resolve(MODULE + ".gz"), out -> out.write(packed));
            copyNotices();
            put(TYPES, bytes(MARK + "\n" + TypeDeclarations.of(game.schema(), ASSETS.text(TYPES))), "");
            offer("index.html", ASSETS.text("index.html"), "<!-- %s -->\n");
            offer(
                    "page.css",
                    ASSETS.text("view.css") + ASSETS.text("play.css") + ASSETS.text("page.css"),
                    "/* %s */\n");
            // A plain script, since a page that is opened as a file can load no module, not even to say so.
            offer("page.js", "\"use strict\";\n" + ModuleBundle.of("page.js", ASSETS::text), "// %s\n");
            return report;
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write to " + folder + ": " + TextFiles.reason(e), e);
        }
    }

    private static String module(String core) {
        String compiled = "export const core = ((exports) => {\n" + core + "\nreturn exports;\n})({});\n";
        return MARK + "\n/*! The licences of the libraries in this file are in " + NOTICES + ". */\n"
                + ModuleBundle.of("connect.js", name -> name.equals("core.js") ? compiled : ASSETS.text(name))
                + "export const { connect } = $modules[\"connect.js\"];\n";
    }

    /** Whoever serves the module passes those libraries on. Only the runnable jar has their notices. */
    private void copyNotices() throws IOException {
        try (InputStream notices = Site.class.getResourceAsStream("/META-INF/THIRD-PARTY-NOTICES.txt")) {
            if (notices != null) {
                WholeFiles.write(folder.resolve(NOTICES), notices::transferTo);
            }
        }
    }

    private void put(String name, byte[] content, String more) {
        WholeFiles.write(folder.resolve(name), out -> out.write(content));
        report.add("wrote " + folder.resolve(name) + " (" + (content.length + 999) / 1000 + " KB" + more + ")");
    }

    private void offer(String name, String text, String comment) throws IOException {
        Path file = folder.resolve(name);
        if (Files.exists(file) && !isSigned(Files.readAllBytes(file), comment)) {
            report.add("kept " + file + ", which is your own; delete it to get the ready one");
        } else {
            put(name, bytes(text + signature(text, comment)), "");
        }
    }

    private static boolean isSigned(byte[] content, String comment) {
        String text = new String(content, StandardCharsets.UTF_8).replace("\r\n", "\n");
        String body = text.substring(0, text.lastIndexOf('\n', text.length() - 2) + 1);
        return text.equals(body + signature(body, comment));
    }

    private static String signature(String text, String comment) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes(text));
        return comment.formatted("'backblast web' rewrites this file until you change it. " + checksum.getValue());
    }

    private static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(content);
        }
        return packed.toByteArray();
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
