package dev.floret.io.table.layout;

import dev.floret.data.Cleaning;
import dev.floret.data.Reading;
import dev.floret.data.Variable;
import dev.floret.data.check.Bins;
import dev.floret.data.check.Spelling;
import dev.floret.io.table.spi.Frame;
import dev.floret.model.Coding;
import dev.floret.remedy.Note;
import dev.floret.support.Copyable;
import dev.floret.support.Lists;
import dev.floret.survey.Design;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The settings of the table reader. */
public final class ReadOptions extends Copyable<ReadOptions> {
    /** In place of a number of bins: as many as suit the data, at round numbers. */
    public static final int ROUND_CUTS = 1;

    // The file's form.
    public @Nullable Character delimiter;
    public @Nullable Charset encoding;
    public @Nullable String sheet;
    /** Tables in memory, by the names that stand for them. */
    public Map<Path, Frame> frames = Map.of();
    /** The columns of the frame being read that bring their own levels. */
    public List<Frame.Column> factors = List.of();

    // Which columns are read, and for what.
    public List<String> columns = List.of();
    public List<String> dropped = List.of();
    public @Nullable String countColumn;
    public boolean findsCountColumn = true;
    public Design design = Design.NONE;
    /** Columns that are variables even if they hold the strata or the clusters, or look like IDs. */
    public List<String> kept = List.of();
    /** If there are any, only these columns are read, with the kept ones and all that stand before the bound. */
    public List<String> needed = List.of();

    public @Nullable String bound;
    /** Binned columns that are read once more as they stand, since a cut may fall across a gate's answers. */
    public List<String> unbinned = List.of();

    // What the cells mean.
    public @Nullable List<String> missingTokens;
    public List<String> moreMissingTokens = List.of();
    public List<String> skippedTokens = List.of();
    public Cleaning cleaning = Cleaning.NONE;
    public boolean ignoreCase;
    public Map<String, List<String>> levels = new LinkedHashMap<>();
    public List<String> ordinal = List.of();

    // How numbers are cut.
    public Map<String, Integer> bins = new LinkedHashMap<>();
    /** The cut points of those of the binned columns that have them yet. */
    public Map<String, Bins> givenBins = new LinkedHashMap<>();
    /** Columns that are read as they are, or in their given bins, with no scan. */
    public List<String> asGiven = List.of();
    /** The conditions that the table is read for, at whose bounds it is cut. */
    public List<String> question = List.of();

    // For a model's later rows: how its own table was read, and its variables, whose scales and spellings they keep.
    public boolean isForModel;
    public Coding coding = Coding.PLAIN;
    public List<Variable> givenVariables = List.of();

    // For a panel: blanks may be missed waves, so no gates are looked for, and a row may end before the last wave.
    public boolean panel;
    public boolean shortRows;

    // Whether a scan has decided what becomes of each column, why it left some out, and what it has to say.
    public boolean settled;
    public Map<String, String> unfit = new LinkedHashMap<>();
    public List<Note> notes = List.of();

    @Override
    public ReadOptions copy() {
        ReadOptions copy = super.copy();
        copy.bins = new LinkedHashMap<>(bins);
        copy.givenBins = new LinkedHashMap<>(givenBins);
        copy.levels = new LinkedHashMap<>(levels);
        copy.unfit = new LinkedHashMap<>(unfit);
        return copy;
    }

    public void cut(String column, Bins ranges) {
        bins.put(column, ranges.labels().size());
        givenBins.put(column, ranges);
    }

    public void leaveOut(String column, String reason) {
        dropped = Lists.union(dropped, List.of(column));
        unfit.put(column, reason);
    }

    /** Whether a column is to be cut, other than into a model's bins. */
    public boolean cutsUnseenNumbers() {
        return !asGiven.containsAll(bins.keySet()) || !givenBins.keySet().containsAll(bins.keySet());
    }

    public boolean namesColumns() {
        return !columns.isEmpty();
    }

    /** Whether the columns that are read may not show every skip's gate. */
    public boolean mayHideGates() {
        return !panel && (namesColumns() || !needed.isEmpty() || !dropped.isEmpty() || !bins.isEmpty());
    }

    public boolean isSkipped(String value) {
        // Floret's own label always counts, so that a table it wrote reads back unchanged.
        return value.equals(Variable.DOES_NOT_APPLY) || isAmong(value, skippedTokens());
    }

    public boolean isMissing(String value) {
        return (value.isEmpty() || isAmong(value, missingTokens())) && !isSkipped(value);
    }

    /**
     * For typed columns, which have nulls of their own, so that NA is text like any other unless the user says otherwise.
     * A model's tokens stay, since its levels outrank them.
     */
    public ReadOptions forFrame(List<Frame.Column> typedColumns) {
        ReadOptions typed = copy();
        typed.factors = typedColumns.stream()
                .filter(column -> !column.levels().isEmpty())
                .toList();
        typed.missingTokens = missingTokens == null && !isForModel ? List.of() : missingTokens;
        return typed;
    }

    public Reading reading() {
        return new Reading(
                missingTokens(),
                skippedTokens(),
                ignoreCase || coding.reading().ignoreCase(),
                design,
                cleaning.over(coding.reading().cleaning()));
    }

    public List<String> skippedTokens() {
        return skippedTokens.isEmpty() ? coding.reading().skipped() : skippedTokens;
    }

    public List<String> missingTokens() {
        List<String> usual = missingTokens == null ? coding.reading().missing() : missingTokens;
        return moreMissingTokens.isEmpty() ? usual : Lists.union(usual, moreMissingTokens);
    }

    private boolean isAmong(String value, List<String> tokens) {
        boolean anyCase = ignoreCase || coding.reading().ignoreCase();
        for (String token : tokens) {
            String text = token.strip();
            Optional<String> typed = Spelling.of(text);
            if ((anyCase ? text.equalsIgnoreCase(value) : text.equals(value))
                    || (typed.isPresent() && typed.equals(Spelling.of(value)))) {
                return true;
            }
        }
        return false;
    }
}
