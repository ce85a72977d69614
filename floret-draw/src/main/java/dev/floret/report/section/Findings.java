package dev.floret.report.section;

import dev.floret.diagnose.Driver;
import dev.floret.diagnose.Drivers;
import dev.floret.effect.EffectEstimate;
import dev.floret.effect.Risks;
import dev.floret.infer.Interval;
import dev.floret.infer.Intervals;
import dev.floret.io.Decimals;
import dev.floret.model.Estimator;
import dev.floret.model.Fit;
import dev.floret.model.Stage;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.report.page.Templates;
import dev.floret.report.page.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What a report leads with: a few sentences on the outcome, and on how far the model can be trusted. */
final class Findings {
    private static final int MOST_NAMED = 5;
    private static final int FEWEST_PEOPLE = 10;
    private static final int LONGEST_CONTEXT = 90;
    /** A smaller difference of BIC is not worth a mention (Kass and Raftery 1995). */
    private static final double EVEN = 2;

    private record Range(String level, Stage lowest, Stage highest) {
        static Optional<Range> of(String level, List<Stage> stages) {
            List<Stage> sorted = stages.stream()
                    .filter(stage -> stage.labels().contains(level))
                    .sorted(Comparator.comparingDouble(stage -> stage.probability(level)))
                    .toList();
            return sorted.size() < 2
                    ? Optional.empty()
                    : Optional.of(new Range(level, sorted.get(0), sorted.get(sorted.size() - 1)));
        }

        double width() {
            return highest.probability(level) - lowest.probability(level);
        }
    }

    private Findings() {}

    static String html(String lead, String caution, List<String> others) {
        return Templates.render("findings", Map.of("lead", lead, "caution", caution, "others", others));
    }

    /** What the outcome depends on, from the parent that tells most about it. */
    static String dependence(String outcome, Parents parents, Optional<Drivers> drivers) {
        List<String> ranked = drivers.stream()
                .flatMap(found -> found.ranked().stream())
                .map(Driver::predictor)
                .toList();
        if (!parents.names().containsAll(ranked)) {
            return outcome + " is predicted by " + named(ranked, true) + ".";
        }
        List<String> all = Stream.concat(ranked.stream(), parents.names().stream())
                .distinct()
                .toList();
        return all.isEmpty()
                ? outcome + " depends on no earlier variable."
                : outcome + " depends on " + named(all, !ranked.isEmpty()) + ".";
    }

    /** How to read that, since a reader may take a parent for a cause, and any other variable for none. */
    static String caution(StagedTree model, String outcome, Parents parents, Optional<Drivers> drivers) {
        int ranked = drivers.map(found -> found.ranked().size()).orElse(0);
        boolean fromAll = drivers.filter(Drivers::fromAllOthers).isPresent();
        List<String> unlinked = model.order().stream()
                .takeWhile(name -> !name.equals(outcome))
                .filter(name -> !fromAll && !parents.names().contains(name))
                .toList();
        return (ranked > 1 ? "They are ranked by what each adds to the others. " : "")
                + (ranked > 0 || !parents.names().isEmpty() ? "An association need not be an effect. " : "")
                + (unlinked.isEmpty()
                        ? ""
                        : "The model has no direct link from " + Words.list(unlinked, MOST_NAMED)
                                + ", which does not rule out an effect.");
    }

    /** The lowest and the highest probability of one level, among the stages that have enough data. */
    static Optional<String> range(StagedTree model, Stratum stratum) {
        if (!stratum.hasProbabilities()) {
            return Optional.empty();
        }
        List<Stage> all = stratum.stages().stream()
                .filter(stage -> !stage.isSkipped() && !model.lacksData(stage.depth(), stage.index()))
                .toList();
        List<Stage> large = all.stream()
                .filter(stage -> model.fit().isEmpty() || stage.people() >= FEWEST_PEOPLE)
                .toList();
        List<String> levels = stratum.map().variable().levels();
        // Of two levels, which vary alike, the second is usually the event.
        return levels.stream()
                .skip(levels.size() == 2 ? 1 : 0)
                .flatMap(level -> Range.of(level, large).stream())
                .max(Comparator.comparingDouble(Range::width))
                .map(range -> "The probability that " + stratum.map().variable().name() + " = " + range.level
                        + " runs from " + placed(model, range.lowest, range.level) + " to "
                        + placed(model, range.highest, range.level)
                        + (large.size() < all.size() ? ", in stages of " + FEWEST_PEOPLE + " or more." : "."));
    }

