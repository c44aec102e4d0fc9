package dev.backblast.internal.io;

import dev.backblast.internal.text.Blanks;
import dev.backblast.internal.text.UsageException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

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
        Matcher parts = FORM.matcher(Blanks.strip(text));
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
                    .collect(Collectors.toList());
        } catch (UnknownHostException e) {
            throw new UsageException("the host in '" + text + "' is neither an IP address nor a known name", e);
        }
    }

    /** The numeric form, which {@link #parse} reads back. */
    public static String format(InetSocketAddress address) {
        return address.isUnresolved()
                ? address.getHostString() + ":" + address.getPort()
                : inToken(address).toString();
    }

    /** A resolved address as a token lists it. */
    public static ServerAddress inToken(InetSocketAddress address) {
        byte[] ip = address.getAddress().getAddress();
        return new ServerAddress(ServerAddress.readParts(ByteBuffer.wrap(ip), ip.length == 4), address.getPort());
    }

    public static InetSocketAddress of(ServerAddress server) {
        return parse(server.toString());
    }

    /** What one customer has of the internet: an IPv4 address, or the first 64 bits of an IPv6 one. */
    public static long networkOf(InetAddress address) {
        ByteBuffer bytes = ByteBuffer.wrap(address.getAddress());
        return address instanceof Inet6Address ? bytes.getLong() : bytes.getInt();
    }

    /** What a client binds to reach a server. The client of a server on this machine is not to be reached from outside. */
    public static InetSocketAddress localFor(InetSocketAddress server) {
        boolean ipv6 = server.getAddress() instanceof Inet6Address;
        if (server.getAddress().isLoopbackAddress()) {
            return new InetSocketAddress(ipv6 ? "::1" : "127.0.0.1", 0);
        }
        return new InetSocketAddress(ipv6 ? "::" : "0.0.0.0", 0);
    }
}
