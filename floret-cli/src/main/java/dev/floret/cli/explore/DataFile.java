package dev.floret.cli.explore;

import dev.floret.cli.terminal.Flags;
import java.nio.file.Path;

/**
 * The table that is being explored.
 *
 * @param path where Floret reads it
 * @param name what the user's own commands call it
 */
record DataFile(Path path, String name) {
    /** The name without its folders. */
    String title() {
        return String.valueOf(path.getFileName());
    }

    /** A message as the user's own command would give it. */
    String told(String message) {
        return message.replace(path.toString(), name);
    }

    String told(Throwable failure) {
        return told(Flags.spell(failure));
    }
}
