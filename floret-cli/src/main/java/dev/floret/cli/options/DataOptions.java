package dev.floret.cli.options;

import dev.floret.cli.terminal.Terminal;
import dev.floret.cli.terminal.Usage;
import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.gaps.Gaps;
import dev.floret.infer.Conditions;
import dev.floret.io.Decimals;
import dev.floret.io.table.ModelRows;
import dev.floret.io.table.Table;
import dev.floret.io.table.TableReader;
import dev.floret.model.Coding;
import dev.floret.model.StagedTree;
import dev.floret.model.tree.EventTree;
import dev.floret.shape.Shape;
import dev.floret.survey.Design;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to read a table, spelt the same in every verb that takes DATA. */
@Usage.Heading("Reading the table")
public final class DataOptions {
    public static final String DATA =
            "A table with a header: CSV (also gzipped), xlsx, or a Parquet file or folder. - is standard input.";

    // A column may be named as in age>=65.
    private static final Pattern AFTER_COLUMN = Pattern.compile("(?<![<>!])=");

    @Option(
            names = "--count",
            paramLabel = "COLUMN",
            description =
                    "The column that counts each row's observations, or 'none'. Default: a numeric Freq or count.")
    @Nullable
    String count;

    @Option(
            names = "--weight",
            paramLabel = "COLUMN",
            description =
                    "Survey weights, in any unit. For a model's rows the default is its own design, which 'none' overrules.")
    @Nullable
    String weight;

    @Option(names = "--strata", paramLabel = "COLUMN", description = "The strata from which the sample was drawn.")
    @Nullable
    String strata;

    @Option(
            names = "--cluster",
            paramLabel = "COLUMN",
            description = "The clusters that were drawn whole, such as sampling units, schools or patients.")
    @Nullable
    String cluster;

    @Option(names = "--drop", paramLabel = "COLUMN", split = ",", description = "Leave these columns out.")
    List<String> dropped = new ArrayList<>();

    @Option(
            names = "--bin",
            paramLabel = "COLUMN=N",
            split = ",",
            description = "Cut a numeric column into N bins of equal size.")
    Map<String, Integer> bins = new LinkedHashMap<>();

    @Option(
            names = "--cut",
            paramLabel = "COLUMN=18,45,65",
            description = "Cut a numeric column at these points, or 'auto' or 'none'. It may repeat.")
    Map<String, String> cuts = new LinkedHashMap<>();

    @Option(names = "--recode", paramLabel = "COLUMN:NEW=A|B", description = "Rename or join values. It may repeat.")
    List<String> recodes = new ArrayList<>();

    @Option(
            names = "--where",
            paramLabel = "A=x|y",
            description = "Use only the rows with A=x|y, A!=x or age>=18. It may repeat.")
    List<String> where = new ArrayList<>();

    @Option(
            names = "--levels",
            paramLabel = "COLUMN=A,B,C",
            description =
                    "A column's levels in order, unseen ones too. Write A|B|C if one holds a comma. It may repeat.")
    List<String> levels = new ArrayList<>();

    @Option(
            names = "--ordinal",
            paramLabel = "COLUMN",
            split = ",",
            description = "Columns whose levels are a scale: numbers by value, and text as --levels lists it.")
    List<String> ordinal = new ArrayList<>();

    @Option(names = "--ignore-case", description = "Join levels that differ only in case.")
    boolean ignoreCase;

    @Option(
            names = "--missing",
            paramLabel = "[COLUMN=]CODE",
            description = "A value that means 'not recorded', as blank and NA do. It may repeat.")
    List<String> missing = new ArrayList<>();

    @Option(names = "--skipped", paramLabel = "TOKEN", description = "A value that means 'does not apply'.")
    List<String> skipped = new ArrayList<>();

    @Option(names = "--no-skip-logic", description = "Never take blanks for skips because of where they occur.")
    boolean noSkipLogic;

