package dev.backblast.internal.starter;

import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Puts a game's name in the place of sumo's. For {@code tank-war}, the package becomes {@code example.tankwar} and the
 * classes start with {@code TankWar}. Where Java would not take such a name, the word "game" is added to it.
 */
final class Renaming {
    private static final Pattern SUMO = Pattern.compile("(example[./])?sumo|Sumo");

    /** {@code SourceVersion} knows these, but a trimmed runtime lacks its module. */
    private static final String KEYWORDS = "abstract|assert|boolean|break|byte|case|catch|char|class|const|continue"
            + "|default|do|double|else|enum|extends|false|final|finally|float|for|goto|if|implements|import|instanceof"
            + "|int|interface|long|native|new|null|package|private|protected|public|return|short|static|strictfp|super"
            + "|switch|synchronized|this|throw|throws|transient|true|try|void|volatile|while";

    private final String game;
    private final String type;
    private final String packageName;

    /** The sources are the example's Java, whose other names the new classes must not hide. */
    Renaming(String game, String sources) {
        String camel = Stream.of(game.split("[-_]+"))
                .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
                .collect(Collectors.joining());
        String identifier = Character.isDigit(camel.charAt(0)) ? "Game" + camel : camel;
        String lower = identifier.toLowerCase(Locale.ROOT);
        this.game = game;
        this.type = isTaken(identifier, sources) ? identifier + "Game" : identifier;
        this.packageName = lower.matches(KEYWORDS) ? lower + "game" : lower;
    }

    /** Renames in one pass, since the new name may itself hold "sumo". */
    String apply(String text) {
        return SUMO.matcher(text).replaceAll(found -> {
            if (found.group(1) != null) {
                return found.group(1) + packageName;
            }
            return found.group().equals("Sumo") ? type : game;
        });
    }

    /** It ignores case, as some file systems do. */
    private static boolean isTaken(String type, String sources) {
        return Object.class.getResource(type + ".class") != null
                || Pattern.compile("\\b" + type + "(Factory|Bots|Test)?\\b", Pattern.CASE_INSENSITIVE)
                        .matcher(SUMO.matcher(sources).replaceAll("_"))
                        .find();
    }
}
