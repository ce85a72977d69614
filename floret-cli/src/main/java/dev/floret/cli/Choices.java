package dev.floret.cli;

import dev.floret.data.FloretException;
import dev.floret.data.Names;
import java.util.List;

/** Matches an option's value against its fixed choices. */
final class Choices {
    private Choices() {}

    /** The choice that a value names; an unknown one is a usage error that names the nearest. */
    static String of(String value, String kind, String... choices) {
        try {
            return choices[Names.indexOf(value.strip(), List.of(choices), kind)];
        } catch (FloretException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }
}
