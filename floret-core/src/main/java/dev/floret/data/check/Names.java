package dev.floret.data.check;

import dev.floret.data.FloretException;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the name that a user meant, or says which ones there are. */
public final class Names {
    private static final int MOST_LISTED = 20;
    private static final int LONGEST_COMPARED = 100;
    private static final Pattern CONTROLS = Pattern.compile("\\p{Cc}+");

    private Names() {}

    /**
     * Returns the index of the choice that equals the name or, failing that, of the only one that
     * differs from it in case alone.
     *
     * @param kind what the choices are, for the message: "variable" or "level of Risk"
     * @throws FloretException naming the choices and the nearest one, if there is no such choice
     */
    public static int indexOf(String name, List<String> choices, String kind) {
        int index = find(name, choices);
        if (index >= 0) {
            return index;
        }
        String unknown = "unknown " + kind + ": " + quote(name) + ".";
        if (choices.isEmpty()) {
            throw new FloretException(unknown + " There are none.");
        }
        String nearest = Collections.min(choices, Comparator.comparingInt(choice -> editDistance(name, choice)));
        throw new FloretException(unknown + " Did you mean " + quote(nearest) + "? The choices are " + list(choices));
    }

    /** The constant that an option names, as by {@link #indexOf}; an unknown one is an {@link IllegalArgumentException}. */
    public static <T> T choice(String name, List<T> choices, Function<T, String> label, String kind) {
        try {
            return choices.get(indexOf(name.strip(), choices.stream().map(label).toList(), kind));
        } catch (FloretException unknown) {
            throw new IllegalArgumentException(unknown.getMessage(), unknown);
        }
    }

    /** As {@link #indexOf}, but returns -1 if there is no such choice. */
    public static int find(String name, List<String> choices) {
        int exact = choices.indexOf(name);
        if (exact >= 0) {
            return exact;
        }
        Optional<String> value = Spelling.of(name);
        int[] loose = IntStream.range(0, choices.size())
                .filter(i -> choices.get(i).equalsIgnoreCase(name)
                        || (value.isPresent() && value.equals(Spelling.of(choices.get(i)))))
                .toArray();
        return loose.length == 1 ? loose[0] : -1;
    }

    /** The index of each of some names, the first if it repeats, for many exact look-ups. */
    public static Map<String, Integer> places(List<String> names) {
        Map<String, Integer> places = new HashMap<>();
        IntStream.range(0, names.size()).forEach(place -> places.putIfAbsent(names.get(place), place));
        return places;
    }

    /** Finds each name as by {@link #find}, except that a choice which equals one name stands for no other. */
    public static int[] match(List<String> names, List<String> choices) {
        Map<String, Integer> places = places(choices);
        return names.stream()
                .mapToInt(name -> {
                    Integer exact = places.get(name);
                    int index = exact != null ? exact : find(name, choices);
                    boolean taken =
                            index >= 0 && !choices.get(index).equals(name) && names.contains(choices.get(index));
                    return taken ? -1 : index;
                })
                .toArray();
    }

    /** Lists names on one line, cutting a long list short. */
    public static String list(List<String> names) {
        String listed = names.stream().limit(MOST_LISTED).map(Names::quote).collect(Collectors.joining(", "));
        return names.size() <= MOST_LISTED ? listed : listed + " and " + (names.size() - MOST_LISTED) + " more";
    }

    /** Quotes a user's text for a message of one line. */
    public static String quote(String text) {
        return "'" + brief(text) + "'";
    }

    /** As {@link #quote}, without the quotes. */
    public static String brief(String text) {
        return CONTROLS.matcher(shorten(text)).replaceAll(" ") + (text.length() > LONGEST_COMPARED ? "..." : "");
    }

    private static String shorten(String text) {
        return text.substring(0, Math.min(text.length(), LONGEST_COMPARED));
    }

    /** Counts insertions, deletions, changes and swaps of neighbours, ignoring case. */
    private static int editDistance(String first, String second) {
        String a = shorten(first).toLowerCase(Locale.ROOT);
        String b = shorten(second).toLowerCase(Locale.ROOT);
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int change = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(change, 1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }

    /** What a constant is called in a file or a result. */
    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
