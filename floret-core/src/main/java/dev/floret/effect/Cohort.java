package dev.floret.effect;

import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.survey.Respondents;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * The people who are compared.
 *
 * @param treatment with only the levels that are compared
 * @param outcomes the number of values that the outcome takes
 */
record Cohort(
        List<Variable> confounders, Variable treatment, int outcomes, Respondents respondents, List<Person> people) {

    int levels() {
        return treatment.levels().size();
    }

    /** The unweighted number of some of the people. */
    double count(Predicate<Person> among) {
        return people.stream().filter(among).mapToDouble(Person::count).sum();
    }

    /** The sum of their weights. */
    double total(Predicate<Person> among) {
        return people.stream().filter(among).mapToDouble(Person::weight).sum();
    }

    /** The groups of respondents in which some of the people are. */
    IntPredicate groups(Predicate<Person> among) {
        boolean[] reached = new boolean[respondents.groups()];
        people.stream().filter(among).forEach(person -> reached[person.group()] = true);
        return group -> reached[group];
    }

    Cohort with(List<Person> others) {
        return new Cohort(confounders, treatment, outcomes, respondents, others);
    }

    /** The same rows, as other groups of respondents gave them. */
    Cohort regrouped(Respondents groups) {
        Person[] ofRow = new Person
                [1
                        + IntStream.range(0, respondents.groups())
                                .map(respondents::row)
                                .max()
                                .orElse(0)];
        people.forEach(person -> ofRow[respondents.row(person.group())] = person);
        List<Person> others = IntStream.range(0, groups.groups())
                .mapToObj(group -> {
                    Person like = ofRow[groups.row(group)];
                    return new Person(group, like.history(), like.outcome(), groups.count(group), groups.weight(group));
                })
                .toList();
        return new Cohort(confounders, treatment, outcomes, groups, others);
    }

    /** The confounders, and then variables with so many unordered levels. */
    List<Variable> confoundersAnd(int... arities) {
        List<Variable> variables = new ArrayList<>();
        confounders.forEach(own ->
                variables.add(new Variable("C" + variables.size(), own.levels(), own.skippable(), own.ordinal())));
        for (int arity : arities) {
            variables.add(unordered(variables.size(), arity));
        }
        return variables;
    }

    /** A variable for some place in a model's table. */
    static Variable unordered(int place, int arity) {
        return new Variable(
                "C" + place,
                IntStream.range(0, arity).mapToObj(level -> "L" + level).toList(),
                false);
    }

    /** A table for a model to learn from, in which the last variable is the target. Those without one are left out. */
    Dataset table(List<Variable> variables, Function<Person, int[]> predictors, ToIntFunction<Person> target) {
        return Dataset.of(variables, sink -> {
            for (Person person : people) {
                if (target.applyAsInt(person) >= 0 && person.weight() > 0) {
                    int[] row = Arrays.copyOf(predictors.apply(person), variables.size());
                    row[row.length - 1] = target.applyAsInt(person);
                    sink.accept(row, person.weight());
                }
            }
        });
    }

    /**
     * The variance of the sum over people of weight times influence, under the design. People who were made of one
     * group of respondents add their spread within it.
     */
    double variance(double[] influences) {
        double[] means = new double[respondents.groups()];
        double[] squares = new double[respondents.groups()];
        for (int i = 0; i < influences.length; i++) {
            Person person = people.get(i);
            double part = person.count() / respondents.count(person.group());
            double own = influences[i] * person.weight() / (part * respondents.weight(person.group()));
            means[person.group()] += part * own;
            squares[person.group()] += part * own * own;
        }
        double within = IntStream.range(0, respondents.clusters() > 0 ? 0 : means.length)
                .mapToDouble(group -> respondents.squares(group) * (squares[group] - means[group] * means[group]))
                .sum();
        return respondents.variance(group -> means[group]) + Math.max(0, within);
    }
}
