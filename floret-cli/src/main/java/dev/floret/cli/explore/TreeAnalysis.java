package dev.floret.cli.explore;

import dev.floret.cli.learn.LearnOptions;
import dev.floret.cli.terminal.Terminal;
import dev.floret.io.ModelFiles;
import dev.floret.io.json.Fields;
import dev.floret.io.json.Json;
import dev.floret.io.table.Account;
import dev.floret.learn.Progress;
import dev.floret.model.Estimator;
import dev.floret.model.Fit;
import dev.floret.model.Provenance;
import dev.floret.model.Settings;
import dev.floret.model.StagedTree;
import dev.floret.report.Explorer;
import dev.floret.report.live.Downloads;
import dev.floret.report.live.Host;
import dev.floret.report.live.Step;
import dev.floret.staging.ScoreType;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** An ordinary model, which its page can edit and search again. */
record TreeAnalysis(String edition, Recipe recipe, Explorer explorer) implements Analysis {
    static Analysis learn(Recipe recipe, LearnOptions options, Consumer<Progress> progress, Terminal terminal) {
        Account account = options.read(recipe.data().path(), terminal);
        return of(account.learner().withProgress(progress).learn(account.data()), account, recipe, options, terminal);
    }

    static Analysis of(StagedTree model, Account account, Recipe recipe, LearnOptions options, Terminal terminal) {
        String edition = UUID.randomUUID().toString();
        Host host = new Host(
                Links.MODEL.html(edition, true),
                moves -> String.join("\n", recipe.lines(moves)),
                recipe.saved().isPresent());
        return new TreeAnalysis(
                edition,
                recipe,
                Explorer.of(
                        options.report(model, account, recipe.data().path(), terminal),
                        options.searches(account),
                        host));
    }

    /** The given options, and then those by which a saved model was scored and estimated. */
    static Arguments inheriting(Arguments given, Fit fit) {
        Provenance provenance = fit.provenance();
        Settings settings = provenance.settings();
        Arguments own = Arguments.NONE;
        Estimator estimator = fit.estimator();
        if (estimator.kind() == Estimator.Kind.LAMBDA
                && (estimator.parameter() > 0 || settings.find("lambda").isPresent())) {
            own = own.with("--lambda", String.valueOf(estimator.parameter()));
        }
        for (String name : List.of("unobserved", "gaps")) {
            own = settings.find(name).isPresent() ? own.with("--" + name, settings.text(name)) : own;
        }
        own = provenance.target().isPresent()
                ? own.with("--target", provenance.target().get())
                : own;
        own = provenance.seed() == 1 ? own : own.with("--seed", String.valueOf(provenance.seed()));
        return given.orElse(given.has("--score") ? own : own.with(score(provenance)));
    }

    /** A score that was not chosen is still the model's own, unless it is the usual one. */
    private static Arguments score(Provenance provenance) {
        Map<String, Object> recorded = provenance.settings().parts("score").stream()
                .map(Settings::values)
                .findFirst()
                .orElse(provenance.score().startsWith("bdeu") ? Map.of("name", "bdeu") : Map.of());
        return Stream.of(ScoreType.values())
                .filter(type -> type.toString().equals(recorded.get("name")))
                .flatMap(type -> recorded.keySet().stream().sorted())
                .map(name -> Arguments.NONE.with(
                        name.equals("name") ? "--score" : "--" + name, String.valueOf(recorded.get(name))))
                .reduce(Arguments.NONE, Arguments::with);
    }

    @Override
    public Snapshot snapshot() {
        Step step = explorer.step();
        StagedTree model = step.model();
        Provenance provenance = model.fit().orElseThrow().provenance();
        return new Snapshot(
                step.moves(),
                Downloads.model(
                        step.id(), !step.moves().isEmpty(), recipe.saved().isPresent()),
                model.variables(),
                provenance.target().orElse(model.order().get(model.order().size() - 1)),
                !provenance.hasOrderSearch() && !recipe.arguments().has("--search-order"),
                List.of(),
                () -> ModelFiles.bytes(model));
    }

    @Override
    public String page() {
        return explorer.page();
    }

    @Override
    public Fields act(Json request) {
        Explorer.Update update = explorer.act(request);
        return Fields.of("sections", update.sections())
                .with("stage", update.stage())
                .with("searching", update.searching())
                .with("top", update.revision().top())
                .with("details", update.revision().details())
                .with("notice", update.notice());
    }

    @Override
    public byte[] download(String name) {
        return explorer.download(name);
    }

    @Override
    public void close() {
        explorer.close();
    }
}
