package dev.floret.learn.network;

import dev.floret.learn.count.SparseRows;
import dev.floret.learn.run.LearningRun;
import dev.floret.staging.score.FastScore;
import dev.floret.staging.score.StagingContext;
import dev.floret.staging.score.TableScore;
import dev.floret.support.Bits;
import dev.floret.support.Vectors;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** Scores a variable with some parents, and what adding or removing each possible parent would gain. */
public final class FamilyScores {
    // A table with more parameters than rows never pays under BIC, but a small one may under another score.
    private static final int LEAST_TABLE_LIMIT = 1 << 10;
    private static final int MOST_TABLE_LIMIT = 1 << 24;
    private static final long WORK_PER_TASK = 400_000;
    private static final int MOST_TASKS = 8;
    private static final int MANY_CANDIDATES = 1_000;
    private static final int RUNNERS_UP = 8;
    private static final int TABULATED = 4_096;
    // For each level in each cell. It is half of Jeffreys', so that a near-certain relation shows in few rows.
    private static final double PRIOR_ROWS = 0.25;

    private final SparseRows rows;
    private final Scorer scorer;
    private final LearningRun run;
    private final int maxParents;
    private final double tableLimit;

    /** A variable's parents and score, and for each other variable the gain of making it a parent or no longer one. */
    static final class Family {
        private static final int BLOCK = 32;

        final BitSet parents;
        final double score;
        final double[] gains;
        final double bestGain;
        private final double[] bestOfBlock;

        Family(BitSet parents, double score, double[] gains) {
            this.parents = parents;
            this.score = score;
            this.gains = gains;
            this.bestOfBlock = new double[(gains.length + BLOCK - 1) / BLOCK];
            Arrays.fill(bestOfBlock, Double.NEGATIVE_INFINITY);
            for (int v = 0; v < gains.length; v++) {
                bestOfBlock[v / BLOCK] = Math.max(bestOfBlock[v / BLOCK], gains[v]);
            }
            this.bestGain = bestOfBlock[Vectors.argmax(bestOfBlock)];
        }

        /** The first variable from one on that gains more than a bar, or -1. */
        int nextAbove(int from, double bar) {
            for (int block = from / BLOCK; block < bestOfBlock.length && bestGain > bar; block++) {
                int end = bestOfBlock[block] > bar ? Math.min(gains.length, (block + 1) * BLOCK) : 0;
                for (int v = Math.max(from, block * BLOCK); v < end; v++) {
                    if (gains[v] > bar) {
                        return v;
                    }
                }
            }
            return -1;
        }
    }

    /** How to score families: the score of a table with so many levels and cells, less a price for each arc. */
    public record Scorer(BiFunction<Integer, Integer, TableScore> tables, double arcPrice) {
        public static Scorer of(StagingContext staging) {
            return new Scorer(
                    (levels, cells) -> FastScore.of(staging.score()).table(staging.sample(), levels, -Math.log(cells)),
                    0);
        }

        /** A fixed prior charges a cell by its own rows, and so by about what a tree of contexts would pay. */
        public static Scorer forAuto(int variables) {
            Map<Integer, TableScore> known = new ConcurrentHashMap<>();
            return new Scorer(
                    (levels, cells) ->
                            known.computeIfAbsent(levels, k -> TableScore.dirichlet(k, PRIOR_ROWS, TABULATED)),
                    Math.log(variables));
        }
    }

    public FamilyScores(SparseRows rows, Scorer scorer, LearningRun run, int maxParents) {
        this.rows = rows;
        this.scorer = scorer;
        this.run = run;
        this.maxParents = maxParents;
        this.tableLimit = Math.min(
                MOST_TABLE_LIMIT,
                Math.max(LEAST_TABLE_LIMIT, 2 * run.staging().sample().size()));
    }

    /** The given parents, or none if they are too many to score. */
    BitSet seed(int child, int[] parents) {
        BitSet set = new BitSet();
        double size = Arrays.stream(parents).mapToDouble(rows::arity).reduce(rows.arity(child), (a, b) -> a * b);
        if (parents.length <= maxParents && size <= tableLimit) {
            Arrays.stream(parents).forEach(set::set);
            set.andNot(run.forbiddenParents(rows, child));
        }
        return set;
    }

    /** The parents that one variable reaches among the earlier ones, by adding and removing them while that gains. */
    public BitSet climb(int child, int[] seeds) {
        BitSet earlier = Bits.below(child);
        // Among very many, the runners-up are tried first, and all are weighed again once none of those gains.
        UnaryOperator<Family> step = family ->
                of(child, child < MANY_CANDIDATES ? bestChange(family) : climbAmongRunnersUp(child, family), earlier);
        return climb(of(child, seed(child, seeds), earlier), step);
    }

    private BitSet climbAmongRunnersUp(int child, Family start) {
        BitSet candidates = runnersUp(start);
        return climb(start, family -> of(child, bestChange(family), candidates));
    }

    private BitSet climb(Family start, UnaryOperator<Family> step) {
        Family family = start;
        // A foreseen gain may be only rounding.
        for (double before = Double.NEGATIVE_INFINITY; family.score > before && run.isBetter(family.bestGain, 0); ) {
            before = family.score;
            family = step.apply(family);
        }
        return family.parents;
    }

    private static BitSet bestChange(Family family) {
        BitSet changed = (BitSet) family.parents.clone();
        changed.flip(Vectors.argmax(family.gains));
        return changed;
    }

