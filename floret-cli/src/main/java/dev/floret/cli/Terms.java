package dev.floret.cli;

import dev.floret.data.Names;
import dev.floret.data.Variable;
import dev.floret.infer.Event;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads conditions such as {@code A=x}, {@code A=x|y}, {@code A!=x} and {@code A=x,B=y}. It matches
 * the longest known name at each point, so names that hold these signs need no escaping.
 */
final class Terms {
    /** A variable and the levels that it may take. */
    record Term(String variable, List<String> levels) {}

    private final List<Variable> variables;
    private final List<String> names;

    Terms(List<Variable> variables) {
        this.variables = variables;
        this.names = Variable.names(variables);
    }

    /** Whether a text is meant as a variable's name alone. */
    boolean isBare(String text) {
        return Names.find(text.strip(), names) >= 0 || !text.contains("=");
    }

    Variable variable(String name) {
        return variables.get(Names.indexOf(name.strip(), names, "variable"));
    }

    /** The event that all the conditions hold. */
    Event event(List<String> texts) {
        return parse(texts).stream()
                .map(term -> Event.of(term.variable, term.levels))
                .reduce(Event.ALWAYS, Event::and);
    }

    /** The levels that each variable named may take. */
    Map<String, List<String>> levels(String text) {
        Map<String, List<String>> levels = new LinkedHashMap<>();
        for (Term term : parse(List.of(text))) {
            if (levels.put(term.variable, term.levels) != null) {
                throw new IllegalArgumentException(
                        Names.quote(text) + " names " + Names.quote(term.variable) + " twice");
            }
        }
        return levels;
    }

    /** The levels that each variable named may take, if all the terms hold. */
    Map<String, List<String>> evidence(List<String> texts) {
        Map<String, List<String>> evidence = new LinkedHashMap<>();
        for (Term term : parse(texts)) {
            evidence.merge(
                    term.variable(),
                    term.levels(),
                    (first, second) -> first.stream().filter(second::contains).toList());
        }
        return evidence;
    }

    /** One level for each variable named. */
    Map<String, String> path(List<String> texts) {
        Map<String, String> path = new LinkedHashMap<>();
        for (Term term : parse(texts)) {
            if (term.levels.size() != 1 || path.put(term.variable, term.levels.get(0)) != null) {
                throw new IllegalArgumentException("give exactly one level of " + Names.quote(term.variable));
            }
        }
        return path;
    }

    List<Term> parse(List<String> texts) {
        List<Term> terms = new ArrayList<>();
        for (String text : texts) {
            for (int at = 0; at <= text.length(); at++) {
                at = term(text, at, terms);
            }
        }
        return terms;
    }

    /** Reads one condition, and returns where it ends. */
    private int term(String text, int start, List<Term> terms) {
        int sign = sign(text, start);
        boolean negated = Names.find(text.substring(start, sign).strip(), names) < 0 && text.startsWith("!", sign - 1);
        Variable variable = variable(text.substring(start, negated ? sign - 1 : sign));
        List<String> levels = new ArrayList<>();
        int end = sign;
        do {
            int from = end + 1;
            end = endOfLevel(text, from, variable.labels());
            String label = text.substring(from, end);
            levels.add(variable.label(variable.outcome(variable.labels().contains(label) ? label : label.strip())));
        } while (text.startsWith("|", end));
        List<String> allowed = variable.labels().stream()
                .filter(label -> levels.contains(label) != negated)
                .toList();
        if (allowed.isEmpty()) {
            throw new IllegalArgumentException(
                    Names.quote(text) + " leaves no level of " + Names.quote(variable.name()));
        }
        terms.add(new Term(variable.name(), allowed));
        return end;
    }

    /** The last equals sign that follows a known name, or else the first. */
    private int sign(String text, int start) {
        int first = text.indexOf('=', start);
        if (first < 0) {
            throw new IllegalArgumentException(
                    "expected VARIABLE=LEVEL, but found " + Names.quote(text.substring(start)));
        }
        for (int sign = text.lastIndexOf('='); sign > first; sign = text.lastIndexOf('=', sign - 1)) {
            String name = text.substring(start, sign).strip();
            if (Names.find(name, names) >= 0 || Names.find(name.replaceFirst("\\s*!$", ""), names) >= 0) {
                return sign;
            }
        }
        return first;
    }

    /** The last separator that follows a known level, or else the first. */
    private static int endOfLevel(String text, int from, List<String> labels) {
        int first = text.length();
        for (int end = text.length(); end >= from; end--) {
            if (end == text.length() || text.charAt(end) == '|' || text.charAt(end) == ',') {
                String label = text.substring(from, end);
                if (labels.contains(label) || Names.find(label.strip(), labels) >= 0) {
                    return end;
                }
                first = end;
            }
        }
        return first;
    }
}
