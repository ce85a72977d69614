package dev.floret.staging;

import com.carrotsearch.hppc.IntArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Backward merging on a layered graph of positions, where a join also joins the matching descendants
 * (Leonelli and Varando's simple staged trees). A descendant that only one side has is taken over by both.
 * A step is one join, and m positions with s descendants each take about O(m² s) time. Each join is the
 * best one, with ties as in {@link BackwardMerging}, unless positions already share descendants: then
 * the gains can shift unseen, and all pairs are tried again at the end.
 */
public final class PositionMerging {
    /** The child along an edge that leads to no position. */
    public static final int ABSENT = -1;

    private final Setting setting;
    private final Grid grid;
    private final Map<Integer, Objective> objectiveOfEdges = new HashMap<>();
    private final List<Position> positions = new ArrayList<>();
    private final IntArrayList joinedInto = new IntArrayList();
    // What a trial has replaced, so that it can be undone.
    private final IntArrayList changed = new IntArrayList();
    private final List<Position> replaced = new ArrayList<>();

    private static final class Position {
        final double[] counts;
        final double logShare;
        final int[] children;
        final double score;

        Position(double[] counts, double logShare, int[] children, double score) {
            this.counts = counts;
            this.logShare = logShare;
            this.children = children;
            this.score = score;
        }
    }

    public PositionMerging(Setting setting) {
        this.setting = setting;
        this.grid = Grid.forScores(setting.sample());
    }

    /** Adds a position, with a count and a child for each edge, and returns its number. The arrays are not copied. */
    public int add(double[] counts, double logShare, int[] children) {
        joinedInto.add(positions.size());
        positions.add(position(counts, logShare, children));
        return positions.size() - 1;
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

    /** Joins among positions of one layer whose subtrees have one shape, and returns the number of joins. */
    public int merge(int[] candidates, int maxJoins) {
        int joins = 0;
        int made;
        do {
            int[] left = IntStream.of(candidates).map(this::find).distinct().toArray();
            made = Agglomeration.run(left, new SubtreeGain(), maxJoins - joins, setting.workers());
            joins += made;
        } while (made > 0);
        return joins;
    }

    /** Joins two positions and their descendants, and returns the change of score. */
    private double unite(int first, int second) {
        int kept = Math.min(find(first), find(second));
        int gone = Math.max(find(first), find(second));
        if (kept == gone) {
            return 0;
        }
        Position a = positions.get(kept);
        Position b = positions.get(gone);
        double[] counts = a.counts.clone();
        Tallies.add(counts, 1, b.counts);
        int[] children = a.children.clone();
        double gain = -(a.score + b.score);
        for (int edge = 0; edge < children.length; edge++) {
            if (children[edge] == ABSENT) {
                children[edge] = b.children[edge];
                gain += widen(children[edge], a.logShare, children.length);
            } else if (b.children[edge] == ABSENT) {
                gain += widen(children[edge], b.logShare, children.length);
            } else {
                gain += unite(children[edge], b.children[edge]);
            }
        }
        replace(gone, b);
        joinedInto.set(gone, kept);
        return gain + replace(kept, position(counts, addShares(a.logShare, b.logShare), children)).score;
    }

    /** Gives a position and its descendants the prior share of the unobserved situations that they take over. */
    private double widen(int child, double logShareOfParent, int edges) {
        if (child == ABSENT || !usesShares()) {
            return 0;
        }
        double logShare = logShareOfParent - Math.log(edges);
        Position old = positions.get(find(child));
        double gain = replace(find(child), position(old.counts, addShares(old.logShare, logShare), old.children)).score
                - old.score;
        for (int grandchild : old.children) {
            gain += widen(grandchild, logShare, old.children.length);
        }
        return gain;
    }

    private boolean usesShares() {
        return !(setting.score() instanceof PenalisedLikelihood);
    }

    private double addShares(double first, double second) {
        return usesShares() ? Math.max(first, second) + Math.log1p(Math.exp(-Math.abs(first - second))) : 0;
    }

    private Position position(double[] counts, double logShare, int[] children) {
        return new Position(counts, logShare, children, counts.length == 1 ? 0 : score(counts, logShare));
    }

    private double score(double[] counts, double logShare) {
        if (setting.score() instanceof PenalisedLikelihood likelihood) {
            return objectiveOfEdges
                    .computeIfAbsent(counts.length, edges -> likelihood.objective(setting.sample(), edges - 1))
                    .of(counts);
        }
        return GeneralObjective.checked(setting.score(), new StageCounts(counts, logShare, setting.sample()));
    }

    private Position replace(int number, Position position) {
        changed.add(number);
        replaced.add(positions.set(number, position));
        return position;
    }

    private final class SubtreeGain implements Agglomeration.Criterion<Integer> {
        @Override
        public Integer summarise(int position) {
            return position;
        }

        @Override
        public double gain(Integer first, Integer second) {
            double gain = unite(first, second);
            while (!changed.isEmpty()) {
                int number = changed.removeLast();
                positions.set(number, replaced.remove(replaced.size() - 1));
                joinedInto.set(number, number);
            }
            return grid.round(gain);
        }

        @Override
        public boolean accepts(double gain) {
            return gain >= 0;
        }

        @Override
        public int join(int first, int second) {
            unite(first, second);
            changed.elementsCount = 0;
            replaced.clear();
            return find(first);
        }

        @Override
        public boolean isThreadSafe() {
            return false;
        }
    }
}
