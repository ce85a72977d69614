package dev.floret.cli.explore;

import dev.floret.cli.learn.LearnOptions;
import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.data.check.Bins;
import dev.floret.io.Decimals;
import dev.floret.io.table.Account;
import dev.floret.io.table.PanelReader;
import dev.floret.io.table.TableAccount;
import dev.floret.panel.Measure;
import dev.floret.panel.Timeline;
import dev.floret.report.page.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What learn would make of a table under some options, found by reading it as learn does.
 *
 * @param size the observations and variables, in words
 * @param fates by column
 * @param refusal why it cannot be read so
 */
record Preview(String size, Map<String, Fate> fates, List<Remark> notes, Optional<Remark> refusal) {
    private static final int MOST_LEVELS = 20;
    private static final Set<String> BY_THE_USER = Set.of("dropped", "not asked for");

    enum Kind {
        VARIABLE,
        CUT,
        COUNT,
        /** It has a part in the design, or in a panel's layout. */
        ROLE,
        LEFT_OUT,
        LEFT_OUT_BY_FLORET
    }

    record Level(String name, String count) {}

    record Fate(Kind kind, String verdict, List<Level> levels, String remark) {
        static Fate without(Kind kind, String verdict) {
            return new Fate(kind, verdict, List.of(), "");
        }

        boolean variable() {
            return kind != Kind.LEFT_OUT && kind != Kind.LEFT_OUT_BY_FLORET;
        }
    }

    static Preview of(DataFile file, Arguments arguments, Parser parser) {
        LearnOptions options = parser.filled(new LearnOptions(), arguments);
        return options.isPanel()
                ? of(options.readPanel(file.path(), parser.terminal()), arguments, file)
                : of(options.read(file.path(), parser.terminal()), file);
    }

    static Preview refused(RuntimeException failure, DataFile file) {
        List<Remark> why =
                Remark.all(spelling -> List.of(FloretException.noteOf(failure).spell(spelling)), file);
        return new Preview("", Map.of(), List.of(), why.stream().findFirst());
    }

    String headline() {
        return Decimals.count(notes.size(), "note") + " on how the table is read";
    }

    /** The notes that offer a choice about this column, and name no other. */
    List<Remark> adviceOn(String column) {
        return notes.stream()
                .filter(note -> note.offersChoice() && note.names(column))
                .filter(note -> fates.keySet().stream().filter(note::names).count() == 1)
                .toList();
    }

    private static Preview of(Account account, DataFile file) {
        Dataset people = account.data().unweighted();
        Map<String, Fate> fates = ofRest(account.table().account());
        IntStream.range(0, people.variables().size())
                .forEach(v -> fates.put(people.variables().get(v).name(), fate(people, v, "")));
        String size = Decimals.count(people.size(), "observation") + ", "
                + Decimals.count(people.variables().size(), "variable");
        return new Preview(size, fates, Remark.all(account::allNotes, file), Optional.empty());
    }

    private static Preview of(PanelReader.Read read, Arguments arguments, DataFile file) {
        Timeline timeline = read.panel().timeline();
        Dataset people = read.panel().people().unweighted();
        Map<String, Fate> fates = ofRest(read.account());
        IntStream.range(0, timeline.covariates().size())
                .forEach(v -> fates.put(timeline.covariates().get(v).name(), fate(people, v, "Fixed over time; ")));
        for (int m = 0; m < timeline.measures().size(); m++) {
            Measure measure = timeline.measures().get(m);
            fates.put(measure.name(), fate(people, timeline.column(0, m), "Changes over time; at first "));
            for (int wave = 0; wave < timeline.waves().size() && timeline.keys().isEmpty(); wave++) {
                String role = "Wave " + (wave + 1) + " of " + measure.name() + "; ";
                fates.put(measure.columns().get(wave), fate(people, timeline.column(wave, m), role));
            }
        }
        arguments.values("--id").forEach(name -> fates.put(name, Fate.without(Kind.ROLE, "Names the person")));
        arguments.values("--time").forEach(name -> fates.put(name, Fate.without(Kind.ROLE, "Gives the wave")));
        String size = Decimals.count(people.size()) + " people, "
                + Decimals.count(timeline.waves().size(), "wave");
        return new Preview(size, fates, Remark.all(read::notes, file), Optional.empty());
    }

    /** The fates of the columns that are not variables. */
    private static Map<String, Fate> ofRest(TableAccount account) {
        Map<String, Fate> fates = new HashMap<>();
        account.columnsLeftOut()
                .forEach((name, reason) -> fates.put(
                        name,
                        BY_THE_USER.contains(reason)
                                ? Fate.without(Kind.LEFT_OUT, "Left out")
                                : Fate.without(Kind.LEFT_OUT_BY_FLORET, "Left out: " + reason)));
        Map<String, Optional<String>> roles = Map.of(
                "Survey weights", account.survey().map(survey -> survey.design().weight()),
                "Strata", account.survey().map(survey -> survey.design().strata()),
                "Clusters", account.survey().map(survey -> survey.design().cluster()));
        account.countColumn()
                .ifPresent(name -> fates.put(name, Fate.without(Kind.COUNT, "Counts each row's observations")));
        roles.forEach((role, column) -> column.ifPresent(name -> fates.put(name, Fate.without(Kind.ROLE, role))));
        return fates;
    }

    private static Fate fate(Dataset people, int place, String role) {
        Variable variable = people.variables().get(place);
        double[] totals = people.totals(place);
        List<Level> levels = new ArrayList<>();
        Words.largest(IntStream.range(0, totals.length).boxed().toList(), level -> totals[level], MOST_LEVELS)
                .forEach(level -> levels.add(new Level(variable.label(level), Decimals.count(totals[level]))));
        String leftOut = totals.length > levels.size() ? "and " + (totals.length - levels.size()) + " rarer" : "";
        if (people.notRecorded(place) > 0) {
            levels.add(new Level(Variable.NOT_RECORDED, Decimals.count(people.notRecorded(place))));
        }
        boolean cut = Bins.withLabels(variable.levels()).isPresent();
        String what = Decimals.count(
                variable.levels().size(), cut ? "range" : variable.ordinal() ? "ordinal level" : "level");
        return new Fate(
                cut ? Kind.CUT : Kind.VARIABLE,
                role + (cut && role.isEmpty() ? "Cut into " : "") + what + ":",
                levels,
                leftOut);
    }
}
