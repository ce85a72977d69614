package dev.floret.io.table.raw;

import dev.floret.data.Variable;
import dev.floret.data.check.Bins;
import dev.floret.data.check.Memory;
import dev.floret.data.check.Names;
import dev.floret.data.check.Spelling;
import dev.floret.io.table.clean.Specs;
import dev.floret.io.table.layout.ColumnRoles;
import dev.floret.io.table.layout.ReadOptions;
import dev.floret.io.table.row.Location;
import dev.floret.io.table.row.Numbers;
import dev.floret.io.table.row.RawRow;
import dev.floret.remedy.Note;
import dev.floret.remedy.Option;
import dev.floret.remedy.Remedy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Looks over all rows, and settles the options under which each column is categorical. A table whose columns all fit as
 * levels is left as it stands, but for the cuts that were asked for.
 */
public final class RawTable {
    private final ColumnRoles roles;
    private final Location location;
    private final boolean isText;
    private final ReadOptions options;
    private final ColumnScan[] columns;
    private final List<Measurement> measurements = new ArrayList<>();
    private final List<Note> notes = new ArrayList<>();
    private final List<Note> doubts = new ArrayList<>();
    private final List<Remedy> remedies = new ArrayList<>();

    public RawTable(ColumnRoles roles, Location location, ReadOptions asked, boolean isText) {
        this.roles = roles;
        this.location = location;
        this.isText = isText;
        options = asked.copy();
        List<String> names = roles.variables();
        Memory memory = new Memory("the values of so many columns (", Option.ORDER, " chooses some)");
        columns = IntStream.range(0, names.size())
                .filter(column -> !roles.isSettled(column))
                .mapToObj(column -> new ColumnScan(roles, column, names.get(column), memory))
                .toArray(ColumnScan[]::new);
    }

    public void add(RawRow row, double count, double weight) {
        for (ColumnScan column : columns) {
            column.add(row, count, weight);
        }
    }

    /**
     * The options to read the table with. They are not yet {@link ReadOptions#settled} if the numbers must be looked
     * over again, with the decimal mark that they have shown.
     */
    public ReadOptions settle() {
        Stream.of(columns).forEach(ColumnScan::finish);
        boolean raw = Stream.of(columns).anyMatch(this::makesRaw);
        List<ColumnScan> weights = UndeclaredWeights.among(Stream.of(columns)
                .filter(column -> raw && !isBinned(column) && !roles.isNamed(column.index))
                .toList());
        List<ColumnScan> toCut = Stream.of(columns)
                .filter(column -> isBinned(column) || (raw && isMeasured(column) && !weights.contains(column)))
                .toList();
        if (findsDecimalMark(toCut)) {
            return options;
        }
        toCut.forEach(this::refuseTotal);
        toCut.forEach(this::settleWords);
        if (!doubts.isEmpty()) {
            throw location.error(
                    Note.join("; ", doubts),
                    ". If so, add ",
                    Note.join(" ", remedies),
                    remedies.stream().anyMatch(remedy -> remedy.option() == Option.MISSING)
                            ? Note.of(". If a value stands for a number, give that with ", Option.RECODE)
                            : "");
        }
        List<String> unasked = toCut.stream()
                .filter(column -> !isBinned(column))
                .map(column -> column.name)
                .toList();
        if (!unasked.isEmpty()) {
            notes.add(
                    0,
                    Note.of(
                            "cut " + Names.list(unasked) + " into ranges at round numbers; ",
                            Option.CUT.on(unasked.get(0), "none"),
                            " keeps every value, and ",
                            Option.CUT,
                            " also takes your own cut points"));
        }
        toCut.forEach(this::cut);
        pointOutCodes(toCut);
        if (raw) {
            List<ColumnScan> others = Stream.of(columns)
                    .filter(column -> !weights.contains(column))
                    .toList();
            leaveOutWeights(weights);
            leaveOutLabels(others);
            others.stream().filter(column -> !toCut.contains(column)).forEach(this::pointOutText);
        }
        options.notes = List.copyOf(notes);
        options.settled = true;
        return options;
    }

