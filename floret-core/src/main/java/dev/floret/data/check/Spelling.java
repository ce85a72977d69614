package dev.floret.data.check;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The one spelling of a number, date, time or truth value, which programs write in several ways. */
public final class Spelling {
    // What Excel and R keep, so that 0.1 + 0.2 is 0.3 everywhere.
    private static final MathContext DIGITS = new MathContext(15);
    private static final int LONGEST = 40;
    // 007 and 1E5 are codes, which no program would write for a number.
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]\\d{1,3})?");
    private static final Pattern MOMENT = Pattern.compile(
            "(?<date>\\d{4}-\\d\\d-\\d\\d)?(?:(?:^|(?<=\\d)[T ])"
                    + "(?<minute>\\d\\d:\\d\\d)(?:(?<second>:\\d\\d)(?:(?<part>\\.\\d*[1-9])0*|\\.0+)?)?(?:Z|\\+00(?::?00)?)?)?");
    private static final Pattern TRUTH = Pattern.compile("[Tt]rue|TRUE|[Ff]alse|FALSE");

    private Spelling() {}

    /** As in 3, 0.5, 2020-02-01, 2020-02-01 09:30:00, 09:30 and TRUE; or nothing, if the text is no such value. */
    public static Optional<String> of(String text) {
        if (text.isEmpty() || text.length() > LONGEST) {
            return Optional.empty();
        }
        if (text.charAt(0) > '9') {
            return TRUTH.matcher(text).matches() ? Optional.of(text.toUpperCase(Locale.ROOT)) : Optional.empty();
        }
        if (NUMBER.matcher(text).matches()) {
            return Optional.of(of(new BigDecimal(text)));
        }
        Matcher moment = MOMENT.matcher(text);
        return moment.matches() ? Optional.of(of(moment)) : Optional.empty();
    }

    /** A number in full, with no exponent and no trailing zeros. */
    public static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }

    private static String of(BigDecimal number) {
        BigDecimal exact = number.stripTrailingZeros();
        return (exact.scale() > 0 ? exact.round(DIGITS).stripTrailingZeros() : exact).toPlainString();
    }

    private static String of(Matcher moment) {
        String date = moment.group("date");
        String time = part(moment, "minute", "00:00") + part(moment, "second", ":00") + part(moment, "part", "");
        if (date == null) {
            return time.replaceFirst(":00$", "");
        }
        return time.equals("00:00:00") ? date : date + " " + time;
    }

    private static String part(Matcher moment, String name, String otherwise) {
        return moment.group(name) == null ? otherwise : moment.group(name);
    }
}
