package dev.floret.io.table;

import dev.floret.data.Variable;
import dev.floret.model.Coding;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings of a {@link TableReader}, which changes only a fresh copy. */
final class Options {
    List<String> columns = List.of();
    List<String> dropped = List.of();
    // Binned columns that are read once more as they stand, since a cut may fall across a gate's answers.
    List<String> unbinned = List.of();

    @Nullable
    String countColumn;

    boolean findsCountColumn = true;

    @Nullable
    String weightColumn;

    @Nullable
    Character delimiter;

    @Nullable
    Charset encoding;

    @Nullable
    String sheet;

    // How a model's own table was read.
    Coding coding = Coding.PLAIN;

    @Nullable
    List<String> missingTokens;

    List<String> skippedTokens = List.of();
    boolean ignoreCase;
    final Map<String, Integer> bins = new LinkedHashMap<>();
    // The bins of a model, which overrule the quantiles.
    final Map<String, Bins> givenBins = new LinkedHashMap<>();
    final Map<String, List<String>> levels = new LinkedHashMap<>();

    Options copy() {
        Options copy = new Options();
        copy.columns = columns;
        copy.dropped = dropped;
        copy.unbinned = unbinned;
        copy.countColumn = countColumn;
        copy.findsCountColumn = findsCountColumn;
        copy.delimiter = delimiter;
        copy.encoding = encoding;
        copy.sheet = sheet;
        copy.coding = coding;
        copy.missingTokens = missingTokens;
        copy.skippedTokens = skippedTokens;
        copy.ignoreCase = ignoreCase;
        copy.bins.putAll(bins);
        copy.givenBins.putAll(givenBins);
        copy.weightColumn = weightColumn;
        copy.levels.putAll(levels);
        return copy;
    }

    boolean namesColumns() {
        return !columns.isEmpty();
    }

    /** Whether the columns that are read may not show every skip's gate. */
    boolean mayHideGates() {
        return namesColumns() || !dropped.isEmpty() || !bins.isEmpty();
    }

    boolean isSkipped(String value) {
        // Floret's own label always counts, so that a table it wrote reads back unchanged.
        return value.equals(Variable.DOES_NOT_APPLY) || isAmong(value, skippedTokens());
    }

    boolean isMissing(String value) {
        return (value.isEmpty() || isAmong(value, missingTokens())) && !isSkipped(value);
    }

    List<String> skippedTokens() {
        return skippedTokens.isEmpty() ? coding.tokens().skipped() : skippedTokens;
    }

    List<String> missingTokens() {
        return missingTokens == null ? coding.tokens().missing() : missingTokens;
    }

    private boolean isAmong(String value, List<String> tokens) {
        boolean anyCase = ignoreCase || coding.tokens().ignoreCase();
        for (String token : tokens) {
            if (anyCase ? token.strip().equalsIgnoreCase(value) : token.strip().equals(value)) {
                return true;
            }
        }
        return false;
    }
}
