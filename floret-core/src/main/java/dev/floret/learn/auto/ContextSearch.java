package dev.floret.learn.auto;

import dev.floret.learn.auto.ContextTree.Node;
import dev.floret.learn.auto.Cuts.Cut;
import dev.floret.learn.count.SparseRows;
import dev.floret.learn.run.LearningRun;
import dev.floret.model.tree.Branching;
import dev.floret.staging.score.TableScore;
import dev.floret.support.LogSpace;
import dev.floret.support.Vectors;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Grows the contexts of one variable. Becoming a parent is dear, since any of the variables could
 * have been picked; that keeps noise out. A further split on a parent is cheap, since shrinkage
 * makes a needless one nearly harmless. Prices are in units of log Bayes factor.
 */
final class ContextSearch {
    /** No variable is pinned. */
    static final int NONE = -1;

    // What two variables that matter only together pay beyond their own prices.
    private static final double PAIR_PRICE = 3;
    // What a split on a parent is given, against the log of the odds of picking that one.
    private static final double SPLIT_ALLOWANCE = 2;
    // With more levels than this a needless split adds many parameters, and the allowance tapers off.
    private static final double FEW_LEVELS = 5;
    // The prior share of the contexts in which a parent has an effect.
    private static final double SHARE_AFFECTED = 0.3;
    // The log Bayes factor that stands in for a cut too weak to have been weighed, in a large context.
    private static final double WEAK_GAIN = -0.7;
    private static final int MOST_DEPTH = 200;

    private final Task task;
    private final ContextTree tree;
    private final BitSet parents = new BitSet();
    private final BitSet forbidden;
    private final int[] uses;
    private final double[] worth;
    // The best cut of each leaf on each variable, once it has been looked for.
    private final Map<Node, @Nullable Cut[]> cutsOfLeaf = new HashMap<>();
    private final double fit;
    private int splits;
    private boolean admitting;

    /**
     * What to grow a tree for.
     *
     * @param pinned an earlier variable to split on first whatever it gains, or {@link #NONE}
     * @param furtherPrice what each parent after the first pays beyond the {@code parentPrice}, since it multiplies stages
     */
    record Task(
            SparseRows rows,
            int variable,
            Branching branching,
            int pinned,
            int maxSplits,
            double parentPrice,
            double furtherPrice,
            LearningRun run) {}

    private ContextSearch(Task task, BitSet seeds) {
        this.task = task;
        this.tree = new ContextTree(task.rows, task.variable, task.branching);
        this.forbidden = task.run.forbiddenParents(task.rows, task.variable).get(0, task.variable);
        this.uses = new int[task.variable];
        this.worth = new double[task.variable];
        this.fit = tree.leaves().stream()
                .mapToDouble(leaf -> TableScore.logLikelihood(leaf.context.counts))
                .sum();
        parents.or(seeds);
        if (task.pinned != NONE && task.rows.arity(task.pinned) > 1) {
            tree.leaves().stream().filter(this::isOpen).forEach(leaf -> splitApart(leaf, task.pinned));
        }
        expandAll();
    }

    /** Splits on some likely parents, drops those that do not pay their way, and then looks for more. */
    static ContextSearch run(Task task, BitSet likely) {
        BitSet seeds = (BitSet) likely.clone();
        ContextSearch search = new ContextSearch(task, seeds);
        for (int weakest = search.weakest(seeds); weakest != NONE; weakest = search.weakest(seeds)) {
            seeds.clear(weakest);
            search = search.uses[weakest] > 0 ? new ContextSearch(task, seeds) : search;
            search.parents.clear(weakest);
        }
        search.admitting = true;
        search.cutsOfLeaf.clear();
        int known;
        do {
            known = search.parents.cardinality();
            search.expandAll();
        } while (search.parents.cardinality() > known || search.admitByAllLeaves() || search.admitPair());
        return search;
    }

    ContextTree tree() {
        return tree;
    }

    /** The log-likelihood with no parents, and what the splits gain on that, less the price of the parents. */
    double score() {
        return fit
                + Vectors.sum(worth)
                - IntStream.range(0, parents.cardinality())
                        .mapToDouble(this::priceBeside)
                        .sum();
    }

    private int weakest(BitSet seeds) {
        return seeds.stream()
                .filter(seed -> seed != task.pinned && worth[seed] <= priceBeside(parents.cardinality() - 1))
                .reduce((a, b) -> worth[b] < worth[a] ? b : a)
                .orElse(NONE);
    }

    private double parentPrice() {
        return priceBeside(parents.cardinality());
    }

    private double priceBeside(int others) {
        return task.parentPrice + (others > 0 ? task.furtherPrice : 0);
    }

    private boolean hasRoomFor(int more) {
        return parents.cardinality() + more <= task.run.options().maxParents;
    }

    private boolean isOpen(Node leaf) {
        return splits < task.maxSplits
                && leaf.depth < MOST_DEPTH
                && leaf.context.counts[Vectors.argmax(leaf.context.counts)] < leaf.context.total;
    }

    private void expandAll() {
        tree.leaves().forEach(leaf -> expand(leaf, null));
    }

