package dev.floret.io.result.query;

import dev.floret.data.Dataset;
import dev.floret.data.check.Names;
import dev.floret.infer.Positivity;
import dev.floret.infer.Scenario;
import dev.floret.io.Decimals;
import dev.floret.io.json.Fields;
import dev.floret.io.result.Document;
import dev.floret.io.result.Result;
import dev.floret.model.Fit;
import dev.floret.model.StagedTree;
import dev.floret.remedy.Note;
import dev.floret.remedy.Option;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a causal answer rests on: the positivity of each level that is set, and a note of what no data can check. */
public record PositivityReport(StagedTree model, List<Positivity> checks) implements Result {
    /** Checks each scenario against the model's rows or, without them, against its counts. */
    public static PositivityReport of(StagedTree model, List<Scenario> scenarios, Optional<Dataset> rows) {
        return new PositivityReport(
                model,
                scenarios.stream()
                        .filter(scenario -> !scenario.intervention().isNone())
                        .map(scenario -> rows.map(
                                        data -> scenario.intervention().positivity(model, scenario.evidence(), data))
                                .orElseGet(() -> scenario.intervention().positivity(model, scenario.evidence())))
                        .flatMap(List::stream)
                        .distinct()
                        .toList());
    }

    @Override
    public Fields fields() {
        return checks.isEmpty()
                ? Fields.of()
                : Fields.of("positivity", checks.stream().map(PositivityReport::fields));
    }

    @Override
    public void describe(Document document) {
        checks.forEach(check -> document.line("Positivity: " + finding(check, setting(check)) + "."));
        if (checks.stream().anyMatch(check -> check.basis() == Positivity.Basis.STAGES)) {
            document.advise(Note.of(
                    "A stage pools its contexts' counts, which can hide more. Give ",
                    Option.DATA,
                    " to check each context."));
        }
        checks.stream()
                .flatMap(check -> Stream.concat(
                        untouched(check.impossible(), setting(check) + " is impossible"),
                        untouched(check.skipped(), check.variable() + " does not apply")))
                .distinct()
                .forEach(document::line);
    }

    @Override
    public List<Note> notes() {
        boolean searched = model.fit()
                .map(Fit::provenance)
                .filter(found -> found.hasOrderSearch()
                        || found.search().startsWith("bn")
                        || found.target().isPresent())
                .isPresent();
        String assumed = "This assumes that the model's order is causal, and that no confounder is left out."
                + (searched ? " A search may have chosen that order, for its fit alone." : "");
        return checks.isEmpty() ? List.of() : List.of(Note.of(assumed));
    }

    private static Fields fields(Positivity check) {
        return Fields.of("variable", check.variable(), "level", check.level(), "neverSeen", check.neverSeen())
                .with("impossible", check.impossible(), "skipped", check.skipped())
                .with("basis", Names.word(check.basis()));
    }

    private static Stream<String> untouched(double share, String why) {
        return share == 0
                ? Stream.empty()
                : Stream.of("For " + percent(share) + " of the population " + why + ", so they are left as they were.");
    }

    private static String setting(Positivity check) {
        return check.variable() + " = " + check.level();
    }

    private static String finding(Positivity check, String setting) {
        boolean holds = check.neverSeen() == 0;
        String share = percent(check.neverSeen()) + " of the population is in contexts that ";
        return switch (check.basis()) {
            case SITUATIONS ->
                holds ? "every context that allows " + setting + " had it" : share + "never had " + setting;
            case STAGES ->
                holds ? "every stage that allows " + setting + " had it" : "at least " + share + "never had " + setting;
            case PROBABILITIES ->
                holds
                        ? "every context that allows " + setting + " gives it some probability"
                        : share + "give " + setting + " probability 0";
        };
    }

    private static String percent(double share) {
        return (share > 0.995 && share < 1 - 1e-9 ? "over 99" : Decimals.probability(100 * share, 2)) + "%";
    }
}
