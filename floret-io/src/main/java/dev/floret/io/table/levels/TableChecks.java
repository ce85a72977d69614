package dev.floret.io.table.levels;

import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.data.check.Memory;
import dev.floret.data.check.Names;
import dev.floret.io.table.layout.ColumnRoles;
import dev.floret.io.table.raw.ColumnProfile;
import dev.floret.io.table.raw.RawColumnException;
import dev.floret.io.table.row.Location;
import dev.floret.io.table.row.Numbers;
import dev.floret.remedy.Note;
import dev.floret.remedy.Option;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Looks over a finished table for columns that are not categorical, doubtful levels and rows that are not data. */
public final class TableChecks {
    private static final int ROWS_PER_STRAY = 8;

    private final Dataset data;
    private final Location location;
    private final double[][] totals;
    private final List<Note> warnings = new ArrayList<>();

    public TableChecks(Dataset data, Location location) {
        this.data = data;
        this.location = location;
        totals = new double[data.variables().size()][];
        Arrays.setAll(totals, data::totals);
    }

    public List<Note> warnings() {
        return warnings;
    }

    /**
     * Stops at a column that is not categorical, unless it was asked for by name and can only be warned of. Many numbers
     * that would do as levels are pointed out, if no scan has looked at them.
     */
    public void checkColumns(ColumnRoles roles) {
        List<String> numbers = new ArrayList<>();
        for (int column = 0; column < totals.length; column++) {
            Variable variable = data.variables().get(column);
            if (variable.levels().size() < ColumnProfile.MANY
                    || roles.bins(column) > 0
                    || !roles.levels(column).isEmpty()) {
                continue;
            }
            ColumnProfile profile = profile(column);
            if (!profile.fitsAsLevels()) {
                if (!roles.isSettled(column) && (profile.isNumeric() || !roles.isNamed(column))) {
                    throw new RawColumnException();
                }
                if (roles.isNamed(column) && profile.isLabels()) {
                    warnings.add(location.say(likeAnId(variable.name(), profile.distinct() + " different values")));
                }
            } else if (!roles.isSettled(column) && profile.isNumeric() && profile.distinct() > ColumnProfile.MANY) {
                numbers.add(variable.name());
            }
        }
        if (!numbers.isEmpty()) {
            warnings.add(Note.of(
                    "kept each of the many numbers in " + Names.list(numbers) + " as a level; ",
                    Option.CUT.on(numbers.get(0), "auto"),
                    " would cut them into ranges"));
        }
    }

    /** Warns, once for all columns, of levels that may stand for a gap. */
    public void checkGaps() {
        List<Variable> doubtful = data.variables().stream()
                .filter(variable -> variable.levels().stream().anyMatch(TableChecks::isDoubtful))
                .toList();
        List<String> levels = doubtful.stream()
                .flatMap(variable -> variable.levels().stream())
                .filter(TableChecks::isDoubtful)
                .distinct()
                .toList();
        if (!levels.isEmpty()) {
            warnings.add(location.say(
                    "kept " + Names.list(levels) + " among the levels of " + Names.list(Variable.names(doubtful))
                            + ", though such values are likely gaps; if so, add ",
                    Note.join(" ", levels.stream().map(Option.MISSING::set).toList())));
        }
    }

    /** Warns of the first two levels that may be one level typed in two ways. */
    public void checkLevels(int column) {
        Variable variable = data.variables().get(column);
        String name = Names.quote(variable.name());
        Map<String, String> levelOfLook = new HashMap<>();
        for (String level : variable.levels()) {
            String twin = levelOfLook.put(look(level), level);
            if (twin != null) {
                warnings.add(location.say(
                        name + " has levels that look alike and were kept apart: " + Names.list(List.of(twin, level))));
                return;
            }
        }
    }

    /** Warns if the header may be a row of data, or may not have been split. */
    public void checkNames() {
        List<Variable> variables = data.variables();
        if (variables.stream().allMatch(variable -> variable.levels().contains(variable.name()))) {
            warnings.add(location.say(
                    "every column's name is also one of its values; if the header row is missing, add one"));
        }
        if (variables.size() == 1 && seemsUnsplit(variables.get(0))) {
            warnings.add(location.say(
                    "found the one column " + Names.quote(variables.get(0).name()) + "; if there are more, name the ",
                    Option.DELIMITER));
        }
    }

    private static boolean seemsUnsplit(Variable column) {
        int words = column.name().split(" +", -1).length;
        return column.name().matches("(?s).*[,;\t|].*")
                || (words > 1 && column.levels().stream().allMatch(level -> level.split(" +", -1).length == words));
    }

    /**
     * Looks for a few rows that share no value with any other, as units, notes and the header of a
     * second table do. One that follows an empty row is refused, and the others get a warning.
     */
    public void checkRows(List<LevelColumn> columns) {
        List<LevelColumn.Sighting> strays = IntStream.range(0, data.distinctRows())
                .filter(row -> data.weight(row) == 1)
                .mapToObj(row -> stray(row, columns))
                .flatMap(Optional::stream)
                .sorted(Comparator.comparing((LevelColumn.Sighting stray) -> !stray.followsGap())
                        .thenComparingLong(LevelColumn.Sighting::line))
                .toList();
        if (columns.size() < 2 || strays.isEmpty() || strays.size() * ROWS_PER_STRAY > data.size()) {
            return;
        }
        LevelColumn.Sighting first = strays.get(0);
        if (first.followsGap()) {
            throw location.onLine(first.line())
                    .error("a note or a second table seems to start here, since this row follows an empty one"
                            + " and shares no value with any other; keep one table to a file or sheet");
        }
        warnings.add(location.onLine(first.line())
                .say("this row shares no value with any other; if it holds units, totals or a note, delete it"));
    }

    static Note likeAnId(String name, String evidence) {
        return Note.of(
                "the column " + Names.quote(name) + " has " + evidence
                        + ", like an ID or free text; leave it out with ",
                Option.DROP.on(name));
    }

    /** NA is a level only if the user or the format has made it one. */
    private static boolean isDoubtful(String level) {
        return Numbers.isLikeAGap(level) && !level.equalsIgnoreCase("NA");
    }

    private ColumnProfile profile(int column) {
        Variable variable = data.variables().get(column);
        ColumnProfile profile = new ColumnProfile(variable.name(), "", new Memory("the table's levels"));
        for (int level = 0; level < variable.levels().size(); level++) {
            if (totals[column][level] > 0) {
                profile.add(variable.label(level), totals[column][level], totals[column][level]);
            }
        }
        return profile;
    }

    private Optional<LevelColumn.Sighting> stray(int row, List<LevelColumn> columns) {
        Optional<LevelColumn.Sighting> sighting = Optional.empty();
        for (LevelColumn column : columns) {
            Variable variable = data.variables().get(column.index());
            int outcome = data.outcome(row, column.index());
            if (outcome != Dataset.NOT_RECORDED && !variable.isSkip(outcome)) {
                if (totals[column.index()][outcome] > 1) {
                    return Optional.empty();
                }
                sighting = Optional.ofNullable(column.sightings().get(variable.label(outcome)));
            }
        }
        return sighting;
    }

    private static String look(String level) {
        return Normalizer.normalize(level, Normalizer.Form.NFKC)
                .replaceAll("\\s+", " ")
                .replaceFirst("\\.0*$", "");
    }
}
