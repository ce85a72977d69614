package dev.floret.effect;

import dev.floret.data.FloretException;
import dev.floret.data.check.Names;
import dev.floret.effect.EffectEstimate.Question;
import dev.floret.remedy.Note;
import dev.floret.remedy.Option;
import dev.floret.support.Workers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The steps of one estimate: positivity, gaps, repeated cross-fitting, and the pooling of the repeats. */
final class Analysis {
    private static final double NEARLY_ALL = 0.95;

    private final Question question;
    private final Outcome outcome;
    private final int control;
    private final IntPredicate population;
    private final Positivity positivity;
    private final Cohort cohort;

    /** An outcome whose values from the first one on are reported, under some labels. */
    record Outcome(String name, List<String> labels, int first) {
        int arity() {
            return first + labels.size();
        }

        int[] reported() {
            return IntStream.range(first, arity()).toArray();
        }
    }

    Analysis(Question question, Outcome outcome, Cohort eligible) {
        this.question = question;
        this.outcome = outcome;
        control = eligible.treatment().outcome(question.control());
        population = level -> !question.onTreated() || level != control;
        // A context without the one treated level holds none of the treated.
        positivity =
                new Positivity(eligible, level -> !question.onTreated() || level == control || eligible.levels() > 2);
        cohort = eligible.regrouped(eligible.respondents().repeated(group -> positivity.leftOut.get(group) ? 0 : 1));
        IntStream.range(0, cohort.levels()).forEach(this::requireSeen);
    }

    /** The chances of staying are those of {@link Dropout}, or null if the baseline is all that predicts a gap. */
    EffectEstimate run(Eligibility eligibility, double @Nullable [] staying, long seed, Workers workers) {
        SplittableRandom random = new SplittableRandom(seed);
        Imputation imputation = new Imputation(cohort, random, workers);
        Cohort complete = imputation.complete(cohort, random);
        boolean saturated = NuisanceModels.canSaturate(complete);
        Propensities propensities = new Propensities(complete, control, population, saturated);
        long[] seeds = random.longs(CrossFitting.repeats(cohort, saturated, imputation.isNeeded()))
                .toArray();
        // By repeat, then for everybody and for each stratum, and then by value of the outcome.
        List<List<List<Moments>>> repeats = workers.map(seeds.length, repeat -> {
            CrossFitting fitting = CrossFitting.of(cohort, imputation, saturated, seeds[repeat], workers);
            return moments(staying == null ? fitting : fitting.withRecorded(staying), propensities);
        });
        List<List<Risks>> pooled = IntStream.rangeClosed(0, propensities.strata())
                .mapToObj(part ->
                        risks(repeats.stream().map(repeat -> repeat.get(part)).toList(), imputation.isNeeded()))
                .toList();
        return new EffectEstimate(
                question,
                pooled.get(0),
                risks(List.of(moments(CrossFitting.crude(cohort), person -> true)), false),
                saturated,
                new EffectEstimate.Rows(
                        cohort.count(person -> true),
                        cohort.count(Person::isSeen),
                        eligibility.unplaced(),
                        eligibility.skipped(),
                        gaps()),
                IntStream.range(0, cohort.levels())
                        .mapToObj(level -> propensities.overlap(level, positivity.share(level)))
                        .toList(),
                IntStream.range(0, cohort.confounders().size())
                        .mapToObj(propensities::balance)
                        .toList(),
                List.copyOf(positivity.untried),
                IntStream.range(0, propensities.strata())
                        .mapToObj(stratum -> propensities.stratum(stratum, pooled.get(stratum + 1)))
                        .toList());
    }

    private List<List<Moments>> moments(CrossFitting fitting, Propensities propensities) {
        List<List<Moments>> parts = new ArrayList<>(List.of(moments(fitting, person -> true)));
        IntStream.range(0, propensities.strata())
                .forEach(stratum -> parts.add(moments(fitting, person -> propensities.stratumOf(person) == stratum)));
        return parts;
    }

    private List<Moments> moments(CrossFitting fitting, Predicate<Person> among) {
        return fitting.moments(among, population, outcome.reported(), control);
    }

    private List<Risks> risks(List<List<Moments>> repeats, boolean imputed) {
        return IntStream.range(0, repeats.stream().mapToInt(List::size).min().orElseThrow())
                .mapToObj(value -> new Risks(
                        outcome.labels().get(value),
                        Moments.pool(repeats.stream().map(all -> all.get(value)).toList(), imputed)
                                .levels(cohort.treatment().levels(), question.confidence())))
                .toList();
    }

    private Map<String, Double> gaps() {
        Map<String, Double> gaps = new LinkedHashMap<>();
        gaps.put(outcome.name(), cohort.count(person -> person.outcome() < 0));
        gaps.put(question.treatment(), cohort.count(person -> person.treatment() < 0));
        IntStream.range(0, cohort.confounders().size())
                .forEach(v -> gaps.put(question.adjustedFor().get(v), cohort.count(person -> person.history()[v] < 0)));
        gaps.values().removeIf(count -> count == 0);
        return gaps;
    }

    private void requireSeen(int level) {
        String setting = question.treatment() + " = " + cohort.treatment().label(level);
        if (cohort.count(person -> person.treatment() == level) == 0
                || positivity.shareWithout(level, control) > NEARLY_ALL) {
            EffectEstimate.Untried largest = positivity.untried.get(0);
            throw new FloretException(Note.of(
                    "those with " + setting + " cannot be compared with others like them: " + largest.context()
                            + ", for one, never had " + Names.quote(largest.level())
                            + ". If a column merely restates the treatment, name the confounders with ",
                    Option.ADJUST));
        } else if (cohort.count(person -> person.treatment() == level && person.isSeen()) == 0) {
            throw new FloretException("the outcome was not recorded for anybody with " + setting);
        }
    }
}
