package dev.floret.io.table.raw;

import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.data.check.Bins;
import dev.floret.data.check.Names;
import dev.floret.data.check.Spelling;
import dev.floret.io.table.layout.ReadOptions;
import dev.floret.model.Coding;
import dev.floret.remedy.Note;
import dev.floret.shape.Shape;
import dev.floret.support.Lists;
import dev.floret.support.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the values of measurements at which a question starts or stops being asked, so that no range holds both people
 * who were asked and people who were not. The measurements that go with a column's blanks are read again, as finely as
 * they can be, and searched for skips.
 */
public final class GateCuts {
    private static final int MOST_THRESHOLDS = 20;
    // Blanks go with a column if Pearson's statistic is this far over twice its mean, and their rates differ so much.
    private static final double CLEAR_STATISTIC = 15;
    private static final double LEAST_DIFFERENCE = 0.05;
    // Among many values, a few refusals beside a threshold would pass for skips, and hide how round it is.
    private static final int FEW_VALUES = 200;
    private static final double FEW_REFUSALS = 8;

    private final List<Measurement> measurements;
    private final Dataset coarse;
    private final Set<Measurement> suspects = new LinkedHashSet<>();
    private final BitSet followUps = new BitSet();
    private final BitSet related = new BitSet();
    private final Map<Measurement, SortedSet<Double>> thresholds = new LinkedHashMap<>();

    /** The numbers over one bound and up to another, any of which divides the people as a gate does. */
    private record Window(double low, double high) {}

    /** @param table as it was read with the measurements cut regardless of gates */
    public GateCuts(List<Measurement> measurements, Dataset table) {
        this.measurements = measurements.stream()
                .filter(measurement -> Variable.names(table.variables()).contains(measurement.name))
                .toList();
        this.coarse = table.unweighted();
        if (!this.measurements.isEmpty()) {
            double[][] totals = IntStream.range(0, coarse.variables().size())
                    .mapToObj(coarse::totals)
                    .toArray(double[][]::new);
            IntStream.range(0, totals.length).forEach(v -> screen(v, totals));
        }
    }

    public boolean areWorthSeeking() {
        return !suspects.isEmpty();
    }

    /** The follow-ups that a measurement may decide, and the columns that go with their blanks. */
    public List<String> columns() {
        return names(related);
    }

    /** These options, with the measurements that may be gates cut as finely as they can be. */
    public ReadOptions finely(ReadOptions options) {
        ReadOptions copy = options.copy();
        suspects.forEach(measurement -> copy.cut(measurement.name, Bins.startingAt(measurement.fineStarts())));
        return copy;
    }

    /** Finds the thresholds in the {@link #columns} as they are read {@link #finely}. */
    public void seekIn(Dataset table) {
        Dataset fine = table.unweighted();
        List<Coding.Skip> skips =
                Shape.defaults().findSkips(fine, names(followUps)).coding().skips();
        for (Measurement measurement : suspects) {
            SortedSet<Double> found = new TreeSet<>();
            double[] starts = measurement.fineStarts();
            skips.stream()
                    .flatMap(skip -> windows(measurement, starts, skip, fine))
                    .sorted(Comparator.comparingDouble(window -> window.high - window.low))
                    .filter(window -> found.stream().noneMatch(known -> known > window.low && known <= window.high))
                    .forEachOrdered(window -> found.add(CutPoints.shortestAbove(window.low, window.high)));
            thresholds.put(measurement, found);
        }
    }

    /** These options with cuts at the thresholds, unless they have them all already. */
    public Optional<ReadOptions> moving(ReadOptions options) {
        ReadOptions copy = options.copy();
        List<String> moved = new ArrayList<>();
        thresholds.forEach((measurement, found) -> {
            Bins ranges = measurement.ranges(found);
            if (isRespected(measurement)
                    && !ranges.labels().equals(measurement.ranges(List.of()).labels())) {
                copy.cut(measurement.name, ranges);
                moved.add(Names.quote(measurement.name) + " at "
                        + found.stream().map(Spelling::plain).collect(Collectors.joining(", ")));
            }
        });
        copy.notes = Lists.union(
                copy.notes,
                List.of(Note.of("cut " + String.join(" and ", moved) + ", where a question starts or stops applying")));
        return moved.isEmpty() ? Optional.empty() : Optional.of(copy);
    }

