package dev.floret.learn.run;

import dev.floret.model.cells.Configurations;
import dev.floret.staging.merge.TallyIndex;
import dev.floret.staging.score.PenalisedLikelihood;
import dev.floret.staging.score.StagingContext;
import dev.floret.staging.score.Workload;
import java.util.Arrays;
import java.util.BitSet;

/** The size of a draft's problems, each part of which is counted only if a search asks for it. */
final class DraftWorkload implements Workload {
    private final Draft draft;
    private final StagingContext staging;
    private int distinct;

    DraftWorkload(Draft draft, StagingContext staging) {
        this.draft = draft;
        this.staging = staging;
    }

    @Override
    public int cells() {
        return draft.labels().length;
    }

    @Override
    public int stages() {
        BitSet labels = new BitSet();
        Arrays.stream(draft.labels()).filter(label -> label >= 0).forEach(labels::set);
        return labels.cardinality();
    }

    @Override
    public int distinct() {
        if (distinct == 0) {
            double[] counts = new double[levels()];
            TallyIndex index = new TallyIndex(counts.length);
            for (int start = 0; start < draft.counts().length; start += counts.length) {
                System.arraycopy(draft.counts(), start, counts, 0, counts.length);
                distinct = Math.max(distinct, index.numberOf(counts) + 1);
            }
        }
        return distinct;
    }

    @Override
    public int forks() {
        if (!(draft.cells() instanceof Configurations set) || set.size() < 2) {
            return 0;
        }
        int arity = draft.tree().variable(set.lastVariable()).arity();
        BitSet forks = new BitSet();
        for (int cell = 1; cell < set.size(); cell++) {
            if (set.key(cell) / arity == set.key(cell - 1) / arity) {
                forks.set(set.key(cell) / arity);
            }
        }
        return forks.cardinality();
    }

    @Override
    public int levels() {
        return draft.arity();
    }

    @Override
    public boolean isPlain() {
        return staging.score() instanceof PenalisedLikelihood
                && staging.sample().lambda() == 0;
    }

    @Override
    public boolean isOrdinal() {
        return Arrays.stream(draft.cells().parents())
                .anyMatch(v -> draft.tree().variable(v).ordinal());
    }
}
