package dev.backblast.internal.server.launch;

import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.server.logging.SafeText;
import dev.backblast.internal.text.Decimals;
import dev.backblast.internal.text.Durations;
import dev.backblast.internal.text.UsageException;
import java.math.BigInteger;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Parsers for the values of settings. Each refuses a text by saying what it takes. */
public final class Parsers {
    private static final int KIB = 1024;

    private Parsers() {}

    public static Function<String, Integer> integer(int min, int max) {
        return text -> (int) whole(text, 1, min, max, "must be a whole number from " + min + " to " + max, text);
    }

    public static Function<String, Duration> duration(Duration min, Duration max) {
        return text -> {
            Duration duration = Durations.parse(text);
            if (duration.compareTo(min) < 0 || duration.compareTo(max) > 0) {
                throw refusal("must be from " + Durations.format(min) + " to " + Durations.format(max), text);
            }
            return duration;
        };
    }

    /** One of an enum's constants, in any letter case. */
    public static <E extends Enum<E>> Function<String, E> oneOf(E[] constants) {
        return text -> {
            List<String> names =
                    Arrays.stream(constants).map(each -> folded(each.name())).toList();
            if (!names.contains(folded(text))) {
                throw refusal("must be one of " + String.join(", ", names), text);
            }
            return constants[names.indexOf(folded(text))];
        };
    }

    public static long signed64(String text) {
        return whole(text, 1, Long.MIN_VALUE, Long.MAX_VALUE, "must be a whole number", text);
    }

    /** Any 64 bits, as an unsigned decimal or as {@code 0x} and hex digits. */
    public static long unsigned64(String text) {
        String digits = folded(text);
        if (digits.matches("\\d{1,20}|0x\\p{XDigit}{1,16}")) {
            BigInteger number =
                    digits.startsWith("0x") ? new BigInteger(digits.substring(2), 16) : new BigInteger(digits);
            if (number.bitLength() <= Long.SIZE) {
                return number.longValue();
            }
        }
        throw refusal("must be an unsigned 64-bit number, in decimal or as 0x and hex digits", text);
    }

    static int bufferBytes(String text) {
        return (int) bytes(text, 16 * KIB, 512 * KIB * KIB, "16k to 512m");
    }

    static long diskBytes(String text) {
        return bytes(text, 64 * KIB, 1L << 40, "64k to 1024g");
    }

    /** The addresses of one host, to each of which a client can send. */
    public static List<InetSocketAddress> dialable(String text) {
        List<InetSocketAddress> addresses = Addresses.parseAll(text);
        if (addresses.stream()
                .anyMatch(each -> each.getPort() == 0 || each.getAddress().isAnyLocalAddress())) {
            throw refusal("must be an address that a client can dial, with no wildcard host or port 0", text);
        }
        return addresses;
    }

    /** Hex digits, for the game's part of a token. */
    public static byte[] gameData(String text) {
        String digits = folded(text).replaceAll("^0x|\\s", "");
        if (digits.length() % 2 != 0 || !digits.chars().allMatch(HexFormat::isHexDigit)) {
            throw refusal("must be pairs of hex digits", text);
        }
        if (digits.length() > 2 * UserData.MAX_DATA_BYTES) {
            throw new UsageException(
                    "has " + digits.length() / 2 + " bytes, and a token holds " + UserData.MAX_DATA_BYTES + " at most");
        }
        return HexFormat.of().parseHex(digits);
    }

    public static Path file(String text) {
        if (text.isBlank()) {
            throw new UsageException("must name a file");
        }
        if (text.indexOf('/') < 0 && !SafeText.withoutKeys(text).equals(text)) {
            throw new UsageException("takes the name of a file, but this looks like the secret itself");
        }
        return Path.of(text);
    }

    static boolean bool(String text) {
        return switch (folded(text)) {
            case "true", "yes", "on", "1" -> true;
            case "false", "no", "off", "0" -> false;
            default -> throw refusal("must be true or false", text);
        };
    }

    static String folded(String text) {
        return text.strip().toLowerCase(Locale.ROOT);
    }

    static UsageException refusal(String rule, String text) {
        return new UsageException(rule + ", not '" + text + "'");
    }

    /** A number of bytes, or of kibibytes, mebibytes or gibibytes with {@code k}, {@code m} or {@code g}. */
    private static long bytes(String text, long min, long max, String range) {
        String size = folded(text).replaceFirst("i?b$", "");
        String digits = size.replaceFirst("[kmg]$", "");
        int power = digits.equals(size) ? 0 : 1 + "kmg".indexOf(size.charAt(digits.length()));
        return whole(digits, 1L << (10 * power), min, max, "must be a size from " + range, text);
    }

    private static long whole(String digits, long unit, long min, long max, String rule, String written) {
        try {
            long number = Math.multiplyExact(Decimals.parse(digits).longValueExact(), unit);
            if (number >= min && number <= max) {
                return number;
            }
        } catch (NumberFormatException | ArithmeticException e) {
            throw refusal(rule, written);
        }
        throw refusal(rule, written);
    }
}
