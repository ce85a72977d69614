package dev.floret.io.table.source;

import dev.floret.data.check.Memory;
import dev.floret.data.check.Names;
import dev.floret.io.table.row.Location;
import java.util.Comparator;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import javax.xml.stream.XMLStreamReader;
import org.dhatim.fastexcel.reader.CellRangeAddress;

/** A first pass over a sheet, for what the Excel library does not tell: merged ranges, and cells that it cannot read. */
final class SheetScan {
    // Column XFD is the last.
    private static final int MOST_LETTERS = 3;
    private static final long MOST_MERGED_CELLS = 50_000_000;
    private static final int BYTES_PER_RANGE = 50;

    final Queue<CellRangeAddress> merged = new PriorityQueue<>(Comparator.comparingInt(CellRangeAddress::getFirstRow));
    private final Location location;
    private final Memory memory;
    private long mergedCells;
    private long values;
    private String cell = "";
    private String type = "";
    private boolean inValue;
    private boolean awaitsResult;

    SheetScan(Location location, Memory memory) {
        this.location = location;
        this.memory = memory;
    }

    long values() {
        return values;
    }

    void see(XMLStreamReader xml) {
        if (xml.isStartElement()) {
            inValue = xml.getLocalName().equals("v") || xml.getLocalName().equals("t");
            switch (xml.getLocalName()) {
                case "c" -> beginCell(xml);
                // A formula whose result is text may well be blank.
                case "f" -> awaitsResult = !type.equals("str") && !type.equals("inlineStr");
                case "mergeCell" -> merge(CellRangeAddress.valueOf(attribute(xml, "ref")));
                default -> {}
            }
        } else if (xml.isCharacters() && inValue && !xml.isWhiteSpace()) {
            values++;
            awaitsResult = false;
        } else if (xml.isEndElement() && awaitsResult && xml.getLocalName().equals("c")) {
            throw location.error("the formula in " + Names.quote(cell)
                    + " has no stored result; open the workbook in a spreadsheet, recalculate and save it");
        }
    }

    private void beginCell(XMLStreamReader xml) {
        cell = attribute(xml, "r");
        type = attribute(xml, "t");
        awaitsResult = false;
        if (cell.length() > MOST_LETTERS && Character.isLetter(cell.charAt(MOST_LETTERS))) {
            throw location.error("the cell " + Names.quote(cell) + " lies past column XFD, the limit of xlsx");
        }
        if (type.equals("d")) {
            throw location.error("the date in " + Names.quote(cell)
                    + " is stored in the ISO form of Strict Open XML; save the sheet as ordinary xlsx or CSV");
        }
    }

    private void merge(CellRangeAddress range) {
        mergedCells +=
                (range.getLastRow() - range.getFirstRow() + 1L) * (range.getLastColumn() - range.getFirstColumn() + 1L);
        if (mergedCells > MOST_MERGED_CELLS) {
            throw location.error("more than " + MOST_MERGED_CELLS + " cells are merged, the limit; unmerge them");
        }
        memory.take(BYTES_PER_RANGE);
        merged.add(range);
    }

    private static String attribute(XMLStreamReader xml, String name) {
        return Objects.requireNonNullElse(xml.getAttributeValue(null, name), "");
    }
}
