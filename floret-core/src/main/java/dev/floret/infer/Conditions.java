package dev.floret.infer;

import dev.floret.data.Variable;
import dev.floret.data.check.Bins;
import dev.floret.data.check.Names;
import dev.floret.model.TooLargeException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Reads conditions such as {@code A=x}, {@code A=x|y}, {@code A!=x}, {@code A>=3}, {@code A=x,B=y} and {@code A=x or B=y}. It matches
 * the longest known name at each point, so names that hold these signs need no escaping. Where a variable was
 * cut into ranges, {@code age=25} means the range that holds 25.
 */
public final class Conditions {
    /** A variable and the levels that it may take. */
    public record Term(String variable, List<String> levels) {}

    private static final int MOST_COMBINATIONS = 256;
    // A comma or "and" binds before "or".
    private static final String OR = " or ";
    private static final String AND = " and ";
    private static final Pattern RELATION = Pattern.compile("[<>]=?");
    private static final List<String> SIGN = List.of("=");
    private static final List<String> SEPARATORS = List.of("|", ",", OR, AND);

    private final List<Variable> variables;
    private final List<String> names;
    private final long mostSigns;

    public Conditions(List<Variable> variables) {
        this.variables = variables;
        this.names = Variable.names(variables);
        this.mostSigns = most(SIGN, names);
    }

    /** The words of some conditions that may name variables, for a reader that does not know those yet. */
    public static List<String> mentioned(List<String> texts) {
        return texts.stream()
                .flatMap(text -> Arrays.stream(text.split("[,!=<>]|(?i) (or|and) ")))
                .map(String::strip)
                .toList();
    }

    /** Whether a text is meant as a variable's name alone. */
    public boolean isBare(String text) {
        return Names.find(text.strip(), names) >= 0
                || !(text.contains("=") || RELATION.matcher(text).find());
    }

    public Variable variable(String name) {
        return variables.get(Names.indexOf(name.strip(), names, "variable"));
    }

    /** The event that all the conditions hold. */
    public Event event(List<String> texts) {
        return event(texts, term -> term);
    }

    /** The event that a text states, or for a variable's name alone the event of each of its levels. */
    public List<Event> events(String text) {
        if (!isBare(text)) {
            return List.of(event(List.of(text)));
        }
        Variable variable = variable(text);
        return variable.labels().stream()
                .map(level -> Event.of(variable.name(), level))
                .toList();
    }

    /** The event of each combination of the levels of some variables, with the first variable slowest. */
    public List<Event> combinations(List<String> variableNames) {
        List<Variable> chosen =
                variableNames.stream().map(this::variable).distinct().toList();
        if (chosen.stream().mapToDouble(Variable::arity).reduce(1, (a, b) -> a * b) > MOST_COMBINATIONS) {
            throw new TooLargeException("the levels of " + Names.list(Variable.names(chosen)) + " make more than "
                    + MOST_COMBINATIONS + " combinations, the limit");
        }
        List<Event> events = List.of(Event.ALWAYS);
        for (Variable variable : chosen) {
            events = events.stream()
                    .flatMap(event -> variable.labels().stream().map(level -> event.and(variable.name(), level)))
                    .toList();
        }
        return events;
    }

    /** The scenario with some variables set from outside, and some evidence. */
    public Scenario scenario(List<String> set, List<String> given) {
        return scenario(set, given, List.of());
    }

    /** That scenario with other levels for some of its variables, as the reference of a contrast. */
    public Scenario scenario(List<String> set, List<String> given, List<String> versus) {
        Map<String, String> settings = path(set);
        List<Term> evidence = terms(given);
        Map<String, Term> changed = new HashMap<>();
        for (Term term : parse(versus)) {
            if (settings.containsKey(term.variable)) {
                settings.put(term.variable, onlyLevel(term));
            } else if (evidence.stream().anyMatch(known -> known.variable.equals(term.variable))) {
                changed.put(term.variable, term);
            } else {
                throw new IllegalArgumentException("a contrast can change only what is given or set, and "
                        + Names.quote(term.variable) + " is neither");
            }
        }
        return new Scenario(Intervention.of(settings), event(given, term -> changed.getOrDefault(term.variable, term)));
    }

