package dev.floret.panel;

import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.support.NaturalOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * People who were followed over waves. Each is one row of a data set, so folds, resamples and variances take people
 * whole. A value that was not recorded is a missed wave or, if nothing follows it, dropout. Immutable.
 */
public final class Panel {
    private static final double LEAST_ADJACENT = 0.02;

    private final Timeline timeline;
    private final Dataset people;

    private Panel(Timeline timeline, Dataset people) {
        this.timeline = timeline;
        this.people = people;
    }

    /**
     * The panel in a table with a row for each person. Its other columns are covariates.
     *
     * @param columns by measure, its column at each wave. One that the table lacks is a wave that nobody answered.
     */
    public static Panel wide(Dataset table, Map<String, List<String>> columns) {
        return wide(table, columns, columns.values().stream().findFirst().orElse(List.of()), Optional.empty());
    }

    /** As above, with names for the waves, and the keys of the long table that this one was made from. */
    public static Panel wide(
            Dataset table, Map<String, List<String>> columns, List<String> waves, Optional<Timeline.Keys> keys) {
        List<String> inWaves = columns.values().stream().flatMap(List::stream).toList();
        Variable.requireDistinct(inWaves, "column of the waves");
        Map<String, Variable> rest = new LinkedHashMap<>();
        table.variables().forEach(variable -> rest.put(variable.name(), variable));
        List<Measure> measures = new ArrayList<>();
        columns.forEach((name, own) -> measures.add(new Measure(
                pooled(
                        name,
                        own.stream()
                                .flatMap(column -> Stream.ofNullable(rest.remove(column)))
                                .toList()),
                own,
                List.of())));
        List<Variable> covariates = rest.values().stream()
                .map(variable -> variable.withLevels(variable.labels()).withSkippable(false))
                .toList();
        return of(new Timeline(covariates, measures, waves, Timeline.Ending.NONE, keys), table);
    }

    /** The people of a table in a timeline's columns. Those that the table lacks were not recorded. */
    public static Panel of(Timeline timeline, Dataset table) {
        return new Panel(
                timeline, table.padded(timeline.columns(timeline.waves().size())));
    }

    public Timeline timeline() {
        return timeline;
    }

    /** A row for each person, in the timeline's columns. */
    public Dataset people() {
        return people;
    }

    /** The same rows with what an absorbing level settles filled in, and with true skips, for methods that know nothing of time. */
    public Dataset carriedForward() {
        Recall recall = new Recall(timeline, List.of());
        Dataset filled = people.rewrite(row -> {
            int[] situation = recall.start();
            for (int column = timeline.covariates().size(); column < row.length; column++) {
                int forced = recall.forced(situation, timeline.measureOf(column));
                row[column] = forced == Recall.FREE ? row[column] : forced;
                recall.advance(situation, column, row[column]);
            }
        });
        return filled.conformTo(
                filled.variables().stream().map(Variable::withTrueSkip).toList());
    }

    /**
     * A row for each step of a measure that ends in a record: the covariates and so many waves before it, and
     * last the measure.
     */
    public Dataset steps(String measure, int memory) {
        int index = timeline.indexOf(measure);
        return new StepRows(timeline, index, Feature.of(timeline, index, Feature.requireLags(memory), false), List.of())
                .of(this, Person.of(this, 1));
    }

    /** Refuses records so far apart that nearly every step would have to be made up, as when the times are days of visits. */
    void requireSteps() {
        double pairs = 0;
        double adjacent = 0;
        int[] latest = new int[people.distinctRows()];
        Arrays.fill(latest, -1);
        for (int column = timeline.covariates().size();
                column < people.variables().size();
                column++) {
            int wave = timeline.waveOf(column);
            for (int row = 0; row < latest.length; row++) {
                if (people.outcome(row, column) >= 0 && latest[row] < wave) {
                    pairs += latest[row] >= 0 ? people.weight(row) : 0;
                    adjacent += latest[row] >= 0 && latest[row] == wave - 1 ? people.weight(row) : 0;
                    latest[row] = wave;
                }
            }
        }
        if (adjacent < LEAST_ADJACENT * pairs) {
            throw new FloretException("under " + Math.round(100 * LEAST_ADJACENT)
                    + "% of the records follow one at the wave before, of the "
                    + timeline.waves().size()
                    + " waves, so there are too few steps to learn from; give the time as the number"
                    + " of the visit, or in a coarser unit");
        }
    }

    /** The covariates and the first wave, whose columns are named after their measures. */
    Dataset atFirstWave() {
        List<Variable> variables = Feature.ofBaseline(timeline).stream()
                .map(feature -> feature.variable)
                .toList();
        return Dataset.of(variables, table -> {
            int[] row = new int[variables.size()];
            for (int person = 0; person < people.distinctRows(); person++) {
                for (int v = 0; v < row.length; v++) {
                    int outcome = people.outcome(person, v);
                    row[v] = variables.get(v).isSkip(outcome) ? Dataset.NOT_RECORDED : outcome;
                }
                table.accept(row, people.weight(person));
            }
        });
    }

    /** The number of people, whatever their weights. */
    public double size() {
        return people.respondents().people(group -> true);
    }

    /**
     * Declares, by measure, the levels that nobody leaves. A measure that has some comes first in each wave.
     *
     * @throws FloretException if somebody does leave one
     */
    public Panel withAbsorbing(Map<String, List<String>> levels) {
        return of(Absorption.declare(this, levels), people);
    }

    /**
     * By measure, the levels that the data shows to be absorbing: nobody left them, and either too many stayed for
     * that to be chance, or too many records end there.
     */
    public Map<String, List<String>> evidentlyAbsorbing() {
        return Absorption.recognise(this);
    }

    /** Waves share their levels, though one may not have seen them all. */
    private static Variable pooled(String name, List<Variable> waves) {
        if (waves.isEmpty()) {
            throw new FloretException("no wave of " + Names.quote(name) + " has a value");
        }
        List<String> all = waves.stream()
                .flatMap(wave -> wave.labels().stream())
                .distinct()
                .toList();
        boolean ordinal = waves.stream().anyMatch(Variable::ordinal);
        return waves.stream()
                .filter(wave -> wave.arity() == all.size())
                .findFirst()
                .map(whole -> new Variable(name, whole.labels(), false, ordinal))
                .orElseGet(() -> new Variable(name, NaturalOrder.sort(all), false, ordinal));
    }
}
