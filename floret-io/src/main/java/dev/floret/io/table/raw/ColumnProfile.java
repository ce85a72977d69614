package dev.floret.io.table.raw;

import com.carrotsearch.hppc.LongDoubleHashMap;
import com.carrotsearch.hppc.cursors.LongDoubleCursor;
import dev.floret.data.check.Memory;
import dev.floret.data.check.Spelling;
import dev.floret.io.table.row.Numbers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A tally of one column's answers, in bounded memory, and what kind of column they make it. */
public final class ColumnProfile {
    /** More levels than this are no categories, unless the user says so. */
    public static final int MOST_LEVELS = 1000;
    /** A column with fewer different values is always categorical. */
    public static final int MANY = 20;

    private static final int MANY_FRACTIONS = 50;
    private static final int MOST_PLAUSIBLE_LEVELS = 200;
    private static final int MOST_NUMBERS = 100_000;
    private static final int BYTES_PER_VALUE = 60;
    private static final double FEW_REPEATS = 3;
    private static final double ROUNDING = 1e-5;
    private static final int WELL_POPULATED = 10;
    private static final int TELLING_COINCIDENCES = 5;
    private static final int DIGITS_OF_A_KEY = 7;
    private static final int NEIGHBOURS = 4;
    private static final Pattern NAME_OF_ID =
            Pattern.compile("(?s)(.*[^\\p{L}])?(?i:id|uid|key|seqn)|.*\\p{Ll}I[Dd]|(?i:id)[^\\p{L}].*"
                    + "|(?i:id(hh|hous|fam|pers|pat|no|nr|num).*|(h|hh|house(hold)?|fam(ily)?|p|pers(on)?|case|pat(ient)?"
                    + "|subj(ect)?|resp(ondent)?|child|student|school|user|record)id)");
    private static final Pattern NAME_OF_CODE =
            Pattern.compile("(?is).*code|(.*[^\\p{L}])?(zip|fips|site|cent(re|er)|state|county|country|region"
                    + "|district|clinic|hospital|cluster|psu|strat(um|a))");
    private static final Pattern DATE = Pattern.compile("\\d{1,4}[-/.]\\d\\d?[-/.]\\d{1,4}([ T].*)?");
    private static final Pattern PADDED = Pattern.compile("0\\d+");

    /** What a column holds. */
    enum Kind {
        CATEGORIES,
        /** Many numbers that only name things. */
        CODES,
        MEASUREMENTS,
        /** IDs, dates or free text. */
        LABELS
    }

    private final String name;
    private final String decimalMark;
    private final Memory memory;
    private final Map<String, Double> words = new HashMap<>();
    // The weight of each number, by its bits.
    private LongDoubleHashMap numbers = new LongDoubleHashMap();
    // Past the most numbers, their last bits are dropped, which leaves the same tally in any order of rows.
    private long keptBits = -1;
    private @Nullable Kind kindWhenExact;
    private @Nullable Histogram histogram;
    private double observations;
    private double sum;
    private double greatest;
    private int unclearNumbers;
    private int mostHeld;
    private boolean padded;

    public ColumnProfile(String name, String decimalMark, Memory memory) {
        this.memory = memory;
        this.name = name;
        this.decimalMark = decimalMark;
    }

    /** Adds an answer that so many observations gave, with their total weight. */
    public void add(String value, double count, double weight) {
        observations += count;
        double number = Numbers.parse(value, decimalMark);
        if (!Double.isNaN(number)) {
            sum += count * number;
            greatest = Math.max(greatest, number);
            padded = padded || (value.charAt(0) == '0' && PADDED.matcher(value).matches());
            numbers.addTo(Double.doubleToLongBits(number) & keptBits, weight);
            histogram = null;
            while (numbers.size() > MOST_NUMBERS) {
                coarsen();
            }
        } else if (words.containsKey(value) || words.size() <= MOST_LEVELS) {
            unclearNumbers += !words.containsKey(value) && Numbers.looksNumeric(value) ? 1 : 0;
            words.merge(value, count, Double::sum);
        }
        if (distinct() > mostHeld) {
            mostHeld++;
            memory.take(BYTES_PER_VALUE);
        }
    }