    /** The levels that each variable named may take. */
    public Map<String, List<String>> levels(String text) {
        Map<String, List<String>> levels = new LinkedHashMap<>();
        for (Term term : parse(List.of(text), false)) {
            if (levels.put(term.variable, term.levels) != null) {
                throw new IllegalArgumentException(
                        Names.quote(text) + " names " + Names.quote(term.variable) + " twice");
            }
        }
        return levels;
    }

    /** The levels that each variable named may take, if all the terms hold. */
    public Map<String, List<String>> evidence(List<String> texts) {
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
    public Map<String, String> path(List<String> texts) {
        Map<String, String> path = new LinkedHashMap<>();
        for (Term term : parse(texts)) {
            if (path.put(term.variable, onlyLevel(term)) != null) {
                throw notOneLevel(term);
            }
        }
        return path;
    }

    /** Conditions that all hold, where "or" has no place. */
    public List<Term> parse(List<String> texts) {
        return parse(texts, true);
    }

    /** A number {@code findsRange} only where it picks: to rule out 25 is not to rule out all from 20 to 30. */
    private List<Term> parse(List<String> texts, boolean findsRange) {
        List<Term> terms = new ArrayList<>();
        for (String text : texts) {
            List<List<Term>> alternatives = alternatives(text, findsRange);
            if (alternatives.size() > 1) {
                throw new IllegalArgumentException("'or' is only for the events and evidence of a question, so "
                        + Names.quote(text) + " cannot stand here");
            }
            terms.addAll(alternatives.get(0));
        }
        return terms;
    }

    /** Reads {@code A=x:0.9,y:0.2}, which must give every level. A skip counts as 0 unless it is given. */
    public Likelihood likelihood(String text) {
        int sign = sign(text, 0);
        Variable variable = variable(text.substring(0, sign));
        Map<String, Double> ofLevel = new LinkedHashMap<>();
        Matcher entry = Pattern.compile("\\G(.+?):\\s*([-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?)\\s*(?:[,|]|$)")
                .matcher(text.substring(sign + 1));
        int end = 0;
        for (; entry.find(); end = entry.end()) {
            if (ofLevel.put(variable.label(variable.outcome(entry.group(1).strip())), Double.valueOf(entry.group(2)))
                    != null) {
                throw new IllegalArgumentException(Names.quote(text) + " gives a level twice");
            }
        }
        if (sign + 1 + end < text.length() || !ofLevel.keySet().containsAll(variable.levels())) {
            throw new IllegalArgumentException("give a likelihood for each level of " + Names.quote(variable.name())
                    + ", as in " + Names.quote(variable.name() + "=" + variable.label(0) + ":0.9,..."));
        }
        return new Likelihood(variable.name(), ofLevel);
    }

    private List<Term> terms(List<String> texts) {
        return texts.stream()
                .flatMap(text -> alternatives(text, true).stream())
                .flatMap(List::stream)
                .toList();
    }

    private Event event(List<String> texts, UnaryOperator<Term> change) {
        return texts.stream()
                .map(text -> alternatives(text, true).stream()
                        .map(terms -> allOf(terms.stream().map(change).toList()))
                        .reduce(Event::or)
                        .orElseThrow())
                .reduce(Event.ALWAYS, Event::and);
    }

    /** The parts of a text between its "or"s, each as conditions that all hold. */
    private List<List<Term>> alternatives(String text, boolean findsRange) {
        List<List<Term>> alternatives = new ArrayList<>(List.of(new ArrayList<>()));
        for (int at = 0; at <= text.length(); ) {
            int end = term(text, at, alternatives.get(alternatives.size() - 1), findsRange);
            String separator = SEPARATORS.stream()
                    .filter(mark -> startsWith(text, mark, end))
                    .findFirst()
                    .orElse(",");
            if (separator.equals(OR)) {
                alternatives.add(new ArrayList<>());
            }
            at = end + separator.length();
        }
        return alternatives;
    }

    private static Event allOf(List<Term> terms) {
        return terms.stream().map(term -> Event.of(term.variable, term.levels)).reduce(Event.ALWAYS, Event::and);
    }

    private static String onlyLevel(Term term) {
        if (term.levels.size() != 1) {
            throw notOneLevel(term);
        }
        return term.levels.get(0);
    }

    private static IllegalArgumentException notOneLevel(Term term) {
        return new IllegalArgumentException("give exactly one level of " + Names.quote(term.variable));
    }

    /** Reads one condition, and returns where it ends. */
    private int term(String text, int start, List<Term> terms, boolean findsRange) {
        Matcher relation = RELATION.matcher(text).region(start, text.length());
        if (findsComparison(relation, text, start)) {
            Variable variable = variable(text.substring(start, relation.start()));
            int end = endOfLevel(text, relation.end(), variable.labels(), most(SEPARATORS, variable.labels()));
            String bound = text.substring(relation.end(), end).strip();
            terms.add(new Term(variable.name(), Inequality.of(relation.group()).levels(variable, bound)));
            return end;
        }
        int sign = sign(text, start);
        boolean negated = Names.find(text.substring(start, sign).strip(), names) < 0 && text.startsWith("!", sign - 1);
        Variable variable = variable(text.substring(start, negated ? sign - 1 : sign));
        List<String> labels = variable.labels();
        long mostSeparators = most(SEPARATORS, labels);
        Set<String> levels = new HashSet<>();
        int end = sign;
        do {
            int from = end + 1;
            end = endOfLevel(text, from, labels, mostSeparators);
            String label = text.substring(from, end);
            String level = labels.contains(label) ? label : label.strip();
            if (findsRange && !negated) {
                level = Bins.holding(level, variable.levels()).orElse(level);
            }
            levels.add(variable.label(variable.outcome(level)));
        } while (text.startsWith("|", end));
        List<String> allowed = labels.stream()
                .filter(label -> levels.contains(label) != negated)
                .toList();
        if (allowed.isEmpty()) {
            throw new IllegalArgumentException(
                    Names.quote(text) + " leaves no level of " + Names.quote(variable.name()));
        }
        terms.add(new Term(variable.name(), allowed));
        return end;
    }

    /** Moves to the sign of an inequality, unless a known name is followed by an equals sign. */
    private boolean findsComparison(Matcher relation, String text, int start) {
        boolean hasEquals = text.indexOf('=', start) >= 0;
        int equals = hasEquals ? sign(text, start) : text.length();
        if (hasEquals && isName(text.substring(start, equals))) {
            return false;
        }
        int first = -1;
        while (relation.find() && relation.start() < equals) {
            if (Names.find(text.substring(start, relation.start()).strip(), names) >= 0) {
                return true;
            }
            first = first < 0 ? relation.start() : first;
        }
        return first >= 0 && relation.find(first);
    }

    private boolean isName(String beforeSign) {
        String name = beforeSign.strip();
        return Names.find(name, names) >= 0 || Names.find(name.replaceFirst("\\s*!$", ""), names) >= 0;
    }

    /** The last equals sign that follows a known name, or else the first. */
    private int sign(String text, int start) {
        int[] signs = next(SIGN, text, start).limit(mostSigns + 1).toArray();
        if (signs.length == 0) {
            String found = text.substring(start);
            throw new IllegalArgumentException("expected VARIABLE=LEVEL, but found " + Names.quote(found)
                    + (isName(found) ? "; to compare its groups, ask once for each level" : ""));
        }
        for (int i = signs.length - 1; i > 0; i--) {
            if (isName(text.substring(start, signs[i]))) {
                return signs[i];
            }
        }
        return signs[0];
    }

    /** The last separator that follows a known level, or else the first. */
    private static int endOfLevel(String text, int from, List<String> labels, long mostSeparators) {
        int[] ends = IntStream.concat(next(SEPARATORS, text, from), IntStream.of(text.length()))
                .limit(mostSeparators + 1)
                .toArray();
        for (int i = ends.length - 1; i > 0; i--) {
            String label = text.substring(from, ends[i]);
            if (labels.contains(label) || Names.find(label.strip(), labels) >= 0) {
                return ends[i];
            }
        }
        return ends[0];
    }

    /** The most of these marks in any one name, which is how far ahead it is worth looking. */
    private static long most(List<String> marks, List<String> names) {
        return names.stream()
                .mapToLong(name -> next(marks, name, 0).count())
                .max()
                .orElse(0);
    }

    private static boolean startsWith(String text, String mark, int at) {
        return text.regionMatches(true, at, mark, 0, mark.length());
    }

    private static IntStream next(List<String> marks, String text, int from) {
        return IntStream.range(from, text.length())
                .filter(at -> marks.stream().anyMatch(mark -> startsWith(text, mark, at)));
    }
}
