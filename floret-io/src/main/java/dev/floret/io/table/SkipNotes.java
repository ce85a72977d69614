package dev.floret.io.table;

import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.io.Decimals;
import dev.floret.io.SkipWords;
import dev.floret.learn.Preparation;
import dev.floret.model.Context;
import dev.floret.remedy.Note;
import dev.floret.remedy.Option;
import dev.floret.shape.Skips;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a run says of the skips that it found. */
final class SkipNotes {
    private static final int MOST_FOLLOW_UPS = 8;

    private SkipNotes() {}

    static List<Note> of(Preparation prepared) {
        Dataset data = prepared.marked().unweighted();
        List<Skips.Found> waves = waves(prepared);
        List<Note> notes = new ArrayList<>();
        if (!waves.isEmpty()) {
            notes.add(ofWaves(waves));
        }
        List<String> followUps = new ArrayList<>();
        for (int v = 0; v < data.variables().size(); v++) {
            Variable variable = data.variables().get(v);
            double skipped = variable.skippable() ? data.totals(v)[variable.arity() - 1] : 0;
            String passed =
                    Names.quote(variable.name()) + " does not apply to " + Decimals.count(skipped, "observation");
            Skips.Found found = prepared.skips().stream()
                    .filter(one -> one.variable().equals(variable.name()))
                    .findFirst()
                    .orElse(null);
            if (found == null ? skipped > 0 : !waves.contains(found)) {
                followUps.add(variable.name());
                if (followUps.size() <= MOST_FOLLOW_UPS) {
                    notes.add(found == null ? Note.of(passed) : ofFollowUp(passed, found));
                }
            }
        }
        if (followUps.size() > MOST_FOLLOW_UPS) {
            notes.add(Note.of(
                    "also skipped by some: " + Names.list(followUps.subList(MOST_FOLLOW_UPS, followUps.size()))));
        }
        addStrays(prepared.skips(), notes);

        return notes;
    }

    private static Note ofFollowUp(String passed, Skips.Found found) {
        String where = SkipWords.where(found.where());
        String edge = found.hasEdge()
                ? ". No earlier variable of the tree decides "
                        + (found.elsewhere() && !where.isEmpty() ? "the rest" : "that")
                        + ", so the skip is an edge with a probability"
                : "";
        if (found.kind() == Skips.Kind.DECLARED) {
            return Note.of(passed + (where.isEmpty() ? "" : ": it is skipped where " + where) + edge);
        }
        return Note.of(
                passed + ": it is blank " + (found.refusals() + found.strays() == 0 ? "just " : "") + "where " + where
                        + edge + ". If it is merely missing there, use ",
                Option.NO_SKIP_LOGIC);
    }

    /** The variables, if there are several, that are skipped after the same states of their own, as in a cohort. */
    private static List<Skips.Found> waves(Preparation prepared) {
        Dataset data = prepared.marked();
        List<Skips.Found> candidates = prepared.skips().stream()
                .filter(found -> found.kind() == Skips.Kind.RECOGNISED && !found.hasEdge())
                .filter(found -> found.where().size() == 1
                        && found.where().get(0).levels().size() == 1)
                .filter(found -> data.variables()
                        .get(data.indexOf(found.variable()))
                        .levels()
                        .containsAll(states(found)))
                .toList();
        List<Skips.Found> chain = new ArrayList<>();
        for (Skips.Found found : candidates) {
            boolean follows = !chain.isEmpty()
                    && gate(found).equals(chain.get(chain.size() - 1).variable());
            if (!follows && chain.size() < 3) {
                chain.clear();
            }
            if (follows || chain.isEmpty()) {
                chain.add(found);
            }
        }
        return chain.size() < 3 ? List.of() : chain;
    }

    private static Note ofWaves(List<Skips.Found> waves) {
        String last = waves.get(waves.size() - 1).variable();
        String states = String.join(
                " or ",
                waves.stream().flatMap(wave -> states(wave).stream()).distinct().toList());
        return Note.of(
                "from " + Names.quote(gate(waves.get(0))) + " to " + Names.quote(last) + ", a row is blank after "
                        + states
                        + ", so its later columns do not apply. " + last + " = " + states
                        + " thus means just then, and "
                        + Variable.DOES_NOT_APPLY + " means earlier. Other blanks, as after dropout, are not recorded."
                        + " If all are merely missing, use ",
                Option.NO_SKIP_LOGIC);
    }

    private static void addStrays(List<Skips.Found> skips, List<Note> notes) {
        List<Skips.Found> broken =
                skips.stream().filter(found -> found.strays() > 0).toList();
        if (!broken.isEmpty()) {
            double strays = broken.stream().mapToDouble(Skips.Found::strays).sum();
            List<String> each = broken.stream()
                    .limit(MOST_FOLLOW_UPS)
                    .map(found -> Decimals.count(found.strays()) + " in " + Names.quote(found.variable()))
                    .toList();
            notes.add(Note.of("set aside " + Decimals.count(strays, "stray answer")
                    + ", given where the question does not apply: " + String.join(", ", each)
                    + (broken.size() > each.size() ? ", and more" : "")));
        }
    }

    private static List<String> gates(Skips.Found found) {
        return found.where().stream()
                .map(Context::levels)
                .map(Map::keySet)
                .flatMap(Set::stream)
                .toList();
    }

    private static String gate(Skips.Found wave) {
        return gates(wave).get(0);
    }

    private static List<String> states(Skips.Found wave) {
        return wave.where().get(0).levels().values().stream()
                .flatMap(List::stream)
                .filter(state -> !state.equals(Variable.DOES_NOT_APPLY))
                .toList();
    }
}
