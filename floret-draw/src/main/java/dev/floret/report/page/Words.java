package dev.floret.report.page;

import dev.floret.io.Decimals;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** How the page puts numbers, and what it cuts. */
public final class Words {
    private Words() {}

    public static String probability(double value) {
        return Decimals.probability(value, 3);
    }

    /** A share of a bar, for a style. */
    public static String width(double share) {
        return Decimals.fixed(100 * share, 2) + "%";
    }

    public static String score(double value) {
        return Decimals.fixed(value, 2).replace('-', '−');
    }

    /** A difference of scores, with its sign. */
    public static String change(double value) {
        String size = score(Math.abs(value));
        return size.equals(score(0)) ? size : (value < 0 ? "−" : "+") + size;
    }

    /** A sentence that says how many things are not shown; empty if all are. */
    public static String leftOut(int count, String noun) {
        return count <= 0 ? "" : Decimals.count(count, noun) + (count == 1 ? " is" : " are") + " left out.";
    }

    /** As in "A, B and C" or, past the most that are named, "A, B and 5 more". */
    public static String list(List<String> names, int most) {
        int named = names.size() <= most + 1 ? names.size() - 1 : most;
        String last = named == names.size() - 1 ? names.get(named) : Decimals.count(names.size() - named) + " more";
        return named == 0 ? last : String.join(", ", names.subList(0, named)) + " and " + last;
    }

    /** A note as a sentence. A file's name at its start keeps its case. */
    public static String sentence(String note) {
        String begun =
                note.matches("(?s)\\p{L}+ .*") ? Character.toUpperCase(note.charAt(0)) + note.substring(1) : note;
        return begun.isEmpty() || begun.endsWith(".") ? begun : begun + ".";
    }

    /** The largest few of some things, in their own order. */
    public static <T> List<T> largest(List<T> things, ToDoubleFunction<T> size, int most) {
        return IntStream.range(0, things.size())
                .boxed()
                .sorted(Comparator.comparingDouble(place -> -size.applyAsDouble(things.get(place))))
                .limit(most)
                .sorted()
                .map(things::get)
                .toList();
    }
}
