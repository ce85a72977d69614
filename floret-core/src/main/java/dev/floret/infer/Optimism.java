package dev.floret.infer;

import dev.floret.model.Stratum;
import dev.floret.model.cells.Cells;
import dev.floret.model.cells.DecisionTree;
import dev.floret.model.cells.Total;
import dev.floret.model.tree.StageMap;
import dev.floret.support.Vectors;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * How far a search has pulled one variable's stages apart. It groups situations by the very counts that are then
 * reported, so in new rows the stages lie nearer to their mean. Each of its c free choices adds about 1 to the
 * chi-squared between the stages, so a share c / χ² of their spread is noise (van Houwelingen and le Cessie 1990).
 */
final class Optimism {
    private final StageMap map;
    // By floret.
    private final double[][] means;
    private final double noise;

    Optimism(Stratum stratum) {
        map = stratum.map();
        int arity = map.variable().arity();
        means = new double[map.tree().branching(map.index()).florets()][arity];
        for (int stage = 0; stage < map.size(); stage++) {
            for (int outcome : map.outcomes(stage)) {
                means[map.floret(stage)][outcome] += stratum.count(stage, outcome);
            }
        }
        double df = 0;
        for (double[] mean : means) {
            double total = Vectors.sum(mean);
            df -= Math.max(0, Vectors.seen(mean).length - 1);
            Arrays.setAll(mean, outcome -> total == 0 ? 0 : mean[outcome] / total);
        }
        double chiSquared = 0;
        for (int stage = 0; stage < map.size(); stage++) {
            double size = stratum.sampleSize(stage);
            double[] mean = means[map.floret(stage)];
            int[] seen = size > 0 ? Vectors.seen(mean) : new int[0];
            df += Math.max(0, seen.length - 1);
            for (int outcome : seen) {
                double gap = stratum.count(stage, outcome) / size - mean[outcome];
                chiSquared += stratum.effectiveSize(stage, outcome) * gap * gap / mean[outcome];
            }
        }
        double choices = choices();
        noise = choices == 0 ? 0 : choices / Math.max(choices, chiSquared - df);
    }

    /**
     * What a proportion seen in so many rows may be expected to be in new ones. It moves on the scale of log-odds, where
     * a regression shrinks, or else a rare outcome would be moved by many times its own size.
     */
    double corrected(int stage, int outcome, double share, double size) {
        double mean = means[map.floret(stage)][outcome];
        if (mean == 0 || mean == 1) {
            return share;
        }
        double logOdds = Math.log(size * share + mean) - Math.log(size * (1 - share) + (1 - mean));
        double moved = logOdds + noise * (Math.log(mean / (1 - mean)) - logOdds);
        return Math.max(0, Math.min(1, share + chance(moved) - chance(logOdds)));
    }

    private static double chance(double logOdds) {
        return 1 / (1 + Math.exp(-logOdds));
    }

    /** Joining cells, picking variables, dividing their levels, and giving points. */
    private double choices() {
        Cells cells = map.cells();
        double choices = 0;
        boolean[] begun = new boolean[map.size()];
        for (int cell = 0; cell < cells.size(); cell++) {
            int stage = map.stageOfCell(cell);
            if (stage != StageMap.NO_STAGE && !map.isUnobserved(stage)) {
                choices += begun[stage] ? map.edges(stage) - 1 : 0;
                begun[stage] = true;
            }
        }
        if (cells instanceof DecisionTree tree) {
            for (DecisionTree.Split split : tree.splits()) {
                if (split instanceof DecisionTree.LevelSplit byLevel) {
                    choices += picking()
                            + (isFirstOnPath(tree, byLevel) ? levels(byLevel.variable()) - split.branches() : 0);
                }
            }
        }
        for (Total total : cells.totals()) {
            choices += Arrays.stream(total.variables()).map(v -> levels(v) - 1).sum();
            int[] interactions = total.items().stream()
                    .mapToInt(item -> item.where().constrained().length)
                    .filter(variables -> variables > 1)
                    .toArray();
            // They are shrunk together, so only one of them is charged as the best of many.
            choices += Arrays.stream(interactions).sum()
                    + Arrays.stream(interactions).max().orElse(0) * picking();
        }
        return choices;
    }

    /** About what the best of so many variables gains by chance, beyond what any one would. */
    private double picking() {
        return Math.log(map.index());
    }

    private int levels(int variable) {
        return map.tree().variable(variable).arity();
    }

    private static boolean isFirstOnPath(DecisionTree tree, DecisionTree.LevelSplit split) {
        return IntStream.iterate(split.node(), node -> node != 0, tree::parentOf)
                .noneMatch(node -> tree.variableAt(tree.parentOf(node)) == split.variable());
    }
}
