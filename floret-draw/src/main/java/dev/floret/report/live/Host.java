package dev.floret.report.live;

import java.util.List;
import java.util.function.Function;

/**
 * What the program that serves an exploration adds to its page.
 *
 * @param links HTML that leads to its other pages; empty for none
 * @param commands those that repeat some moves; empty for none
 * @param firstIsSaved whether the first model came from a file
 */
public record Host(String links, Function<List<Move>, String> commands, boolean firstIsSaved) {
    public static final Host NONE = new Host("", moves -> "", false);
}
