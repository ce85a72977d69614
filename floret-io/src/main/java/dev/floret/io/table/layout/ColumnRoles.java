package dev.floret.io.table.layout;

import dev.floret.data.Cleaning;
import dev.floret.data.Variable;
import dev.floret.data.check.Bins;
import dev.floret.data.check.Names;
import dev.floret.io.table.clean.Cleaner;
import dev.floret.io.table.clean.ValueRule;
import dev.floret.io.table.row.Location;
import dev.floret.io.table.spi.Frame;
import dev.floret.remedy.Note;
import dev.floret.remedy.Option;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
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

    /** What follows the name of a binned column that is read as it stands. */
    public static final String UNBINNED = " before binning";

    private final Location location;
    private final ReadOptions options;
    private final ColumnNames names;
    private final int[] variableCells;
    private final int[] unbinnedCells;
    private final List<Integer> derivedCells;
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

        this.location = location;
        this.options = options;
        this.names = new ColumnNames(header, location);
        List<Integer> named = names.namedCells();
        List<Integer> chosen = options.columns.stream().map(names::cellOf).toList();
        Set<String> dropped = options.dropped.stream()
                .map(name -> names.get(names.cellOf(name)))
                .collect(Collectors.toSet());
        options.bins.forEach((name, bins) -> binsOfCell.put(names.cellOf(name), bins));
        options.givenBins.forEach((name, cuts) -> cutsOfCell.put(Names.find(name, header.names()), cuts));
        Cleaning asked = options.cleaning;
        // A model may speak of columns that this table lacks, but the user may not.
        Stream.of(
                        asked.missing().keySet().stream(),
                        asked.recodes().keySet().stream(),
                        asked.where().stream().map(Cleaning.Filter::column))
                .flatMap(columns -> columns)
                .forEach(names::cellOf);
        cleaner = new Cleaner(header.names(), options.reading(), isText);
        options.levels.forEach((name, levels) -> levelsOfCell.put(
                names.cellOf(name), cleaner.rule(names.cellOf(name)).levels(levels)));
        options.factors.forEach(this::declare);
        int[] knownCells = Names.match(Variable.names(options.givenVariables), header.names());
        IntStream.range(0, knownCells.length)
                .forEach(v -> knownOfCell.put(
                        knownCells[v], options.givenVariables.get(v).levels()));
        keptCells = names.cellsAmong(options.kept);
        cellsAsGiven = names.cellsAmong(options.asGiven);
        options.ordinal.forEach(name -> ordinalCells.add(names.cellOf(name)));
        weightCell = names.cellIfAny(options.design.weight());
        strataCell = names.cellIfAny(options.design.strata());
        clusterCell = clusterCell(options.design.cluster());
        List<Integer> available = named.stream()
                .filter(cell -> cell != weightCell && !dropped.contains(names.get(cell)))
                .filter(cell -> !groupsPeople(cell) || Names.find(names.get(cell), options.kept) >= 0)
                .toList();
        countCell = options.countColumn != null
                ? names.cellOf(options.countColumn)
                : CountColumn.find(
                        header, location, options, available, cell -> chosen.contains(cell) || isDeclared(cell));
        derivedCells = available.stream()
                .filter(cell -> CountColumn.isDerived(header, cell, countCell) && !isSpokenFor(cell))
                .toList();
        variableCells = (chosen.isEmpty() ? needed(available) : chosen)
                .stream()
                        .filter(cell ->
                                cell != countCell && !dropped.contains(names.get(cell)) && !derivedCells.contains(cell))
                        .mapToInt(Integer::intValue)
                        .toArray();
        unbinnedCells = options.unbinned.stream().mapToInt(names::cellOf).toArray();
        requireOneUse(chosen);
        requireVariables();
        names.requireOneTable(
                IntStream.concat(Arrays.stream(variableCells), IntStream.of(countCell, weightCell))
                        .filter(cell -> cell != NONE)
                        .toArray(),
                options.namesColumns());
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
                                : derivedCells.contains(cell) ? "worked out from the counts" : "not asked for");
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
        return names.namedCells().stream()
                .filter(cell -> variables.contains(names.get(cell))
                        || (leftOut.containsKey(names.get(cell))
                                && names.isUnique(cell)
                                && !derivedCells.contains(cell)))
                .map(names::get)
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
                || isDeclared(cell)
                || Stream.of(
                                keptCells,
                                cellsAsGiven,
                                names.cellsAmong(options.columns),
                                names.cellsAmong(options.dropped))
                        .anyMatch(cells -> cells.contains(cell));
    }

    /** A factor's levels hold unless the user lists others, cuts the column, or joins levels by their case. */
    private void declare(Frame.Column factor) {
        int cell = names.cellOf(factor.name().strip());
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

    private int clusterCell(@Nullable String name) {
        if (name != null
                && name.contains(",")
                && names.cellsAmong(List.of(name)).isEmpty()) {
            throw location.error(
                    "the clusters are one column; if the sample was drawn in stages, name only the first stage's");
        }
        return names.cellIfAny(name);
    }

    private List<Integer> needed(List<Integer> available) {
        Set<Integer> needed = options.needed.stream().map(names::cellOf).collect(Collectors.toSet());
        int bound = names.cellIfAny(options.bound);
        return available.stream()
                .filter(cell -> needed.isEmpty() || needed.contains(cell) || cell < bound || keptCells.contains(cell))
                .toList();
    }

    private boolean groupsPeople(int cell) {
        return cell == strataCell || cell == clusterCell;
    }

    private boolean isDeclared(int cell) {
        return binsOfCell.containsKey(cell) || levelsOfCell.containsKey(cell) || ordinalCells.contains(cell);
    }

    private void requireOneUse(List<Integer> chosen) {
        if (chosen.contains(countCell) || binsOfCell.containsKey(countCell)) {
            throw location.error(Names.quote(names.get(countCell)) + " cannot be both the count column and a variable");
        }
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

    private void requireVariables() {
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
    }
}
