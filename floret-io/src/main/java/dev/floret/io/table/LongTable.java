package dev.floret.io.table;

import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.Reading;
import dev.floret.data.Variable;
import dev.floret.data.check.Memory;
import dev.floret.data.check.Names;
import dev.floret.infer.Predictor;
import dev.floret.io.table.row.Dictionary;
import dev.floret.model.Coding;
import dev.floret.panel.Panel;
import dev.floret.panel.Timeline;
import dev.floret.support.Lists;
import dev.floret.survey.Sampled;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows of a table with one for each person and wave, gathered by person. */
final class LongTable {
    private static final short NO_ROW = Short.MIN_VALUE;
    private static final int BYTES_PER_PERSON = 300;

    final List<String> ids = new ArrayList<>();
    final List<Sampled> samples = new ArrayList<>();
    boolean hasDesign;
    /** The waves up to the last that has a row. */
    int waves;
    /** The values that are no level of their variable. */
    long unknown;
    /** What the rows had to meet, in words. */
    String conditions = "";

    private final List<Variable> variables;
    // For each person, at wave * variables + variable.
    private final List<short[]> records = new ArrayList<>();
    private final Memory memory = new Memory("the panel");

    LongTable(TableReader reader, Timeline.Keys keys, List<Variable> variables, List<String> times, Path file) {
        this.variables = variables;
        List<Variable> withTime = Stream.concat(variables.stream(), Stream.of(new Variable(keys.time(), times, false)))
                .toList();
        TableReader all = reader.with(options -> {
            options.columns = List.of();
            options.dropped = List.of();
            options.findsCountColumn = false;
        });
        try (ModelRows rows = all.openKeeping(file, withTime, keys.id())) {
            gather(rows, keys);
        }
    }

    /** A first reading settles the levels, as for any table, and a second one gathers the people. */
    static PanelReader.Read read(TableReader reader, Timeline.Keys keys, Path file) {
        if (keys.id().equalsIgnoreCase(keys.time())) {
            throw new IllegalArgumentException("one column cannot name both the person and the wave");
        }
        Table table = reader.with(options -> {
                    options.panel = true;
                    options.findsCountColumn = false;
                    options.question = Lists.union(options.question, withoutWaves(options.question));
                    options.leaveOut(keys.id(), "it names the people");
                    options.kept = Lists.union(options.kept, List.of(keys.time()));
                    options.asGiven = Lists.union(options.asGiven, List.of(keys.time()));
                    options.columns =
                            options.namesColumns() ? Lists.union(options.columns, List.of(keys.time())) : List.of();
                })
                .read(file);
        Dataset rows = table.data();
        List<Variable> variables = new ArrayList<>(rows.variables());
        Variable time = variables.remove(rows.indexOf(keys.time()));
        List<String> times = Times.inOrder(time, Names.find(time.name(), reader.listedColumns()) >= 0);
        Reading reading = rows.reading().orElseThrow();
        LongTable people =
                new LongTable(reader.withCoding(Coding.PLAIN.withReading(reading)), keys, variables, times, file);
        return new PanelReader.Read(
                people.panel(keys, times, reading), table.account().withoutSurvey(), List.of());
    }

    /** A bound on one wave, as in bp_3>=140, is one on the column that holds them all. */
    private static List<String> withoutWaves(List<String> conditions) {
        return conditions.stream()
                .map(text -> text.replaceAll("_[^_,<>]+(?=[<>])", ""))
                .toList();
    }

    /** A person's outcome of a variable at a wave, or {@link Dataset#NOT_RECORDED}. */
    int outcome(int person, int wave, int variable) {
        short[] record = records.get(person);
        int at = wave * variables.size() + variable;
        return at < record.length ? Math.max(Dataset.NOT_RECORDED, record[at]) : Dataset.NOT_RECORDED;
    }

    /** The first outcome of a variable that a person recorded. */
    int first(int person, int variable) {
        int outcome = Dataset.NOT_RECORDED;
        for (int wave = 0; wave < waves && outcome < 0; wave++) {
            outcome = outcome(person, wave, variable);
        }
        return outcome;
    }

