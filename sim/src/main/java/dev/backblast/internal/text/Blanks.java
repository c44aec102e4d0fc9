package dev.backblast.internal.text;

/** White space around what people write. */
public final class Blanks {
    private Blanks() {}

    /** As {@code String.strip}, which Android 8 lacks. */
    public static String strip(String text) {
        int from = 0;
        int to = text.length();
        while (from < to && Character.isWhitespace(text.charAt(from))) {
            from++;
        }
        while (from < to && Character.isWhitespace(text.charAt(to - 1))) {
            to--;
        }
        return text.substring(from, to);
    }
}
