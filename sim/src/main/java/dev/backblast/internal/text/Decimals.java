package dev.backblast.internal.text;

import java.math.BigDecimal;

/** Numbers as people write them. */
public final class Decimals {
    /** {@link BigDecimal} takes a time that grows with the square of a number's length. */
    private static final int MAX_CHARS = 1000;

    private Decimals() {}

    /** Reads a number, or throws {@link NumberFormatException} when the text is none or is absurdly long. */
    public static BigDecimal parse(String text) {
        String digits = Blanks.strip(text);
        if (digits.length() > MAX_CHARS) {
            throw new NumberFormatException("over " + MAX_CHARS + " characters");
        }
        return new BigDecimal(digits);
    }
}
