package dev.floret.io.table.layout;

import dev.floret.data.Cleaning;
import dev.floret.data.Variable;
import dev.floret.data.check.Bins;
import dev.floret.data.check.Names;
import dev.floret.io.table.clean.Cleaner;
import dev.floret.io.table.clean.ValueRule;
import dev.floret.io.table.row.Location;
import dev.floret.io.table.row.Numbers;
import dev.floret.io.table.spi.Frame;
import dev.floret.remedy.Note;
import dev.floret.remedy.Option;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides what each column is for: a variable, the counts, a part of the design, or nothing. */
public final class ColumnRoles {
    public static final int NONE = -1;

    public static final Set<String> COUNT_NAMES = Set.of("freq", "count");

    /** What follows the name of a binned column that is read as it stands. */
    public static final String UNBINNED = " before binning";

    private final Header header;
    private final Location location;
    private final ReadOptions options;
    private final List<String> names;
    private final Map<String, Integer> firstCell;
    private final int[] variableCells;
    private final int[] unbinnedCells;
    private final int countCell;
    private final int weightCell;
    private final int strataCell;
    private final int clusterCell;
    private final Map<Integer, List<String>> levelsOfCell = new HashMap<>();
    private final Map<Integer, Integer> binsOfCell = new HashMap<>();
    private final Set<Integer> ordinalCells = new HashSet<>();
    private final Map<Integer, Bins> cutsOfCell = new HashMap<>();
    private final Map<Integer, List<String>> knownOfCell = new HashMap<>();
    private final Set<Integer> keptCells;
    private final Set<Integer> cellsAsGiven;
    private final Cleaner cleaner;
    private final Map<String, String> leftOut = new LinkedHashMap<>();

    /** @param isText whether the cells are as somebody wrote them, and not typed values */
    public ColumnRoles(Header header, Location location, ReadOptions options, boolean isText) {
        this.header = header;
        this.location = location;
        this.options = options;
        this.names = header.names();
        this.firstCell = Names.places(names);
        List<Integer> named = IntStream.range(0, names.size())
                .filter(cell -> !names.get(cell).isEmpty())
                .boxed()
                .toList();
        List<Integer> chosen = options.columns.stream().map(this::cellOf).toList();
        Set<String> dropped =
                options.dropped.stream().map(name -> names.get(cellOf(name))).collect(Collectors.toSet());
        options.bins.forEach((name, bins) -> binsOfCell.put(cellOf(name), bins));
        options.givenBins.forEach((name, cuts) -> cutsOfCell.put(Names.find(name, names), cuts));
        Cleaning asked = options.cleaning;
        // A model may speak of columns that this table lacks, but the user may not.
        Stream.of(
                        asked.missing().keySet().stream(),
                        asked.recodes().keySet().stream(),
                        asked.where().stream().map(Cleaning.Filter::column))
                .flatMap(columns -> columns)
                .forEach(this::cellOf);
        cleaner = new Cleaner(names, options.reading(), isText);
        options.levels.forEach((name, levels) ->
                levelsOfCell.put(cellOf(name), cleaner.rule(cellOf(name)).levels(levels)));
        options.factors.forEach(this::declare);
        int[] knownCells = Names.match(Variable.names(options.givenVariables), names);
        IntStream.range(0, knownCells.length)
                .forEach(v -> knownOfCell.put(
                        knownCells[v], options.givenVariables.get(v).levels()));
        keptCells = cellsAmong(options.kept);
        cellsAsGiven = cellsAmong(options.asGiven);
        options.ordinal.forEach(name -> ordinalCells.add(cellOf(name)));
        weightCell = cellIfAny(options.design.weight());
        strataCell = cellIfAny(options.design.strata());
        clusterCell = cellIfAny(options.design.cluster());
        List<Integer> available = named.stream()
                .filter(cell -> cell != weightCell && !dropped.contains(names.get(cell)))
                .filter(cell -> !groupsPeople(cell) || Names.find(names.get(cell), options.kept) >= 0)
                .toList();
        countCell = findCountCell(available, chosen);
        variableCells = (chosen.isEmpty() ? needed(available) : chosen)
                .stream()
                        .filter(cell -> cell != countCell && !dropped.contains(names.get(cell)))
                        .mapToInt(Integer::intValue)
                        .toArray();
        unbinnedCells = options.unbinned.stream().mapToInt(this::cellOf).toArray();
        requireOneUse(chosen);
        requireOneTable();
        if (header.hasRowNumbers()) {
            leftOut.put("column " + header.firstNamed(), "row numbers");
        }
        Set<Integer> used = Arrays.stream(variableCells).boxed().collect(Collectors.toSet());
        for (int cell : named) {
            if (cell != countCell && cell != weightCell && !groupsPeople(cell) && !used.contains(cell)) {
                leftOut.put(
                        names.get(cell),
                        dropped.contains(names.get(cell))
                                ? options.unfit.getOrDefault(names.get(cell), "dropped")
                                : "not asked for");
            }
        }
    }

