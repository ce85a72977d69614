package dev.floret.cli.learn;

import dev.floret.cli.options.DataOptions;
import dev.floret.cli.options.RunOptions;
import dev.floret.cli.terminal.ResultVerb;
import dev.floret.cli.terminal.Terminal;
import dev.floret.infer.Interval;
import dev.floret.io.result.Result;
import dev.floret.io.result.staging.PosteriorReport;
import dev.floret.io.table.Account;
import dev.floret.io.table.Table;
import dev.floret.learn.Learner;
import dev.floret.panel.Panel;
import dev.floret.posterior.Posterior;
import dev.floret.posterior.StagingPrior;
import dev.floret.shape.Shape;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Give the probability that situations share a stage, and average over stagings.")
public final class PosteriorCommand extends ResultVerb {
    @Parameters(paramLabel = "DATA", description = DataOptions.DATA)
    Path data = Path.of("");

    @Option(
            names = "--variable",
            paramLabel = "VARIABLE",
            split = ",",
            description = "Stage these variables alone. Default: all, or the last if there are over 12.")
    List<String> variables = new ArrayList<>();

    @Option(
            names = "--parents",
            paramLabel = "VARIABLE",
            split = ",",
            description = "Tell situations apart by these alone. Default: all earlier variables or, if they make over"
                    + " 100 situations, the likeliest parents.")
    List<String> parents = new ArrayList<>();

    @Option(
            names = "--order",
            paramLabel = "COLUMN",
            split = ",",
            description = "Use these columns alone, in this order. Default: all, as in the file.")
    List<String> order = new ArrayList<>();

    @Option(
            names = "--concentration",
            paramLabel = "K",
            description = "The prior odds that two situations are in different stages. Default: 1.")
    double concentration = StagingPrior.USUAL.concentration();

    @Option(
            names = "--dirichlet",
            paramLabel = "A",
            description = "The prior count of each level in a stage. Default: 0.5.")
    double dirichlet = StagingPrior.USUAL.dirichlet();

    @Option(names = "--level", paramLabel = "P", description = "The intervals' level. Default: 0.95.")
    double level = Interval.USUAL_LEVEL;

    @Option(
            names = "--sweeps",
            paramLabel = "N",
            description = "The length of each chain, for over 16 situations. Default: 1000 to 10000.")
    @Nullable
    Integer sweeps;

    @Mixin
    HeatMapOption plot = new HeatMapOption();

    @Mixin
    RunOptions run = new RunOptions();

    @Mixin
    DataOptions reading = new DataOptions();

    @Mixin
    PanelLearning panel = new PanelLearning();

    @Override
    public Result result(Terminal terminal) {
        StagingPrior prior = new StagingPrior(concentration, dirichlet);
        Interval.requireLevel(level);
        plot.requireWritable(data);
        Posterior posterior = (panel.isGiven() ? ofPanel(terminal) : ofTable(terminal))
                .withPrior(prior)
                .withLevel(level)
                .withParents(parents)
                .withSeed(run.seed)
                .withThreads(run.threads);
        PosteriorReport report = new PosteriorReport(sweeps == null ? posterior : posterior.withSweeps(sweeps));
        plot.to(terminal).ifPresent(file -> file.posterior(report.variables()));
        return report;
    }

    private Posterior ofTable(Terminal terminal) {
        Table table = reading.read(data, order, terminal);
        Learner learner = Learner.defaults()
                .withOrder(order)
                .withThreads(run.threads)
                .withGaps(reading.gaps)
                .withShape(reading.shape(table.whole().variables()));
        Account account = Account.of(table, learner);
        // The posterior does not fill gaps by EM, and says itself which rows it leaves out.
        account.notesForEstimate(terminal::spell).forEach(terminal::note);
        return Posterior.of(account.learner(), account.data()).withVariables(variables);
    }

    /** The steps of all waves together, by default with a memory of one wave. */
    private Posterior ofPanel(Terminal terminal) {
        if (variables.size() > 1) {
            throw new IllegalArgumentException("each variable of the waves has steps of its own, so name just one");
        }
        Panel people = panel.layout.read(data, reading, order, terminal).panel();
        String measure =
                variables.isEmpty() ? people.timeline().measures().get(0).name() : variables.get(0);
        Learner learner = Learner.defaults().withShape(Shape.defaults().withSkipLogic(false));
        return Posterior.of(learner, people.steps(measure, Objects.requireNonNullElse(panel.memory, 1)))
                .withVariables(List.of(measure));
    }
}