    public int distinct() {
        return numbers.size() + words.size();
    }

    public boolean isNumeric() {
        return numbers.size() + unclearNumbers > 0.9 * distinct();
    }

    /** Whether each value does well enough as a level. Many numbers among text do, if they recur: 89 beside "90+". */
    public boolean fitsAsLevels() {
        boolean many = distinct() > MANY_FRACTIONS && (words.isEmpty() || observations < FEW_REPEATS * distinct());
        return couldBeLevels() && !(many && kind() == Kind.MEASUREMENTS);
    }

    private boolean couldBeLevels() {
        int distinct = distinct();
        boolean tooManyFractions = distinct > MANY_FRACTIONS || (distinct > MANY && isThin());
        boolean measured =
                isNumeric() && (distinct > MOST_PLAUSIBLE_LEVELS || (tooManyFractions && 2 * fractions() > distinct));
        return distinct <= MOST_LEVELS && !rarelyRepeats(distinct, observations) && !measured && !isIdOfFewRows();
    }

    /** Named as an ID, with too few rows to each for the ID of a site. */
    private boolean isIdOfFewRows() {
        return distinct() > MANY && isThin() && NAME_OF_ID.matcher(name).matches();
    }

    private boolean isThin() {
        return observations < WELL_POPULATED * (double) distinct();
    }

    /** Whether so many different values among so many are the mark of an ID or of free text. */
    public static boolean rarelyRepeats(int distinct, double observations) {
        return (distinct >= MANY && distinct > 0.9 * observations)
                || (distinct > MOST_PLAUSIBLE_LEVELS && distinct > 0.5 * observations);
    }

    public boolean isLabels() {
        return kind() == Kind.LABELS;
    }

    Kind kind() {
        if (kindWhenExact != null) {
            return kindWhenExact;
        }
        if (distinct() <= MANY && couldBeLevels()) {
            return Kind.CATEGORIES;
        }
        if (isIdOfFewRows()) {
            return Kind.LABELS;
        }
        if (!isNumeric()) {
            long once = words.values().stream().filter(count -> count <= 1).count();
            boolean sparse = distinct() > MOST_PLAUSIBLE_LEVELS && isThin();
            return couldBeLevels() && 2 * once <= observations && !sparse && !areDates()
                    ? Kind.CATEGORIES
                    : Kind.LABELS;
        }
        if (numbers.size() < 2 || !histogram().isWhole() || histogram().least() < 0) {
            return Kind.MEASUREMENTS;
        }
        boolean tooMany = distinct() > MOST_LEVELS || (!couldBeLevels() && isThin());
        if (padded
                || NAME_OF_ID.matcher(name).matches()
                || NAME_OF_CODE.matcher(name).matches()
                || areNumbered()) {
            return tooMany ? Kind.LABELS : Kind.CODES;
        }
        return avoidRepeats() ? Kind.LABELS : areScattered() && !tooMany ? Kind.CODES : Kind.MEASUREMENTS;
    }

    /** The greatest number, if it is the sum of the many others. */
    OptionalDouble total() {
        return numbers.size() > MANY && greatest > 0 && Math.abs(sum - 2 * greatest) <= ROUNDING * greatest
                ? OptionalDouble.of(greatest)
                : OptionalDouble.empty();
    }

    boolean areDates() {
        return distinct() > MANY_FRACTIONS
                && words.keySet().stream().filter(DATE.asMatchPredicate()).count() > 0.9 * distinct();
    }

    /** Whether the column's IDs each stand for several rows, as in a study with repeated visits. */
    boolean groupsRows() {
        return !areDates()
                && words.size() <= MOST_LEVELS
                && keptBits == -1
                && observations >= 2.0 * distinct()
                && (isNumeric()
                        || words.values().stream().filter(count -> count <= 1).count() < distinct() / 2);
    }

