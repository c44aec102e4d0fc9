package dev.backblast.game;

import dev.backblast.internal.text.Names;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** Schema names become report keys, so they are held to a safe alphabet. */
final class Identifiers {
    private Identifiers() {}

    static String require(String what, String name) {
        if (!Names.isPlain(name, "_") || name.charAt(0) < 'a') {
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