    @Option(
            names = "--gaps",
            paramLabel = "HOW",
            description =
                    "For values not recorded: em (the default) keeps every row, drop leaves such rows out, and level makes them a level.")
    public Gaps gaps = Gaps.EM;

    @Option(
            names = "--impossible",
            paramLabel = "A=x,B=y",
            description = "A combination that cannot happen, and so has no edge. It may repeat.")
    List<String> impossible = new ArrayList<>();

    @Option(names = "--only-observed", description = "Give the tree only the edges that some row takes.")
    boolean onlyObserved;

    @Option(
            names = "--delimiter",
            paramLabel = "CHAR",
            description = "The field separator, or 'tab'. Default: detected.")
    @Nullable
    String delimiter;

    @Option(names = "--decimal", paramLabel = "MARK", description = "point or comma, if the other separates thousands.")
    @Nullable
    String decimalMark;

    @Option(names = "--encoding", paramLabel = "NAME", description = "The text encoding. Default: detected.")
    @Nullable
    Charset encoding;

    @Option(names = "--sheet", paramLabel = "SHEET", description = "The workbook's sheet, by name or number.")
    @Nullable
    String sheet;

    private List<String> question = List.of();

    /** Has the table read so that these names and conditions can be asked of it. */
    public void expect(List<String> conditions) {
        question = conditions;
    }

    /** Reads the named columns, or all if none are named, and notes what was done. */
    public Table read(Path file, List<String> columns, Terminal terminal) {
        return read(reader(terminal).withColumns(columns), file, terminal);
    }

    /** As {@link #read(Path, List, Terminal)}, with numbers in the bins of some variables. */
    public Table read(Path file, List<String> columns, List<Variable> ofStart, Terminal terminal) {
        return read(reader(terminal).withBinsOf(ofStart).withColumns(columns), file, terminal);
    }

    public static Table read(TableReader reader, Path file, Terminal terminal) {
        Table table =
                Terminal.isStandardStream(file) ? reader.read(terminal.in(), "standard input") : reader.read(file);
        table.account().notes(terminal::spell).forEach(terminal::note);
        return table;
    }

    /** Takes the parts of a model's design that were not given again, and says whether there were any. */
    public boolean inheritDesign(StagedTree model) {
        Design given = new Design(weight, strata, cluster);
        Design design = given.orElse(Coding.of(model).reading().design());
        weight = design.weight();
        strata = design.strata();
        cluster = design.cluster();
        return !design.equals(given);
    }

    public Shape shape(List<Variable> variables) {
        Shape shape = Shape.defaults().withOnlyObserved(onlyObserved).withSkipLogic(!noSkipLogic);
        for (String combination : impossible) {
            shape = shape.withImpossible(new Conditions(variables).levels(combination));
        }
        return shape;
    }

    /** Reads a finished model's variables and some more columns, with the gaps as --gaps leaves them. */
    public Dataset readFor(StagedTree model, Path file, List<String> more, Terminal terminal) {
        List<String> columns =
                Stream.concat(model.order().stream(), more.stream()).distinct().toList();
        Table table = tableFor(model, file, columns, terminal);
        noteUnusedShape(terminal);
        Dataset rows = Coding.of(model).mark(table.whole()).select(columns);
        return gaps == Gaps.LEVEL ? gaps.applyTo(rows) : withoutDropped(rows, model.eventTree(), terminal);
    }

    /** Reads some columns with a finished model's tokens, bins and survey design. */
    public Table tableFor(StagedTree model, Path file, List<String> columns, Terminal terminal) {
        inheritDesign(model);
        return read(readerFor(model, terminal).withBinsOf(model.variables()).withColumns(columns), file, terminal);
    }

    /** A table's rows in a finished model's terms, read as its own were. */
    public ModelRows open(StagedTree model, Path file, Terminal terminal) {
        return Terminal.isStandardStream(file)
                ? readerFor(model, terminal).open(terminal.in(), "standard input", model.variables())
                : readerFor(model, terminal).open(file, model.variables());
    }