    /** Adds to what the settled options have to say. */
    public void note(Note note) {
        notes.add(note);
    }

    /** The columns whose cut points were chosen in {@link #settle}. */
    public List<Measurement> measurements() {
        return measurements;
    }

    private boolean isBinned(ColumnScan column) {
        return roles.bins(column.index) > 0;
    }

    private boolean makesRaw(ColumnScan column) {
        return !isBinned(column)
                && !column.profile.fitsAsLevels()
                && (!roles.isNamed(column.index) || isMeasured(column));
    }

    /** Numbers that would do as levels are not worth a refusal over some text among them. */
    private static boolean isMeasured(ColumnScan column) {
        ColumnProfile profile = column.profile;
        return profile.kind() == ColumnProfile.Kind.MEASUREMENTS
                && (!profile.fitsAsLevels() || profile.words().stream().allMatch(Numbers::isLikeAGap));
    }

    private boolean findsDecimalMark(List<ColumnScan> toCut) {
        if (!isText || !roles.cleaner().decimalMark().isEmpty()) {
            return false;
        }
        boolean point = toCut.stream().anyMatch(column -> column.notation.showsPoint);
        boolean comma = toCut.stream().anyMatch(column -> column.notation.showsComma);
        for (ColumnScan column : toCut) {
            String number = column.notation.unsettled(point, comma);
            if (number != null && point != comma) {
                options.cleaning = options.cleaning.withDecimalMark(point ? "." : ",");
                return true;
            }
            if (number != null) {
                boolean hasComma = number.indexOf(',') >= 0;
                String mark = hasComma ? "comma" : "point";
                doubts.add(Note.of(
                        "the " + mark + " of " + Names.quote(number) + " in " + Names.quote(column.name)
                                + " may separate thousands (if not, use ",
                        Option.DECIMAL.set(mark),
                        ")"));
                remedies.add(Option.DECIMAL.set(hasComma ? "point" : "comma"));
                break;
            }
        }
        return false;
    }

    private void refuseTotal(ColumnScan column) {
        column.profile.total().ifPresent(total -> {
            throw location.error("the value " + Spelling.plain(total) + " of " + Names.quote(column.name)
                    + " is the sum of the others, so its row is a total and no observation; delete it");
        });
    }

    /** Among numbers, the likes of n/a can only be gaps. Any other text needs the user's word. */
    private void settleWords(ColumnScan column) {
        List<String> labels = roles.cuts(column.index).map(Bins::labels).orElse(List.of());
        boolean markInDoubt = remedies.stream().anyMatch(remedy -> remedy.option() == Option.DECIMAL);
        List<String> words = column.profile.words().stream()
                .filter(word -> !labels.contains(word) && !word.equals(Variable.NOT_RECORDED))
                .filter(word -> !(markInDoubt && Numbers.looksNumeric(word)))
                .toList();
        List<String> gaps = words.stream().filter(Numbers::isLikeAGap).toList();
        List<String> others =
                words.stream().filter(word -> !gaps.contains(word)).toList();
        if (!gaps.isEmpty()) {
            options.cleaning = options.cleaning.withMissing(column.name, gaps);
            notes.add(Note.of("took " + Names.list(gaps) + " among the numbers of " + Names.quote(column.name)
                    + " as not recorded"));
        }
        if (others.size() > ColumnProfile.MANY
                || (!others.isEmpty() && column.profile.histogram().size() == 0)) {
            doubts.add(Note.of(Names.quote(column.name) + " cannot be cut, since it holds text such as "
                    + Names.quote(others.get(0)) + ", and may be left out"));
            remedies.add(Option.DROP.on(column.name));
        } else if (!others.isEmpty()) {
            doubts.add(Note.of(Names.list(others) + " among the numbers of " + Names.quote(column.name)
                    + " may mean not recorded"));
            remedies.add(Option.MISSING.on(column.name, Specs.list(others)));
        }
    }

