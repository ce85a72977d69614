package dev.floret.io.table;

import dev.floret.data.FloretException;
import dev.floret.data.Names;
import java.util.List;

/**
 * Words a message about a file.
 *
 * @param unit what the file's rows are called: "line" or "row"
 */
record Place(String name, String unit) {
    /** The line of what has none, such as a group of rows. */
    static final long NOWHERE = 0;

    String say(String message) {
        return name + ": " + message;
    }

    String say(long line, String message) {
        return line == NOWHERE ? say(message) : name + ", " + at(line) + ": " + message;
    }

    String at(long line) {
        return unit + " " + line;
    }

    FloretException error(String cause) {
        return new FloretException(say(cause));
    }

    FloretException error(long line, String cause) {
        return new FloretException(say(line, cause));
    }

    /** As {@link Names#indexOf}, with the file in the message. */
    int indexOf(String wanted, List<String> choices, String kind) {
        try {
            return Names.indexOf(wanted, choices, kind);
        } catch (FloretException e) {
            throw error(String.valueOf(e.getMessage()));
        }
    }

    static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
