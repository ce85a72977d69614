package dev.floret.staging;

import dev.floret.data.FloretException;
import dev.floret.data.Names;
import java.util.Arrays;
import java.util.function.Function;

/** Finds the constant that a user named. */
final class Choices {
    private Choices() {}

    static <T> T named(String name, T[] choices, Function<T, String> label, String kind) {
        try {
            return choices[Names.indexOf(name, Arrays.stream(choices).map(label).toList(), kind)];
        } catch (FloretException unknown) {
            // The fault is in an option, not in the data.
            throw new IllegalArgumentException(unknown.getMessage(), unknown);
        }
    }
}
