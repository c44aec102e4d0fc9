package dev.backblast.internal.server.launch;

import dev.backblast.internal.connection.Key;
import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The settings of the {@code server} command that let browsers in. */
public final class WebOptions {
    public static final String ANY_ORIGIN = "*";

    private static final Pattern URL = Pattern.compile("([a-z][a-z0-9+.-]*://[\\w.:\\[\\]-]+)([/?#].*)?");

    public static final Setting<InetSocketAddress> WEB = Setting.of(
            "web", "HOST:PORT", Addresses::parse, "Let browsers in: WebTransport on UDP, WebSocket and HTTP on TCP.");
    public static final Setting<Path> CERT =
            Setting.file("web-cert", "A certificate chain in PEM. Default: short-lived ones of the server's own.");
    public static final Setting<Path> KEY = Setting.file("web-key", "Its private key in PEM.");
    public static final Setting<String> ORIGIN = Setting.of(
                    "web-origin", "URL", WebOptions::origin, "Another origin whose pages may connect, or * for any.")
            .repeatable();
    public static final Setting<Path> ROOT =
            Setting.of("web-root", "FOLDER", Parsers::file, "Serve this folder's files, such as what 'web' wrote.");
    public static final Setting<Boolean> GUESTS = Setting.toggle("guests", "Give anybody a ticket at /ticket.");

    static final List<Setting<?>> ALL = List.of(WEB, CERT, KEY, ORIGIN, ROOT, GUESTS);

    private WebOptions() {}

    /** Refuses settings that contradict each other, or that would give a secret away. */
    public static void check(Configuration configuration, Key key) {
        if (!configuration.isGiven(WEB)) {
            configuration.refuse(List.of(CERT, KEY, ORIGIN, ROOT), "goes with --web");
            configuration.refuse(configuration.get(GUESTS) ? List.of(GUESTS) : List.of(), "goes with --web");
            return;
        }
        InetSocketAddress web = configuration.get(WEB);
        if (key.isDevelopment() && !web.getAddress().isLoopbackAddress()) {
            throw new UsageException(
                    "the development key is public, so it allows --web only on loopback, not " + Addresses.format(web)
                            + "; give --guests, or make a key with 'backblast keygen' and give --key-file");
        }
        if (web.getPort() != 0 && web.equals(configuration.get(HostOptions.BIND))) {
            throw new UsageException(
                    "--web and --bind are both " + Addresses.format(web) + ", and each needs a UDP port");
        }
        if (configuration.isGiven(CERT) != configuration.isGiven(KEY)) {
            throw new UsageException("--web-cert and --web-key go together");
        }
        configuration.find(ROOT).ifPresent(root -> checkRoot(root, configuration));
    }

    /** A URL's origin as a browser writes it, in lower case and without the scheme's own port. */
    public static String withoutUsualPort(String origin) {
        return Parsers.folded(origin).replaceFirst("^(http://.*):80$|^(https://.*):443$", "$1$2");
    }

    private static String origin(String text) {
        Matcher url = URL.matcher(Parsers.folded(text));
        if (text.strip().equals(ANY_ORIGIN)) {
            return ANY_ORIGIN;
        } else if (!url.matches()) {
            throw Parsers.refusal("must be like https://example.com or http://localhost:5173, or *", text);
        }
        return withoutUsualPort(url.group(1));
    }

    private static void checkRoot(Path root, Configuration configuration) {
        if (!Files.isDirectory(root)) {
            throw new UsageException(
                    "--web-root: " + root + " is not a folder; 'backblast web --out " + root + "' makes one");
        }
        for (Setting<Path> secret : List.of(
                HostOptions.KEY_FILE, KEY, HostOptions.ADMIN_SECRET_FILE, HostOptions.RESULTS, HostOptions.RECORD)) {
            if (configuration
                    .find(secret)
                    .filter(file -> real(file).startsWith(real(root)))
                    .isPresent()) {
                throw new UsageException(
                        secret.flag() + " is inside --web-root, where anybody could fetch it; keep it outside " + root);
            }
        }
    }

    /** Where a file is or will be, through any links. */
    private static Path real(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException missing) {
            Path parent = file.toAbsolutePath().getParent();
            return parent == null ? file : real(parent).resolve(file.getFileName());
        }
    }
}