    Histogram histogram() {
        if (histogram == null) {
            histogram = Histogram.of(numbers);
        }
        return histogram;
    }

    double mean() {
        return sum / observations;
    }

    double observations() {
        return observations;
    }

    /** The values that are not numbers, as far as they were kept. */
    List<String> words() {
        return words.keySet().stream().sorted().toList();
    }

    /** Numbers 1, 2, 3... with few holes, whose frequencies do not rise and fall together as those on a scale do. */
    private boolean areNumbered() {
        Histogram tally = histogram();
        int size = tally.size();
        double[] roots = IntStream.range(0, size)
                .mapToDouble(place -> Math.sqrt(tally.weight(place)))
                .toArray();
        double mean = IntStream.range(0, size).mapToDouble(i -> roots[i]).sum() / size;
        double variance = IntStream.range(0, size)
                .mapToDouble(i -> (roots[i] - mean) * (roots[i] - mean))
                .sum();
        double covariance = IntStream.range(1, size)
                .mapToDouble(i -> (roots[i] - mean) * (roots[i - 1] - mean))
                .sum();
        boolean equallyOften = variance < 1e-9 * mean * mean;
        if (size > MOST_PLAUSIBLE_LEVELS && equallyOften && observations >= 2.0 * size) {
            return true;
        }
        // Three standard errors of the lag-one autocorrelation.
        boolean smooth = !equallyOften && covariance / variance > 3 / Math.sqrt(size);
        double filled = size / (tally.greatest() - tally.least() + 1);
        // Counts thin out as they grow. They and percentages start at 0, where only a program starts, which leaves no
        // holes.
        boolean thinsOut = tally.values[tally.reaching(tally.total() / 2)] < tally.greatest() / 4;
        boolean mayHaveHoles = size <= MOST_PLAUSIBLE_LEVELS && tally.least() == 1;
        return tally.least() <= 1 && !smooth && !thinsOut && filled >= (mayHaveHoles ? 0.8 : 0.99);
    }

    /** Measurements that lie close together would coincide now and then, but IDs do not. Nor are long keys of one length measured. */
    private boolean avoidRepeats() {
        double[] values = histogram().values;
        // A value whose neighbour is d away would be hit again about once in 2d draws of the same density.
        double expected = IntStream.range(0, values.length - NEIGHBOURS)
                .mapToDouble(i -> (NEIGHBOURS - 1) / (2 * (values[i + NEIGHBOURS] - values[i])))
                .sum();
        double repeats = observations - distinct();
        return (expected >= TELLING_COINCIDENCES && repeats <= expected / 10)
                || (repeats <= 0.1 * observations && commonDigits() >= DIGITS_OF_A_KEY);
    }

    /** Numbers of one length that recur though they are far apart, as postcodes do, and not through rounding. */
    private boolean areScattered() {
        Histogram tally = histogram();
        return commonDigits() > 2
                && observations > FEW_REPEATS * distinct()
                && tally.greatest() - tally.least() > WELL_POPULATED * (double) tally.size()
                && 2
                                * DoubleStream.of(tally.values)
                                        .filter(value -> value % 5 == 0)
                                        .count()
                        < tally.size();
    }

    /** The number of digits that all values have, or 0. */
    private int commonDigits() {
        int digits = Spelling.plain(histogram().least()).length();
        return digits == Spelling.plain(histogram().greatest()).length() ? digits : 0;
    }

    private long fractions() {
        return DoubleStream.of(histogram().values)
                .filter(value -> value % 1 != 0)
                .count();
    }

    private void coarsen() {
        kindWhenExact = kind();
        keptBits <<= 4;
        LongDoubleHashMap finer = numbers;
        numbers = new LongDoubleHashMap();
        for (LongDoubleCursor entry : finer) {
            numbers.addTo(entry.key & keptBits, entry.value);
        }
        histogram = null;
    }
}
