package dev.backblast.internal.server.launch;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the lines of a TOML document that say something. The parser's time grows with the square of a run of comments
 * or blank lines, so it is given none, except inside a string.
 */
final class TomlLines {
    /** The quotes that would end the string we are in, or nothing. */
    private String closing = "";

    private boolean valueMayStart;

    private TomlLines() {}

    /** Their numbers, counted from 1. */
    static int[] meaningful(List<String> lines) {
        TomlLines scanner = new TomlLines();
        IntStream.Builder numbers = IntStream.builder();
        for (int i = 0; i < lines.size(); i++) {
            if (scanner.saysSomething(lines.get(i))) {
                numbers.add(i + 1);
            }
        }
        return numbers.build().toArray();
    }

    private boolean saysSomething(String line) {
        boolean says = !closing.isEmpty();
        for (int at = 0; at < line.length(); ) {
            char next = line.charAt(at);
            if (!closing.isEmpty()) {
                at += stepInString(line, at);
            } else if (next == '#') {
                break;
            } else if (next == ' ' || next == '\t') {
                at++;
            } else {
                says = true;
                at += stepOutside(line, at);
            }
        }
        if (closing.length() == 1) {
            closing = ""; // Only triple quotes carry a string over to the next line.
        }
        return says;
    }

    private int stepOutside(String line, int at) {
        String next = line.substring(at, at + 1);
        if (next.equals("\"") || next.equals("'")) {
            closing = valueMayStart && line.startsWith(next.repeat(3), at) ? next.repeat(3) : next;
        }
        valueMayStart = "=[,".contains(next);
        return Math.max(1, closing.length());
    }

    private int stepInString(String line, int at) {
        if (line.charAt(at) == '\\' && closing.startsWith("\"")) {
            return 2;
        }
        // Quotes just before the closing three belong to the string.
        if (!line.startsWith(closing, at) || (closing.length() == 3 && line.startsWith(closing, at + 1))) {
            return 1;
        }
        int length = closing.length();
        closing = "";
        return length;
    }
}
