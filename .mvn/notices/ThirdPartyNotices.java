import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Writes the notices for the libraries in a runnable jar: {@code ThirdPartyNotices OUTPUT BUNDLED_JARS TEXT_JARS}, where
 * the last two are class paths. The build fails on a bundled jar that is not listed here.
 *
 * <p>Each library's own licence and NOTICE files are copied from its jars. Many jars have none, so other texts come from
 * {@code TEXT_JARS}, which Maven fetches like any dependency. The licence plugins would download them from the web.
 */
final class ThirdPartyNotices {
    private static final String APACHE = "Apache-2.0";
    private static final String BSD = "BSD-3-Clause";
    private static final String MIT = "MIT";

    /** A jar has an entry for each library in it. The patterns match a jar's name up to its version. */
    private static final List<Library> LIBRARIES = List.of(
            new Library("Netty", "netty-.*", APACHE, "https://netty.io/", ""),
            new Library(
                    "Kryo, ReflectASM and MinLog",
                    "kryo|reflectasm|minlog",
                    BSD,
                    "https://github.com/EsotericSoftware",
                    "Copyright (c) 2008-2025, Nathan Sweet. All rights reserved."),
            new Library(
                    "ASM, as part of ReflectASM",
                    "reflectasm",
                    BSD,
                    "https://asm.ow2.io/",
                    "Copyright (c) 2000-2011 INRIA, France Telecom. All rights reserved."),
            new Library("Objenesis", "objenesis", APACHE, "https://objenesis.org/", ""),
            new Library("Bouncy Castle", "bcprov-jdk18on", MIT, "https://www.bouncycastle.org/", ""),
            new Library(
                    "Noise-Java",
                    "noise-java",
                    MIT,
                    "https://github.com/signalapp/noise-java",
                    "Copyright (C) 2016 Southern Storm Software, Pty Ltd."),
            new Library("SLF4J", "slf4j-api", MIT, "https://www.slf4j.org/", ""),
            new Library(
                    "Logback",
                    "logback-.*",
                    "EPL-2.0 OR LGPL-2.1-only",
                    "https://github.com/qos-ch/logback",
                    "Copyright (C) QOS.ch. All rights reserved."),
            new Library("picocli", "picocli", APACHE, "https://picocli.info/", ""),
            new Library("TomlJ", "tomlj", APACHE, "https://github.com/tomlj/tomlj", ""),
            new Library(
                    "The ANTLR runtime, as part of TomlJ",
                    "tomlj",
                    BSD,
                    "https://www.antlr.org/",
                    "Copyright (c) 2012-2022 The ANTLR Project. All rights reserved."),
            new Library("Gson", "gson", APACHE, "https://github.com/google/gson", ""),
            new Library("Apache Commons IO", "commons-io", APACHE, "https://commons.apache.org/io/", ""),
            new Library("Apache Commons CSV", "commons-csv", APACHE, "https://commons.apache.org/csv/", ""),
            new Library("Apache Commons Codec", "commons-codec", APACHE, "https://commons.apache.org/codec/", ""),
            new Library("Apache HttpComponents", "httpclient5|httpcore5(-h2)?", APACHE, "https://hc.apache.org/", ""),
            new Library(
                    "The Public Suffix List, as part of Apache HttpClient",
                    "httpclient5",
                    "MPL-2.0",
                    "https://publicsuffix.org/",
                    ""),
            new Library("Error Prone's annotations", "error_prone_annotations", APACHE, "https://errorprone.info/", ""),
            new Library("JSpecify", "jspecify", APACHE, "https://jspecify.dev/", ""),
            new Library(
                    "The Prometheus Java client",
                    "prometheus-metrics-.*",
                    APACHE,
                    "https://github.com/prometheus/client_java",
                    ""),
            new Library(
                    "HdrHistogram",
                    "HdrHistogram",
                    "CC0-1.0 OR BSD-2-Clause",
                    "https://github.com/HdrHistogram/HdrHistogram",
                    ""),
            new Library(
                    "TeaVM", "teavm-.*", APACHE, "https://teavm.org/", "Copyright Alexey Andreev and contributors."),
            new Library(
                    "ASM, as part of TeaVM",
                    "teavm-relocated-libs-asm",
                    BSD,
                    "https://asm.ow2.io/",
                    "Copyright (c) 2000-2011 INRIA, France Telecom. All rights reserved."),
            new Library(
                    "HPPC, as part of TeaVM",
                    "teavm-relocated-libs-hppc",
                    APACHE,
                    "https://github.com/carrotsearch/hppc",
                    ""),
            new Library(
                    "Rhino, as part of TeaVM",
                    "teavm-relocated-libs-rhino",
                    "MPL-2.0",
                    "https://github.com/mozilla/rhino",
                    ""),
            new Library(
                    "ThreeTen-Backport, as part of TeaVM",
                    "teavm-classlib",
                    BSD,
                    "https://www.threeten.org/threetenbp/",
                    "Copyright (c) 2007-present, Stephen Colebourne & Michael Nascimento Santos. All rights reserved."),
            new Library(
                    "Unicode's character and locale data, as part of TeaVM",
                    "teavm-classlib",
                    "Unicode-3.0",
                    "https://www.unicode.org/",
                    ""),
            new Library("Joda-Time", "joda-time", APACHE, "https://www.joda.org/joda-time/", ""),
            new Library(
                    "JZlib",
                    "jzlib",
                    BSD,
                    "https://github.com/ymnk/jzlib",
                    "Copyright (c) 2000-2011 ymnk, JCraft, Inc. All rights reserved."),
            new Library("uPlot", "uplot", MIT, "https://github.com/leeoniya/uPlot", ""));

