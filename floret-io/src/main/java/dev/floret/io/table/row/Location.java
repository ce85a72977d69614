package dev.floret.io.table.row;

import dev.floret.data.FloretException;
import dev.floret.data.check.Names;
import dev.floret.remedy.Note;
import java.io.File;
import java.util.List;

/**
 * The file, sheet or line that a message is about.
 *
 * @param unit what the file's rows are called: "line" or "row"
 */
public record Location(String name, String unit) {
    /** The line of what has none, such as a group of rows. */
    public static final long NOWHERE = 0;

    /** A note, from its parts, that starts with this location. It has no folder, since notes go into shared reports. */
    public Note say(Object... parts) {
        return Note.of(
                name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf(File.separatorChar)) + 1),
                ": ",
                Note.of(parts));
    }

    public Location onLine(long line) {
        return line == NOWHERE ? this : new Location(name + ", " + at(line), unit);
    }

    public String at(long line) {
        return unit + " " + line;
    }

    public FloretException error(Object... cause) {
        return new FloretException(Note.of(name + ": ", Note.of(cause)));
    }

    /** As {@link Names#indexOf}, with the file in the message. */
    public int indexOf(String wanted, List<String> choices, String kind) {
        try {
            return Names.indexOf(wanted, choices, kind);
        } catch (FloretException e) {
            throw error(e.note());
        }
    }

    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
