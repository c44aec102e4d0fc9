package dev.backblast.internal.server.record;

/** Makes parts of file names out of text that a stranger may have chosen. */
public final class FileNames {
    private FileNames() {}

    /** Keeps letters, digits and hyphens of ASCII, up to a length, and puts an underscore for each stretch of the rest. */
    public static String safe(String text, int maxLength) {
        String plain = text.replaceAll("[^A-Za-z0-9-]+", "_");
        return plain.substring(0, Math.min(plain.length(), maxLength));
    }
}
