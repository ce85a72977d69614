package dev.floret.learn;

import dev.floret.data.Dataset;
import dev.floret.staging.StagingSearch;
import java.util.BitSet;
import java.util.List;

/** What a search does to the drafts of all variables. */
interface Method {
    List<Draft> improve(List<Draft> drafts, Dataset data, Step step, Run run);

    static Method perVariable(StagingSearch search) {
        return new PerVariable(search);
    }

    /** Searches the variables independently, and so in parallel. */
    record PerVariable(StagingSearch search) implements Method {
        @Override
        public List<Draft> improve(List<Draft> drafts, Dataset data, Step step, Run run) {
            BitSet scope = step.inScope(drafts.get(0).tree());
            return run.inParallel(
                    step.name(),
                    drafts.size(),
                    v -> scope.get(v)
                            ? drafts.get(v).restage(search, step.maxIterations(), run.setting())
                            : drafts.get(v));
        }
    }
}
