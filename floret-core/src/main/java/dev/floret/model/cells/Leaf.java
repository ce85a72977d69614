package dev.floret.model.cells;

import dev.floret.data.Variable;
import dev.floret.model.Band;
import dev.floret.model.Context;
import dev.floret.support.Bits;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the splits above one leaf of a decision tree say of its histories. */
record Leaf(DecisionTree tree, int node) {
    boolean asksFor(Total total) {
        for (int below = node; below != 0; below = tree.parentOf(below)) {
            TotalSplit split = tree.totalAt(tree.parentOf(below));
            if (split != null && split.total().equals(total)) {
                return true;
            }
        }
        return false;
    }

    Context context(List<Variable> variables) {
        Context context = Context.of(variables, conditions());
        for (int below = node; below != 0; below = tree.parentOf(below)) {
            TotalSplit split = tree.totalAt(tree.parentOf(below));
            if (split != null) {
                int branch = below - tree.childAt(tree.parentOf(below), 0);
                context = context.and(
                        new Band(split.total(), tree.nameOf(split.total()), split.from(branch), split.to(branch)));
            }
        }
        return context;
    }

    double logShare() {
        Map<Integer, BitSet> conditions = conditions();
        double logShare = 0;
        for (int below = node; below != 0; below = tree.parentOf(below)) {
            int above = tree.parentOf(below);
            BitSet outcomes = conditions.remove(tree.variableAt(above));
            if (outcomes != null) {
                logShare += Math.log((double) outcomes.cardinality() / tree.childrenAt(above).length);
            }
        }
        return logShare;
    }

    /** Splits this leaf in a copy of its tree, until the part inside a context stands alone. */
    void divide(Context where, List<Variable> variables, DecisionTree.Builder copy) {
        Context own = Context.of(variables, conditions());
        Context inside = own.and(where);
        int part = node;
        for (int variable : inside.isEmpty() ? new int[0] : where.constrained()) {
            BitSet outcomes = inside.outcomes(variable);
            if (!outcomes.equals(own.outcomes(variable))) {
                int[] branches = new int[variables.get(variable).arity()];
                Arrays.setAll(branches, outcome -> outcomes.get(outcome) ? 0 : 1);
                part = copy.split(part, variable, branches);
            }
        }
    }

    /** By variable, the outcomes that lead here. */
    private Map<Integer, BitSet> conditions() {
        Map<Integer, BitSet> conditions = new HashMap<>();
        for (int below = node; below != 0; below = tree.parentOf(below)) {
            int above = tree.parentOf(below);
            if (tree.totalAt(above) == null) {
                int[] children = tree.childrenAt(above);
                BitSet outcomes = new BitSet();
                for (int outcome = 0; outcome < children.length; outcome++) {
                    outcomes.set(outcome, children[outcome] == below);
                }
                conditions.merge(tree.variableAt(above), outcomes, Bits::both);
            }
        }
        return conditions;
    }
}
