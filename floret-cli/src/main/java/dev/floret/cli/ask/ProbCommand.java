package dev.floret.cli.ask;

import dev.floret.cli.terminal.ResultVerb;
import dev.floret.cli.terminal.Terminal;
import dev.floret.data.Variable;
import dev.floret.estimate.Proportions;
import dev.floret.infer.Conditions;
import dev.floret.infer.Event;
import dev.floret.infer.Interval;
import dev.floret.infer.Likelihood;
import dev.floret.infer.Query;
import dev.floret.infer.Scenario;
import dev.floret.io.result.Result;
import dev.floret.io.result.query.CompletionReport;
import dev.floret.io.result.query.DistributionReport;
import dev.floret.io.result.query.ModelAnswer;
import dev.floret.io.result.query.PositivityReport;
import dev.floret.io.result.query.ProbabilityReport;
import dev.floret.io.result.query.ProportionReport;
import dev.floret.io.result.query.SeveralAnswers;
import dev.floret.io.result.query.WhereItApplies;
import dev.floret.model.StagedTree;
import dev.floret.panel.PanelModel;
import dev.floret.panel.PanelQuery;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Give a probability or a distribution: from rows with an interval, or by a model.")
public final class ProbCommand extends ResultVerb {
    @Mixin
    TableOrModel subject = new TableOrModel();

    @Parameters(
            index = "1..*",
            arity = "0..*",
            paramLabel = "EVENT",
            description = "Conditions that all hold: A=x, 'A=x|y' for either level, 'A!=x', 'A=x or B=y'."
                    + " Or bare variables, for the distribution of each.")
    List<String> asked = new ArrayList<>();

    @Option(names = "--given", paramLabel = "C=z", description = "Evidence, written like an event. It may repeat.")
    List<String> given = new ArrayList<>();

    @Option(
            names = "--do",
            paramLabel = "T=t",
            description = "Set a variable from outside, taking the model's order as causal. It may repeat.")
    List<String> set = new ArrayList<>();

    @Option(
            names = "--likelihood",
            paramLabel = "C=y:P,z:Q",
            description = "Uncertain evidence: how likely it is under each level. It may repeat.")
    List<String> likelihoods = new ArrayList<>();

    @Option(names = "--joint", description = "Give the bare variables' joint distribution.")
    boolean joint;

    @Option(names = "--likeliest", description = "Give the likeliest whole row that agrees with the evidence.")
    boolean likeliest;

    @Option(names = "--log", description = "Print natural logs.")
    boolean log;

    @Option(names = "--level", paramLabel = "P", description = "The level of the rows' interval. Default: 0.95.")
    double level = Interval.USUAL_LEVEL;

    @Override
    public Result result(Terminal terminal) {
        Interval.requireLevel(level);
        if (asked.isEmpty() != likeliest) {
            throw new IllegalArgumentException(
                    likeliest
                            ? "--likeliest takes no EVENT; give what is known with --given"
                            : "give an event or a variable, or --likeliest");
        }
        List<String> question =
                Stream.of(asked, given, set, likelihoods).flatMap(List::stream).toList();
        TableOrModel.Source source = subject.open(question, !set.isEmpty(), terminal);
        if (source.dynamic().isPresent()) {
            TableOrModel.Dynamic dynamic = source.dynamic().orElseThrow();
            int waves = dynamic.timeline().wavesFor(question);
            if (source.rows().isEmpty()
                    || needsModel()
                    || waves > dynamic.timeline().waves().size()) {
                return ofPanel(dynamic, waves);
            }
        }
        Conditions conditions = conditions(source.variables());
        Scenario scenario = conditions.scenario(set, given);
        return source.rows()
                .filter(rows -> !needsModel())
                .map(rows -> ofRows(rows, source.model(), conditions, scenario))
                .orElseGet(() -> ofModel(source, conditions, scenario));
    }

    private boolean needsModel() {
        return !set.isEmpty() || !likelihoods.isEmpty() || likeliest;
    }

    private Conditions conditions(List<Variable> variables) {
        Conditions conditions = new Conditions(variables);
        if (!asked.stream().allMatch(conditions::isBare)
                && (joint || asked.stream().anyMatch(conditions::isBare))) {
            throw new IllegalArgumentException(
                    joint
                            ? "--joint takes bare variables"
                            : "a bare variable must stand alone or with other bare ones; give evidence with --given");
        }
        return conditions;
    }

