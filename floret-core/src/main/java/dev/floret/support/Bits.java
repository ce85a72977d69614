package dev.floret.support;

import java.util.BitSet;

/** Makes sets of small numbers, such as variables or outcomes. Each is a new one. */
public final class Bits {
    private Bits() {}

    public static BitSet of(int... members) {
        BitSet set = new BitSet();
        for (int member : members) {
            set.set(member);
        }
        return set;
    }

    /** The numbers from 0 to just before {@code end}. */
    public static BitSet below(int end) {
        BitSet set = new BitSet();
        set.set(0, end);
        return set;
    }

    public static BitSet both(BitSet first, BitSet second) {
        BitSet both = (BitSet) first.clone();
        both.and(second);
        return both;
    }
}
