package dev.floret.io.table;

import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.io.SkipWords;
import dev.floret.model.Coding;
import dev.floret.model.tree.Blanks;
import dev.floret.panel.Measure;
import dev.floret.panel.Panel;
import dev.floret.panel.Timeline;
import dev.floret.remedy.Note;
import dev.floret.remedy.Option;
import dev.floret.shape.Shape;
import dev.floret.shape.Skips;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the filter questions among a panel's repeated variables, as when hours are asked only of those in work. A gate is a
 * covariate or an answer at the same wave. A wave with no answer at all was missed, and has no skips.
 */
final class WaveSkips {
    private final Timeline timeline;
    private final Dataset people;
    // The covariates, and then the measures without a level for their skips.
    private final List<Variable> ofOneWave;
    private final Skips skips;

    WaveSkips(Panel panel, List<String> followUps) {
        timeline = panel.timeline();
        people = panel.carriedForward();
        ofOneWave = Stream.concat(
                        timeline.covariates().stream(),
                        timeline.measures().stream().map(Measure::variable).map(PanelSkips::withoutSkipLevel))
                .toList();
        skips = Shape.defaults().findSkips(oneWaveEach(), followUps);
    }

    /** The people with their skips marked, if any of those were blank. */
    Optional<Dataset> marked() {
        if (skips.coding().skips().isEmpty()) {
            return Optional.empty();
        }
        List<String> followUps =
                skips.coding().skips().stream().map(Coding.Skip::variable).toList();
        Blanks blanks = Blanks.of(
                skips.coding(),
                ofOneWave.stream()
                        .map(one -> one.withSkippable(followUps.contains(one.name())))
                        .toList(),
                List.of());
        Dataset widened = people.conformTo(IntStream.range(0, people.variables().size())
                .mapToObj(column -> {
                    Variable own = people.variables().get(column);
                    return timeline.waveOf(column) >= 0
                                    && followUps.contains(timeline.measures()
                                            .get(timeline.measureOf(column))
                                            .name())
                            ? own.withSkippable(true)
                            : own;
                })
                .toList());
        Dataset marked = widened.rewrite(row -> answeredWaves(row).forEach(wave -> mark(row, wave, blanks)));
        return Optional.of(marked).filter(rows -> !rows.equals(widened));
    }

    List<Note> notes() {
        return skips.found().stream()
                .filter(found -> !found.where().isEmpty())
                .map(found -> Note.of(
                        Names.quote(found.variable()) + " does not apply at a wave where "
                                + SkipWords.where(found.where()) + ". If it is merely missing there, use ",
                        Option.NO_SKIP_LOGIC))
                .toList();
    }

    /** A person's waves are alike, so all of them together would pass for more evidence than there is. */
    private Dataset oneWaveEach() {
        Dataset counted = people.unweighted();
        return Dataset.of(ofOneWave, table -> {
            for (int person = 0; person < counted.distinctRows(); person++) {
                int[] row = counted.row(person);
                int[] waves = answeredWaves(row).toArray();
                if (waves.length > 0) {
                    table.accept(at(row, waves[person % waves.length]), counted.weight(person));
                }
            }
        });
    }

    /** Fills only blanks, so that an answer stays even where the rule would overrule it. */
    private void mark(int[] row, int wave, Blanks blanks) {
        int[] values = at(row, wave);
        blanks.markSkips(values);
        for (int v = timeline.covariates().size(); v < values.length; v++) {
            int column = column(wave, v);
            row[column] = row[column] == Dataset.NOT_RECORDED ? values[v] : row[column];
        }
    }

    private IntStream answeredWaves(int[] row) {
        return IntStream.range(0, timeline.waves().size())
                .filter(wave -> IntStream.range(0, timeline.measures().size())
                        .anyMatch(measure -> row[timeline.column(wave, measure)] != Dataset.NOT_RECORDED));
    }

    /** A person at one wave, with any skips as blanks. */
    private int[] at(int[] row, int wave) {
        int[] values = new int[ofOneWave.size()];
        Arrays.setAll(
                values,
                v -> ofOneWave.get(v).isSkip(row[column(wave, v)]) ? Dataset.NOT_RECORDED : row[column(wave, v)]);
        return values;
    }

    private int column(int wave, int variable) {
        int covariates = timeline.covariates().size();
        return variable < covariates ? variable : timeline.column(wave, variable - covariates);
    }
}
