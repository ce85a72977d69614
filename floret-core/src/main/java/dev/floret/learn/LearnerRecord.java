package dev.floret.learn;

import dev.floret.data.FloretException;
import dev.floret.data.check.Names;
import dev.floret.gaps.Gaps;
import dev.floret.learn.run.ForbiddenArc;
import dev.floret.learn.run.Options;
import dev.floret.model.Estimator;
import dev.floret.model.Network;
import dev.floret.model.Provenance;
import dev.floret.model.Settings;
import dev.floret.model.StagedTree;
import dev.floret.model.tree.Priors;
import dev.floret.shape.Shape;
import dev.floret.staging.Score;
import dev.floret.staging.ScoreType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Writes a learner's options as {@link Settings}, and reads them back. Defaults are left out, as are the seed
 * and the target, which a {@link Provenance} holds. LearnerRecordTest fails until a new option is recorded here.
 */
final class LearnerRecord {
    /** The setting that names something which no record can hold. */
    static final String UNRECORDED = "unrecorded";

    private static final Options USUAL = new Options();

    private LearnerRecord() {}

    /**
     * The record of one run.
     *
     * @param columns the variables in the order in which the search met them
     * @param target the target's name as the data spells it
     */
    static Provenance of(Options options, List<String> columns, Optional<String> target, boolean optimal) {
        return new Provenance(
                options.orderSearch == null ? Provenance.GIVEN_ORDER : options.orderSearch.toString(),
                options.start.toString(),
                new Search(options.steps).toString(),
                scoreName(options),
                target,
                options.seed,
                optimal,
                of(options, columns),
                List.of());
    }

    static Settings of(Options options, List<String> columns) {
        Settings settings = Settings.NONE
                .with(options.order.isEmpty() ? "columns" : "order", columns)
                .with("orderSearch", options.orderSearch == null ? List.of() : List.of(options.orderSearch.settings()))
                .with("start", List.of(options.start.settings()), List.of(USUAL.start.settings()))
                .with("search", new Search(options.steps).settings())
                .with("score", options.chosenScore == null ? List.of() : List.of(of(options.chosenScore)))
                .with("maxParents", options.maxParents, USUAL.maxParents)
                .with(
                        "forbidden",
                        options.forbidden.stream()
                                .map(arc ->
                                        Settings.NONE.with("from", arc.from()).with("to", arc.to()))
                                .toList())
                .with("unobserved", Names.word(options.unobserved), Names.word(USUAL.unobserved))
                .with("gaps", Names.word(options.gaps), Names.word(USUAL.gaps))
                .with("acrossVariables", options.sharesAcrossVariables, false);
        settings = options.priors.addTo(settings);
        return with(options.lambda != null ? settings.with("lambda", options.lambda) : settings, options.shape);
    }

    static Learner learnerOf(StagedTree model) {
        Provenance provenance = model.fit()
                .orElseThrow(() -> new FloretException("it was not learnt from data"))
                .provenance();
        if (!provenance.edits().isEmpty()) {
            throw new FloretException("it was edited after its search");
        }
        try {
            return new Learner(read(provenance.settings()).with(options -> {
                options.seed = provenance.seed();
                options.target = provenance.target().orElse(null);
            }));
        } catch (IllegalArgumentException e) {
            throw new FloretException("its record of the search is malformed: " + e.getMessage(), e);
        }
    }

    /** Refuses a part of a record that stands for something of the user's own. */
    static Settings requireRecorded(Settings part) {
        part.find(UNRECORDED).ifPresent(what -> {
            throw new FloretException("it was learnt with " + what + " that its record does not hold");
        });
        return part;
    }

    private static Settings of(Score score) {
        return new Settings(Map.copyOf(score.recipe().isEmpty() ? Map.of(UNRECORDED, "a score") : score.recipe()));
    }

    /** A search that shrinks has a score of its own, which goes by its name. */
    private static String scoreName(Options options) {
        boolean own = options.chosenScore == null && options.steps.size() == 1 && options.searchShrinks();
        return own
                ? options.steps.get(0).name()
                : options.priors.isEmpty() ? options.score().name() : "dirichlet";
    }

    private static Options read(Settings settings) {
        List<String> order = settings.texts("order");
        List<String> columns = order.isEmpty() ? settings.texts("columns") : order;
        if (columns.isEmpty()) {
            throw new FloretException("it has no record of its search");
        }
        Options options = new Options();
        options.columns = columns;
        options.order = order;
        options.steps = settings.parts("search").stream()
                .flatMap(step -> Search.read(step).steps().stream())
                .toList();
        options.sharesAcrossVariables = settings.find("acrossVariables").isPresent();
        options.forbidden = settings.parts("forbidden").stream()
                .map(arc -> new ForbiddenArc(arc.text("from"), arc.text("to")))
                .toList();
        options.shape = shape(settings);
        options.priors = Priors.in(settings);
        settings.find("maxParents").ifPresent(text -> options.maxParents = Integer.parseInt(text));
        settings.find("lambda")
                .ifPresent(text -> options.lambda =
                        Estimator.lambda(Double.parseDouble(text)).parameter());
        constant(settings, "unobserved", Unobserved.values()).ifPresent(way -> options.unobserved = way);
        constant(settings, "gaps", Gaps.values()).ifPresent(way -> options.gaps = way);
        settings.parts("orderSearch").forEach(part -> options.orderSearch = OrderSearch.read(part));
        settings.parts("start").forEach(part -> options.start = start(part));
        settings.parts("score").forEach(part -> options.chosenScore = score(part));
        if (options.maxParents < 0 || !of(options, columns).equals(settings)) {
            throw new FloretException("its record of the search has a setting that this release does not know");
        }
        return options;
    }

    private static Score score(Settings settings) {
        return ScoreType.named(requireRecorded(settings).text("name")).create(settings.values());
    }

    private static Start start(Settings settings) {
        Map<String, List<String>> parents = new LinkedHashMap<>();
        requireRecorded(settings)
                .parts("network")
                .forEach(node -> parents.put(node.text("node"), node.texts("parents")));
        return parents.isEmpty() ? Start.independent() : Start.from(Network.of(parents));
    }

    private static Settings with(Settings settings, Shape shape) {
        return settings.with(
                        "impossible",
                        shape.impossible().stream().map(Settings::of).toList())
                .with(
                        "apart",
                        shape.apart().stream()
                                .map(apart -> Settings.of(apart.context()).with("variable", apart.variable()))
                                .toList())
                .with("onlyObserved", shape.isOnlyObserved(), false)
                .with("skipLogic", shape.recognisesSkips(), true);
    }

    static Shape shape(Settings settings) {
        Shape shape = Shape.defaults()
                .withOnlyObserved(settings.find("onlyObserved").isPresent())
                .withSkipLogic(settings.find("skipLogic").isEmpty());
        for (Settings combination : settings.parts("impossible")) {
            shape = shape.withImpossible(combination.where());
        }
        for (Settings apart : settings.parts("apart")) {
            Map<String, List<String>> context = apart.where();
            shape = context.size() == 1 && context.containsValue(List.of())
                    ? shape.withApart(
                            apart.text("variable"), context.keySet().iterator().next())
                    : shape.withApart(apart.text("variable"), context);
        }
        return shape;
    }

    private static <E extends Enum<E>> Optional<E> constant(Settings settings, String name, E[] constants) {
        return settings.find(name).map(text -> Names.choice(text, List.of(constants), Names::word, name));
    }
}
