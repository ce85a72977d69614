package dev.floret.data.check;

import dev.floret.data.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Ordered ranges for numbers. Their labels spell out the cut points, which is how a model records them. */
public final class Bins {
    private static final Pattern LABEL = Pattern.compile("(up to |over |<)?[-\\d.]+( to <?[-\\d.]+|\\+)?");
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");

    private static final Pattern FIRST_BIN = Pattern.compile("(up|over \\S+) to \\S+");
    private static final Pattern LAST_BIN = Pattern.compile("over \\S+( to \\S+)?");
    private static final Pattern RANGES = Pattern.compile("(?:<\\S+|(\\S+) to <\\S+) to (?:\\S+ to (<\\S+)|\\S+\\+)");
    private static final Pattern NEIGHBOURS = Pattern.compile(
            "(?:(?:\\S+ to )?<(\\S+)\n\\1(?: to <\\S+|\\+))|(?:(?:up|over \\S+) to (\\S+)\nover \\2(?: to \\S+)?)");

    private final double[] cuts;
    // Whether a number at a cut point belongs to the range above it.
    private final boolean startAtCuts;
    private final List<String> labels = new ArrayList<>();

    private Bins(double[] cuts, boolean startAtCuts) {
        this.cuts = Arrays.stream(cuts).sorted().distinct().toArray();
        this.startAtCuts = startAtCuts;
        List<String> points = Arrays.stream(this.cuts).mapToObj(Spelling::plain).toList();
        labels.add((startAtCuts ? "<" : "up to ") + points.get(0));
        for (int cut = 1; cut < points.size(); cut++) {
            labels.add((startAtCuts ? "" : "over ")
                    + points.get(cut - 1)
                    + (startAtCuts ? " to <" : " to ")
                    + points.get(cut));
        }
        String last = points.get(points.size() - 1);
        labels.add(startAtCuts ? last + "+" : "over " + last);
    }

    /** Ranges such as {@code <18}, {@code 18 to <45} and {@code 45+}, from at least one cut point. */
    public static Bins startingAt(double... cuts) {
        return new Bins(cuts, true);
    }

    /** Ranges such as {@code up to 25}, {@code over 25 to 40} and {@code over 40}, as suits quantiles. */
    public static Bins endingAt(double... cuts) {
        return new Bins(cuts, false);
    }

    /** The bins that have these labels, in any order, if there are such. */
    public static Optional<Bins> withLabels(List<String> levels) {
        List<String> labels = levels.stream().filter(Variable::isAnswer).toList();
        double[] cuts = labels.stream()
                .filter(label -> label.contains("to ") || label.startsWith("<"))
                .flatMap(label -> number(label.replaceFirst(".*[ <]", "")).stream())
                .mapToDouble(Double::doubleValue)
                .filter(Double::isFinite)
                .toArray();
        return cuts.length == 0
                ? Optional.empty()
                : Stream.of(startingAt(cuts), endingAt(cuts))
                        .filter(bins -> Set.copyOf(bins.labels).equals(Set.copyOf(labels)))
                        .findFirst();
    }

    public static boolean isLabel(String text) {
        return LABEL.matcher(text).matches();
    }

    public List<String> labels() {
        return List.copyOf(labels);
    }

    /** The label of a number's range. */
    public String labelOf(double value) {
        int found = Arrays.binarySearch(cuts, value);
        return labels.get(found < 0 ? -found - 1 : startAtCuts ? found + 1 : found);
    }

    /** The level that holds a number written with a point, if the levels are ranges. */
    public static Optional<String> holding(String text, List<String> levels) {
        return number(text).flatMap(value -> withLabels(levels).map(bins -> bins.labelOf(value)));
    }

    /** Some labels, with each run of adjacent ranges as one. */
    public static List<String> inRuns(List<String> labels) {
        List<String> runs = new ArrayList<>();
        for (int first = 0, last = 0; first < labels.size(); first = ++last) {
            while (last + 1 < labels.size()
                    && NEIGHBOURS
                            .matcher(labels.get(last) + "\n" + labels.get(last + 1))
                            .matches()) {
                last++;
            }
            runs.add(first == last ? labels.get(first) : span(labels.get(first), labels.get(last)));
        }
        return runs;
    }

    /** Adjacent bins read as one: "over 25 to 40" and "over 40 to 60" make "over 25 to 60". So do "<18" and "18 to <45". */
    public static String span(String first, String last) {
        Matcher ranges = RANGES.matcher(first + " to " + last);
        if (ranges.matches() && (ranges.group(1) != null || ranges.group(2) != null)) {
            String start = ranges.group(1);
            return start == null
                    ? ranges.group(2)
                    : ranges.group(2) == null ? start + "+" : start + " to " + ranges.group(2);
        }
        Matcher from = FIRST_BIN.matcher(first);
        Matcher to = LAST_BIN.matcher(last);
        if (!from.matches() || !to.matches() || (from.group(1).equals("up") && to.group(1) == null)) {
            return first + " to " + last;
        }
        return from.group(1) + (to.group(1) == null ? "" : to.group(1));
    }

    /** The value of a number that is written as in a label. */
    public static Optional<Double> number(String text) {
        // Adding 0 turns -0 into 0.
        return NUMBER.matcher(text).matches() ? Optional.of(Double.parseDouble(text) + 0.0) : Optional.empty();
    }
}
