package dev.floret.io.table.source;

import dev.floret.data.FloretException;
import dev.floret.data.check.Memory;
import dev.floret.io.table.row.Location;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.IOUtils;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;

/**
 * An xlsx file in memory, where it has nothing to close. It is measured first, since the Excel library sets no limits:
 * that streams the sheets, and holds the other parts.
 */
final class Workbook {
    private static final long MOST_UNPACKED = 4L << 30;
    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;
    private static final double BYTES_HELD_PER_BYTE = 3;
    private static final Pattern NOT_HELD =
            Pattern.compile("(worksheets|media|embeddings|pivotCache|model)/|calcChain");

    final ReadableWorkbook contents;
    private final Memory memory = new Memory("the workbook");
    private final ZipFile zip;
    private final List<ZipArchiveEntry> parts;
    private final Map<String, String> partOfSheet = new HashMap<>();

    Workbook(Input input, Location file) throws IOException, XMLStreamException {
        byte[] bytes = input.readNBytes((int) Math.min(LONGEST_ARRAY, Memory.LIMIT / 2 + 1));
        try {
            memory.take(2.0 * bytes.length);
            zip = ZipFile.builder().setByteArray(bytes).get();
            parts = Collections.list(zip.getEntries());
            measureParts();
        } catch (FloretException e) {
            throw file.error(e.note(), ". A sheet saved as CSV is read row by row");
        }
        if (!has("workbook.xml")) {
            throw file.error(
                    has("workbook.bin") || has("content.xml") || has(".iwa")
                            ? "this is an xlsb, OpenDocument or Numbers file; save it as xlsx or CSV"
                            : "this zip file is not an xlsx workbook; unpack it first");
        }
        contents = new ReadableWorkbook(new ByteArrayInputStream(bytes), new ReadingOptions(has("styles.xml"), true));
        scan("workbook.xml.rels", xml -> {
            if (xml.isStartElement()) {
                partOfSheet.put(xml.getAttributeValue(null, "Id"), xml.getAttributeValue(null, "Target"));
            }
        });
    }

    SheetScan scan(Sheet sheet, Location location) throws IOException, XMLStreamException {
        SheetScan found = new SheetScan(location, memory);
        scan(String.valueOf(partOfSheet.get(sheet.getId())), found::see);
        return found;
    }

    private boolean has(String ending) {
        return parts.stream().anyMatch(part -> endsWith(part, ending));
    }

    private static boolean endsWith(ZipArchiveEntry part, String ending) {
        String path = "/" + part.getName();
        return path.regionMatches(true, path.length() - ending.length(), ending, 0, ending.length());
    }

    private void scan(String ending, Consumer<XMLStreamReader> listener) throws IOException, XMLStreamException {
        XMLInputFactory factory = XMLInputFactory.newFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        try (InputStream bytes = zip.getInputStream(parts.stream()
                .filter(part -> endsWith(part, ending))
                .findFirst()
                .orElseThrow())) {
            for (XMLStreamReader xml = factory.createXMLStreamReader(bytes); xml.hasNext(); xml.next()) {
                listener.accept(xml);
            }
        }
    }

    private void measureParts() throws IOException {
        long room = MOST_UNPACKED;
        for (ZipArchiveEntry entry : parts) {
            try (InputStream part = zip.getInputStream(entry)) {
                // A declared size may be too low, so the part is unpacked.
                long size = entry.getSize() > room ? entry.getSize() : IOUtils.skip(part, room + 1);
                room -= size;
                if (room < 0) {
                    throw new FloretException("it unpacks to more than " + (MOST_UNPACKED >> 30) + " GB, the limit");
                }
                memory.take(NOT_HELD.matcher(entry.getName()).find() ? 0 : BYTES_HELD_PER_BYTE * size);
            }
        }
    }
}