    /** The rest of those rows, with the blanks settled, less those that --gaps drop leaves out. */
    public Dataset collect(ModelRows rows, StagedTree model, Terminal terminal) {
        Coding coding = Coding.of(model);
        List<String> present = new ArrayList<>(model.order());
        present.removeAll(rows.absent());
        Dataset settled = gaps == Gaps.DROP ? coding.mark(rows.collect()) : coding.read(rows.collect());
        return withoutDropped(settled.select(present), model.eventTree(), terminal);
    }

    public TableReader readerFor(StagedTree model, Terminal terminal) {
        return reader(terminal).withCoding(Coding.of(model));
    }

    private Dataset withoutDropped(Dataset rows, EventTree tree, Terminal terminal) {
        if (gaps != Gaps.DROP) {
            return rows;
        }
        Dataset kept =
                gaps.applyTo(tree.variables().stream().anyMatch(Variable::skippable) ? tree.conform(rows) : rows);
        terminal.note("dropped "
                + Decimals.count(rows.unweighted().size() - kept.unweighted().size(), "observation") + " with gaps");
        return kept;
    }

    /** For a verb that uses a finished tree. */
    public void noteUnusedShape(Terminal terminal) {
        if (onlyObserved || !impossible.isEmpty()) {
            terminal.note("the model has its own tree, so --impossible and --only-observed change nothing");
        }
    }

    public void noteUnusedBins(Terminal terminal) {
        if (!bins.isEmpty() || !cuts.isEmpty()) {
            terminal.note("numbers fall into the model's own bins, so " + (bins.isEmpty() ? "--cut" : "--bin")
                    + " changes nothing");
        }
    }

    public TableReader reader(Terminal terminal) {
        TableReader reader = terminal.reader()
                .withoutColumns(dropped)
                .withOrdinal(ordinal)
                .withIgnoreCase(ignoreCase)
                .withQuestion(question);
        if (count != null) {
            reader = count.equals("none") ? reader.withoutCountColumn() : reader.withCountColumn(count);
        }
        for (Map.Entry<String, Integer> bin : bins.entrySet()) {
            reader = reader.withBins(bin.getKey(), bin.getValue());
        }
        for (String list : levels) {
            String[] parts = AFTER_COLUMN.split(list, 2);
            if (parts.length < 2) {
                throw new IllegalArgumentException("--levels is written as COLUMN=A,B,C, not " + Names.quote(list));
            }
            reader = reader.withLevels(parts[0].strip(), parts[1]);
        }
        reader = reader.withDesign(new Design(column(weight), column(strata), column(cluster)));
        reader = reader.withSkippedTokens(skipped);
        // To name the blank is to say that NA is a level.
        reader = missing.contains("") ? reader.withMissingTokens(List.of()) : reader;
        for (String code : missing) {
            reader = reader.withMissing(code);
        }
        for (Map.Entry<String, String> cut : cuts.entrySet()) {
            reader = reader.withCuts(cut.getKey().strip(), cut.getValue());
        }
        for (String recode : recodes) {
            reader = reader.withRecode(recode);
        }
        for (String condition : where) {
            reader = reader.withWhere(condition);
        }
        reader = decimalMark == null ? reader : reader.withDecimalMark(decimalMark);
        reader = delimiter == null ? reader : reader.withDelimiter(character(delimiter));
        reader = encoding == null ? reader : reader.withEncoding(encoding);
        return sheet == null ? reader : reader.withSheet(sheet);
    }

    private static @Nullable String column(@Nullable String name) {
        return "none".equals(name) ? null : name;
    }

    private static char character(String delimiter) {
        if (delimiter.equalsIgnoreCase("tab") || delimiter.equals("\\t")) {
            return '\t';
        }
        if (delimiter.length() != 1) {
            throw new IllegalArgumentException("--delimiter takes one character, or 'tab'");
        }
        return delimiter.charAt(0);
    }
}
