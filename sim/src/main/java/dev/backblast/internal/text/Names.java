package dev.backblast.internal.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Helps with names that people mistype. */
public final class Names {
    private Names() {}

    /** Whether a name has 1 to 32 characters, each a lower-case letter, a digit or one of some others. */
    public static boolean isPlain(String name, String others) {
        return !name.isEmpty()
                && name.length() <= 32
                && name.chars()
                        .allMatch(c -> (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || others.indexOf(c) >= 0);
    }

    /** The candidate with the fewest edits from {@code name}, ignoring case. */
    private static Optional<String> nearest(String name, Collection<String> candidates) {
        String lower = name.toLowerCase(Locale.ROOT);
        return candidates.stream()
                .min(Comparator.comparingInt(candidate -> edits(lower, candidate.toLowerCase(Locale.ROOT))));
    }

    /** The nearest candidate, if it is near enough to be a slip of the hand or the whole of a shortened name. */
    public static Optional<String> likely(String name, Collection<String> candidates) {
        String lower = name.toLowerCase(Locale.ROOT);
        return nearest(
                name,
                candidates.stream()
                        .filter(candidate -> (lower.length() > 2 && candidate.contains(lower))
                                || edits(lower, candidate) <= 1 + lower.length() / 4)
                        .collect(Collectors.toList()));
    }

    /** A message such as "unknown key 'bost'; did you mean 'bots'?". */
    public static String unknown(String what, String name, Collection<String> candidates) {
        return "unknown " + what + " '" + name + "'"
                + nearest(name, candidates)
                        .map(near -> "; did you mean '" + near + "'?")
                        .orElse("");
    }

    /** The thing of a name, or a {@link UsageException} that offers the nearest. */
    public static <T> T find(String what, String name, List<T> things, Function<T, String> nameOf) {
        for (int i = 0; i < things.size(); i++) { // A browser's frames call this, so a hit allocates nothing.
            if (nameOf.apply(things.get(i)).equals(name)) {
                return things.get(i);
            }
        }
        throw new UsageException(unknown(what, name, things.stream().map(nameOf).collect(Collectors.toList())));
    }

    private static int edits(String a, String b) {
        int[] row = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int replace = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
