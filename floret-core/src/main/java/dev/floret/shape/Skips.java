package dev.floret.shape;

import dev.floret.data.Dataset;
import dev.floret.model.Context;
import java.util.List;

/**
 * Data in which the blanks that stand for skips have become skips.
 *
 * @param found an entry for each variable that is skipped, and for each whose blanks come near to skip logic
 */
public record Skips(Dataset data, List<Skips.Found> found) {
    public enum Kind {
        /** The data or an impossible combination says that the variable is skipped. */
        DECLARED,
        /** The variable is blank in every row of some well-populated contexts and never elsewhere. */
        RECOGNISED,
        /** It is blank in every row of some such contexts but elsewhere too, so its blanks stay not recorded. */
        SUSPECTED
    }

    /**
     * One variable's skips.
     *
     * @param where the contexts in which it is always passed by
     * @param elsewhere whether it is also passed by, or blank, in other contexts
     */
    public record Found(String variable, Kind kind, List<Context> where, boolean elsewhere) {}
}
