package dev.backblast.internal.io;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * An IP address and a port, as a token lists them. A client knows its servers by these, as a browser has no java.net.
 *
 * @param parts the four bytes of an IPv4 address, or the eight groups of an IPv6 one
 */
public record ServerAddress(List<Integer> parts, int port) {
    /** How an IPv4 address begins when it is written as IPv6. */
    private static final List<Integer> MAPPED = List.of(0, 0, 0, 0, 0, 0xFFFF);

    public ServerAddress {
        parts = parts.size() == 8 && parts.subList(0, 6).equals(MAPPED)
                ? List.of(parts.get(6) >> 8, parts.get(6) & 0xFF, parts.get(7) >> 8, parts.get(7) & 0xFF)
                : List.copyOf(parts);
    }

    /** Reads an address's parts, in the buffer's byte order. */
    public static List<Integer> readParts(ByteBuffer in, boolean ipv4) {
        List<Integer> parts = new ArrayList<>();
        while (parts.size() < (ipv4 ? 4 : 8)) {
            parts.add(ipv4 ? Byte.toUnsignedInt(in.get()) : Short.toUnsignedInt(in.getShort()));
        }
        return parts;
    }

    public boolean isIpv4() {
        return parts.size() == 4;
    }

    /** Like {@code 127.0.0.1:40000} or {@code [::1]:40000}, where {@code ::} is the longest run of zero groups. */
    @Override
    public String toString() {
        if (isIpv4()) {
            return parts.stream().map(String::valueOf).collect(Collectors.joining(".")) + ":" + port;
        }
        for (int zeros = 8; zeros >= 2; zeros--) {
            for (int at = 0; at + zeros <= 8; at++) {
                if (parts.subList(at, at + zeros).stream().allMatch(group -> group == 0)) {
                    return "[" + groups(0, at) + "::" + groups(at + zeros, 8) + "]:" + port;
                }
            }
        }
        return "[" + groups(0, 8) + "]:" + port;
    }

    private String groups(int from, int to) {
        return parts.subList(from, to).stream().map(Integer::toHexString).collect(Collectors.joining(":"));
    }
}