    /** Of all Netty's jars, only this one has the project's NOTICE and the licences that it refers to. */
    private static final String NETTY_TEXTS = "netty-codec-native-quic";
    /** It bundles the SPDX licence list, as licenses/ID.txt. */
    private static final String STANDARD_TEXTS = "cyclonedx-core-java";

    private static final Pattern LEGAL_FILE = Pattern.compile("(?i)(licen[cs]e|notice|copying)(?!.*\\.class$).*");

    /**
     * @param licence an SPDX expression
     * @param copyright what the licence wants repeated, where the library's jars do not say it
     */
    private record Library(String name, String jars, String licence, String home, String copyright) {}

    private final List<Path> bundledJars;
    private final List<Path> textJars;
    private final StringBuilder out = new StringBuilder();

    private ThirdPartyNotices(List<Path> bundledJars, List<Path> textJars) {
        this.bundledJars = bundledJars;
        this.textJars = textJars;
    }

    public static void main(String[] args) throws IOException {
        List<Path> bundled = jarsOf(args[1]);
        List<Path> unknown = new ArrayList<>(bundled);
        unknown.removeAll(named("backblast-.*", bundled));
        LIBRARIES.forEach(library -> unknown.removeAll(named(library.jars(), bundled)));
        if (!unknown.isEmpty()) {
            System.err.println("Add the licences of these jars to .mvn/notices/ThirdPartyNotices.java: " + unknown);
            System.exit(1);
        }
        Files.writeString(Path.of(args[0]), new ThirdPartyNotices(bundled, jarsOf(args[2])).write());
    }

    private String write() throws IOException {
        out.append("""
                Third-party notices

                Backblast's runnable jars contain the libraries below. Each is followed by its own licence and NOTICE
                files, and the standard texts of all the licences are at the end. None of this licenses Backblast itself.
                """);
        List<Library> present = LIBRARIES.stream()
                .filter(library -> !named(library.jars(), bundledJars).isEmpty())
                .toList();
        for (Library library : present) {
            write(library);
        }
        try (FileSystem texts = FileSystems.newFileSystem(textJar(STANDARD_TEXTS))) {
            for (String id : present.stream()
                    .flatMap(library -> Stream.of(library.licence().split(" OR ")))
                    .distinct()
                    .sorted()
                    .toList()) {
                heading('=', "The standard text of " + id);
                out.append(read(texts.getPath("licenses", id + ".txt")));
            }
        }
        return out.toString();
    }

    private void write(Library library) throws IOException {
        heading('=', library.name());
        out.append("Licence: " + library.licence() + "\nHome and source code: " + library.home() + "\n");
        List<Path> jars = new ArrayList<>(named(library.jars(), bundledJars));
        jars.forEach(jar -> out.append("From: " + jar.getFileName() + "\n"));
        if (!library.copyright().isEmpty()) {
            out.append("\n" + library.copyright() + "\n");
        }
        if (NETTY_TEXTS.matches(library.jars())) {
            jars.add(textJar(NETTY_TEXTS));
        }
        // A library's jars often repeat one file.
        Map<String, String> namesByText = new LinkedHashMap<>();
        for (Path jar : jars) {
            try (FileSystem zip = FileSystems.newFileSystem(jar);
                    Stream<Path> entries = Files.walk(zip.getPath(""))) {
                for (Path file :
                        entries.filter(ThirdPartyNotices::isLegalFile).sorted().toList()) {
                    namesByText.putIfAbsent(read(file), file.toString());
                }
            }
        }
        namesByText.forEach((text, name) -> {
            heading('-', library.name() + ": " + name);
            out.append(text);
        });
    }

    private void heading(char rule, String title) {
        String line = String.valueOf(rule).repeat(80);
        out.append("\n" + line + "\n" + title + "\n" + line + "\n\n");
    }

    private Path textJar(String name) {
        return named(name, textJars).get(0);
    }

    private static boolean isLegalFile(Path entry) {
        return Files.isRegularFile(entry)
                && LEGAL_FILE.matcher(entry.getFileName().toString()).matches();
    }

    private static String read(Path file) throws IOException {
        return new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
                        .replace("\r\n", "\n")
                        .stripTrailing() + "\n";
    }

    private static List<Path> named(String pattern, List<Path> jars) {
        return jars.stream()
                .filter(jar -> jar.getFileName().toString().matches("(" + pattern + ")-\\d.*"))
                .toList();
    }

    private static List<Path> jarsOf(String classPath) {
        return Stream.of(classPath.split(File.pathSeparator))
                .filter(entry -> entry.endsWith(".jar"))
                .map(Path::of)
                .sorted()
                .toList();
    }
}
