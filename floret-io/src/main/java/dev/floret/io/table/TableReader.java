package dev.floret.io.table;

import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.Reading;
import dev.floret.data.Variable;
import dev.floret.data.check.Bins;
import dev.floret.data.check.Names;
import dev.floret.infer.Conditions;
import dev.floret.io.table.clean.Specs;
import dev.floret.io.table.layout.CountColumn;
import dev.floret.io.table.layout.ReadOptions;
import dev.floret.io.table.source.Input;
import dev.floret.io.table.spi.Frame;
import dev.floret.io.table.spi.SqlFrame;
import dev.floret.model.Coding;
import dev.floret.support.Lists;
import dev.floret.survey.Design;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table from delimited text (plain or gzip), an xlsx workbook or, given floret-parquet, a
 * Parquet file or folder, telling them apart by content. A reader is immutable: each {@code with} method returns a copy. Column names match as in
 * {@link Names#indexOf}. Input that cannot be read gives a {@link FloretException} that names the
 * file, the line and the cause.
 */
public final class TableReader {
    private static final TableReader DEFAULTS = new TableReader(new ReadOptions());

    private final ReadOptions options;

    private TableReader(ReadOptions options) {
        this.options = options;
    }

    public static TableReader defaults() {
        return DEFAULTS;
    }

    /**
     * Reads only these columns, in this order, along with the count column; an empty list means all.
     * A column named here is never left out.
     */
    public TableReader withColumns(List<String> names) {
        return with(copy -> copy.columns = List.copyOf(names));
    }

    public TableReader withoutColumns(List<String> names) {
        return with(copy -> copy.dropped = List.copyOf(names));
    }

    /** Takes each row's number of observations from this column, rather than from a numeric Freq or count. */
    public TableReader withCountColumn(String name) {
        return with(copy -> copy.countColumn = name);
    }

    /** Takes each row as one observation, even if a column is named Freq or count. */
    public TableReader withoutCountColumn() {
        return with(copy -> {
            copy.countColumn = null;
            copy.findsCountColumn = false;
        });
    }

    /** Takes survey weights, in any unit, from this column. */
    public TableReader withWeightColumn(String name) {
        return withDesign(new Design(name, null, null));
    }

    /** Takes a survey's strata from this column, which is then a variable only if it is asked for by name. */
    public TableReader withStrataColumn(String name) {
        return withDesign(new Design(null, name, null));
    }

    /** Takes the clusters from this column, as for the strata. Equal names in two strata are two clusters. */
    public TableReader withClusterColumn(String name) {
        return withDesign(new Design(null, null, name));
    }

    /** Takes the columns that a design names. */
    public TableReader withDesign(Design design) {
        return with(copy -> copy.design = design.orElse(copy.design));
    }

    /** Reads only these columns, the kept ones and any that stand before a bound, as they are ordered in the file. */
    public TableReader withNeededColumns(List<String> names, @Nullable String bound) {
        return with(copy -> {
            copy.needed = List.copyOf(names);
            copy.bound = bound;
        });
    }

    /** Keeps any of these columns as a variable, though it holds the strata or the clusters, or looks like an ID. */
    public TableReader withKeptColumns(List<String> names) {
        return with(copy -> copy.kept = Lists.union(copy.kept, names));
    }

    /**
     * Reads for a question, given as its conditions and names. It keeps the columns that they name, and where it cuts one
     * at round numbers, it does so at the bound of each condition such as {@code age>=65} or {@code bmi>30}.
     */
    public TableReader withQuestion(List<String> conditions) {
        return withKeptColumns(Conditions.mentioned(conditions)).with(copy -> copy.question = List.copyOf(conditions));
    }

    /** Gives one more column its levels, in order. They may include unseen ones, and any other value is an error. */
    public TableReader withLevels(String column, List<String> levels) {
        List<String> tidy = levels.stream().map(Specs::tidy).toList();
        if (tidy.isEmpty() || tidy.contains("") || tidy.stream().distinct().count() < tidy.size()) {
            throw new IllegalArgumentException(
                    "the levels of " + Names.quote(column) + " must be distinct, and none may be blank");
        }
        return with(copy -> copy.levels.put(column, tidy));
    }

    /** As {@link #withLevels(String, List)}, written as {@code x,y,z} or, if a level holds a comma, as {@code x|y|z}. */
    public TableReader withLevels(String column, String levels) {
        return withLevels(column, Specs.values(levels));
    }

    /**
     * Declares more columns ordinal, so that stages hold runs of their levels. Numbers are in order of value; three or
     * more other levels need {@link #withLevels}. A binned column is always ordinal.
     */
    public TableReader withOrdinal(List<String> columns) {
        return with(copy -> copy.ordinal =
                Stream.concat(copy.ordinal.stream(), columns.stream()).toList());
    }

    public TableReader withDelimiter(char delimiter) {
        if ("\"\r\n".indexOf(delimiter) >= 0) {
            throw new FloretException("the delimiter cannot be a quote or a line break");
        }
        return with(copy -> copy.delimiter = delimiter);
    }

    public TableReader withEncoding(Charset encoding) {
        return with(copy -> copy.encoding = encoding);
    }

    /** Chooses a workbook's sheet by its name or its number from 1, rather than the first visible one. */
    public TableReader withSheet(String sheet) {
        return with(copy -> copy.sheet = sheet);
    }

    /** Sets the values that mean "not recorded", in place of NA. A blank does too, unless it is a skipped token. */
    public TableReader withMissingTokens(List<String> tokens) {
        return with(copy -> copy.missingTokens = List.copyOf(tokens));
    }

    /** Adds a value that means "not recorded" in any column, as in {@code -99}, or some for one column, as in {@code educ=7|9}. */
    public TableReader withMissing(String code) {
        int equals = code.indexOf('=');
        return with(copy -> {
            if (equals > 0) {
                copy.cleaning = copy.cleaning.withMissing(
                        Specs.tidy(code.substring(0, equals)), Specs.values(code.substring(equals + 1)));
            } else {
                copy.moreMissingTokens = Lists.union(copy.moreMissingTokens, List.of(Specs.tidy(code)));
            }
        });
    }

    /** Renames or joins values of a column, as in {@code Class:Passenger=1st|2nd|3rd}. A value is recoded only once. */
    public TableReader withRecode(String recode) {
        return with(copy -> copy.cleaning = Specs.withRecode(copy.cleaning, recode));
    }

    /**
     * Keeps only the rows that also meet a condition: {@code A=x|y}, {@code A!=x} or {@code age>=18}. The column need not be
     * a variable.
     */
    public TableReader withWhere(String condition) {
        return with(copy -> copy.cleaning = Specs.withConditions(copy.cleaning, condition));
    }

    /** Names the decimal mark of the numbers that are cut, "point" or "comma", so that the other separates thousands. */
    public TableReader withDecimalMark(String mark) {
        String sign =
                Names.choice(mark, List.of(".", ","), choice -> choice.equals(".") ? "point" : "comma", "decimal mark");
        return with(copy -> copy.cleaning = copy.cleaning.withDecimalMark(sign));
    }

    /** Sets the values that mean "does not apply". They take precedence over the missing tokens. */
    public TableReader withSkippedTokens(List<String> tokens) {
        return with(copy -> copy.skippedTokens = List.copyOf(tokens));
    }

    /** Joins levels that differ only in case, under their commonest spelling. Tokens then match in any case too. */
    public TableReader withIgnoreCase(boolean ignoreCase) {
        return with(copy -> copy.ignoreCase = ignoreCase);
    }

    /** Cuts one more numeric column into bins of about equal size. Tied values can leave fewer bins. */
    public TableReader withBins(String column, int bins) {
        if (bins < 2 || bins > Variable.MAX_LEVELS) {
            throw new FloretException("the number of bins must be from 2 to " + Variable.MAX_LEVELS + ", not " + bins);
        }
        return with(copy -> copy.bins.put(column, bins));
    }

    /**
     * Cuts one more numeric column at some points: {@code 18,45} gives the levels {@code <18}, {@code 18 to <45} and
     * {@code 45+}. With {@code auto} the reader chooses round ones, and with {@code none} each value stays a level.
     */
    public TableReader withCuts(String column, String points) {
        if (points.strip().equals("auto")) {
            return with(copy -> copy.bins.put(column, ReadOptions.ROUND_CUTS));
        }
        if (points.strip().equals("none")) {
            return with(copy -> copy.asGiven = Lists.union(copy.asGiven, List.of(column)));
        }
        Bins bins = Specs.cuts(column, points);
        return with(copy -> copy.cut(column, bins));
    }

    /** Cleans values and rows as a model's table was, with any other codes, recodes and conditions on top. */
    public TableReader withCleaningOf(Coding coding) {
        return with(copy -> copy.coding = copy.coding.withReading(
                copy.coding.reading().withCleaning(coding.reading().cleaning())));
    }

    /** Keeps the bins of a model's variables, whose labels are read too, and the scales of its ordinal ones. */
    public TableReader withBinsOf(List<Variable> variables) {
        return with(copy -> {
            copy.givenVariables = List.copyOf(variables);
            copy.asGiven = Lists.union(copy.asGiven, Variable.names(variables));
            variables.forEach(
                    variable -> Bins.withLabels(variable.levels()).ifPresent(bins -> copy.cut(variable.name(), bins)));
        });
    }

    /**
     * Reads rows for a model as its own table was read: with its tokens, unless others are set, and its skips.
     * A gate that the model lacks is read even if it is among the columns left out.
     */
    public TableReader withCoding(Coding coding) {
        return with(copy -> {
            copy.coding = coding;
            copy.isForModel = true;
        });
    }

    /** Reads these frames in place of the files that their keys name, so that whatever takes a file takes a frame. */
    public TableReader withFrames(Map<Path, Frame> frames) {
        return with(copy -> copy.frames = Map.copyOf(frames));
    }

    /** The values that this reader takes for gaps. */
    public Reading reading() {
        return options.reading();
    }

    /** The data alone, for a caller with no use for the account. */
    public Dataset dataset(Path file) {
        return read(file).data();
    }

    /**
     * Reads the whole table, in memory that follows its distinct rows. IDs and free text are left out, and
     * measurements are cut into ranges. That takes further passes, as do blanks whose gates may be cut or left out.
     */
    public Table read(Path file) {
        if (options.frames.containsKey(file) || Files.isRegularFile(file) || Files.isDirectory(file)) {
            return new TablePasses(settings -> TableRows.of(file, settings)).read(options);
        }
        try (Input pipe = Input.of(file)) {
            return read(pipe, file.toString());
        }
    }

    /**
     * As {@link #read(Path)}. The name stands in messages, and the stream is left open. If columns are left out
     * or binned, it waits in a temporary file.
     */
    public Table read(InputStream input, String name) {
        return TablePasses.read(input, name, options);
    }

    /** As {@link #read(Path)}, with the counting left to the engine of a {@link SqlFrame}. The frame is left open. */
    public Table read(Frame frame) {
        return new TablePasses(settings -> TableRows.of(frame, settings)).read(options);
    }

    /** Opens the table to go through its rows in input order. Values are neither binned nor joined by case. */
    public TableRows open(Path file) {
        return TableRows.of(file, options);
    }

    /** As {@link #open(Path)}. The name stands in messages, and closing the rows leaves the stream open. */
    public TableRows open(InputStream input, String name) {
        return TableRows.of(Input.borrow(input, name), options);
    }

    /** Opens the table to go through its rows in the terms of a model's variables. */
    public ModelRows open(Path file, List<Variable> variables) {
        return new ModelRows(sparing(variables).open(file), variables, options.coding);
    }

    /** As {@link #open(Path, List)}, for a stream. */
    public ModelRows open(InputStream input, String name, List<Variable> variables) {
        return new ModelRows(sparing(variables).open(input, name), variables, options.coding);
    }

    /** As {@link #open(Path, List)}, for a frame, which is left open. */
    public ModelRows open(Frame frame, List<Variable> variables) {
        return new ModelRows(TableRows.of(frame, sparing(variables).options), variables, options.coding);
    }

    /** As {@link #open(Path, List)}, with one more column at hand as text, even if it holds the clusters. */
    ModelRows openKeeping(Path file, List<Variable> variables, String column) {
        TableReader reader = sparing(variables).withKeptColumns(List.of(column));
        return new ModelRows(reader.open(file), variables, options.coding);
    }

    /** These options, with what a scan of a table decides. */
    ReadOptions settledBy(Path file) {
        return new TablePasses(settings -> TableRows.of(file, settings)).settle(options);
    }

    boolean hasCuts(String column) {
        return options.givenBins.containsKey(column);
    }

    /** The columns whose levels were given. */
    List<String> listedColumns() {
        return List.copyOf(options.levels.keySet());
    }

    /** This reader, but not taking a variable for the count column, nor dropping a gate. */
    private TableReader sparing(List<Variable> variables) {
        List<String> read = Variable.names(options.coding.withGates(variables));
        List<String> gates = read.subList(variables.size(), read.size());
        return with(copy -> {
            copy.kept = read;
            copy.findsCountColumn &= read.stream().noneMatch(CountColumn::isName);
            copy.dropped = copy.dropped.stream()
                    .filter(name -> Names.find(name, gates) < 0)
                    .toList();
        });
    }

    TableReader with(Consumer<ReadOptions> change) {
        ReadOptions copy = options.copy();
        change.accept(copy);
        return new TableReader(copy);
    }
}
