package dev.backblast.internal.io;

import dev.backblast.internal.text.UsageException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Socket addresses as people write them: {@code HOST:PORT}, or {@code [::1]:PORT} for IPv6. */
public final class Addresses {
    private static final Pattern FORM = Pattern.compile("(\\[[^\\[\\]\\s]+]|[^\\[\\]:/\\s]+):([0-9]{1,9})");

    private Addresses() {}

    /** The first of {@link #parseAll}, for a socket to bind. */
    public static InetSocketAddress parse(String text) {
        return parseAll(text).get(0);
    }

    /** Every address of the host, which is looked up if it is a name. Throws {@link UsageException}. */
    public static List<InetSocketAddress> parseAll(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            throw new UsageException("'" + text + "' is not HOST:PORT, like 127.0.0.1:40000 or [::1]:40000");
        }
        int port = Integer.parseInt(parts.group(2));
        if (port > 65_535) {
            throw new UsageException("the port in '" + text + "' is above 65535");
        }
        try {
            return Arrays.stream(InetAddress.getAllByName(parts.group(1)))
                    .map(host -> new InetSocketAddress(host, port))
                    .distinct()
                    .toList();
        } catch (UnknownHostException e) {
            throw new UsageException("the host in '" + text + "' is neither an IP address nor a known name", e);
        }
    }

    /** The numeric form, which {@link #parse} reads back. */
    public static String format(InetSocketAddress address) {
        InetAddress ip = address.getAddress();
        if (ip instanceof Inet6Address) {
            return "[" + shortForm(ip) + "]:" + address.getPort();
        }
        return (ip == null ? address.getHostString() : ip.getHostAddress()) + ":" + address.getPort();
    }

    /** Writes the longest run of zero groups as {@code ::}, which the JDK does not. */
    private static String shortForm(InetAddress ip) {
        String groups = ip.getHostAddress().replaceFirst("%.*", "");
        for (int zeros = 8; zeros >= 2 && !groups.contains("::"); zeros--) {
            groups = groups.replaceFirst("(^|:)0(:0){" + (zeros - 1) + "}(:|$)", "::");
        }
        return groups;
    }
}