    public List<String> variables() {
        return Stream.concat(
                        Arrays.stream(variableCells).mapToObj(names::get),
                        Arrays.stream(unbinnedCells).mapToObj(cell -> names.get(cell) + UNBINNED))
                .toList();
    }

    /** The variables, and the columns left out that have a name of their own, as they stand in the file. */
    public List<String> variablesAndLeftOut() {
        Set<String> variables = Set.copyOf(variables());
        return names.stream()
                .filter(name -> variables.contains(name)
                        || (leftOut.containsKey(name) && names.indexOf(name) == names.lastIndexOf(name)))
                .toList();
    }

    public int cell(int variable) {
        return variable < variableCells.length
                ? variableCells[variable]
                : unbinnedCells[variable - variableCells.length];
    }

    public int[] variableCells() {
        return IntStream.concat(Arrays.stream(variableCells), Arrays.stream(unbinnedCells))
                .toArray();
    }

    /** The number of bins asked for, or 0. */
    public int bins(int variable) {
        return variable < variableCells.length ? binsOfCell.getOrDefault(cell(variable), 0) : 0;
    }

    /** The bins, once their cut points are known. */
    public Optional<Bins> cuts(int variable) {
        return bins(variable) > 0 ? Optional.ofNullable(cutsOfCell.get(cell(variable))) : Optional.empty();
    }

    /** The levels that a model has for a variable, or none. */
    public List<String> knownLevels(int variable) {
        return knownOfCell.getOrDefault(cell(variable), List.of());
    }

    /** Whether the user asked for a variable by name, so that it is never left out. */
    public boolean isNamed(int variable) {
        return options.namesColumns() || keptCells.contains(cell(variable)) || isOrdinal(variable);
    }

    /** Whether it is known how to read a variable, whatever its values. */
    public boolean isSettled(int variable) {
        return options.settled
                || (cellsAsGiven.contains(cell(variable))
                        && (bins(variable) == 0 || cuts(variable).isPresent()))
                || levelsOfCell.containsKey(cell(variable));
    }

    public Cleaner cleaner() {
        return cleaner;
    }

    /** The levels that were declared, or none. */
    public List<String> levels(int variable) {
        return levelsOfCell.getOrDefault(cell(variable), List.of());
    }

    /** Whether the user declared a variable ordinal. */
    public boolean isOrdinal(int variable) {
        return variable < variableCells.length && ordinalCells.contains(cell(variable));
    }

    /** The cell that holds the weights, or {@link #NONE}. */
    public int weightCell() {
        return weightCell;
    }

    public Optional<String> weightColumn() {
        return weightCell == NONE ? Optional.empty() : Optional.of(names.get(weightCell));
    }

    /** The cell that holds the strata, or {@link #NONE}. */
    public int strataCell() {
        return strataCell;
    }

    /** The cell that holds the clusters, or {@link #NONE}. */
    public int clusterCell() {
        return clusterCell;
    }

    public boolean hasDesign() {
        return weightCell != NONE || strataCell != NONE || clusterCell != NONE;
    }

    /** The cell that holds the counts, or {@link #NONE}. */
    public int countCell() {
        return countCell;
    }

    public Optional<String> countColumn() {
        return countCell == NONE ? Optional.empty() : Optional.of(names.get(countCell));
    }

    public Map<String, String> leftOut() {
        return leftOut;
    }

    /** Whether the user has said what a column is for. */
    boolean isSpokenFor(int cell) {
        return cell == weightCell
                || groupsPeople(cell)
                || Stream.of(
                                keptCells,
                                ordinalCells,
                                cellsAsGiven,
                                binsOfCell.keySet(),
                                levelsOfCell.keySet(),
                                cellsAmong(options.columns),
                                cellsAmong(options.dropped))
                        .anyMatch(cells -> cells.contains(cell));
    }

    /** A factor's levels hold unless the user lists others, cuts the column, or joins levels by their case. */
    private void declare(Frame.Column factor) {
        int cell = cellOf(factor.name());
        if (levelsOfCell.containsKey(cell) || binsOfCell.containsKey(cell)) {
            return;
        }
        List<String> levels = cleaner.rule(cell).levels(factor.levels()).stream()
                .filter(ValueRule::isAnswer)
                .toList();
        Set<String> caseless = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        caseless.addAll(levels);
        if (!levels.isEmpty() && (!options.ignoreCase || caseless.size() == levels.size())) {
            levelsOfCell.put(cell, levels);
            if (factor.ordered()) {
                ordinalCells.add(cell);
            }
        }
    }

    private Set<Integer> cellsAmong(List<String> wanted) {
        return Arrays.stream(Names.match(wanted, names)).boxed().collect(Collectors.toSet());
    }

    private List<Integer> needed(List<Integer> available) {
        Set<Integer> needed = options.needed.stream().map(this::cellOf).collect(Collectors.toSet());
        int bound = cellIfAny(options.bound);
        return available.stream()
                .filter(cell -> needed.isEmpty() || needed.contains(cell) || cell < bound || keptCells.contains(cell))
                .toList();
    }

