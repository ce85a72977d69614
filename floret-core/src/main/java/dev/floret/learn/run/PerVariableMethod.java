package dev.floret.learn.run;

import dev.floret.data.Dataset;
import dev.floret.model.tree.EventTree;
import dev.floret.model.tree.Priors;
import dev.floret.staging.StagingSearch;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * Searches the variables independently, and so in parallel.
 *
 * @param exceptions other searches for some variables, by name
 * @param sharesSteps whether the limit counts the steps of all variables, and is dealt among them at random
 */
public record PerVariableMethod(StagingSearch search, Map<String, StagingSearch> exceptions, boolean sharesSteps)
        implements SearchMethod {
    private static final double SECONDS_PER_CELL = 3e-7;
    // No search takes long on fewer cells.
    private static final int FEWEST_TO_WEIGH = 2_000;

    public PerVariableMethod(StagingSearch search) {
        this(search, Map.of(), false);
    }

    @Override
    public Optional<PerVariableMethod> perVariable() {
        return Optional.of(this);
    }

    /** The search for each of a tree's variables. */
    public List<StagingSearch> searches(EventTree tree) {
        List<StagingSearch> searches = new ArrayList<>(Collections.nCopies(tree.size(), search));
        exceptions.forEach((variable, other) -> searches.set(tree.indexOf(variable), other));
        return searches;
    }

    @Override
    public List<Draft> improve(List<Draft> drafts, Dataset data, Step step, LearningRun run) {
        EventTree tree = drafts.get(0).tree();
        BitSet scope = step.inScope(tree);
        List<StagingSearch> searches = searches(tree);
        int[] limits = sharesSteps
                ? deal(step.maxIterations(), scope, run)
                : IntStream.range(0, tree.size()).map(v -> step.maxIterations()).toArray();
        double[] seconds = new double[drafts.size()];
        for (int v = scope.nextSetBit(0); v >= 0; v = scope.nextSetBit(v + 1)) {
            seconds[v] = expectedSeconds(searches.get(v), drafts.get(v), run);
        }
        return run.inParallel(
                step.name(),
                seconds,
                v -> scope.get(v)
                        ? drafts.get(v)
                                .restage(
                                        under(run.options().priors, searches.get(v), tree, v), limits[v], run.staging())
                        : drafts.get(v));
    }

    private static double expectedSeconds(StagingSearch search, Draft draft, LearningRun run) {
        int cells = draft.labels().length;
        return SECONDS_PER_CELL * cells
                + (cells < FEWEST_TO_WEIGH ? 0 : search.expectedSeconds(new DraftWorkload(draft, run.staging())));
    }

    /** The search, judging one variable's situations by the user's priors. */
    private static StagingSearch under(Priors priors, StagingSearch search, EventTree tree, int variable) {
        if (!priors.concern(tree, variable)) {
            return search;
        }
        BiConsumer<int[], double[]> overrule = priors.overrule(tree, variable);
        return (problem, start, maxSteps) -> search.run(
                problem.withPriors((prior, cell) -> overrule.accept(problem.context(cell), prior)), start, maxSteps);
    }

    /** The first variable has one situation, so it gets no steps. */
    private static int[] deal(int steps, BitSet scope, LearningRun run) {
        int[] variables = scope.stream().filter(v -> v > 0).toArray();
        int[] dealt = new int[scope.length()];
        SplittableRandom random = new SplittableRandom(run.staging().seed());
        for (int step = 0; step < steps && variables.length > 0; step++) {
            dealt[variables[random.nextInt(variables.length)]]++;
            run.workers().checkpoint();
        }
        return dealt;
    }
}
