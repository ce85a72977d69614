package dev.floret.report.section;

import dev.floret.diagnose.Driver;
import dev.floret.diagnose.Drivers;
import dev.floret.effect.EffectEstimate;
import dev.floret.effect.Risks;
import dev.floret.io.Decimals;
import dev.floret.model.Estimator;
import dev.floret.model.Stage;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.report.page.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a report leads with: a few sentences on the outcome, and on how far the model can be trusted. */
final class Findings {
    private static final int MOST_NAMED = 5;
    private static final int FEWEST_PEOPLE = 10;
    private static final int LONGEST_CONTEXT = 90;
    /** A smaller difference of BIC is not worth a mention (Kass and Raftery 1995). */
    private static final double EVEN = 2;

    private Findings() {}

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

    /** The lowest and the highest probability of one level, among the stages that have enough data. */
    static Optional<String> range(StagedTree model, Stratum stratum, Optional<Drivers> drivers) {
        List<String> levels = stratum.map().variable().levels();
        String level = drivers.stream()
                .flatMap(found -> found.ranked().stream())
                .flatMap(driver -> driver.contrast().stream())
                .map(Driver.Contrast::level)
                .findFirst()
                .orElse(levels.get(levels.size() - 1));
        if (!stratum.hasProbabilities()) {
            return Optional.empty();
        }
        List<Stage> all = stratum.stages().stream()
                .filter(stage -> stage.labels().contains(level) && !model.lacksData(stage.depth(), stage.index()))
                .sorted(Comparator.comparingDouble(stage -> stage.probability(level)))
                .toList();
        List<Stage> stages = all.stream()
                .filter(stage -> model.fit().isEmpty() || stage.people() >= FEWEST_PEOPLE)
                .toList();
        if (stages.size() < 2) {
            return Optional.empty();
        }
        return Optional.of("The probability that " + stratum.map().variable().name() + " = " + level + " runs from "
                + placed(stages.get(0), level) + " to " + placed(stages.get(stages.size() - 1), level)
                + (stages.size() < all.size() ? ", in stages of " + FEWEST_PEOPLE + " or more." : "."));
    }

    /** Whether the model beats the Bayesian network: on held-out rows if that is known, and by BIC. */
    static String againstNetwork(Subject subject, Optional<HeldOut> heldOut) {
        StagedTree model = subject.model();
        if (subject.baselines().isEmpty()) {
            return model.fit().isEmpty()
                    ? ""
                    : "Without its table, the tree cannot be compared with a Bayesian network.";
        }
        StagedTree network = subject.baselines().orElseThrow().network();
        double lead = network.bic() - model.bic();
        int winner = Math.abs(lead) < EVEN ? 0 : (int) Math.signum(lead);
        String byBic = "By BIC, " + contest(winner, heldOut.isPresent() ? "the network" : "a Bayesian network") + ": "
                + Words.score(model.bic()) + " for the tree and " + Words.score(network.bic())
                + " for the network (lower is better).";
        boolean overcharged =
                winner < 0 && model.fit().orElseThrow().estimator().equals(Estimator.SHRINKAGE);
        return heldOut.map(Findings::onHeldOutRows).orElse("")
                + byBic
                + (overcharged
                        ? " BIC is hard on this tree, since it charges in full for estimates that are shrunk."
                        : "");
    }

    private static String onHeldOutRows(HeldOut found) {
        String margin = ", by " + Decimals.fixed(Math.abs(found.lead()), 3)
                + " in log-likelihood a row (standard error " + Decimals.fixed(found.standardError(), 3) + ")";
        return "On held-out rows, " + contest(found.winner(), "a Bayesian network")
                + (found.winner() == 0 ? "" : margin) + ". ";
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

    /** As in "0.25 (A = x; n = 40)". A band of points means nothing yet, and a long rule would bury the number. */
    private static String placed(Stage stage, String level) {
        Stage.Description where = stage.describe(2);
        String rule = String.join(" ", where.lines());
        boolean brief = where.complete()
                && rule.length() <= LONGEST_CONTEXT
                && where.contexts().stream().allMatch(context -> context.bands().isEmpty());
        return Decimals.probability(stage.probability(level), 2) + " (" + (brief ? rule : "stage " + stage.name())
                + (stage.people() > 0 ? "; n = " + Decimals.count(stage.people()) : "") + ")";
    }
}
