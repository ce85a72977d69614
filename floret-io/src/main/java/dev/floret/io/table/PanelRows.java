package dev.floret.io.table;

import dev.floret.data.Dataset;
import dev.floret.data.DatasetBuilder;
import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.data.check.Memory;
import dev.floret.data.check.Names;
import dev.floret.infer.Predictor;
import dev.floret.io.table.row.Location;
import dev.floret.model.Coding;
import dev.floret.panel.PanelModel;
import dev.floret.panel.Timeline;
import dev.floret.survey.Sampled;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** People in the order of their table, each as a row of a panel's columns. */
public final class PanelRows {
    private final List<Variable> columns;
    private final List<Sampled> samples;
    private final boolean hasDesign;
    private final IntFunction<int[]> records;
    private Map<String, List<String>> labels = Map.of();
    private long unknown;
    private @Nullable Timeline ofModel;
    private String conditions = "";

    PanelRows(List<Variable> columns, List<Sampled> samples, boolean hasDesign, IntFunction<int[]> records) {
        this.columns = columns;
        this.samples = samples;
        this.hasDesign = hasDesign;
        this.records = records;
    }

    /**
     * Reads a table for a model, as its own was read. The table is long if it has the given keys, or else the model's,
     * and is otherwise wide. It may go past the model's last wave.
     *
     * @param kept columns of a wide table to copy, such as an ID
     */
    public static PanelRows of(
            PanelModel model, TableReader plain, Optional<Timeline.Keys> keys, List<String> kept, Path file) {
        Timeline timeline = model.timeline();
        TableReader reader = plain.withCoding(
                Coding.PLAIN.withReading(Coding.of(model.baseline()).reading()));
        List<String> header = WideTable.header(reader, file);
        PanelRows rows = keys.or(() -> timeline.keys().filter(own -> Names.find(own.time(), header) >= 0))
                .map(known -> ofLong(timeline, reader, known, kept, file))
                .orElseGet(() -> ofWide(timeline.columns(timeline.wavesFor(header)), timeline, reader, kept, file));
        rows.ofModel = timeline;
        return rows;
    }

    public int size() {
        return samples.size();
    }

    /** An outcome or {@link Dataset#NOT_RECORDED} for each column. */
    public int[] record(int person) {
        return records.apply(person);
    }

    /** By the name of a column that tells people apart, its value for each. */
    public Map<String, List<String>> labels() {
        return labels;
    }

    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (!conditions.isEmpty()) {
            notes.add("kept the people with " + conditions);
        }
        if (unknown > 0) {
            notes.add("took " + Location.count(unknown, "value") + " that the model does not know as not recorded");
        }
        return notes;
    }

    public Dataset dataset() {
        DatasetBuilder builder = Dataset.builder(Variable.names(columns));
        for (int c = 0; c < columns.size(); c++) {
            // A builder numbers levels as they come, so its codes are the outcomes.
            for (String level : columns.get(c).levels()) {
                builder.code(c, level);
            }
        }
        for (int person = 0; person < size(); person++) {
            int[] codes = record(person).clone();
            Arrays.setAll(codes, c -> columns.get(c).isSkip(codes[c]) ? Dataset.SKIPPED : codes[c]);
            if (hasDesign) {
                builder.add(codes, samples.get(person));
            } else {
                builder.add(codes, samples.get(person).weights());
            }
        }
        Dataset people = builder.build().conformTo(columns);
        return ofModel == null ? people : PanelSkips.markFor(ofModel, people);
    }

    private static PanelRows ofLong(
            Timeline timeline, TableReader reader, Timeline.Keys keys, List<String> kept, Path file) {
        if (kept.stream().anyMatch(name -> !name.equalsIgnoreCase(keys.id()))) {
            throw new IllegalArgumentException("of a long table, only the column that names the person is copied");
        }
        int covariates = timeline.covariates().size();
        int measures = timeline.measures().size();
        List<Variable> variables = Stream.concat(
                        timeline.covariates().stream(),
                        IntStream.range(0, measures).mapToObj(timeline::variable))
                .toList();
        List<String> times = timeline.labels(Math.min(Variable.MAX_LEVELS, timeline.ahead(Timeline.MOST_AHEAD)));
        LongTable table = new LongTable(reader, keys, variables, times, file);
        List<Variable> columns = timeline.columns(Math.max(1, table.waves));
        PanelRows rows = new PanelRows(
                columns,
                table.samples,
                table.hasDesign,
                person -> IntStream.range(0, columns.size())
                        .map(c -> c < covariates
                                ? table.first(person, c)
                                : table.outcome(person, timeline.waveOf(c), covariates + timeline.measureOf(c)))
                        .toArray());
        rows.labels = Map.of(keys.id(), table.ids);
        rows.unknown = table.unknown;
        rows.conditions = table.conditions;
        return rows;
    }

    private static PanelRows ofWide(
            List<Variable> columns, Timeline timeline, TableReader reader, List<String> kept, Path file) {
        try (ModelRows table = reader.with(options -> options.shortRows = true).open(file, columns)) {
            if (Set.copyOf(table.absent())
                    .containsAll(
                            Variable.names(columns.subList(timeline.covariates().size(), columns.size())))) {
                throw new FloretException(file + " has none of the model's waves, such as "
                        + Names.quote(columns.get(timeline.covariates().size()).name()));
            }
            TableRows text = table.text();
            Map<String, List<String>> labels = new LinkedHashMap<>();
            int[] copied = kept.stream()
                    .distinct()
                    .mapToInt(name -> Names.indexOf(name, text.columns(), "column"))
                    .toArray();
            Arrays.stream(copied).forEach(column -> labels.put(text.columns().get(column), new ArrayList<>()));
            List<int[]> records = new ArrayList<>();
            PanelRows rows = new PanelRows(columns, new ArrayList<>(), text.roles.hasDesign(), records::get);
            Memory memory = new Memory("the panel");
            while (table.next()) {
                memory.take((double) Integer.BYTES * columns.size());
                int[] record = table.outcomes();
                rows.unknown += Arrays.stream(record)
                        .filter(outcome -> outcome == Predictor.UNKNOWN)
                        .count();
                records.add(Arrays.stream(record)
                        .map(outcome -> Math.max(Dataset.NOT_RECORDED, outcome))
                        .toArray());
                rows.samples.add(text.sampled());
                for (int column : copied) {
                    Objects.requireNonNull(labels.get(text.columns().get(column)))
                            .add(text.value(column));
                }
            }
            rows.labels = labels;
            rows.conditions = text.conditions();
            return rows;
        }
    }
}
