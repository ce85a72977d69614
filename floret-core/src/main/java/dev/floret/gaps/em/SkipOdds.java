package dev.floret.gaps.em;

import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.support.Vectors;
import java.util.Arrays;
import java.util.List;

/** How much less often a skip is blank than an answer, where the gates that tell them apart have been left out. */
final class SkipOdds {
    // Never 0, so that a row which the tree passes by has a path.
    private static final double LEAST = 1e-9;

    private SkipOdds() {}

    /**
     * By variable and outcome, the likelihood of a gap, relative to that under an answer. The gaps whose gate is blank too
     * are taken to hold skips as often as the other rows do.
     */
    static double[][] of(Dataset data) {
        List<String> seen = data.refusals().isEmpty() ? List.of() : Variable.names(data.variables());
        double[][] odds = new double[data.variables().size()][];
        for (int v = 0; v < odds.length; v++) {
            Variable variable = data.variables().get(v);
            odds[v] = new double[variable.arity()];
            Arrays.fill(odds[v], 1);
            double share = variable.skippable() ? data.shareRefusedUnseenBy(v, seen) : 0;
            if (share > 0 && data.notRecorded(v) > 0) {
                double refused = share * data.notRecorded(v);
                double answered =
                        Vectors.sum(data.totals(v), 0, variable.levels().size());
                double open = (data.notRecorded(v) - refused) / data.size();
                odds[v][variable.arity() - 1] =
                        Math.max(LEAST, open / (open + (1 - open) * refused / (refused + answered)));
            }
        }
        return odds;
    }
}