    /** Whether the model beats the Bayesian network: on held-out rows if that is known, and by BIC. */
    static String againstNetwork(Subject subject) {
        StagedTree model = subject.model();
        if (subject.baselines().isEmpty()) {
            return model.fit().isEmpty()
                    ? ""
                    : "Without its table, the tree cannot be compared with a Bayesian network.";
        }
        Fit fit = model.fit().orElseThrow();
        Optional<HeldOut> heldOut = subject.baselines().orElseThrow().heldOut(model);
        StagedTree network = subject.baselines().orElseThrow().network();
        double lead = network.bic() - model.bic();
        int winner = Math.abs(lead) < EVEN ? 0 : (int) Math.signum(lead);
        String byBic = "By BIC, " + contest(winner, heldOut.isPresent() ? "the network" : "a Bayesian network") + ": "
                + Words.score(model.bic()) + " for the tree and " + Words.score(network.bic())
                + " for the network (lower is better).";
        return heldOut.map(found -> onHeldOutRows(found, fit)).orElse("") + byBic + biasOfBic(winner, fit)
                + " The comparison is of whole rows, not of one variable.";
    }

    /** Why BIC may have chosen its winner unfairly; empty if there is no such reason. */
    private static String biasOfBic(int winner, Fit fit) {
        if (winner > 0) {
            return " BIC is kind to this tree, since it charges nothing for the choice of its stages.";
        }
        return winner < 0 && fit.estimator().equals(Estimator.SHRINKAGE)
                ? " BIC is hard on this tree, since it charges in full for estimates that are shrunk."
                : "";
    }

    private static String onHeldOutRows(HeldOut found, Fit fit) {
        String margin = ", by " + Decimals.fixed(Math.abs(found.lead()), 3)
                + " in log-likelihood a row (standard error " + Decimals.fixed(found.standardError(), 3) + ")";
        return "On held-out rows" + (fit.provenance().edits().isEmpty() ? ", " : ", and without the edits, ")
                + contest(found.winner(), "a Bayesian network") + (found.winner() == 0 ? "" : margin) + ". ";
    }

    private static String contest(int winner, String network) {
        return switch (winner) {
            case 1 -> "the tree beats " + network;
            case -1 -> network + " beats the tree";
            default -> "the tree and " + network + " do about equally well";
        };
    }

    /** A sentence for each level of the treatment but the control, if the effect is on one event. */
    static List<String> effect(EffectEstimate effect) {
        EffectEstimate.Question asked = effect.question();
        String adjusted = asked.adjustedFor().isEmpty()
                ? "With no adjustment"
                : "Adjusted for " + Words.list(asked.adjustedFor(), MOST_NAMED);
        Risks risks = effect.adjusted().get(effect.adjusted().size() - 1);
        return risks.levels().stream()
                .filter(level -> !level.name().equals(asked.control())
                        && Double.isFinite(level.difference().value()))
                .limit(MOST_NAMED)
                .map(level ->
                        adjusted + ", " + asked.treatment() + " = " + level.name() + " rather than " + asked.control()
                                + " changes the risk that " + event(asked, risks) + " by "
                                + signed(level.difference().value())
                                + (asked.subgroup().isAlways() ? "" : " where " + asked.subgroup())
                                + (asked.onTreated() ? " among the treated" : "")
                                + " (" + Decimals.percent(asked.confidence()) + " interval "
                                + signed(level.difference().interval().lower()) + " to "
                                + signed(level.difference().interval().upper()) + ").")
                .toList();
    }

    private static String event(EffectEstimate.Question asked, Risks risks) {
        return risks.outcome().equals(asked.outcome()) ? asked.outcome() : asked.outcome() + " = " + risks.outcome();
    }

    private static String signed(double difference) {
        return (difference < 0 ? "−" : "+") + Decimals.probability(Math.abs(difference), 2);
    }

    private static String named(List<String> names, boolean ranked) {
        if (names.size() > MOST_NAMED + 1) {
            return Decimals.count(names.size(), "variable")
                    + (ranked ? ", above all " : ", among them ")
                    + Words.list(names.subList(0, MOST_NAMED), MOST_NAMED);
        }
        return Words.list(names, MOST_NAMED) + (ranked && names.size() > 1 ? ", in that order of strength" : "");
    }

    /** As in "0.25 (A = x; n = 40; 95% interval 0.14 to 0.4)". */
    private static String placed(StagedTree model, Stage stage, String level) {
        List<String> facts = new ArrayList<>(List.of(briefly(stage)));
        if (model.fit().isPresent()) {
            Intervals intervals = Intervals.of(model);
            Interval interval = Objects.requireNonNull(intervals.of(stage).get(level));
            facts.add("n = " + Decimals.count(stage.people()));
            facts.add(Decimals.percent(intervals.level()) + " interval " + Decimals.probability(interval.lower(), 2)
                    + " to " + Decimals.probability(interval.upper(), 2));
        }
        return Decimals.probability(stage.probability(level), 2) + " (" + String.join("; ", facts) + ")";
    }

    /** A band of points means nothing yet, and a long rule would bury the number. */
    private static String briefly(Stage stage) {
        Stage.Description where = stage.describe(2);
        String rule = String.join(", ", where.lines());
        boolean brief = where.complete()
                && rule.length() <= LONGEST_CONTEXT
                && where.contexts().stream().allMatch(context -> context.bands().isEmpty());
        return brief ? rule : "stage " + stage.name();
    }
}
