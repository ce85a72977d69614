package dev.floret.support;

import java.util.List;
import java.util.stream.Stream;

/** Operations on lists that the JDK lacks. */
public final class Lists {
    private Lists() {}

    /** The elements of one list and then those of another, each once. */
    public static <T> List<T> union(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }
}
