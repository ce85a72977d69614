package dev.floret.model;

import dev.floret.model.cells.DecisionTree;
import dev.floret.model.cells.Total;
import dev.floret.model.tree.StageMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The table of points of a variable whose stages are {@linkplain Band bands} of one or more totals. A total is the sum
 * of the points of all the items that a history meets.
 *
 * @param items the levels of single variables, by variable, and then the longer contexts; the weightiest of each first
 */
public record Points(List<Points.Scale> totals, List<Points.Item> items) {
    /**
     * One total, and what its points stand for.
     *
     * @param logOddsPerPoint by level. One point adds about the difference of two of these to the log of their odds.
     */
    public record Scale(String name, Map<String, Double> logOddsPerPoint) {
        double spread() {
            return Collections.max(logOddsPerPoint.values()) - Collections.min(logOddsPerPoint.values());
        }
    }

    /** A context, and its points in each of the totals. */
    public record Item(Context where, List<Integer> points) {}

    /** The names of the variables that carry points, the weightiest first. */
    public Stream<String> variables() {
        return items.stream()
                .flatMap(item -> item.where().levels().keySet().stream())
                .distinct();
    }

    static Points of(StageMap map, DecisionTree cells) {
        List<Total> totals = cells.totals();
        List<Scale> scales =
                totals.stream().map(total -> scale(map, cells, total)).toList();
        Map<Context, int[]> pointsOf = new LinkedHashMap<>();
        for (int place = 0; place < totals.size(); place++) {
            for (Total.Item item : totals.get(place).items()) {
                pointsOf.computeIfAbsent(item.where(), where -> new int[totals.size()])[place] += item.points();
            }
        }
        Map<Object, List<Item>> groups = new LinkedHashMap<>();
        pointsOf.forEach((where, points) -> groups.computeIfAbsent(
                        isSingle(where) ? where.constrained()[0] : where, key -> new ArrayList<>())
                .add(new Item(where, boxed(points))));
        return new Points(
                scales,
                groups.values().stream()
                        .sorted(Comparator.<List<Item>, Boolean>comparing(group -> !isSingle(group.get(0).where))
                                .thenComparingDouble(group -> -weight(group, scales)))
                        .flatMap(group -> group.stream()
                                .sorted(Comparator.comparing(item -> item.where.firstHistory(), Arrays::compare)))
                        .toList());
    }

    /** Only the levels that are possible where a total is used have odds. */
    private static Scale scale(StageMap map, DecisionTree cells, Total total) {
        BitSet possible = new BitSet();
        int[] florets = map.tree().floretsOf(map.index(), cells);
        for (int cell = 0; cell < florets.length; cell++) {
            if (cells.asksFor(total, cell)) {
                Arrays.stream(map.tree().branching(map.index()).outcomes(florets[cell]))
                        .forEach(possible::set);
            }
        }
        double[] logOdds = total.logOddsPerPoint();
        Map<String, Double> byLevel = new LinkedHashMap<>();
        possible.stream().forEach(outcome -> byLevel.put(map.variable().label(outcome), logOdds[outcome]));
        return new Scale(cells.nameOf(total), Collections.unmodifiableMap(byLevel));
    }

    private static double weight(List<Item> group, List<Scale> scales) {
        return group.stream()
                .flatMapToDouble(item -> IntStream.range(0, scales.size())
                        .mapToDouble(total -> Math.abs(item.points.get(total))
                                * scales.get(total).spread()))
                .max()
                .orElseThrow();
    }

    private static boolean isSingle(Context where) {
        return where.constrained().length == 1;
    }

    private static List<Integer> boxed(int[] numbers) {
        return Arrays.stream(numbers).boxed().toList();
    }
}
