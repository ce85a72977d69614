package dev.floret.data;

import dev.floret.data.check.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A categorical variable. Its <em>outcomes</em> are numbered from 0: the levels in order and then,
 * if some paths pass the variable by, one more that stands for {@value #DOES_NOT_APPLY}.
 *
 * @param ordinal whether the levels are in order, from low to high. A skip and the level {@value #NOT_RECORDED} are
 *     off the scale.
 */
public record Variable(String name, List<String> levels, boolean skippable, boolean ordinal) {
    /** The label of the outcome of a skipped variable. */
    public static final String DOES_NOT_APPLY = "(does not apply)";

    /** The level that stands for a gap, where gaps are made a level. */
    public static final String NOT_RECORDED = "(not recorded)";

    /** The most levels that a variable may have. */
    public static final int MAX_LEVELS = 10_000;

    /** The most characters in a name or a level. */
    public static final int MAX_NAME_LENGTH = 10_000;

    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d+)?");

    public Variable {
        levels = List.copyOf(levels);
        if (levels.isEmpty()) {
            throw new FloretException("the variable " + Names.quote(name) + " has no levels");
        }
        requireWithinLimit(name, levels.size());
        requireShort(name);
        levels.forEach(Variable::requireShort);
        requireDistinct(levels, "level of " + Names.quote(name));
    }

    /** A variable whose levels have no order. */
    public Variable(String name, List<String> levels, boolean skippable) {
        this(name, levels, skippable, false);
    }

    public static Variable of(String name, String... levels) {
        return new Variable(name, List.of(levels), false);
    }

    public Variable withLevels(List<String> others) {
        return new Variable(name, others, skippable, ordinal);
    }

    public Variable withSkippable(boolean canBeSkipped) {
        return new Variable(name, levels, canBeSkipped, ordinal);
    }

    /** If the last level is {@value #DOES_NOT_APPLY}, as in a panel, the variable that has a true skip in its place. */
    public Variable withTrueSkip() {
        int last = levels.size() - 1;
        return last > 0 && levels.get(last).equals(DOES_NOT_APPLY)
                ? new Variable(name, levels.subList(0, last), true, ordinal)
                : this;
    }

    public Variable withOrdinal(boolean inOrder) {
        return new Variable(name, levels, skippable, inOrder);
    }

    /** Whether there are three or more {@linkplain #isAnswer answers}, and all of them are numbers. */
    public boolean hasNumericLevels() {
        return recorded().count() >= 3
                && recorded()
                        .allMatch(level -> NUMBER.matcher(levels.get(level)).matches());
    }

    /**
     * The outcomes that lie on a scale, from low to high: an ordinal variable's levels in their order, or else
     * {@linkplain #hasNumericLevels numeric levels} by value. Any other variable has none.
     */
    public int[] scale() {
        if (ordinal) {
            return recorded().toArray();
        }
        if (!hasNumericLevels()) {
            return new int[0];
        }
        Comparator<String> byValue =
                Comparator.<String>comparingDouble(Double::parseDouble).thenComparing(Comparator.naturalOrder());
        return recorded()
                .boxed()
                .sorted(Comparator.comparing(levels::get, byValue))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    private IntStream recorded() {
        return IntStream.range(0, levels.size()).filter(level -> isAnswer(levels.get(level)));
    }

    /** Whether a level is more than a name for a gap or a skip, which lie on no scale. */
    public static boolean isAnswer(String level) {
        return !level.equals(NOT_RECORDED) && !level.equals(DOES_NOT_APPLY);
    }

    /** The number of outcomes. */
    public int arity() {
        return levels.size() + (skippable ? 1 : 0);
    }

    public boolean isSkip(int outcome) {
        return outcome == levels.size();
    }

    public String label(int outcome) {
        return skippable && isSkip(outcome) ? DOES_NOT_APPLY : levels.get(outcome);
    }

    /** The labels of all outcomes, in order. */
    public List<String> labels() {
        if (!skippable) {
            return levels;
        }
        List<String> labels = new ArrayList<>(levels);
        labels.add(DOES_NOT_APPLY);
        return List.copyOf(labels);
    }

    /** The outcome with this label, matched as by {@link Names#indexOf}. */
    public int outcome(String label) {
        return Names.indexOf(label, labels(), "level of " + Names.quote(name));
    }

    public static List<String> names(List<Variable> variables) {
        return variables.stream().map(Variable::name).toList();
    }

    /** Refuses a list in which a name stands twice; {@code kind} is as in {@link Names#indexOf}. */
    public static void requireDistinct(List<String> names, String kind) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(name)) {
                throw new FloretException("repeated " + kind + ": " + Names.quote(name));
            }
        }
    }

    /** Refuses a name or a level of more than {@link #MAX_NAME_LENGTH} characters. */
    public static void requireShort(String name) {
        if (name.length() > MAX_NAME_LENGTH) {
            throw new FloretException("the name or level " + Names.quote(name) + " has more than " + MAX_NAME_LENGTH
                    + " characters, the limit");
        }
    }

    static void requireWithinLimit(String name, int levels) {
        if (levels > MAX_LEVELS) {
            throw new FloretException(
                    "the variable " + Names.quote(name) + " has more than " + MAX_LEVELS + " levels, the limit");
        }
    }
}
