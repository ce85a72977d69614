package dev.floret.io.table.source;

import dev.floret.data.FloretException;
import dev.floret.data.check.Names;
import dev.floret.io.table.row.Location;
import dev.floret.io.table.row.RawRow;
import dev.floret.io.table.row.RowSource;
import dev.floret.remedy.Note;
import dev.floret.remedy.Option;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.xml.stream.XMLStreamException;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellRangeAddress;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** The rows of one sheet of an xlsx workbook. The Excel library loads only with this class. */
final class SheetSource implements RowSource {
    private static final int MOST_ROWS = 1 << 20;
    private static final int MOST_ON_A_COVER = 5;
    private static final MathContext EXCEL_DIGITS = new MathContext(15);
    private static final Pattern FORMAT_LITERALS = Pattern.compile("\"[^\"]*\"|\\[[^]]*]|[\\\\_*].");
    private static final Pattern DATE_FORMAT = Pattern.compile("(?i)[ydh]|mm");
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private record Merged(CellRangeAddress range, String value) {}

    private final Location location;
    private final Iterator<Row> rows;
    private final Queue<CellRangeAddress> mergedBelow;
    private final long values;
    private final boolean countsFrom1904;
    private final List<Note> warnings = new ArrayList<>();
    private final List<Merged> merged = new ArrayList<>();
    private final List<String> cells = new ArrayList<>();
    private @Nullable Row ahead;
    private int lastRow;

    private SheetSource(Workbook book, Sheet sheet, Location file) throws IOException, XMLStreamException {
        location = new Location(file.name() + ", sheet " + Names.quote(sheet.getName()), "row");
        SheetScan found = book.scan(sheet, location);
        mergedBelow = found.merged;
        values = found.values();
        rows = values > 0 ? sheet.openStream().iterator() : List.<Row>of().iterator();
        countsFrom1904 = book.contents.isDate1904();
    }

    /** Opens the sheet that is wanted, or else the first that is visible and holds more than a cover's few lines. */
    static RowSource open(Input input, @Nullable String wanted) {
        Location file = new Location(input.name(), "row");
        try {
            Workbook book = new Workbook(input, file);
            List<Sheet> sheets = book.contents.getSheets().toList();
            if (wanted != null) {
                return new SheetSource(book, sheets.get(indexOf(wanted, names(sheets), file)), file);
            }
            List<Sheet> visible = sheets.stream()
                    .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
                    .toList();
            SheetSource chosen = new SheetSource(book, visible.get(0), file);
            for (int next = 1; next < visible.size() && chosen.values <= MOST_ON_A_COVER; next++) {
                SheetSource later = new SheetSource(book, visible.get(next), file);
                chosen = chosen.values == 0 || later.values > MOST_ON_A_COVER ? later : chosen;
            }
            if (visible.size() > 1) {
                chosen.warnings.add(chosen.location.say(
                        "read this of the sheets " + Names.list(names(visible)) + "; ",
                        Option.SHEET,
                        " chooses another"));
            }
            return chosen;
        } catch (FloretException e) {
            throw e;
        } catch (IOException | XMLStreamException | RuntimeException e) {
            throw new FloretException(file.say("this zip file is not an xlsx workbook, or is damaged"), e);
        }
    }

    @Override
    public boolean next(RawRow row) {
        row.begin(++lastRow);
        merged.removeIf(above -> above.range.getLastRow() + 1 < lastRow);
        cells.clear();
        try {
            ahead = ahead == null && rows.hasNext() ? rows.next() : ahead;
            if (ahead == null && merged.isEmpty()) {
                return false;
            }
            if (Math.max(lastRow, ahead == null ? 0 : ahead.getRowNum()) > MOST_ROWS) {
                throw location.error("the sheet has more than " + MOST_ROWS + " rows, the limit of xlsx");
            }
            // A sheet does not store its empty rows.
            if (ahead != null && ahead.getRowNum() <= lastRow) {
                ahead.forEach(cell -> cells.add(cell == null ? "" : text(cell)));
                ahead = null;
            }
            fillMergedCells();
            cells.forEach(row::add);
            return true;
        } catch (FloretException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new FloretException(location.onLine(lastRow).say("the sheet is damaged"), e);
        }
    }

    @Override
    public Location location() {
        return location;
    }

    @Override
    public List<Note> warnings() {
        return warnings;
    }

    /** A merged value fills its range, unless it runs across a row of its own, as a title or a footnote does. */
    private void fillMergedCells() {
        while (!mergedBelow.isEmpty() && mergedBelow.element().getFirstRow() < lastRow) {
            CellRangeAddress range = mergedBelow.remove();
            String value = range.getFirstColumn() < cells.size() ? cells.get(range.getFirstColumn()) : "";
            boolean isTitle = range.getLastColumn() > range.getFirstColumn()
                    && merged.isEmpty()
                    && cells.stream().filter(cell -> !cell.isBlank()).count() == 1;
            if (!value.isBlank() && !isTitle) {
                merged.add(new Merged(range, value));
            }
        }
        for (Merged open : merged) {
            for (int column = open.range.getFirstColumn(); column <= open.range.getLastColumn(); column++) {
                while (cells.size() <= Math.min(column, RawRow.MOST_CELLS)) {
                    cells.add("");
                }
                cells.set(column, open.value);
            }
        }
    }

    private static List<String> names(List<Sheet> sheets) {
        return sheets.stream().map(Sheet::getName).toList();
    }

    private static int indexOf(String wanted, List<String> names, Location file) {
        List<String> numbers =
                IntStream.rangeClosed(1, names.size()).mapToObj(String::valueOf).toList();
        return !names.contains(wanted) && numbers.contains(wanted)
                ? numbers.indexOf(wanted)
                : file.indexOf(wanted, names, "sheet");
    }

    private String text(Cell cell) {
        if (cell.getValue() instanceof BigDecimal number) {
            return ValueFormat.text(isDate(cell) ? moment(cell, number.doubleValue()) : number.round(EXCEL_DIGITS));
        }
        String text = ValueFormat.text(
                Objects.requireNonNullElse(cell.getValue(), Objects.requireNonNullElse(cell.getRawValue(), "")));
        return text.contains("_x")
                ? ESCAPE.matcher(text)
                        .replaceAll(code ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))))
                : text;
    }

    private static boolean isDate(Cell cell) {
        String format = cell.getDataFormatString();
        return format != null
                && DATE_FORMAT
                        .matcher(FORMAT_LITERALS.matcher(format).replaceAll(""))
                        .find();
    }

    private Temporal moment(Cell cell, double days) {
        LocalDateTime moment = cell.asDate();
        if (days >= 0 && days < 1) {
            return moment.toLocalTime();
        }
        // The programs that write days before 1900 do not share Excel's belief in 29 February of that year.
        return days < 0 && !countsFrom1904 ? moment.minusDays(1) : moment;
    }
}
