package dev.floret.diagnose;

import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.model.StagedTree;
import dev.floret.panel.CompletedPanel;
import dev.floret.panel.PanelModel;
import dev.floret.support.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * Looks for where a model misses a table, which may be its own or a fresh one. A true model is flagged in at most 5% of
 * tables. The cost is that of a pass over the distinct rows for each pair of variables, up to a budget. Immutable.
 *
 * <pre>{@code
 * boolean fits = Checker.of(model).check(data).passes();
 * }</pre>
 */
public final class Checker {
    // In steps, each a count or a look at one variable.
    private static final double THOROUGH = 2e9;
    private static final double QUICK = 1e8;
    private static final int FEWEST_DRAWS = 4_000;
    private static final int USUAL_DRAWS = 20_000;
    private static final int DRAWS_PER_ROW = 10;
    private static final int STEPS_PER_WAVE = 20;
    private static final double MOST_DRAWN_VALUES = 5e6;

    private final BiFunction<Checker, Dataset, Diagnosis> model;
    private final long seed;
    private final int threads;
    private final double budget;

    private Checker(BiFunction<Checker, Dataset, Diagnosis> model, long seed, int threads, double budget) {
        this.model = model;
        this.seed = seed;
        this.threads = threads;
        this.budget = budget;
    }

    /** A checker with seed 1 and all cores. */
    public static Checker of(StagedTree model) {
        return of((checker, table) -> checker.ofTree(model, table));
    }

    /**
     * A checker of a dynamic model, for a table with a row for each person. Margins are between its columns, and stages
     * are checked on the steps of all waves together, where spells and a longer memory are tried too.
     */
    public static Checker of(PanelModel model) {
        return of((checker, table) -> checker.ofPanel(model, table));
    }

    private static Checker of(BiFunction<Checker, Dataset, Diagnosis> model) {
        return new Checker(model, 1, Runtime.getRuntime().availableProcessors(), THOROUGH);
    }

    public Checker withSeed(long newSeed) {
        return new Checker(model, newSeed, threads, budget);
    }

    /** The result is the same on any number. */
    public Checker withThreads(int count) {
        return new Checker(model, seed, Workers.requireThreads(count), budget);
    }

    /** Spends a twentieth of the work on a large model, and so may miss more. */
    public Checker quickly() {
        return new Checker(model, seed, threads, QUICK);
    }

    /** Takes a table with a column for each variable. A level that the model does not know is taken as not recorded. */
    public Diagnosis check(Dataset table) {
        return model.apply(this, table);
    }

    private Diagnosis ofTree(StagedTree tree, Dataset table) {
        Workers workers = new Workers(threads, steps -> {});
        CheckedRows.Accounted checked = CheckedRows.of(tree, table, seed, workers);
        CheckedRows rows = checked.rows();
        int size = tree.variables().size();
        int draws =
                draws(rows, tree.strata().stream().mapToInt(Population::cost).sum());
        Population population = Population.of(tree, size, draws, seed, workers);
        List<List<Screening>> stages = workers.map(size, v -> stages(tree, rows, v));
        return diagnosis(checked, MarginCheck.of(tree, rows, population), population, stages, workers);
    }

    private Diagnosis ofPanel(PanelModel panel, Dataset table) {
        Workers workers = new Workers(threads, steps -> {});
        CompletedPanel histories = new CompletedPanel(panel, table, seed, threads);
        CheckedRows.Accounted checked = CheckedRows.of(histories, workers);
        CheckedRows rows = checked.rows();
        List<Variable> columns = rows.data.variables();
        Population population = Population.of(panel, columns, draws(rows, STEPS_PER_WAVE * columns.size()), seed);
        List<List<Screening>> stages = new ArrayList<>();
        for (int v = 0;
                v < panel.baseline().variables().size() && !columns.get(v).skippable();
                v++) {
            stages.add(stages(panel.baseline(), rows, v));
        }
        for (int measure = 0; measure < panel.timeline().measures().size(); measure++) {
            CompletedPanel.Steps steps = histories.steps(measure);
            CheckedRows ofSteps =
                    new CheckedRows(steps.rows(), histories.recorded().respondents(), rows.areFresh, workers);
            StageCheck check = new StageCheck(steps.tree(), ofSteps, steps.place());
            stages.add(List.of(check.homogeneity(steps.features(), steps.wave()), check.calibration()));
        }
        MarginCheck margins = MarginCheck.of(panel, histories.recorded(), rows, population);
        return diagnosis(checked, margins, population, stages, workers);
    }

    /** @param stages for each variable, the tests of homogeneity and those of calibration */
    private Diagnosis diagnosis(
            CheckedRows.Accounted checked,
            MarginCheck margins,
            Population population,
            List<List<Screening>> stages,
            Workers workers) {
        int size = checked.rows().data.variables().size();
        int reach = reach(checked.rows());
        return new Diagnosis(
                checked.account(),
                Screening.rank(workers.map(size, v -> margins.of(v, Math.max(0, v - reach))), workers),
                Screening.rank(stages.stream().map(own -> own.get(0)).toList(), workers),
                Screening.rank(stages.stream().map(own -> own.get(1)).toList(), workers),
                population.draws(),
                reach < size - 1 ? reach : 0);
    }

    private List<Screening> stages(StagedTree tree, CheckedRows rows, int variable) {
        StageCheck check = new StageCheck(tree, rows, variable);
        List<Integer> earlier = IntStream.range(Math.max(0, variable - reach(rows)), variable)
                .boxed()
                .toList();
        return List.of(check.homogeneity(earlier, OptionalInt.empty()), check.calibration());
    }

    /** With how many variables just before it each one is paired. */
    private int reach(CheckedRows rows) {
        int size = rows.data.variables().size();
        return (int) Math.max(1, Math.min(size, budget / size / (rows.weights.length + FEWEST_DRAWS)));
    }

    private int draws(CheckedRows rows, int stepsOfPath) {
        int size = rows.data.variables().size();
        double perDraw = size * reach(rows) / 2.0 + stepsOfPath;
        double wanted = Math.max(USUAL_DRAWS, DRAWS_PER_ROW * rows.data.size());
        return (int) Math.max(FEWEST_DRAWS, Math.min(wanted, Math.min(budget / perDraw, MOST_DRAWN_VALUES / size)));
    }
}