    /** The measurements whose ranges now tell all that their values do about skips. */
    public List<String> respected() {
        return measurements.stream()
                .filter(this::isRespected)
                .map(measurement -> measurement.name)
                .toList();
    }

    private boolean isRespected(Measurement measurement) {
        return thresholds.getOrDefault(measurement, new TreeSet<>()).size() <= MOST_THRESHOLDS;
    }

    private void screen(int followUp, double[][] totals) {
        int[] unanswered = IntStream.range(0, coarse.distinctRows())
                .filter(row -> !isAnswered(coarse, row, followUp))
                .toArray();
        IntPredicate goesWith = v -> v != followUp && goesWith(v, totals[v], unanswered);
        List<Measurement> possible = measurements.stream()
                .filter(measurement -> goesWith.test(coarse.indexOf(measurement.name)))
                .toList();
        if (!possible.isEmpty()) {
            suspects.addAll(possible);
            followUps.set(followUp);
            related.set(followUp);
            IntStream.range(0, totals.length).filter(goesWith).forEach(related::set);
        }
    }

    /** Whether the share of the people who are in some rows plainly differs between a variable's levels. */
    private boolean goesWith(int variable, double[] totals, int[] rows) {
        double[] inside = new double[totals.length];
        for (int row : rows) {
            int outcome = coarse.outcome(row, variable);
            if (outcome != Dataset.NOT_RECORDED) {
                inside[outcome] += coarse.weight(row);
            }
        }
        double rate = Vectors.sum(inside) / Vectors.sum(totals);
        double statistic = 0;
        double largest = 0;
        for (int level = 0; level < totals.length; level++) {
            double difference = totals[level] > 0 ? inside[level] / totals[level] - rate : 0;
            statistic += totals[level] * difference * difference / (rate * (1 - rate));
            largest = Math.max(largest, Math.abs(difference));
        }
        return statistic > 2 * (totals.length - 1) + CLEAR_STATISTIC && largest >= LEAST_DIFFERENCE;
    }

    /** Where the contexts of a skip begin and end along a measurement. */
    private static Stream<Window> windows(Measurement measurement, double[] starts, Coding.Skip skip, Dataset fine) {
        int gate = fine.indexOf(measurement.name);
        // The range below the first start is empty, so level i + 1 begins at start i.
        List<String> labels = fine.variables().get(gate).levels().subList(1, starts.length + 1);
        double[] people = Arrays.copyOfRange(fine.totals(gate), 1, starts.length + 1);
        double slack = starts.length > FEW_VALUES ? FEW_REFUSALS : 0;
        return skip.where().stream()
                .flatMap(context -> Stream.ofNullable(context.get(measurement.name)))
                .map(Set::copyOf)
                .flatMap(skipped -> IntStream.range(1, starts.length)
                        .filter(i -> skipped.contains(labels.get(i)) != skipped.contains(labels.get(i - 1)))
                        .mapToObj(i -> {
                            boolean skippedAbove = skipped.contains(labels.get(i));
                            int first = skippedAbove ? i : lastWithin(slack, people, i - 1, -1) + 1;
                            int last = skippedAbove ? lastWithin(slack, people, i, 1) : i;
                            Histogram numbers = measurement.numbers;
                            return new Window(
                                    numbers.values[numbers.placeOf(starts[first]) - 1],
                                    numbers.values[numbers.placeOf(starts[last])]);
                        }));
    }

    /** The furthest range that can be reached from one, in steps of 1 or -1, without passing more than so many people. */
    private static int lastWithin(double slack, double[] people, int from, int step) {
        int at = from;
        for (double passed = people[at]; passed <= slack && at + step >= 0 && at + step < people.length; ) {
            at += step;
            passed += people[at];
        }
        return at;
    }

    private static boolean isAnswered(Dataset table, int row, int variable) {
        int outcome = table.outcome(row, variable);
        return outcome != Dataset.NOT_RECORDED
                && !table.variables().get(variable).isSkip(outcome);
    }

    private List<String> names(BitSet variables) {
        return variables.stream()
                .mapToObj(v -> coarse.variables().get(v).name())
                .toList();
    }
}
