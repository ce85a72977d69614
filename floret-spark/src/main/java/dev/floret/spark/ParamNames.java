package dev.floret.spark;

import dev.floret.data.FloretException;
import dev.floret.remedy.Remedy;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Spells the library's remedies as Spark's params. */
final class ParamNames {
    private ParamNames() {}

    static String of(Remedy remedy) {
        String param = switch (remedy.option()) {
            case BIN -> "bins";
            case COUNT -> "countCol";
            case CUT -> "cuts";
            case RECODE -> "recodes";
            case DROP -> "dropCols";
            case GAPS, LEVELS, SEARCH -> remedy.option().label();
            case HEAP -> "spark.driver.memory";
            case IGNORE_CASE -> "ignoreCase=true";
            case MISSING -> "missingValues";
            case NO_SKIP_LOGIC -> "skipLogic=false";
            case ORDER -> "inputCols";
            case SKIPPED -> "skippedValues";
            case WEIGHT -> "weightCol";
            default -> "";
        };
        return param.isEmpty()
                ? remedy.inJava()
                : Stream.of(param, remedy.column(), remedy.value())
                        .filter(part -> !part.isEmpty())
                        .collect(Collectors.joining("="));
    }

    /** Does a job, whose refusal then names params. */
    static <T> T inRefusals(Supplier<T> job) {
        try {
            return job.get();
        } catch (FloretException e) {
            throw e.note().remedies().isEmpty()
                    ? e
                    : new FloretException(e.note().spell(ParamNames::of), e);
        }
    }
}
