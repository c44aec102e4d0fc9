package dev.backblast.game;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Schema names become report keys, so they are held to a safe alphabet. */
final class Identifiers {
    private static final Pattern SYNTAX = Pattern.compile("[a-z][a-z0-9_]{0,31}");

    private Identifiers() {}

    static String require(String what, String name) {
        if (!SYNTAX.matcher(name).matches()) {
            throw new IllegalArgumentException(what + " '" + name
                    + "' needs a name of up to 32 lower-case letters, digits and underscores, starting with a letter");
        }
        return name;
    }

    static void requireDistinct(String what, Stream<String> names) {
        Set<String> seen = new HashSet<>();
        names.forEach(name -> {
            if (!seen.add(name)) {
                throw new IllegalArgumentException(what + " '" + name + "' is declared twice");
            }
        });
    }
}
