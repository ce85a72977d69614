package dev.floret.model;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Which outcomes of one variable are possible after each history. Each distinct set of possible
 * outcomes is a numbered <em>floret</em>; only situations with the same floret can share a stage.
 */
public final class Branching {
    private final Cells rule;
    private final List<BitSet> florets = new ArrayList<>();
    private final int[] floretOfCell;
    private final int floretOfUnstored;
    private final int[][] outcomes;

    private Branching(Cells rule, List<BitSet> outcomesOfCell, BitSet otherwise) {
        if (outcomesOfCell.size() != rule.size()) {
            throw new IllegalArgumentException("each cell of the rule needs its possible outcomes");
        }
        Map<BitSet, Integer> numbers = new HashMap<>();
        this.rule = rule;
        this.floretOfCell = new int[rule.size()];
        for (int cell = 0; cell < floretOfCell.length; cell++) {
            floretOfCell[cell] = number(outcomesOfCell.get(cell), numbers);
        }
        this.floretOfUnstored = rule.isComplete() ? 0 : number(otherwise, numbers);
        this.outcomes =
                florets.stream().map(floret -> floret.stream().toArray()).toArray(int[][]::new);
    }

    /** Every outcome is possible after every history. */
    public static Branching everywhere(int arity) {
        BitSet all = new BitSet();
        all.set(0, arity);
        return new Branching(Configurations.NONE, List.of(all), all);
    }

    /** The outcomes possible in each cell of a rule, and after the histories that it does not store. */
    public static Branching of(Cells rule, List<BitSet> outcomesOfCell, BitSet otherwise) {
        Branching branching = new Branching(rule, outcomesOfCell, otherwise);
        BitSet first = branching.florets.get(0);
        return branching.florets() == 1 ? new Branching(Configurations.NONE, List.of(first), first) : branching;
    }

    /** The cells that decide the floret. */
    public Cells rule() {
        return rule;
    }

    public int florets() {
        return florets.size();
    }

    /** The possible outcomes of a floret, ascending. */
    public int[] outcomes(int floret) {
        return outcomes[floret].clone();
    }

    public int edges(int floret) {
        return outcomes[floret].length;
    }

    public boolean isPossible(int floret, int outcome) {
        return florets.get(floret).get(outcome);
    }

    public int floretOf(int[] history) {
        return floretOfCell(rule.cellOf(history));
    }

    /** The floret of a cell of the rule, or of {@link Cells#UNSTORED}. */
    public int floretOfCell(int cell) {
        return cell == Cells.UNSTORED ? floretOfUnstored : floretOfCell[cell];
    }

    boolean allowsAll(int arity) {
        return florets() == 1 && edges(0) == arity;
    }

    boolean staysBelow(int arity) {
        return IntStream.range(0, florets())
                .allMatch(floret -> florets.get(floret).length() <= arity);
    }

    private int number(BitSet outcomes, Map<BitSet, Integer> numbers) {
        if (outcomes.isEmpty()) {
            throw new IllegalArgumentException("a situation needs at least one possible outcome");
        }
        return numbers.computeIfAbsent(outcomes, unseen -> {
            florets.add((BitSet) unseen.clone());
            return florets.size() - 1;
        });
    }
}
