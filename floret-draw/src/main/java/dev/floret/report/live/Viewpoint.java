package dev.floret.report.live;

import dev.floret.infer.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * How a model is being looked at.
 *
 * @param focus the one variable to draw, in place of the whole model
 * @param evidence the levels that some variables are known to lie among
 */
public record Viewpoint(Optional<String> focus, Map<String, List<String>> evidence) {
    public static final Viewpoint WHOLE = new Viewpoint(Optional.empty(), Map.of());

    public Viewpoint on(Optional<String> variable) {
        return new Viewpoint(variable, evidence);
    }

    public Viewpoint withoutEvidence() {
        return new Viewpoint(focus, Map.of());
    }

    /** Takes a level back if it is given. Otherwise gives it, either beside or in place of its variable's others. */
    public Viewpoint toggling(String variable, String level, boolean beside) {
        List<String> given = new ArrayList<>(evidence.getOrDefault(variable, List.of()));
        if (!given.remove(level)) {
            given.removeIf(other -> !beside);
            given.add(level);
        }
        Map<String, List<String>> changed = new TreeMap<>(evidence);
        changed.compute(variable, (name, earlier) -> given.isEmpty() ? null : List.copyOf(given));
        return new Viewpoint(focus, changed);
    }

    Event event() {
        return evidence.entrySet().stream()
                .map(given -> Event.of(given.getKey(), given.getValue()))
                .reduce(Event.ALWAYS, Event::and);
    }
}