    /** Splits a leaf if that pays, and then its children. The largest child's table is what is left of the leaf's. */
    private void expand(Node leaf, SparseRows.@Nullable Crosstab known) {
        if (!isOpen(leaf)) {
            return;
        }
        SparseRows.Crosstab table = known == null && !cutsOfLeaf.containsKey(leaf) ? crosstab(leaf) : known;
        Cut best = table != null && !cutsOfLeaf.containsKey(leaf) ? findCuts(leaf, table) : bestOfAll(leaf);
        if (best == null) {
            return;
        }
        List<Node> children = split(leaf, best);
        Node largest = Collections.max(children, Comparator.comparingDouble(child -> child.context.total));
        for (Node child : children) {
            if (child.number != largest.number) {
                SparseRows.Crosstab part = crosstab(child);
                if (table != null) {
                    table.subtract(part);
                }
                expand(child, part);
            }
        }
        expand(largest, table);
    }

    /** While only parents can be split on, the other variables are neither counted nor weighed. */
    private SparseRows.Crosstab crosstab(Node leaf) {
        return admitting
                ? tree.crosstab(leaf)
                : tree.crosstab(leaf, parents.stream().toArray());
    }

    private @Nullable Cut findCuts(Node leaf, SparseRows.Crosstab table) {
        Cuts cuts = new Cuts(task.rows, table, leaf.context);
        @Nullable Cut[] found = new Cut[admitting ? task.variable : parents.length()];
        cutsOfLeaf.put(leaf, found);
        parents.stream().forEach(parent -> found[parent] = cuts.best(parent));
        if (admitting) {
            Arrays.setAll(found, variable -> parents.get(variable) ? found[variable] : cuts.bestIfNotable(variable));
        }
        return bestOfAll(leaf);
    }

    private @Nullable Cut bestOfAll(Node leaf) {
        double ofNewParent = admitting && hasRoomFor(1)
                ? parentPrice() + Math.log(Math.max(1, parents.cardinality()))
                : Double.POSITIVE_INFINITY;
        Cut best = null;
        double bestValue = 0;
        for (Cut cut : cutsOfLeaf.getOrDefault(leaf, new Cut[0])) {
            if (cut != null && !forbidden.get(cut.variable)) {
                double value = cut.gain - (parents.get(cut.variable) ? splitPrice(cut.variable) : ofNewParent);
                best = value > bestValue ? cut : best;
                bestValue = Math.max(bestValue, value);
            }
        }
        return best;
    }

    /** The parents that were split on most are the likeliest next. */
    private double splitPrice(int parent) {
        double allowance = SPLIT_ALLOWANCE * Math.min(1, FEW_LEVELS / task.rows.arity(task.variable));
        return Math.log((splits + parents.cardinality()) / (uses[parent] + 1.0)) - allowance;
    }

    /** Admits the variable whose effects, each too weak alone, pay when all leaves are taken together. */
    private boolean admitByAllLeaves() {
        double[] evidence = new double[task.variable];
        tree.leaves().stream().filter(cutsOfLeaf::containsKey).forEach(leaf -> {
            // A context with few rows of the rarer levels says little against an effect.
            double rare = leaf.context.total - leaf.context.counts[Vectors.argmax(leaf.context.counts)];
            double ofWeak = perhapsAffected(WEAK_GAIN * rare / (rare + 5));
            @Nullable Cut[] cuts = cutsOfLeaf.getOrDefault(leaf, new Cut[0]);
            for (int variable = 0; variable < cuts.length; variable++) {
                Cut cut = cuts[variable];
                evidence[variable] += cut == null ? ofWeak : perhapsAffected(cut.gain);
            }
        });
        parents.stream().forEach(parent -> evidence[parent] = 0);
        forbidden.stream().forEach(variable -> evidence[variable] = 0);
        int best = Vectors.argmax(evidence);
        boolean pays = evidence.length > 0 && hasRoomFor(1) && evidence[best] > parentPrice();
        if (pays) {
            parents.set(best);
        }
        return pays;
    }

    private static double perhapsAffected(double gain) {
        return LogSpace.add(Math.log(1 - SHARE_AFFECTED), Math.log(SHARE_AFFECTED) + gain);
    }

    /** Splits where two variables matter together though neither does alone, as in parity. */
    private boolean admitPair() {
        List<Node> leaves = tree.leaves().stream().filter(this::isOpen).toList();
        if (!Lookahead.isAffordable(task.rows, task.variable, leaves.size())) {
            return false;
        }
        int before = splits;
        for (Node leaf : leaves) {
            Lookahead.Pair pair = Lookahead.best(tree, task.rows, leaf, task.variable, this::pairPrice);
            if (pair != null && isOpen(leaf)) {
                splitApart(leaf, pair.first());
                parents.set(pair.second());
            }
        }
        return splits > before;
    }

    private double pairPrice(int first, int second) {
        int fresh = (parents.get(first) ? 0 : 1) + (parents.get(second) ? 0 : 1);
        boolean allowed = hasRoomFor(fresh) && !forbidden.get(first) && !forbidden.get(second);
        return allowed ? Math.max(1, fresh) * parentPrice() + PAIR_PRICE : Double.POSITIVE_INFINITY;
    }

    private void splitApart(Node leaf, int parent) {
        if (tree.open(leaf, parent).cardinality() > 1) {
            split(leaf, new Cut(parent, tree.apart(parent), 0));
        }
    }

    private List<Node> split(Node leaf, Cut cut) {
        List<Node> children = tree.split(leaf, cut.variable, cut.branchOfOutcome);
        Shrinkage.EVEN.of(leaf.context).estimate(leaf.context);
        cutsOfLeaf.remove(leaf);
        parents.set(cut.variable);
        uses[cut.variable]++;
        worth[cut.variable] += Math.max(0, cut.gain);
        splits++;
        task.run.workers().step();
        return children;
    }
}
