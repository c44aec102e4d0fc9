package dev.backblast.internal.connection;

import dev.backblast.internal.sim.NotOnClients;
import dev.backblast.internal.text.UsageException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What a ticket adds to a token: where a browser dials, and which certificates it may trust there.
 *
 * @param authority {@code HOST:PORT}. A name is kept as it is, since a certificate may be for that name.
 * @param hashes SHA-256 of the server's own certificates, or none if it has one that browsers trust
 */
@NotOnClients
public record WebAddress(String authority, List<String> hashes) {
    private static final Pattern AUTHORITY = Pattern.compile("([\\w.-]{1,253}|\\[[\\p{XDigit}:.]{2,45}]):(\\d{1,5})");

    /** Throws {@link UsageException}. */
    public WebAddress {
        authority = checked(authority);
        hashes = hashes.stream().map(WebAddress::checkedHash).toList();
    }

    public static String checked(String authority) {
        Matcher parts = AUTHORITY.matcher(authority.strip());
        int port = parts.matches() ? Integer.parseInt(parts.group(2)) : 0;
        if (port < 1 || port > 65_535 || parts.group(1).matches("0\\.0\\.0\\.0|\\[[0:]+]")) {
            throw new UsageException(
                    "'" + authority + "' is not a HOST:PORT that a browser can dial, like play.example.com:443");
        }
        return parts.group();
    }

    public static String checkedHash(String hash) {
        String digits = hash.strip().replace(":", "").toLowerCase(Locale.ROOT);
        if (!digits.matches("\\p{XDigit}{64}")) {
            throw new UsageException("a certificate's hash is 64 hex digits, not '" + hash + "'");
        }
        return digits;
    }

    /** Without the brackets of an IPv6 address. */
    public String host() {
        return authority.substring(0, authority.lastIndexOf(':')).replaceAll("[\\[\\]]", "");
    }

    public int port() {
        return Integer.parseInt(authority.substring(authority.lastIndexOf(':') + 1));
    }

    /** The ticket's JSON. Every part has been checked, and none needs an escape. */
    public String ticketFor(byte[] token) {
        String listed = hashes.stream().collect(Collectors.joining("\",\"", ",\"hashes\":[\"", "\"]"));
        return "{\"token\":\"" + Base64.getEncoder().encodeToString(token) + "\",\"web\":\"" + authority + "\""
                + (hashes.isEmpty() ? "" : listed) + "}";
    }
}