    private Panel panel(Timeline.Keys keys, List<String> times, Reading reading) {
        Map<String, List<String>> columns = new LinkedHashMap<>();
        List<Variable> wide = new ArrayList<>();
        List<IntUnaryOperator> outcomes = new ArrayList<>();
        for (int v = 0; v < variables.size(); v++) {
            int own = v;
            Variable variable = variables.get(v);
            if (!varies(v)) {
                wide.add(variable);
                outcomes.add(person -> first(person, own));
                continue;
            }
            List<String> names =
                    times.stream().map(time -> variable.name() + "_" + time).toList();
            columns.put(variable.name(), names);
            for (int wave = 0; wave < names.size(); wave++) {
                int at = wave;
                wide.add(new Variable(names.get(wave), variable.levels(), variable.skippable(), variable.ordinal()));
                outcomes.add(person -> outcome(person, at, own));
            }
        }
        if (columns.isEmpty()) {
            throw new FloretException("no column changes within a person, so there are no transitions to learn from");
        }
        PanelRows rows = new PanelRows(
                wide,
                samples,
                hasDesign,
                person -> outcomes.stream()
                        .mapToInt(outcome -> outcome.applyAsInt(person))
                        .toArray());
        return Panel.wide(rows.dataset().withReading(reading), columns, times, Optional.of(keys));
    }

    private boolean varies(int variable) {
        return IntStream.range(0, ids.size()).anyMatch(person -> {
            int first = first(person, variable);
            return IntStream.range(0, waves)
                    .map(wave -> outcome(person, wave, variable))
                    .anyMatch(outcome -> outcome >= 0 && outcome != first);
        });
    }

    private void gather(ModelRows rows, Timeline.Keys keys) {
        TableRows text = rows.text();
        int id = Names.indexOf(keys.id(), text.columns(), "column");
        int time = Names.indexOf(keys.time(), text.columns(), "column");
        hasDesign = text.roles.hasDesign();
        conditions = text.conditions();
        Dictionary ofCell = new Dictionary();
        Map<String, Integer> ofId = new HashMap<>();
        while (rows.next()) {
            int person = ofCell.get(text.row(), text.roles.cell(id));
            if (person == Dictionary.ABSENT) {
                if (text.isMissing(id)) {
                    throw text.error("every row needs a person, but this one has none in " + Names.quote(keys.id()));
                }
                person = ofId.computeIfAbsent(text.value(id), unseen -> enrol(unseen, text.sampled()));
                ofCell.put(text.row(), text.roles.cell(id), person);
            } else if ((hasDesign || text.count() != 1) && !samples.get(person).equals(text.sampled())) {
                throw text.error(keys.id() + " " + ids.get(person) + " has another weight, count, stratum or cluster"
                        + " here than in an earlier row, but these must be fixed for each person");
            }
            int[] outcomes = rows.outcomes();
            int wave = outcomes[variables.size()];
            if (wave < 0) {
                throw text.error(
                        text.isMissing(time)
                                ? "every row needs a wave, but this one has none in " + Names.quote(keys.time())
                                : keys.time() + " " + text.value(time) + " is not one of the model's waves");
            }
            if (!store(person, wave, outcomes)) {
                throw text.error(
                        keys.id() + " " + ids.get(person) + " has a second row at " + keys.time() + " "
                                + text.value(time)
                                + "; keep one row for each person and wave or, if IDs repeat between sites, give each person their own");
            }
        }
    }

    private int enrol(String id, Sampled sample) {
        memory.take(BYTES_PER_PERSON);
        ids.add(id);
        samples.add(sample);
        records.add(new short[0]);
        return ids.size() - 1;
    }

    /** Returns false if the person has that wave already. */
    private boolean store(int person, int wave, int[] outcomes) {
        int width = variables.size();
        waves = Math.max(waves, wave + 1);
        short[] record = records.get(person);
        int had = record.length;
        if (had <= wave * width) {
            record = Arrays.copyOf(record, width * Math.max(waves, had / width * 3 / 2));
            // The data set and the learner each take as much again.
            memory.take(3.0 * Short.BYTES * (record.length - had));
            Arrays.fill(record, had, record.length, NO_ROW);
            records.set(person, record);
        }
        boolean fresh = width == 0 || record[wave * width] == NO_ROW;
        for (int v = 0; v < width; v++) {
            unknown += outcomes[v] == Predictor.UNKNOWN ? 1 : 0;
            record[wave * width + v] = (short) Math.max(Dataset.NOT_RECORDED, outcomes[v]);
        }
        return fresh;
    }
}
