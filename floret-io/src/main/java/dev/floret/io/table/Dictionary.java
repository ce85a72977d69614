package dev.floret.io.table;

import java.util.Arrays;

/** Maps the text of cells to codes, looking them up without making a string. */
final class Dictionary {
    static final int ABSENT = Integer.MIN_VALUE;

    // Open addressing, at most a quarter full so that most look-ups hit at once.
    private Entry[] slots = new Entry[64];
    private int size;

    int get(RawRow row, int cell) {
        long hash = row.hash(cell);
        for (int slot = firstSlot(hash); slots[slot] != null; slot = nextSlot(slot)) {
            Entry entry = slots[slot];
            if (entry.hash == hash && entry.spells(row.characters(), row.start(cell), row.end(cell))) {
                return entry.code;
            }
        }
        return ABSENT;
    }

    /** Adds a cell's text, which must be absent. */
    void put(RawRow row, int cell, int code) {
        store(new Entry(Arrays.copyOfRange(row.characters(), row.start(cell), row.end(cell)), row.hash(cell), code));
        if (4 * ++size > slots.length) {
            Entry[] old = slots;
            slots = new Entry[2 * old.length];
            Arrays.stream(old).filter(entry -> entry != null).forEach(this::store);
        }
    }

    private void store(Entry entry) {
        int slot = firstSlot(entry.hash);
        while (slots[slot] != null) {
            slot = nextSlot(slot);
        }
        slots[slot] = entry;
    }

    private int firstSlot(long hash) {
        return (int) ((hash * 0x9e3779b97f4a7c15L) >>> 40) & (slots.length - 1);
    }

    private int nextSlot(int slot) {
        return (slot + 1) & (slots.length - 1);
    }

    private static final class Entry {
        private final char[] text;
        private final long hash;
        private final int code;

        Entry(char[] text, long hash, int code) {
            this.text = text;
            this.hash = hash;
            this.code = code;
        }

        /** Compares with text that has the same hash. */
        boolean spells(char[] other, int from, int to) {
            return text.length == to - from
                    && (text.length <= RawRow.LONGEST_EXACT_HASH
                            || Arrays.equals(text, 0, text.length, other, from, to));
        }
    }
}
