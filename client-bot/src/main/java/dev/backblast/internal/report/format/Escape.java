package dev.backblast.internal.report.format;

/** Keeps users' text text. */
public final class Escape {
    private Escape() {}

    /** Replaces what a terminal would obey, or XML cannot hold. */
    public static String plain(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]", "?");
    }

    /** For an element's text or a quoted attribute, in HTML or XML. */
    static String markup(String text) {
        return plain(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
