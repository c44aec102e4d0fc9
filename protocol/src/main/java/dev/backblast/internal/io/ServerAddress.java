package dev.backblast.internal.io;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An IP address and a port, as a token lists them. A client knows its servers by these, as a browser has no java.net. */
public final class ServerAddress {
    /** How an IPv4 address begins when it is written as IPv6. */
    private static final byte[] MAPPED = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1};

    private final byte[] ip;
    private final int port;

    /** Takes 4 or 16 bytes, in the network's order. */
    public ServerAddress(byte[] ip, int port) {
        boolean mapped = Arrays.equals(Arrays.copyOf(ip, MAPPED.length), MAPPED);
        this.ip = Arrays.copyOfRange(ip, mapped ? MAPPED.length : 0, ip.length);
        this.port = port;
    }

    public byte[] ip() {
        return ip.clone();
    }

    public int port() {
        return port;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ServerAddress address && port == address.port && Arrays.equals(ip, address.ip);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(ip) + port;
    }

    /** Like {@code 127.0.0.1:40000} or {@code [::1]:40000}. */
    @Override
    public String toString() {
        return ip.length == 4
                ? at(0) + "." + at(1) + "." + at(2) + "." + at(3) + ":" + port
                : "[" + groups() + "]:" + port;
    }

    /** Writes the longest run of zero groups as {@code ::}. */
    private String groups() {
        StringBuilder text = new StringBuilder(":");
        for (int i = 0; i < ip.length; i += 2) {
            text.append(Integer.toHexString(at(i) << 8 | at(i + 1))).append(':');
        }
        String inner = text.substring(1, text.length() - 1);
        for (int zeros = 8; zeros >= 2; zeros--) {
            int from = text.indexOf(":0:0:0:0:0:0:0:0:".substring(0, 2 * zeros + 1));
            if (from >= 0) {
                return inner.substring(0, Math.max(0, from - 1)) + "::"
                        + inner.substring(Math.min(inner.length(), from + 2 * zeros));
            }
        }
        return inner;
    }

    private int at(int index) {
        return ip[index] & 0xFF;
    }
}
