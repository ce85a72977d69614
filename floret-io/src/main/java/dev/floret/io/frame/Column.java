package dev.floret.io.frame;

import dev.floret.data.Dataset;
import dev.floret.data.check.Names;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A named column of numbers or of labels. It goes in and out as whole arrays, since each call from
 * Python or R is slow. Immutable.
 */
public final class Column {
    private enum Kind {
        NUMBERS,
        FACTOR,
        ORDERED,
        TEXT
    }

    // Most numbers in a table of categories are small codes, which are spelt once.
    private static final String[] SMALL_NUMBERS =
            IntStream.range(0, 256).mapToObj(String::valueOf).toArray(String[]::new);

    private final String name;
    private final Kind kind;
    private final List<String> levels;
    private final int[] codes;
    private final double[] numbers;

    private Column(String name, Kind kind, List<String> levels, int[] codes, double[] numbers) {
        this.name = name;
        this.kind = kind;
        this.levels = levels;
        this.codes = new int[codes.length];
        this.numbers = numbers.clone();
        for (int row = 0; row < codes.length; row++) {
            if (codes[row] >= levels.size()) {
                throw new IllegalArgumentException("the codes of " + Names.quote(name) + " must be below "
                        + levels.size() + ", its number of levels; they count from 0");
            }
            this.codes[row] = Math.max(codes[row], Dataset.NOT_RECORDED);
        }
    }

    /** Numbers, of which NaN is not recorded. */
    public static Column numbers(String name, double[] values) {
        return new Column(name, Kind.NUMBERS, List.of(), new int[0], values);
    }

    /**
     * Levels that keep their order, and stay in the tree even if no row has them.
     *
     * @param codes each row's place in the levels, from 0; a negative one is not recorded
     */
    public static Column factor(String name, String[] levels, int[] codes) {
        return new Column(name, Kind.FACTOR, List.of(levels), codes, new double[0]);
    }

    /** As {@link #factor}, for the levels of an ordinal variable from low to high. */
    public static Column ordered(String name, String[] levels, int[] codes) {
        return new Column(name, Kind.ORDERED, List.of(levels), codes, new double[0]);
    }

    /** As {@link #factor}, for values in no order of their own. They are read as in a file, so 2 comes before 10. */
    public static Column text(String name, String[] values, int[] codes) {
        return new Column(name, Kind.TEXT, List.of(values), codes, new double[0]);
    }

    /** The rows of some columns in turn, which all hold numbers or all hold labels. */
    static Column joined(List<Column> parts) {
        String name = parts.get(0).name;
        if (parts.get(0).isNumeric()) {
            return numbers(
                    name,
                    parts.stream()
                            .flatMapToDouble(part -> Arrays.stream(part.numbers))
                            .toArray());
        }
        List<String> levels =
                parts.stream().flatMap(part -> part.levels.stream()).distinct().toList();
        Map<String, Integer> places = Names.places(levels);
        int[] codes = parts.stream()
                .flatMapToInt(part -> Arrays.stream(part.codes)
                        .map(code -> code < 0 ? code : places.getOrDefault(part.levels.get(code), code)))
                .toArray();
        return text(name, levels.toArray(String[]::new), codes);
    }

    public String name() {
        return name;
    }

    public int size() {
        return isNumeric() ? numbers.length : codes.length;
    }

    public boolean isNumeric() {
        return kind == Kind.NUMBERS;
    }

    /** Whether the order of the {@link #levels} means something. */
    public boolean isFactor() {
        return kind == Kind.FACTOR || isOrdered();
    }

    /** Whether it is a factor whose levels are a scale. */
    public boolean isOrdered() {
        return kind == Kind.ORDERED;
    }

    /** Each row's number, or none unless the column {@link #isNumeric}. */
    public double[] toNumbers() {
        return numbers.clone();
    }

    public String[] levels() {
        return levels.toArray(String[]::new);
    }

    /** Each row's place in the {@link #levels}, or -1 if it is not recorded. */
    public int[] codes() {
        return codes.clone();
    }

    /** A row's label or number, or null. A whole number is a {@code Long}, so that it is spelt 1 and not 1.0. */
    @Nullable
    Object get(int row) {
        if (!isNumeric()) {
            return codes[row] < 0 ? null : levels.get(codes[row]);
        }
        double number = numbers[row];
        if (number == (double) (long) number) {
            return number >= 0 && number < SMALL_NUMBERS.length ? SMALL_NUMBERS[(int) number] : (Object) (long) number;
        }
        return Double.isNaN(number) ? null : number;
    }
}