    private Result ofRows(
            TableOrModel.Rows rows, Optional<StagedTree> model, Conditions conditions, Scenario scenario) {
        Proportions proportions = model.map(known -> Proportions.of(rows.data(), known))
                .orElseGet(() -> Proportions.of(rows.data(), rows.learner()))
                .withLevel(level);
        if (joint) {
            String names = names(conditions);
            Proportions among = proportions.given(scenario.evidence());
            return new ProportionReport(
                    scenario.question(names), names, byCombination(conditions, among::of), level, log);
        }
        if (conditions.isBare(asked.get(0))) {
            return byVariable(conditions, variable -> ProportionReport.of(proportions, variable, scenario, log));
        }
        return ProportionReport.of(proportions, conditions.event(asked), scenario, log);
    }

    private Result ofModel(TableOrModel.Source source, Conditions conditions, Scenario scenario) {
        List<Likelihood> uncertain =
                likelihoods.stream().map(conditions::likelihood).toList();
        StagedTree model = source.model()
                .or(() -> source.rows().map(rows -> rows.learner().learn(rows.data())))
                .orElseThrow();
        Query query = scenario.query(model).withSeed(subject.run.seed).given(uncertain);
        UnaryOperator<String> question = what -> scenario.question(what, uncertain);
        PositivityReport positivity =
                PositivityReport.of(model, List.of(scenario), source.rows().map(TableOrModel.Rows::data));
        if (likeliest) {
            return new CompletionReport(question.apply("this row"), query.likeliest(), log, positivity);
        }
        if (joint) {
            String names = names(conditions);
            Result answer = new DistributionReport(
                    question.apply(names), names, byCombination(conditions, query::answer), log, positivity);
            return new ModelAnswer(answer, model, scenario, List.of());
        }
        if (conditions.isBare(asked.get(0))) {
            return byVariable(conditions, variable -> {
                String name = variable.name();
                Result answer =
                        new DistributionReport(question.apply(name), name, query.distribution(name), log, positivity);
                return new ModelAnswer(
                        WhereItApplies.of(answer, model, query, variable),
                        model,
                        scenario,
                        query.ignoredEvidence(name));
            });
        }
        Event event = conditions.event(asked);
        Result answer = new ProbabilityReport(question.apply(event.toString()), query.answer(event), log, positivity);
        return new ModelAnswer(
                WhereItApplies.of(answer, model, query, event), model, scenario, query.ignoredEvidence(event));
    }

    private Result ofPanel(TableOrModel.Dynamic dynamic, int waves) {
        Conditions conditions = conditions(dynamic.timeline().columns(waves));
        Scenario scenario = conditions.scenario(set, given);
        List<Likelihood> uncertain =
                likelihoods.stream().map(conditions::likelihood).toList();
        PanelModel model = dynamic.model().get();
        PanelQuery query = PanelQuery.of(model, waves).in(scenario).given(uncertain);
        UnaryOperator<String> question = what -> scenario.question(what, uncertain);
        PositivityReport none = new PositivityReport(model.baseline(), List.of());
        if (likeliest) {
            return new CompletionReport(question.apply("this row"), query.likeliest(), log, none);
        }
        if (joint) {
            String names = names(conditions);
            return new DistributionReport(
                    question.apply(names), names, byCombination(conditions, query::answer), log, none);
        }
        if (conditions.isBare(asked.get(0))) {
            return byVariable(conditions, variable -> {
                String name = variable.name();
                return new DistributionReport(question.apply(name), name, query.distribution(name), log, none);
            });
        }
        Event event = conditions.event(asked);
        return new ProbabilityReport(question.apply(event.toString()), query.answer(event), log, none);
    }

    private String names(Conditions conditions) {
        return asked.stream().map(name -> conditions.variable(name).name()).collect(Collectors.joining(", "));
    }

    private Result byVariable(Conditions conditions, Function<Variable, Result> answer) {
        return SeveralAnswers.of(
                asked.stream().map(conditions::variable).map(answer).toList());
    }

    private <T> Map<String, T> byCombination(Conditions conditions, Function<Event, T> answer) {
        Map<String, T> answers = new LinkedHashMap<>();
        conditions.combinations(asked).forEach(event -> answers.put(event.toString(), answer.apply(event)));
        return answers;
    }
}
