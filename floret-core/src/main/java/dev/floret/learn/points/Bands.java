package dev.floret.learn.points;

import com.carrotsearch.hppc.IntArrayList;
import dev.floret.learn.count.SparseRows;
import dev.floret.staging.score.TableScore;
import dev.floret.support.TupleIndex;
import dev.floret.support.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts rows into bands of their totals. The cuts follow the fitted probabilities and never the outcomes, so they fit
 * no noise: each is the one that keeps most of the regression's expected log-likelihood, until little is left to keep.
 */
final class Bands {
    private static final double LEAST_GAIN = 0.1;

    private final int totals;
    private final int arity;
    private final List<Band> roots = new ArrayList<>();

    /** The rows that have the same totals, with their fitted and their actual counts. */
    private static final class Tie {
        final int[] totals;
        final double[] fitted;
        final double[] counts;

        Tie(int[] totals, int arity) {
            this.totals = totals;
            this.fitted = new double[arity];
            this.counts = new double[arity];
        }
    }

    /** Some ties and their best cut, which has been made if there are parts. */
    private final class Band {
        final List<Tie> ties;
        final double[] fitted = new double[arity];
        List<Band> parts = List.of();
        int total;
        int cut;
        double gain;

        Band(List<Tie> ties) {
            this.ties = ties;
            ties.forEach(tie -> Vectors.add(fitted, tie.fitted));
            IntStream.range(0, totals).forEach(this::tryCuts);
        }

        private void tryCuts(int along) {
            IntSummaryStatistics range =
                    ties.stream().mapToInt(tie -> tie.totals[along]).summaryStatistics();
            double[] @Nullable [] atPoints = new double[ties.isEmpty() ? 0 : range.getMax() - range.getMin() + 1][];
            for (Tie tie : ties) {
                int at = tie.totals[along] - range.getMin();
                atPoints[at] = atPoints[at] == null ? new double[arity] : atPoints[at];
                Vectors.add(atPoints[at], tie.fitted);
            }
            double whole = TableScore.logLikelihood(fitted);
            double[] below = new double[arity];
            double[] above = new double[arity];
            for (int at = 0, last = 0; at < atPoints.length; at++) {
                if (atPoints[at] != null) {
                    Arrays.setAll(above, outcome -> Math.max(0, fitted[outcome] - below[outcome]));
                    double own =
                            at == 0 ? 0 : TableScore.logLikelihood(below) + TableScore.logLikelihood(above) - whole;
                    if (own > gain) {
                        gain = own;
                        total = along;
                        // Totals that no row has go to the nearer band.
                        cut = range.getMin() + (last + at + 1) / 2;
                    }
                    Vectors.add(below, atPoints[at]);
                    last = at;
                }
            }
        }

        void divide() {
            Map<Boolean, List<Tie>> sides =
                    ties.stream().collect(Collectors.partitioningBy(tie -> tie.totals[total] >= cut));
            parts = Stream.of(false, true)
                    .map(side -> new Band(sides.getOrDefault(side, List.of())))
                    .toList();
        }

        /** Adds the bands into which cuts of one total divide this one, and the cuts between them. */
        void flatten(int along, List<Band> bands, IntArrayList cuts) {
            if (parts.isEmpty() || total != along) {
                bands.add(this);
            } else {
                parts.get(0).flatten(along, bands, cuts);
                cuts.add(cut);
                parts.get(1).flatten(along, bands, cuts);
            }
        }
    }

    /** Makes a split of a node at some cuts of one of the totals, and returns the node of its first branch. */
    interface Splitter {
        int split(int node, int total, int[] cuts);
    }

    /** Receives a leaf of the finished tree, with the counts that the regression expects there and those that it has. */
    interface Leaves {
        void accept(int node, double[] fitted, double[] counts);
    }

    /**
     * @param points by total and row
     * @param groups rows that are banded apart
     * @param most the most cuts in all
     */
    Bands(int[][] points, List<int[]> groups, SparseRows rows, int variable, Response response, int most) {
        this.totals = points.length;
        this.arity = rows.arity(variable);
        double[][] fittedOfRow = new double[rows.size()][];
        List<List<Tie>> ties = groups.stream()
                .map(group -> ties(group, points, rows, variable, fittedOfRow))
                .toList();
        response.addExpected(row -> fittedOfRow[row]);
        ties.forEach(own -> roots.add(new Band(own)));
        Queue<Band> open = new PriorityQueue<>(Comparator.comparingDouble(band -> -band.gain));
        open.addAll(roots);
        for (int cuts = 0; cuts < most && open.element().gain > LEAST_GAIN; cuts++) {
            Band best = open.remove();
            best.divide();
            open.addAll(best.parts);
        }
    }

    /** Splits the leaf that holds one of the groups into its bands. */
    void graft(int group, Splitter tree, int node, Leaves leaves) {
        graft(roots.get(group), tree, node, leaves);
    }

    private void graft(Band band, Splitter tree, int node, Leaves leaves) {
        if (band.parts.isEmpty()) {
            double[] counts = new double[arity];
            band.ties.forEach(tie -> Vectors.add(counts, tie.counts));
            leaves.accept(node, band.fitted, counts);
            return;
        }
        List<Band> bands = new ArrayList<>();
        IntArrayList cuts = new IntArrayList();
        band.flatten(band.total, bands, cuts);
        int first = tree.split(node, band.total, cuts.toArray());
        IntStream.range(0, bands.size()).forEach(i -> graft(bands.get(i), tree, first + i, leaves));
    }

    /** The ties of a group. Their fitted counts are left to be filled in, and each row is told where. */
    private List<Tie> ties(int[] group, int[][] points, SparseRows rows, int variable, double[][] fittedOfRow) {
        long[] key = new long[totals];
        TupleIndex numbers = new TupleIndex(key.length);
        List<Tie> ties = new ArrayList<>();
        for (int row : group) {
            for (int total = 0; total < key.length; total++) {
                key[total] = points[total][row];
            }
            int number = numbers.add(key);
            if (number == ties.size()) {
                ties.add(new Tie(Arrays.stream(key).mapToInt(Math::toIntExact).toArray(), arity));
            }
            Tie tie = ties.get(number);
            tie.counts[rows.outcome(row, variable)] += rows.weight(row);
            fittedOfRow[row] = tie.fitted;
        }
        return ties;
    }
}
