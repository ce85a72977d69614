package dev.floret.diagnose;

import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.model.StagedTree;
import dev.floret.model.TooLargeException;
import dev.floret.panel.PanelModel;
import dev.floret.panel.StepTree;
import dev.floret.support.Copyable;
import dev.floret.support.Workers;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Ranks a variable's parents by how much they help to predict it. A model that was learnt for a target may put that
 * first, so the target is predicted from all other variables. Exact for a small tree, and else sampled. Immutable.
 *
 * <pre>{@code
 * String first = DriverRanking.of(model).rank("Survived").ranked().get(0).predictor();
 * }</pre>
 */
public final class DriverRanking {
    // In steps, each a look at one variable.
    private static final double THOROUGH = 2e8;
    private static final double QUICK = 1e7;
    private static final int FEWEST_DRAWS = 200;
    private static final int MOST_DRAWS = 40_000;
    /** The fewest draws may cost this many budgets. */
    private static final int MOST_OVERRUN = 50;

    private final BiFunction<String, Choices, StagedTree> treeOfVariable;
    private final Choices choices;

    private static final class Choices extends Copyable<Choices> {
        long seed = 1;
        int threads = Runtime.getRuntime().availableProcessors();
        double budget = THOROUGH;
        boolean fromAllOthers;

        @Nullable
        String level;
    }

    private DriverRanking(BiFunction<String, Choices, StagedTree> treeOfVariable, Choices choices) {
        this.treeOfVariable = treeOfVariable;
        this.choices = choices;
    }

    /** A ranking with seed 1 and all cores. */
    public static DriverRanking of(StagedTree model) {
        return new DriverRanking((variable, choices) -> model, new Choices());
    }

    /** For a dynamic model. A measure's drivers are those of its steps over all waves, and a column's those at its wave. */
    public static DriverRanking of(PanelModel model) {
        return new DriverRanking(
                (variable, choices) -> choices.fromAllOthers
                        ? model.unrolled()
                        : StepTree.of(model, variable, choices.seed, choices.threads),
                new Choices());
    }

    public DriverRanking withSeed(long seed) {
        return with(copy -> copy.seed = seed);
    }

    /** The result is the same on any number. */
    public DriverRanking withThreads(int count) {
        return with(copy -> copy.threads = Workers.requireThreads(count));
    }

    /** The level that directions are about. By default the last of two, the top of a scale, or else the most moved. */
    public DriverRanking withLevel(String level) {
        return with(copy -> copy.level = level);
    }

    /** Predicts any variable from the later ones too. */
    public DriverRanking fromAllOthers() {
        return with(copy -> copy.fromAllOthers = true);
    }

    /** Draws fewer paths from a large model. */
    public DriverRanking quickly() {
        return with(copy -> copy.budget = QUICK);
    }

    /**
     * Ranks the predictors of a variable.
     *
     * @throws TooLargeException if there are some hundreds, and they all depend on each other
     */
    public Drivers rank(String variable) {
        StagedTree model = treeOfVariable.apply(variable, choices);
        int v = model.eventTree().indexOf(variable);
        Variable own = model.variables().get(v);
        boolean isTarget = model.fit()
                .flatMap(fit -> fit.provenance().target())
                .filter(own.name()::equals)
                .isPresent();
        Blanket blanket = new Blanket(
                model, v, choices.fromAllOthers || isTarget ? model.variables().size() : v + 1);
        Workers workers = new Workers(choices.threads, steps -> {});
        double affordable = choices.budget / blanket.costOfPath();
        if (affordable * MOST_OVERRUN < FEWEST_DRAWS) {
            throw new TooLargeException("the predictors of " + Names.quote(own.name())
                    + " are too many, or have too many levels, to be ranked");
        }
        int draws = (int) Math.max(FEWEST_DRAWS, Math.min(MOST_DRAWS, affordable));
        Population population = Population.of(model, blanket.depth, draws, choices.seed, workers);
        Responses responses = new Responses(blanket, population);
        int[] focus = choices.level == null
                ? focus(own, population.paths().totals(v))
                : new int[] {own.outcome(choices.level)};
        List<Driver> drivers =
                workers.map(blanket.predictors.length, i -> responses.to(blanket.predictors[i], focus)).stream()
                        .filter(driver -> driver.gain() > 0 || driver.gainAlone() > 0)
                        .sorted(Comparator.comparingDouble((Driver driver) -> -driver.gain())
                                .thenComparingDouble(driver -> -driver.gainAlone()))
                        .toList();
        return new Drivers(
                own.name(),
                blanket.depth > v + 1,
                responses.entropy(),
                responses.logLoss(),
                drivers,
                population.draws());
    }

    private DriverRanking with(Consumer<Choices> change) {
        Choices copy = choices.copy();
        change.accept(copy);
        return new DriverRanking(treeOfVariable, copy);
    }

    private static int[] focus(Variable variable, double[] totals) {
        int[] scale = variable.ordinal() ? variable.scale() : new int[0];
        int levels = variable.levels().size();
        if (scale.length > 0 || levels <= 2) {
            return new int[] {scale.length > 0 ? scale[scale.length - 1] : levels - 1};
        }
        return Grouping.commonest(Arrays.copyOf(totals, levels), Responses.MOST_LEVELS);
    }
}
