package dev.floret.effect;

import dev.floret.effect.NuisanceModels.Forecast;
import dev.floret.support.Workers;
import dev.floret.survey.Folds;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * One completion of a cohort, in which each person has a forecast from models that never saw them (Chernozhukov and
 * others 2018). Saturated models need no folds.
 */
record CrossFitting(Cohort cohort, List<Forecast> forecasts, boolean saturated) {
    private static final int SMALL = 1_000;
    private static final int LARGE = 100_000;
    // A smaller table is dealt into folds repeatedly, until about so many people have been, so that chance cancels.
    private static final double PEOPLE_IN_ALL_REPEATS = 5_000;
    private static final int MOST_REPEATS = 20;
    private static final int LEAST_IMPUTATIONS = 5;

    static int repeats(Cohort cohort, boolean saturated, boolean imputed) {
        double wanted = Math.min(MOST_REPEATS, Math.ceil(PEOPLE_IN_ALL_REPEATS / cohort.count(Person::isSeen)));
        return imputed && saturated
                ? MOST_REPEATS
                : saturated ? 1 : (int) Math.max(imputed ? LEAST_IMPUTATIONS : 1, wanted);
    }

    static CrossFitting of(Cohort whole, Imputation imputation, boolean saturated, long seed, Workers workers) {
        SplittableRandom random = new SplittableRandom(seed);
        if (saturated) {
            Cohort cohort = imputation.complete(whole, random);
            if (NuisanceModels.canSaturate(cohort)) {
                return saturated(cohort);
            }
        }
        double size = whole.count(Person::isSeen);
        int count = size < SMALL ? 10 : size < LARGE ? 5 : 2;
        Folds folds = Sites.areClusters(whole)
                ? whole.respondents().foldsOfPeople(count, random.nextLong())
                : whole.respondents().folds(count, random.nextLong());
        Cohort cohort = imputation.complete(whole.regrouped(folds.respondents()), random);
        Cohort summary = Sites.summarised(cohort);
        List<NuisanceModels> models = workers.map(
                folds.count(),
                fold -> new NuisanceModels(
                        summary.with(summary.people().stream()
                                .filter(person -> folds.of(person.group()) != fold)
                                .toList()),
                        false));
        return new CrossFitting(
                cohort,
                summary.people().stream()
                        .map(person -> models.get(folds.of(person.group())).forecast(person))
                        .toList(),
                false);
    }

    /** With no confounders, among those who were seen. */
    static CrossFitting crude(Cohort cohort) {
        List<Person> seen = cohort.people().stream()
                .filter(Person::isSeen)
                .map(person -> new Person(
                        person.group(),
                        new int[] {person.treatment()},
                        person.outcome(),
                        person.count(),
                        person.weight()))
                .toList();
        return saturated(new Cohort(List.of(), cohort.treatment(), cohort.outcomes(), cohort.respondents(), seen));
    }

    private static CrossFitting saturated(Cohort cohort) {
        return new CrossFitting(
                cohort,
                cohort.people().stream()
                        .map(new NuisanceModels(cohort, true)::forecast)
                        .toList(),
                true);
    }

    /** The same, with the chance of a recorded outcome taken from elsewhere, by the row of the table. */
    CrossFitting withRecorded(double[] chances) {
        List<Forecast> changed = IntStream.range(0, forecasts.size())
                .mapToObj(i -> new Forecast(
                        forecasts.get(i).propensities(),
                        chances[cohort.respondents().row(cohort.people().get(i).group())],
                        forecasts.get(i).outcomes()))
                .toList();
        return new CrossFitting(cohort, changed, saturated);
    }

    /** The risks of some values of the outcome among some people, or none if one of the levels was not seen there. */
    List<Moments> moments(Predicate<Person> among, IntPredicate population, int[] values, int control) {
        int[] members = IntStream.range(0, forecasts.size())
                .filter(i -> among.test(cohort.people().get(i)))
                .toArray();
        Cohort part =
                cohort.with(IntStream.of(members).mapToObj(cohort.people()::get).toList());
        long levels = part.people().stream()
                .filter(Person::isSeen)
                .mapToInt(Person::treatment)
                .distinct()
                .count();
        return levels < cohort.levels()
                ? List.of()
                : new Targeting(
                                part,
                                IntStream.of(members).mapToObj(forecasts::get).toList(),
                                population,
                                saturated)
                        .moments(values, control);
    }
}
