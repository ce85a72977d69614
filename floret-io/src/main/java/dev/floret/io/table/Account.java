package dev.floret.io.table;

import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.gaps.Gaps;
import dev.floret.io.Decimals;
import dev.floret.io.json.Fields;
import dev.floret.learn.Learner;
import dev.floret.learn.Preparation;
import dev.floret.model.Context;
import dev.floret.model.StagedTree;
import dev.floret.remedy.Note;
import dev.floret.remedy.Option;
import dev.floret.remedy.Remedy;
import dev.floret.shape.Skips;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What became of a table's rows, columns and gaps on their way to a learner. Every front end learns through one, and
 * its model is that of {@code learner.learn(table.data())}.
 *
 * @param learner for the prepared data, or for folds and resamples of it
 */
public record Account(Table table, Preparation prepared, Learner learner) {
    private static final int MOST_COLUMNS = 8;
    private static final String NOT_IN_THE_START = "not in the start";

    /** One variable: its observations without a level, its levels without an observation, and its skips. */
    private record Column(
            String name, double notRecorded, double skipped, List<String> unseen, Optional<Skips.Found> skips) {}

    /** What a learner makes of a table. */
    public static Account of(Table table, Learner learner) {
        Preparation prepared = learner.prepare(table.data());
        return new Account(table, prepared, learner.withPreparation(prepared));
    }

    /** What is left to learn from. */
    public Dataset data() {
        return prepared.data();
    }

    public StagedTree learn() {
        return learner.learn(data());
    }

    /** A line for each thing worth saying of the gaps. The reader's own notes come before these. */
    public List<String> notes(Function<Remedy, String> spelling) {
        List<String> notes = new ArrayList<>(notesOnColumns(spelling));
        if (!prepared.marked().isComplete()) {
            notes.add(fate().spell(spelling));
        }
        return notes;
    }

    /** The same for an estimate that does without EM, and says itself how it allows for the gaps that are kept. */
    public List<String> notesForEstimate(Function<Remedy, String> spelling) {
        return prepared.gaps() == Gaps.EM ? notesOnColumns(spelling) : notes(spelling);
    }

    private List<String> notesOnColumns(Function<Remedy, String> spelling) {
        List<String> notes = new ArrayList<>();
        if (!notInTheStart().isEmpty()) {
            notes.add("left out " + Names.list(notInTheStart()) + " (" + NOT_IN_THE_START + ")");
        }
        List<Column> columns = columns();
        SkipNotes.of(prepared).forEach(note -> notes.add(note.spell(spelling)));
        for (Column column : columns) {
            if (!column.unseen.isEmpty()) {
                notes.add(Names.quote(column.name) + " has levels that no observation takes: "
                        + Names.list(column.unseen));
            }
        }
        List<Column> withGaps =
                columns.stream().filter(column -> column.notRecorded > 0).toList();
        withGaps.stream()
                .limit(MOST_COLUMNS)
                .forEach(column -> notes.add(Names.quote(column.name) + " has "
                        + Decimals.count(column.notRecorded, "value") + " not recorded"));
        if (withGaps.size() > MOST_COLUMNS) {
            double rest = withGaps.stream()
                    .skip(MOST_COLUMNS)
                    .mapToDouble(Column::notRecorded)
                    .sum();
            notes.add(Decimals.count(rest, "more value") + " not recorded, in "
                    + Decimals.count(withGaps.size() - MOST_COLUMNS, "more column"));
        }
        return notes;
    }

    public Fields json(Function<Remedy, String> spelling) {
        TableAccount reading = table.account();
        Map<String, String> leftOut = new LinkedHashMap<>(reading.columnsLeftOut());
        notInTheStart().forEach(name -> leftOut.put(name, NOT_IN_THE_START));
        return Fields.of("rowsRead", reading.rowsRead(), "titleRows", reading.titleRows())
                .with(
                        "emptyRows",
                        reading.emptyRows(),
                        "countColumn",
                        reading.countColumn().orElse(null))
                .with(
                        "weightColumn",
                        reading.survey().map(found -> found.design().weight()).orElse(null))
                .with("observations", prepared.marked().size())
                .with("gaps", Names.word(prepared.gaps()))
                .with("withGaps", withGaps(), "dropped", prepared.gaps() == Gaps.DROP ? withGaps() : 0)
                .with("columns", columns().stream().map(Account::json).toList())
                .with("columnsLeftOut", leftOut, "notes", allNotes(spelling));
    }

    /** The reader's notes, and then these. */
    public List<String> allNotes(Function<Remedy, String> spelling) {
        return Stream.concat(table.account().notes(spelling).stream(), notes(spelling).stream())
                .toList();
    }

    private static Fields json(Column column) {
        Fields json = Fields.of("name", column.name, "notRecorded", column.notRecorded, "skipped", column.skipped)
                .with("unseenLevels", column.unseen);
        column.skips.ifPresent(found -> json.with(
                "skipLogic",
                Fields.of("kind", Names.word(found.kind()))
                        .with(
                                "where",
                                found.where().stream().map(Context::levels).toList())
                        .with("elsewhere", found.elsewhere(), "hasEdge", found.hasEdge(), "strays", found.strays())));
        return json;
    }

    private List<String> notInTheStart() {
        List<String> used = Variable.names(prepared.data().variables());
        return table.columns().stream()
                .filter(name -> Names.find(name, used) < 0)
                .toList();
    }

    private Note fate() {
        String rows = Decimals.count(withGaps(), "observation") + " with gaps";
        return Note.of(
                switch (prepared.gaps()) {
                    case EM ->
                        Note.of(
                                "kept " + rows + ", by EM; ",
                                Option.GAPS.set("drop"),
                                " and ",
                                Option.GAPS.set("level"),
                                " are the alternatives");
                    case DROP ->
                        "dropped " + rows + ", which leaves "
                                + Decimals.count(prepared.data().unweighted().size());
                    case LEVEL -> "kept " + rows + ", under the level " + Names.quote(Variable.NOT_RECORDED);
                });
    }

    private double withGaps() {
        Dataset people = prepared.marked().unweighted();
        return people.size() - Gaps.DROP.applyTo(people).size();
    }

    private List<Column> columns() {
        Dataset people = prepared.marked().unweighted();
        return IntStream.range(0, people.variables().size())
                .mapToObj(v -> column(people, v))
                .toList();
    }

    private Column column(Dataset data, int v) {
        Variable variable = data.variables().get(v);
        double[] totals = data.totals(v);
        return new Column(
                variable.name(),
                data.notRecorded(v),
                variable.skippable() ? totals[totals.length - 1] : 0,
                IntStream.range(0, variable.levels().size())
                        .filter(level -> totals[level] == 0)
                        .mapToObj(variable::label)
                        .toList(),
                prepared.skips().stream()
                        .filter(found -> found.variable().equals(variable.name()))
                        .findFirst());
    }
}
