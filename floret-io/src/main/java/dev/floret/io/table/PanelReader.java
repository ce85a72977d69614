package dev.floret.io.table;

import dev.floret.infer.Conditions;
import dev.floret.panel.Measure;
import dev.floret.panel.Panel;
import dev.floret.panel.Timeline;
import dev.floret.remedy.Note;
import dev.floret.remedy.Option;
import dev.floret.remedy.Remedy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads people who were followed over waves, from a wide table or a long one. A file is read more than once. Immutable:
 * each option returns a copy.
 */
public final class PanelReader {
    private final TableReader reader;
    private final List<String> runs;
    private final Optional<Timeline.Keys> keys;
    private final Optional<List<String>> absorbing;
    private final boolean skipLogic;

    /** A panel, and what is worth saying of how it was read. */
    public record Read(Panel panel, TableAccount account, List<Note> findings) {
        public List<String> notes(Function<Remedy, String> spelling) {
            return Stream.concat(
                            account.notes(spelling).stream(), findings.stream().map(note -> note.spell(spelling)))
                    .toList();
        }
    }

    private PanelReader(
            TableReader reader,
            List<String> runs,
            Optional<Timeline.Keys> keys,
            Optional<List<String>> absorbing,
            boolean skipLogic) {
        this.reader = reader;
        this.runs = List.copyOf(runs);
        this.keys = keys;
        this.absorbing = absorbing;
        this.skipLogic = skipLogic;
    }

    /**
     * For a table with a row for each person, which may end early. Its other columns are covariates. The reader's
     * levels, cuts, codes and recodes for the name of a run hold for all its columns.
     *
     * @param runs each as {@code NAME=FIRST..LAST} or {@code NAME=A,B,C}
     */
    public static PanelReader wide(TableReader reader, List<String> runs) {
        return new PanelReader(reader, runs, Optional.empty(), Optional.empty(), true);
    }

    /** For a table with a row for each person and wave, in any order. A column that is fixed for everyone is a covariate. */
    public static PanelReader byWave(TableReader reader, String id, String time) {
        return new PanelReader(reader, List.of(), Optional.of(new Timeline.Keys(id, time)), Optional.empty(), true);
    }

    /** Takes these levels as absorbing, each as {@code NAME=LEVEL} or {@code NAME=A|B}, and recognises no others. */
    public PanelReader withAbsorbing(List<String> levels) {
        return new PanelReader(reader, runs, keys, Optional.of(List.copyOf(levels)), skipLogic);
    }

    /** Whether filter questions are recognised, as they are by default. */
    public PanelReader withSkipLogic(boolean recognised) {
        return new PanelReader(reader, runs, keys, absorbing, recognised);
    }

    public Panel panel(Path file) {
        return read(file).panel();
    }

    public Read read(Path file) {
        Read plain = keys.map(known -> LongTable.read(reader, known, file))
                .orElseGet(() -> WideTable.read(reader, runs, file));
        List<Note> notes = new ArrayList<>(plain.findings);
        Timeline timeline = plain.panel.timeline();
        Map<String, List<String>> levels = absorbing
                .map(texts -> new Conditions(timeline.measures().stream()
                                .map(Measure::variable)
                                .toList())
                        .parse(texts).stream()
                                .collect(Collectors.groupingBy(
                                        Conditions.Term::variable,
                                        Collectors.flatMapping(term -> term.levels().stream(), Collectors.toList()))))
                .orElseGet(plain.panel::evidentlyAbsorbing);
        if (absorbing.isEmpty()) {
            levels.forEach((name, found) -> notes.add(Note.of(
                    "took " + name + " = " + String.join(" and ", found)
                            + " as absorbing, since nobody leaves it; if one may, add ",
                    Option.ABSORBING.set("none"))));
        }
        Panel panel = levels.isEmpty() ? plain.panel : plain.panel.withAbsorbing(levels);
        return new Read(skipLogic ? PanelSkips.mark(panel, notes) : panel, plain.account, notes);
    }
}