    private void cut(ColumnScan column) {
        Histogram numbers = column.profile.histogram();
        if (roles.cuts(column.index).isEmpty() && numbers.size() > 0) {
            Measurement measurement = new Measurement(
                    column.name, numbers, column.profile.observations(), roles.bins(column.index), options.question);
            measurements.add(measurement);
            options.cut(column.name, measurement.ranges(List.of()));
        }
    }

    private void pointOutCodes(List<ColumnScan> toCut) {
        List<String> found = new ArrayList<>();
        List<Remedy> ways = new ArrayList<>();
        for (ColumnScan column : toCut) {
            Histogram all = column.profile.histogram();
            Histogram rest = CutPoints.withoutCodes(all);
            if (rest.size() < all.size()) {
                List<String> codes = Arrays.stream(all.values)
                        .filter(value -> value < rest.least() || value > rest.greatest())
                        .mapToObj(Spelling::plain)
                        .toList();
                found.add(String.join(" and ", codes) + " in " + Names.quote(column.name));
                ways.add(Option.MISSING.on(column.name, Specs.list(codes)));
            }
        }
        if (!found.isEmpty()) {
            notes.add(Note.of(
                    "read " + String.join(", ", found) + " as a number, though it stands apart like a code;"
                            + " if it means not recorded, add ",
                    Note.join(" ", ways)));
        }
    }

    /** Measurements are cut unless some text stands among them, which would otherwise go unnoticed. */
    private void pointOutText(ColumnScan column) {
        if (column.profile.kind() == ColumnProfile.Kind.MEASUREMENTS) {
            List<String> words = column.profile.words();
            notes.add(Note.of(
                    "kept each value of " + Names.quote(column.name) + " as a level, since its numbers are mixed with "
                            + Names.list(words) + "; if that means not recorded, add ",
                    Option.MISSING.on(column.name, Specs.list(words))));
        }
    }

    private void leaveOutWeights(List<ColumnScan> weights) {
        weights.forEach(column -> options.leaveOut(column.name, "like survey weights"));
        if (!weights.isEmpty() && roles.weightCell() == ColumnRoles.NONE) {
            notes.add(Note.of(
                    "every row counts the same; if " + Names.quote(weights.get(0).name) + " holds survey weights, add ",
                    Option.WEIGHT.set(weights.get(0).name)));
        }
    }

    private void leaveOutLabels(List<ColumnScan> candidates) {
        List<String> codes = new ArrayList<>();
        for (ColumnScan column : candidates) {
            ColumnProfile.Kind kind = isBinned(column) ? ColumnProfile.Kind.CATEGORIES : column.profile.kind();
            if (kind == ColumnProfile.Kind.CODES) {
                codes.add(column.name);
            } else if (!roles.isNamed(column.index) && !isBinned(column)) {
                if (kind == ColumnProfile.Kind.LABELS) {
                    options.leaveOut(column.name, column.profile.areDates() ? "dates" : "like an ID or free text");
                    if (column.profile.groupsRows()
                            && roles.clusterCell() == ColumnRoles.NONE
                            && roles.countCell() == ColumnRoles.NONE) {
                        notes.add(Note.of(
                                "rows that share a value of " + Names.quote(column.name)
                                        + " are taken as independent; if they are not, add ",
                                Option.CLUSTER.set(column.name)));
                    }
                } else if (column.profile.distinct() == 1 && !column.hasGaps) {
                    options.leaveOut(column.name, "the same in every row");
                }
            }
        }
        if (!codes.isEmpty()) {
            notes.add(Note.of(
                    "took the numbers in " + Names.list(codes) + " for codes, and kept each as a level; ",
                    Option.CUT.on(codes.get(0), "auto"),
                    " would cut them into ranges"));
        }
    }
}
