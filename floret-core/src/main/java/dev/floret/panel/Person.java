package dev.floret.panel;

import dev.floret.survey.Folds;
import dev.floret.survey.Respondents;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** One history to learn from, which may stand for several people of one jackknife group. */
final class Person {
    private static final int GROUPS = 20;
    private static final int MOST_COPIES = 1_000_000;

    /** The distinct row of the panel. */
    final int row;
    /** The columns up to the last that tells anything. */
    final short[] recorded;
    /** The same, with the gaps as they were last filled in. */
    final short[] filled;

    final double weight;
    final int group;
    /** The first wave with a record. */
    final int entry;

    /** Is shown each step at which a person had a choice. */
    interface Steps {
        void visit(int[] situation, int wave, int column, int outcome);
    }

    private Person(int row, short[] recorded, boolean hasGaps, double weight, int group, int entry) {
        this.row = row;
        this.recorded = recorded;
        this.filled = hasGaps ? recorded.clone() : recorded;
        this.weight = weight;
        this.group = group;
        this.entry = entry;
    }

    /** People with equal records are kept apart if they have gaps, so that each is filled in by a draw of its own. */
    static List<Person> of(Panel panel, long seed) {
        return of(panel, seed, false);
    }

    /** @param dropoutsApart whether the same goes for those whose records end early */
    static List<Person> of(Panel panel, long seed, boolean dropoutsApart) {
        Timeline timeline = panel.timeline();
        Respondents all = panel.people().respondents();
        Folds folds = all.folds((int) Math.max(2, Math.min(GROUPS, all.units(group -> true))), seed);
        Respondents dealt = folds.respondents();
        List<Person> people = new ArrayList<>();
        for (int group = 0; group < dealt.groups(); group++) {
            short[] record = record(timeline, panel.people().row(dealt.row(group)));
            int entry = timeline.covariates().size();
            while (entry < record.length && record[entry] < 0) {
                entry++;
            }
            boolean hasGaps = IntStream.range(0, record.length).anyMatch(column -> record[column] < 0);
            boolean apart = hasGaps || (dropoutsApart && panel.people().hasGap(dealt.row(group)));
            int copies = apart ? (int) Math.ceil(Math.min(dealt.count(group), 1.0 * MOST_COPIES / dealt.groups())) : 1;
            for (int copy = 0; copy < copies; copy++) {
                people.add(new Person(
                        dealt.row(group),
                        record,
                        hasGaps,
                        dealt.weight(group) / copies,
                        folds.of(group),
                        timeline.waveOf(entry)));
            }
        }
        return people;
    }

    /** One whole history that stands for nobody in a panel. */
    static Person drawn(int[] history) {
        return new Person(0, shorts(history, history.length), false, 1, 0, 0);
    }

    /** A row without its dropout, and without what follows the end of the whole history. */
    private static short[] record(Timeline timeline, int[] row) {
        int end = row.length;
        if (timeline.ending() != Timeline.Ending.NONE) {
            for (int wave = timeline.waves().size() - 1; wave >= 0; wave--) {
                boolean ends = timeline.measures().get(0).absorbs(row[timeline.column(wave, 0)]);
                end = ends ? timeline.column(wave + 1, 0) : end;
            }
        }
        while (end > 0 && row[end - 1] < 0) {
            end--;
        }
        return shorts(row, end);
    }

    private static short[] shorts(int[] row, int end) {
        short[] record = new short[end];
        for (int column = 0; column < end; column++) {
            record[column] = (short) row[column];
        }
        return record;
    }

    boolean hasGaps() {
        return filled != recorded;
    }

    /** Draws the gaps, given the record, unless a model holds that impossible. Returns whether it could. */
    boolean fillIn(PanelModel model, int particles, long seed) {
        ForwardPass pass = model.pass(particles, seed);
        for (short outcome : recorded) {
            pass.observe(outcome);
        }
        if (pass.isPossible() && hasGaps()) {
            int[] drawn = pass.draw();
            IntStream.range(0, drawn.length).forEach(column -> filled[column] = (short) drawn[column]);
        }
        return pass.isPossible();
    }

    /** Goes through the history. Waves before a late entry serve as its memory, but are no steps of their own. */
    void walk(Timeline timeline, Recall recall, Steps steps) {
        int[] situation = recall.start();
        int covariates = timeline.covariates().size();
        int counted = entry == 0 ? 0 : timeline.column(entry + 1, 0);
        for (int column = 0; column < filled.length; column++) {
            int forced = column < covariates ? Recall.FREE : recall.forced(situation, timeline.measureOf(column));
            if (forced == Recall.FREE && filled[column] >= 0 && (column >= counted || column < covariates)) {
                steps.visit(situation, timeline.waveOf(column), column, filled[column]);
            }
            recall.advance(situation, column, forced == Recall.FREE ? filled[column] : forced);
        }
    }
}
