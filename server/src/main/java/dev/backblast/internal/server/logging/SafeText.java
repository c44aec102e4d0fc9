package dev.backblast.internal.server.logging;

import java.util.regex.Pattern;

/** Makes text of unknown origin fit for a log or a terminal. */
public final class SafeText {
    /** A key pasted where its file's name belongs would otherwise come back in the error message. */
    private static final Pattern KEY_LIKE = Pattern.compile("\\p{XDigit}{48,}");

    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]");

    private SafeText() {}

    /** One line, with no terminal escapes, no change of writing direction and nothing that looks like a key. */
    public static String line(String text) {
        return escaped(withoutKeys(text));
    }

    /** Writes what a terminal would act on as escapes, in the form that Java and JSON share. */
    public static String escaped(String text) {
        return UNPRINTABLE
                .matcher(text)
                .replaceAll(match -> "\\\\u%04x".formatted((int) match.group().charAt(0)));
    }

    public static String withoutKeys(String text) {
        return KEY_LIKE.matcher(text).replaceAll("<hidden: looks like a key>");
    }
}
