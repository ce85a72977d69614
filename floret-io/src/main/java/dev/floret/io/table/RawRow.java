package dev.floret.io.table;

import dev.floret.data.FloretException;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.stream.IntStream;

/** One row's trimmed cells, side by side in a buffer that is reused, so that reading makes no objects. */
final class RawRow {
    /** Cells of the same length, up to this one, are equal if their hashes are. */
    static final int LONGEST_EXACT_HASH = 3;

    private static final long HASH_BASE = Character.MAX_VALUE + 2L;

    private final Place place;
    private char[] characters = new char[64];
    // Cell i runs from bounds[i] to bounds[i + 1].
    private int[] bounds = new int[16];
    private long[] hashes = new long[bounds.length];
    private int width;
    private long line;
    private boolean followsGap;

    RawRow(Place place) {
        this.place = place;
    }

    void begin(long line) {
        this.line = line;
        width = 0;
    }

    void add(String cell) {
        add(cell.toCharArray(), 0, cell.length());
    }

    void add(char[] source, int offset, int length) {
        int from = offset;
        int to = offset + length;
        while (from < to && isPadding(source[from])) {
            from++;
        }
        while (from < to && isPadding(source[to - 1])) {
            to--;
        }
        int start = bounds[width];
        int end = start + to - from;
        if (end > characters.length) {
            characters = Arrays.copyOf(characters, 2 * end);
        }
        if (width + 1 == bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * bounds.length);
            hashes = Arrays.copyOf(hashes, bounds.length);
        }
        long hash = 0;
        for (int i = start; i < end; i++) {
            char c = source[from++];
            characters[i] = c;
            hash = hash * HASH_BASE + c;
        }
        hashes[width] = hash;
        bounds[++width] = end;
    }

    long line() {
        return line;
    }

    /** Whether an empty row comes just before this one. */
    boolean followsGap() {
        return followsGap;
    }

    void setFollowsGap(boolean followsGap) {
        this.followsGap = followsGap;
    }

    int width() {
        return width;
    }

    boolean isEmpty() {
        return bounds[width] == 0;
    }

    boolean isBlank(int cell) {
        return start(cell) == end(cell);
    }

    /** The number of cells that are not blank. */
    int filled() {
        return (int) IntStream.range(0, width).filter(cell -> !isBlank(cell)).count();
    }

    char[] characters() {
        return characters;
    }

    /** Where a cell begins in {@link #characters}. Cells past the row's end are blank. */
    int start(int cell) {
        return bounds[Math.min(cell, width)];
    }

    int end(int cell) {
        return bounds[Math.min(cell + 1, width)];
    }

    long hash(int cell) {
        return cell < width ? hashes[cell] : 0;
    }

    boolean matches(int cell, RawRow other, int otherCell) {
        return Arrays.equals(
                characters, start(cell), end(cell), other.characters, other.start(otherCell), other.end(otherCell));
    }

    /** A cell as text, with accents composed and plain spaces, so that values which look the same are the same. */
    String text(int cell) {
        String text = new String(characters, start(cell), end(cell) - start(cell));
        if (text.indexOf(DecodedText.UNDECODABLE) >= 0 || text.indexOf('\0') >= 0) {
            throw error("column " + (cell + 1) + " holds bytes that are not text in the expected encoding;"
                    + " name the right one with --encoding, such as windows-1252 or UTF-16LE");
        }
        return CsvCells.restore(Normalizer.normalize(text.replace('\u00a0', ' '), Normalizer.Form.NFC));
    }

    FloretException error(String cause) {
        return place.error(line, cause);
    }

    private static boolean isPadding(char c) {
        return c <= ' ' || (c >= '\u00a0' && (Character.isSpaceChar(c) || c == '\u200b' || c == '\ufeff'));
    }
}
