package dev.floret.model;

import dev.floret.data.Variable;
import dev.floret.data.check.Bins;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Puts some outcomes of a variable in words, with adjacent levels of an ordinal one as a run: "2 to 4". */
final class LevelRuns {
    private LevelRuns() {}

    static List<String> of(Variable variable, BitSet outcomes) {
        List<String> words = new ArrayList<>();
        for (int first = outcomes.nextSetBit(0), last; first >= 0; first = outcomes.nextSetBit(last + 1)) {
            last = first;
            while (outcomes.get(last + 1) && isOnScale(variable, last) && isOnScale(variable, last + 1)) {
                last++;
            }
            words.add(first == last ? variable.label(first) : Bins.span(variable.label(first), variable.label(last)));
        }
        return words;
    }

    private static boolean isOnScale(Variable variable, int outcome) {
        return variable.ordinal() && Variable.isAnswer(variable.label(outcome));
    }
}
