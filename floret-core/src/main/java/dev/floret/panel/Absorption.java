package dev.floret.panel;

import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Finds and checks the levels of one measure that nobody leaves. */
final class Absorption {
    // Staying or ending must be less likely than e to the minus this, were the level like the most similar other.
    private static final double EVIDENCE = 7;
    private static final int LEAST_STAYS = 30;
    private static final int MANY_STAYS = 200;
    private static final int AMPLE_STAYS = 1_000;
    private static final int LEAST_ENTRIES = 5;

    // By level, the records that are followed by the same level, by another, or by none though waves remain.
    private final double[] stays;
    private final double[] exits;
    private final double[] ends;
    private final double[] entries;

    private Absorption(Panel panel, int measure) {
        Timeline timeline = panel.timeline();
        Dataset rows = panel.people();
        int levels = timeline.measures().get(measure).variable().arity();
        stays = new double[levels];
        exits = new double[levels];
        ends = new double[levels];
        entries = new double[levels];
        int last = timeline.waves().size() - 1;
        for (int row = 0; row < rows.distinctRows(); row++) {
            int before = Dataset.NOT_RECORDED;
            int now = Dataset.NOT_RECORDED;
            for (int wave = 0; wave <= last; wave++) {
                now = rows.outcome(row, timeline.column(wave, measure));
                now = now < levels ? now : Dataset.NOT_RECORDED;
                if (now >= 0 && before >= 0) {
                    (now == before ? stays : exits)[before] += rows.weight(row);
                    entries[now] += now == before ? 0 : rows.weight(row);
                }
                before = now >= 0 ? now : before;
            }
            if (now < 0 && before >= 0) {
                ends[before] += rows.weight(row);
            }
        }
    }

    static Map<String, List<String>> recognise(Panel panel) {
        Map<String, List<String>> found = new LinkedHashMap<>();
        List<Measure> measures = panel.timeline().measures();
        for (int m = 0; m < measures.size(); m++) {
            Variable variable = measures.get(m).variable();
            List<String> levels = IntStream.range(0, variable.arity())
                    .filter(new Absorption(panel, m)::isEvident)
                    .mapToObj(variable::label)
                    .toList();
            if (!levels.isEmpty()) {
                found.put(variable.name(), levels);
            }
        }
        return found;
    }

    static Timeline declare(Panel panel, Map<String, List<String>> levels) {
        Timeline timeline = panel.timeline();
        List<Measure> measures = new ArrayList<>(timeline.measures());
        levels.forEach((name, absorbing) -> {
            int m = timeline.indexOf(name);
            measures.set(m, measures.get(m).withAbsorbing(absorbing));
            new Absorption(panel, m).requireNoExit(measures.get(m));
        });
        List<Timeline.Ending> endings = IntStream.range(0, measures.size())
                .mapToObj(m -> ending(panel, m, measures.get(m)))
                .toList();
        List<Integer> order = IntStream.range(0, measures.size())
                .boxed()
                .sorted(Comparator.<Integer, Timeline.Ending>comparing(endings::get, Comparator.reverseOrder())
                        .thenComparing(m -> measures.get(m).absorbing().isEmpty()))
                .toList();
        return new Timeline(
                timeline.covariates(),
                order.stream().map(measures::get).toList(),
                timeline.waves(),
                endings.get(order.get(0)),
                timeline.keys());
    }

    private void requireNoExit(Measure measure) {
        for (String level : measure.absorbing()) {
            double left = exits[measure.variable().outcome(level)];
            if (left > 0) {
                throw new FloretException(
                        measure.name() + " = " + level + " cannot be absorbing: another level follows it "
                                + (left <= 1 ? "once" : Math.round(left) + " times"));
            }
        }
    }

    private boolean isEvident(int level) {
        if (exits[level] > 0 || entries[level] < LEAST_ENTRIES) {
            return false;
        }
        int[] passing = IntStream.range(0, exits.length)
                .filter(other -> exits[other] > 0)
                .toArray();
        double[] exitRates = Arrays.stream(passing)
                .mapToDouble(other -> exits[other] / (exits[other] + stays[other]))
                .sorted()
                .toArray();
        // With many stays it is enough to be unlike the usual level, though one other may be nearly as lasting.
        int rival = stays[level] >= MANY_STAYS ? (exitRates.length - 1) / 2 : 0;
        double rivalExit = exitRates.length == 0 ? 0 : exitRates[rival];
        double mostEnd = Arrays.stream(passing)
                .mapToDouble(other -> (ends[other] + 1) / (ends[other] + exits[other] + stays[other] + 2))
                .max()
                .orElse(1);
        return stays[level] >= AMPLE_STAYS
                || (stays[level] >= LEAST_STAYS && stays[level] * rivalExit >= EVIDENCE)
                || (stays[level] == 0 && -ends[level] * Math.log(mostEnd) >= EVIDENCE);
    }

    /** An absorbing level ends the other measures if none of them is ever recorded after it. */
    private static Timeline.Ending ending(Panel panel, int index, Measure measure) {
        Timeline timeline = panel.timeline();
        if (measure.absorbing().isEmpty()
                || timeline.measures().size() == 1
                || timeline.measures().stream()
                        .anyMatch(any -> any.variable().levels().contains(Variable.DOES_NOT_APPLY))) {
            return Timeline.Ending.NONE;
        }
        Dataset rows = panel.people();
        boolean alongside = false;
        for (int row = 0; row < rows.distinctRows(); row++) {
            boolean ended = false;
            for (int wave = 0; wave < timeline.waves().size(); wave++) {
                boolean others = false;
                for (int m = 0; m < timeline.measures().size(); m++) {
                    others |= m != index && rows.outcome(row, timeline.column(wave, m)) >= 0;
                }
                if (ended && others) {
                    return Timeline.Ending.NONE;
                }
                ended |= measure.absorbs(rows.outcome(row, timeline.column(wave, index)));
                alongside |= ended && others;
            }
        }
        return alongside ? Timeline.Ending.NEXT_WAVE : Timeline.Ending.SAME_WAVE;
    }
}
