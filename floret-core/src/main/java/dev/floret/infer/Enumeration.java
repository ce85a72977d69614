package dev.floret.infer;

import dev.floret.support.LogSpace;
import java.util.Arrays;

/** Sums a small piece by going through the outcomes of its free variables, which needs no planning. */
final class Enumeration implements Masses.Summation {
    private static final int MOST_STEPS = 4_000;

    private final Strata strata;
    private final int[] members;
    private final int[][] domains;
    private final int[] history;
    private final int by;

    Enumeration(Piece piece, int by) {
        this.strata = piece.evidence().strata();
        this.members = piece.members();
        this.domains = piece.evidence().domains();
        this.history = piece.evidence().firstHistory();
        this.by = by;
    }

    static boolean isCheap(Piece piece) {
        int[][] domains = piece.evidence().domains();
        double paths = 1;
        double steps = 0;
        for (int member : piece.members()) {
            paths *= domains[member].length;
            steps += paths;
        }
        return steps <= MOST_STEPS || paths == domains[piece.members()[0]].length;
    }

    @Override
    public double[] sum(Masses.Weights weights) {
        double[] sums = new double[strata.outcomes(by).length];
        Arrays.fill(sums, LogSpace.ZERO);
        for (int outcome : domains[by]) {
            history[by] = outcome;
            sums[outcome] = sumFrom(0, weights);
        }
        return sums;
    }

    private double sumFrom(int first, Masses.Weights weights) {
        double known = 0;
        for (int i = first; i < members.length && known != LogSpace.ZERO; i++) {
            int v = members[i];
            int stage = strata.stratum(v).map().stageOf(history);
            if (v != by && domains[v].length > 1) {
                double rest = LogSpace.ZERO;
                for (int outcome : domains[v]) {
                    history[v] = outcome;
                    double step = weights.log(v, stage, outcome);
                    rest = step == LogSpace.ZERO ? rest : LogSpace.add(rest, step + sumFrom(i + 1, weights));
                }
                return known + rest;
            }
            known += weights.log(v, stage, history[v]);
        }
        return known;
    }
}
