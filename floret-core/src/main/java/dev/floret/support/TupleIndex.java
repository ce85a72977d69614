package dev.floret.support;

import java.util.Arrays;

/** Numbers distinct tuples of longs 0, 1, 2, ... as they first appear, with no object per tuple. */
public final class TupleIndex {
    private final int width;
    private long[] tuples;
    // Open addressing; a slot holds a tuple's number plus one.
    private int[] slots;
    private int size;

    public TupleIndex(int width) {
        this(width, 4);
    }

    /** An index that holds so many tuples before it has to grow. */
    public TupleIndex(int width, int expected) {
        this.width = width;
        this.slots = new int[Math.multiplyExact(Integer.highestOneBit(expected | 1), 4)];
        this.tuples = new long[width * slots.length / 2];
    }

    public int size() {
        return size;
    }

    public long get(int number, int position) {
        return tuples[number * width + position];
    }

    /** Returns the tuple's number, which is the old {@link #size} if the tuple is new. */
    public int add(long[] tuple) {
        int slot = width == 1 ? slotOf(tuple[0]) : slotOf(tuple, 0);
        if (slots[slot] != 0) {
            return slots[slot] - 1;
        }
        System.arraycopy(tuple, 0, tuples, size * width, width);
        slots[slot] = ++size;
        if (size == slots.length / 2) {
            grow();
        }
        return size - 1;
    }

    /** Spreads the bits of a value over the whole word (the finaliser of SplitMix64). */
    public static long mix(long value) {
        long z = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
        z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
        return z ^ (z >>> 31);
    }

    /** The commonest width, without the loops. */
    private int slotOf(long value) {
        int mask = slots.length - 1;
        int slot = (int) mix(value) & mask;
        while (slots[slot] != 0 && tuples[slots[slot] - 1] != value) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private int slotOf(long[] source, int from) {
        long hash = 0;
        for (int i = 0; i < width; i++) {
            hash = Long.rotateLeft(hash, 23) * 0x9e3779b97f4a7c15L + source[from + i];
        }
        int mask = slots.length - 1;
        int slot = (int) mix(hash) & mask;
        while (slots[slot] != 0 && !holds(slots[slot] - 1, source, from)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private boolean holds(int number, long[] source, int from) {
        for (int i = 0; i < width; i++) {
            if (tuples[number * width + i] != source[from + i]) {
                return false;
            }
        }
        return true;
    }

    private void grow() {
        slots = new int[Math.multiplyExact(slots.length, 2)];
        tuples = Arrays.copyOf(tuples, Math.multiplyExact(width, slots.length / 2));
        for (int number = 0; number < size; number++) {
            slots[slotOf(tuples, number * width)] = number + 1;
        }
    }
}
