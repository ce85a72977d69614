package dev.floret.compare;

import dev.floret.model.StagedTree;
import dev.floret.support.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** One variable's part of the context intervention discrepancy, between symmetric trees in any orders. */
final class Discrepancy {
    private static final int STEPS_PER_CONDITION = 4;

    private final Budget budget;
    private final Regions truth;
    private final Regions estimate;
    private final BitSet[] whole;
    // The variables that come earlier in both orders, and on which the second model's stage may depend.
    private final int[] common;

    Discrepancy(StagedTree first, StagedTree second, Alignment alignment, int variable) {
        budget = Budgets.forComparison(first.stratum(variable).map());
        truth = new Regions(first.stratum(variable).map(), alignment.identity(), budget);
        estimate = new Regions(second.stratum(alignment.variable(variable)).map(), alignment, budget);
        whole = Regions.whole(alignment.from, alignment.from.size());
        common = estimate.asked().filter(v -> v < variable).sorted().toArray();
    }

    /** The share of the first model's situations that a stage of the second confuses with another stage's. */
    double wrongShare() {
        Map<Integer, Set<List<BitSet>>> shadows = new HashMap<>();
        BitSet[] region = whole.clone();
        estimate.forEach(region, stage -> {
            budget.spend((long) STEPS_PER_CONDITION * common.length);
            shadows.computeIfAbsent(stage, unseen -> new LinkedHashSet<>())
                    .add(Arrays.stream(common).mapToObj(v -> region[v]).toList());
        });
        List<List<BitSet>> wrong = new ArrayList<>();
        shadows.values().stream().filter(this::spansSeveralStages).forEach(wrong::addAll);
        return shareOfUnion(wrong, 0);
    }

    private boolean spansSeveralStages(Set<List<BitSet>> shadows) {
        Set<Integer> met = new HashSet<>();
        BitSet[] region = whole.clone();
        for (List<BitSet> shadow : shadows) {
            IntStream.range(0, common.length).forEach(i -> region[common[i]] = shadow.get(i));
            truth.forEach(region, met::add);
            if (met.size() > 1) {
                return true;
            }
        }
        return false;
    }

    /** The share of the settings of the common variables, from one on, that lie in any of some shadows. */
    private double shareOfUnion(List<List<BitSet>> shadows, int from) {
        budget.spend((long) STEPS_PER_CONDITION * shadows.size());
        if (shadows.isEmpty() || shadows.stream().anyMatch(shadow -> isFree(shadow, from))) {
            return shadows.isEmpty() ? 0 : 1;
        }
        BitSet outcomes = whole[common[from]];
        if (shadows.stream().allMatch(shadow -> shadow.get(from).equals(outcomes))) {
            return shareOfUnion(shadows, from + 1);
        }
        return outcomes.stream()
                .mapToDouble(outcome -> shareOfUnion(
                        shadows.stream()
                                .filter(shadow -> shadow.get(from).get(outcome))
                                .toList(),
                        from + 1))
                .average()
                .orElseThrow();
    }

    private boolean isFree(List<BitSet> shadow, int from) {
        for (int i = from; i < common.length; i++) {
            if (!shadow.get(i).equals(whole[common[i]])) {
                return false;
            }
        }
        return true;
    }
}