    private boolean groupsPeople(int cell) {
        return cell == strataCell || cell == clusterCell;
    }

    private int cellIfAny(@Nullable String name) {
        return name == null ? NONE : cellOf(name);
    }

    private int cellOf(String name) {
        String normal = Normalizer.normalize(name, Normalizer.Form.NFC);
        Integer exact = firstCell.get(normal);
        if (exact != null && !normal.isEmpty()) {
            return exact;
        }
        List<String> choices =
                names.stream().filter(choice -> !choice.isEmpty()).distinct().toList();
        return names.indexOf(choices.get(location.indexOf(normal, choices, "column")));
    }

    private int findCountCell(List<Integer> available, List<Integer> chosen) {
        if (options.countColumn != null) {
            int cell = cellOf(options.countColumn);
            if (chosen.contains(cell) || binsOfCell.containsKey(cell)) {
                throw location.error(Names.quote(names.get(cell)) + " cannot be both the count column and a variable");
            }
            return cell;
        }
        if (!options.findsCountColumn || available.size() < 2) {
            return NONE;
        }
        List<Integer> found = available.stream()
                .filter(cell -> COUNT_NAMES.contains(names.get(cell).toLowerCase(Locale.ROOT)))
                .filter(cell -> !chosen.contains(cell)
                        && !binsOfCell.containsKey(cell)
                        && !levelsOfCell.containsKey(cell)
                        && !ordinalCells.contains(cell)
                        && isMostlyNumeric(cell))
                .toList();
        if (found.size() > 1) {
            throw location.onLine(header.line())
                    .error(
                            "any of "
                                    + Names.list(found.stream().map(names::get).toList())
                                    + " could hold the counts; choose one with ",
                            Option.COUNT);
        }
        return found.isEmpty() ? NONE : found.get(0);
    }

    /** One mistyped count must be reported, and must not quietly turn the counts into a variable. */
    private boolean isMostlyNumeric(int cell) {
        List<String> values = header.sample().stream()
                .map(row -> row.text(cell))
                .filter(value -> !options.isMissing(value))
                .toList();
        long numbers = values.stream().filter(Numbers::looksNumeric).count();
        return numbers > 0 && 2 * numbers >= values.size();
    }

    private void requireOneUse(List<Integer> chosen) {
        if (weightCell != NONE
                && (weightCell == countCell
                        || groupsPeople(weightCell)
                        || chosen.contains(weightCell)
                        || binsOfCell.containsKey(weightCell))) {
            throw location.error(
                    Names.quote(names.get(weightCell)) + " holds the weights, so it can have no other use");
        }
        if (strataCell != NONE && strataCell == clusterCell) {
            throw location.error(Names.quote(names.get(strataCell)) + " cannot hold both the strata and the clusters");
        }
        if (countCell != NONE && groupsPeople(countCell)) {
            throw location.error(Names.quote(names.get(countCell)) + " holds the counts, so it can have no other use");
        }
        for (int cell : levelsOfCell.keySet()) {
            if (cell == countCell || cell == weightCell || binsOfCell.containsKey(cell)) {
                throw location.error(
                        Names.quote(names.get(cell)) + " is read as numbers, so it takes no ", Option.LEVELS);
            }
        }
    }

    private void requireOneTable() {
        if (variableCells.length == 0) {
            throw location.error(
                    "no column is left to be a variable",
                    options.unfit.isEmpty()
                            ? ""
                            : Note.of(
                                    ", since " + Names.list(List.copyOf(options.unfit.keySet()))
                                            + " would be left out as IDs, free text or constants; to keep one, name it in ",
                                    Option.ORDER));
        }
        Set<Integer> seen = new HashSet<>();
        for (int cell : IntStream.concat(Arrays.stream(variableCells), IntStream.of(countCell, weightCell))
                .filter(cell -> cell != NONE)
                .toArray()) {
            String name = names.get(cell);
            if (!seen.add(cell)) {
                throw location.error("the column " + Names.quote(name) + " is asked for twice");
            }
            if (firstCell.size() < names.size() && names.lastIndexOf(name) != cell) {
                throw location.onLine(header.line())
                        .error("columns " + (cell + 1) + " and " + (names.lastIndexOf(name) + 1) + " are both named "
                                + Names.quote(name) + "; the file needs one header row of distinct names");
            }
        }
        for (int cell = header.firstNamed(); cell < header.lastNamed() && !options.namesColumns(); cell++) {
            if (header.isAmongRows() && isSpacer(cell)) {
                throw location.onLine(header.line())
                        .error(
                                "column " + (cell + 1) + " is empty, so there may be two tables side by side;"
                                        + " delete it, or name the columns to read with ",
                                Option.ORDER);
            }
        }
    }

    private boolean isSpacer(int cell) {
        return names.get(cell).isEmpty() && header.sample().stream().allMatch(row -> row.isBlank(cell));
    }
}
