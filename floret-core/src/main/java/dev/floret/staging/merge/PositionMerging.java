package dev.floret.staging.merge;

import com.carrotsearch.hppc.IntArrayList;
import dev.floret.staging.StagingProblem;
import dev.floret.staging.ordinal.ContiguousStages;
import dev.floret.staging.score.GeneralObjective;
import dev.floret.staging.score.Objective;
import dev.floret.staging.score.RoundingGrid;
import dev.floret.staging.score.StagingContext;
import dev.floret.support.Vectors;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Backward merging on a layered graph of positions, where a join also joins the matching descendants, so
 * that the staged tree stays simple. A descendant that only one side has is taken over by both. A step is
 * one join, and m positions with s descendants each take about O(m² s) time. Each join is the best one,
 * with ties as in {@link BackwardMerging}, unless positions share descendants from the start: a join can
 * then raise other pairs' gains unseen, so all pairs are tried again until none is joined.
 */
public final class PositionMerging {
    /** The child along an edge that leads to no position. */
    public static final int ABSENT = -1;

    private final StagingContext staging;
    private final RoundingGrid grid;
    private final List<Position> positions = new ArrayList<>();
    private final IntArrayList joinedInto = new IntArrayList();
    private final BitSet hasParent = new BitSet();
    private boolean shared;
    // What a trial has replaced, so that it can be undone.
    private final IntArrayList changed = new IntArrayList();
    private final List<Position> replaced = new ArrayList<>();

    private static final class Position {
        final Objective objective;
        final double[] tally;
        final int[] children;
        final double score;

        Position(Objective objective, double[] tally, int[] children) {
            this.objective = objective;
            this.tally = tally;
            this.children = children;
            this.score = scoreWith(0, tally);
        }

        double scoreWith(int sign, double[] other) {
            return children.length == 1 ? 0 : objective.of(tally, sign, other);
        }

        Position plus(double[] other, int[] newChildren) {
            return new Position(objective, Vectors.plus(tally, other), newChildren);
        }
    }

    public PositionMerging(StagingContext staging) {
        this.staging = staging;
        this.grid = RoundingGrid.forScores(staging.sample());
    }

    /**
     * Adds all positions of one layer that have the same edges, and returns the first of their consecutive
     * numbers. Each has a count and a child for each edge. The arrays are not copied.
     */
    public int add(double[][] counts, double[] logShares, int[][] children) {
        StagingProblem problem = new StagingProblem(counts, () -> logShares, cell -> new int[0], staging);
        for (int i = 0; i < counts.length; i++) {
            joinedInto.add(positions.size());
            positions.add(new Position(problem.objective(), problem.tally(i), children[i]));
            for (int child : children[i]) {
                if (child != ABSENT) {
                    shared |= hasParent.get(child);
                    hasParent.set(child);
                }
            }
        }
        return positions.size() - counts.length;
    }

    /** The position that is left of one that may have been joined. */
    public int find(int position) {
        int found = position;
        while (found != ABSENT && joinedInto.get(found) != found) {
            found = joinedInto.get(found);
        }
        return found;
    }

    public int child(int position, int edge) {
        return find(positions.get(find(position)).children[edge]);
    }

    /**
     * Joins among positions of one layer whose subtrees have one shape, and returns the number of joins.
     * Layers must be merged from the root down.
     *
     * @param contiguous the layer's positions. Where they hold runs of ordinal levels, so do their own descendants.
     */
    public int merge(int[] candidates, ContiguousStages contiguous, int maxJoins) {
        int joins = 0;
        int made;
        do {
            int[] left = IntStream.of(candidates).map(this::find).distinct().toArray();
            made = Agglomeration.run(left, new SubtreeGain(contiguous), maxJoins - joins, staging.workers());
            joins += made;
        } while (shared && made > 0);
        return joins;
    }

    /** The change of score from joining two positions and their descendants, which is done if {@code apply}. */
    private double unite(int first, int second, boolean apply) {
        int kept = Math.min(find(first), find(second));
        int gone = Math.max(find(first), find(second));
        if (kept == gone) {
            return 0;
        }
        Position a = positions.get(kept);
        Position b = positions.get(gone);
        double gain = a.scoreWith(1, b.tally) - (a.score + b.score);
        for (int edge = 0; edge < a.children.length; edge++) {
            if (a.children[edge] == ABSENT) {
                gain += widen(b.children[edge], a, a.tally, apply);
            } else if (b.children[edge] == ABSENT) {
                gain += widen(a.children[edge], b, b.tally, apply);
            } else {
                gain += unite(a.children[edge], b.children[edge], apply);
            }
        }
        if (apply) {
            int[] children = a.children.clone();
            for (int edge = 0; edge < children.length; edge++) {
                children[edge] = children[edge] == ABSENT ? b.children[edge] : children[edge];
            }
            replace(kept, a.plus(b.tally, children));
            replace(gone, b);
            joinedInto.set(gone, kept);
        }
        return gain;
    }

    /** Passes one edge's part of a tally's prior share down to the positions that take its situations over. */
    private double widen(int child, Position parent, double[] tally, boolean apply) {
        if (child == ABSENT || !(parent.objective instanceof GeneralObjective above)) {
            return 0;
        }
        Position old = positions.get(find(child));
        double logShare = above.logShare(tally) - Math.log(parent.children.length);
        double[] extra = ((GeneralObjective) old.objective).emptyTally(logShare);
        double gain = old.scoreWith(1, extra) - old.score;
        for (int grandchild : old.children) {
            gain += widen(grandchild, old, extra, apply);
        }
        if (apply) {
            replace(find(child), old.plus(extra, old.children));
        }
        return gain;
    }

    private void replace(int number, Position position) {
        changed.add(number);
        replaced.add(positions.set(number, position));
    }

    private final class SubtreeGain implements Agglomeration.Criterion<Integer> {
        final ContiguousStages contiguous;

        SubtreeGain(ContiguousStages contiguous) {
            this.contiguous = contiguous;
        }

        @Override
        public boolean isConstrained() {
            return contiguous.areBound();
        }

        @Override
        public boolean allows(int first, int second) {
            return contiguous.canJoin(first, second);
        }

        @Override
        public Integer summarise(int position) {
            return position;
        }

        /** A shared descendant may be met twice, so its first join has to be made and then undone. */
        @Override
        public double gain(Integer first, Integer second) {
            double gain = unite(first, second, shared);
            while (!changed.isEmpty()) {
                int number = changed.removeLast();
                positions.set(number, replaced.remove(replaced.size() - 1));
                joinedInto.set(number, number);
            }
            return grid.round(gain);
        }

        @Override
        public double leastGain() {
            return 0;
        }

        @Override
        public int join(int first, int second) {
            unite(first, second, true);
            contiguous.join(Math.min(first, second), Math.max(first, second));
            changed.resize(0);
            replaced.clear();
            return find(first);
        }

        @Override
        public boolean hasFixedGains() {
            return !shared;
        }
    }
}
