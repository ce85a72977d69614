package dev.floret.cli.learn;

import dev.floret.cli.options.DataOptions;
import dev.floret.cli.terminal.ResultVerb;
import dev.floret.cli.terminal.Terminal;
import dev.floret.data.Variable;
import dev.floret.infer.Conditions;
import dev.floret.infer.Event;
import dev.floret.infer.Interval;
import dev.floret.infer.Scenario;
import dev.floret.io.result.Result;
import dev.floret.io.result.panel.PanelBootstrap;
import dev.floret.io.result.query.BootstrapReport;
import dev.floret.io.table.Account;
import dev.floret.panel.Panel;
import dev.floret.panel.PanelLearner;
import dev.floret.resample.Bootstrap;
import dev.floret.resample.Replicates;
import dev.floret.resample.Resampled;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Learn again on resampled rows: intervals that allow for the search, and stable stages.")
public final class BootstrapCommand extends ResultVerb {
    @Parameters(paramLabel = "DATA", description = DataOptions.DATA)
    Path data = Path.of("");

    @Option(
            names = "--query",
            paramLabel = "A=x,B=y",
            description = "An event as prob takes it, or a variable for all its levels. It may repeat.")
    List<String> queries = new ArrayList<>();

    @Option(names = "--given", paramLabel = "C=z", description = "Evidence, for every query. It may repeat.")
    List<String> given = new ArrayList<>();

    @Option(
            names = "--do",
            paramLabel = "T=t",
            description = "Set a variable from outside, taking the order as causal. It may repeat.")
    List<String> set = new ArrayList<>();

    @Option(
            names = "--versus",
            paramLabel = "T=u",
            description =
                    "Ask again with this in place of its variable's --given or --do, for the risk difference and ratio.")
    List<String> versus = new ArrayList<>();

    @Option(names = "--replicates", paramLabel = "N", description = "How often to resample. Default: 1000.")
    int replicates = 1000;

    @Option(names = "--level", paramLabel = "P", description = "The intervals' level. Default: 0.95.")
    double level = Interval.USUAL_LEVEL;

    @Option(
            names = "--consensus",
            paramLabel = "P",
            description = "The consensus joins situations that share a stage more often than this. Default: 0.5.")
    double threshold = 0.5;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "MODEL.json",
            description = "Save the consensus model.")
    @Nullable
    Path output;

    @Mixin
    HeatMapOption plot = new HeatMapOption();

    @Mixin
    LearnerOptions learning = new LearnerOptions();

    @Mixin
    DataOptions reading = new DataOptions();

    @Mixin
    PanelLearning panel = new PanelLearning();

    @Override
    public Result result(Terminal terminal) {
        Interval.requireLevel(level);
        Bootstrap.requireThreshold(threshold);
        Replicates draws = learning.run.replicates(replicates, terminal);
        if (!queries.isEmpty()) {
            Resampled.requireEnough(replicates, level);
        } else if (!(given.isEmpty() && set.isEmpty() && versus.isEmpty())) {
            throw new IllegalArgumentException("--given, --do and --versus need a --query");
        }
        List<String> question =
                Stream.of(queries, given, set, versus).flatMap(List::stream).toList();
        reading.expect(question);
        if (panel.isGiven()) {
            return ofPanel(question, draws, terminal);
        }
        if (output != null) {
            Terminal.requireOutput(output, data);
        }
        plot.requireWritable(data);
        Account account = learning.read(data, reading, learning.learner(terminal), terminal);
        Bootstrap bootstrap = Bootstrap.of(account.learner(), account.data());
        BootstrapReport report = new BootstrapReport(
                bootstrap, draws, questions(bootstrap.model().variables()), threshold);
        if (output != null) {
            terminal.writeModel(report.consensus(), output);
        }
        plot.to(terminal).ifPresent(file -> file.coStaging(report.coStaging()));
        return terminal.withTips(report, output == null ? "Add -o MODEL.json to save it." : "Saved as " + output + ".");
    }

    private Result ofPanel(List<String> question, Replicates draws, Terminal terminal) {
        if (queries.isEmpty() || output != null || plot.file != null) {
            throw new IllegalArgumentException("each resample of a panel may keep another memory, so their stages"
                    + " cannot be matched; give a --query, and no -o or --plot");
        }
        if (!set.isEmpty()) {
            throw new IllegalArgumentException("a searched model drops weak confounders, so a panel takes no --do here;"
                    + " 'floret effect' takes the same table, and estimates the effect from its rows");
        }
        PanelLearner learner = panel.learner(learning, terminal);
        Panel people = panel.read(data, reading, learning.ordering, terminal).panel();
        int waves = people.timeline().wavesFor(question);
        return PanelBootstrap.of(
                learner, people, waves, questions(people.timeline().columns(waves)), draws);
    }

    private BootstrapReport.Questions questions(List<Variable> variables) {
        Conditions conditions = new Conditions(variables);
        List<Event> events = queries.stream()
                .flatMap(query -> conditions.events(query).stream())
                .toList();
        Optional<Scenario> reference =
                versus.isEmpty() ? Optional.empty() : Optional.of(conditions.scenario(set, given, versus));
        return new BootstrapReport.Questions(events, conditions.scenario(set, given), reference, level);
    }
}