    private static BitSet runnersUp(Family family) {
        double[] gains = family.gains.clone();
        BitSet best = new BitSet();
        for (int v = Vectors.argmax(gains);
                gains[v] > Double.NEGATIVE_INFINITY && best.cardinality() < RUNNERS_UP;
                v = Vectors.argmax(gains)) {
            best.set(v);
            gains[v] = Double.NEGATIVE_INFINITY;
        }
        return best;
    }

    /** A variable that is neither a parent nor a candidate gains minus infinity. The parents are not copied. */
    Family of(int child, BitSet parents, BitSet candidates) {
        int arity = rows.arity(child);
        int configurations = parents.stream().map(rows::arity).reduce(1, Math::multiplyExact);
        int[] cellOfRow = new int[rows.size()];
        for (int parent : parents.stream().toArray()) {
            int parentArity = rows.arity(parent);
            for (int row = 0; row < cellOfRow.length; row++) {
                cellOfRow[row] = cellOfRow[row] * parentArity + rows.outcome(row, parent);
            }
        }
        double[][] table = new double[arity][configurations];
        for (int row = 0; row < cellOfRow.length; row++) {
            table[rows.outcome(row, child)][cellOfRow[row]] += rows.weight(row);
        }
        double score = score(table);
        double[] gains = new double[rows.variables()];
        Arrays.fill(gains, Double.NEGATIVE_INFINITY);
        int stride = configurations;
        for (int parent : parents.stream().toArray()) {
            stride /= rows.arity(parent);
            gains[parent] = score(sumOut(table, stride, rows.arity(parent))) - score + scorer.arcPrice;
        }
        BitSet forbidden = run.forbiddenParents(rows, child);
        int[] added = candidates.stream()
                .filter(v -> !parents.get(v) && !forbidden.get(v) && v != child && rows.arity(v) > 1)
                .filter(v -> (double) configurations * rows.arity(v) * arity <= tableLimit)
                .toArray();
        if (added.length > 0 && arity > 1 && parents.cardinality() < maxParents) {
            double[] scores = withEach(added, child, cellOfRow, configurations);
            for (int i = 0; i < added.length; i++) {
                gains[added[i]] = scores[i] - score - scorer.arcPrice;
            }
        }
        return new Family(parents, score - parents.cardinality() * scorer.arcPrice, gains);
    }

    private double score(double[][] table) {
        return scorer.tables.apply(table.length, table[0].length).sum(table, 0, table[0].length);
    }

    private static double[][] sumOut(double[][] table, int stride, int arity) {
        double[][] summed = new double[table.length][table[0].length / arity];
        for (int outcome = 0; outcome < table.length; outcome++) {
            for (int cell = 0; cell < table[0].length; cell++) {
                summed[outcome][cell / (stride * arity) * stride + cell % stride] += table[outcome][cell];
            }
        }
        return summed;
    }

    /** The family's score with each of some variables as one more parent. */
    private double[] withEach(int[] added, int child, int[] cellOfRow, int configurations) {
        int[] start = new int[configurations + 1];
        int[] sorted = sortByCell(cellOfRow, start);
        TableScore[] scoreOf = new TableScore[added.length];
        for (int i = 0; i < added.length; i++) {
            boolean asBefore = i > 0 && rows.arity(added[i]) == rows.arity(added[i - 1]);
            scoreOf[i] = asBefore
                    ? scoreOf[i - 1]
                    : scorer.tables.apply(rows.arity(child), configurations * rows.arity(added[i]));
        }
        int end = added[added.length - 1] + 1;
        // The division into tasks does not depend on the threads, so neither does the rounding.
        int tasks = (int) Math.min(Math.min(MOST_TASKS, configurations), 1 + (long) rows.size() * end / WORK_PER_TASK);
        List<double[]> parts = run.workers().map(tasks, task -> {
            SparseRows.Crosstab crosstab = rows.crosstab(child, added);
            double[] sums = new double[added.length];
            int empty = 0;
            double[][] blank = new double[rows.arity(child)][1];
            for (int cell = task; cell < configurations; cell += tasks) {
                if (start[cell] == start[cell + 1]) {
                    empty++;
                    continue;
                }
                crosstab.count(sorted, start[cell], start[cell + 1]);
                for (int i = 0; i < added.length; i++) {
                    sums[i] += scoreOf[i].sum(
                            crosstab.counts, rows.firstFeature(added[i]), rows.firstFeature(added[i] + 1));
                }
            }
            for (int i = 0; i < added.length; i++) {
                sums[i] += empty == 0 ? 0 : scoreOf[i].sum(blank, 0, 1) * empty * rows.arity(added[i]);
            }
            return sums;
        });
        double[] scores = new double[added.length];
        parts.forEach(sums -> Arrays.setAll(scores, i -> scores[i] + sums[i]));
        return scores;
    }

    /** Returns the rows in the order of their cells, and fills in where each cell starts. */
    private static int[] sortByCell(int[] cellOfRow, int[] start) {
        for (int cell : cellOfRow) {
            start[cell]++;
        }
        for (int cell = 1; cell < start.length; cell++) {
            start[cell] += start[cell - 1];
        }
        int[] sorted = new int[cellOfRow.length];
        for (int row = sorted.length - 1; row >= 0; row--) {
            sorted[--start[cellOfRow[row]]] = row;
        }
        return sorted;
    }
}
