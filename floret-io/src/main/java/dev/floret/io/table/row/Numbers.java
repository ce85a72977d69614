package dev.floret.io.table.row;

import java.util.regex.Pattern;

/** Reads numbers as people write them, and refuses those that could mean two things. */
public final class Numbers {
    private static final Pattern NUMERIC = Pattern.compile("[-+]?[.,]?\\d[\\d.,' \u00a0\u202f]*([eE][-+]?\\d+)?");
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(\\d+[.,]?\\d*|[.,]\\d+)([eE][-+]?\\d+)?");
    private static final Pattern MAYBE_THOUSANDS = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern SPACED = Pattern.compile("[-+]?[1-9]\\d{0,2}([ '\u202f]\\d{3})+([.,]\\d+)?");
    private static final Pattern PLAIN = Pattern.compile("[-+]?(0|[1-9]\\d{0,14})(\\.\\d+)?");
    private static final Pattern BY_POINT =
            Pattern.compile("[-+]?([1-9]\\d{0,2}(,\\d{3})+|\\d*)(\\.\\d+)?([eE][-+]?\\d+)?");
    private static final Pattern BY_COMMA =
            Pattern.compile("[-+]?([1-9]\\d{0,2}(\\.\\d{3})+|\\d*)(,\\d+)?([eE][-+]?\\d+)?");
    // As spreadsheets, R, pandas, Stata, SAS and databases write one.
    private static final Pattern LIKE_A_GAP =
            Pattern.compile("(?i)n/?a|nan|null|<NA>|\\?|\\.[a-z_]?|\\\\N|#N/A|#[A-Z/0]+[!?]");
    // A double holds every whole number of this many digits.
    private static final int MOST_DIGITS = 15;
    public static final double TOO_LARGE = 1e15;

    private Numbers() {}

    /** Whether text is meant as a number, in any country's notation. */
    public static boolean looksNumeric(String text) {
        return NUMERIC.matcher(text).matches();
    }

    /** The value of a number with a decimal point or comma, or NaN. "1,234" is NaN, since the comma could be either. */
    public static double parse(String text) {
        if (!DECIMAL.matcher(text).matches()) {
            return SPACED.matcher(text).matches() ? parse(text.replaceAll("[^-+.,\\d]", "")) : Double.NaN;
        }
        if (text.indexOf(',') >= 0 && MAYBE_THOUSANDS.matcher(text).matches()) {
            return Double.NaN;
        }
        // Adding 0 turns -0 into 0.
        double value = Double.parseDouble(text.replace(',', '.')) + 0.0;
        return Double.isFinite(value) ? value : Double.NaN;
    }

    /** As {@link #parse(String)}, if the decimal mark is known to be "." or ",", so that the other separates thousands. */
    public static double parse(String text, String decimalMark) {
        return parse(
                decimalMark.isEmpty() || !isWrittenWith(text, decimalMark)
                        ? text
                        : text.replace(decimalMark.equals(".") ? "," : ".", "").replace(',', '.'));
    }

    /** Whether text is a number if this is the decimal mark. */
    public static boolean isWrittenWith(String text, String decimalMark) {
        return (decimalMark.equals(".") ? BY_POINT : BY_COMMA).matcher(text).matches();
    }

    /** Whether text is a number with a point or none, and with no padding or exponent. */
    public static boolean isPlain(String text) {
        return PLAIN.matcher(text).matches();
    }

    /** Whether text is what some program writes for a value that it lacks. */
    public static boolean isLikeAGap(String text) {
        return LIKE_A_GAP.matcher(text).matches();
    }

    /** The count in a cell, or NaN if it is not plainly a whole number of 0 or more. */
    public static double count(RawRow row, int cell) {
        char[] characters = row.characters();
        int end = row.end(cell);
        int position = row.start(cell);
        int length = end - position;
        long digits = 0;
        while (position < end && characters[position] >= '0' && characters[position] <= '9') {
            digits = 10 * digits + (characters[position++] - '0');
        }
        if (position == end && length > 0 && length <= MOST_DIGITS) {
            return (double) digits;
        }
        String text = row.text(cell);
        double value = parse(text);
        boolean isWhole = value >= 0 && value < TOO_LARGE && value == Math.rint(value);
        return isWhole && !MAYBE_THOUSANDS.matcher(text).matches() ? value : Double.NaN;
    }
}
