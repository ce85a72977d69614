package dev.floret.io.network;

import dev.floret.data.Names;
import dev.floret.data.Variable;
import dev.floret.model.TooLargeException;
import java.math.BigInteger;
import java.util.List;

/** The sizes past which a network is refused. They hold for writing too, so what is written can be read. */
final class Limits {
    static final int BYTES = 128 << 20;
    static final int PROBABILITIES = 2_000_000;

    private static final int VARIABLES = 10_000;
    private static final int PARENTS = 100;

    private int probabilities;

    static void requireBytes(int bytes) {
        if (bytes > BYTES) {
            throw new TooLargeException("a network file may take up to " + (BYTES >> 20) + " MB, and this takes more");
        }
    }

    static void requireVariables(int variables) {
        if (variables > VARIABLES) {
            throw new TooLargeException("a network file may have up to " + VARIABLES + " variables, and this has more");
        }
    }

    /** Counts a table toward the network's size, before it is made, and returns how many rows it has. */
    int admit(Variable variable, List<Variable> parents) {
        String table = "the table of " + Names.quote(variable.name()) + " over its " + parents.size() + " parents";
        if (parents.size() > PARENTS) {
            throw new TooLargeException(table + " is past the limit of " + PARENTS + " parents");
        }
        BigInteger size = parents.stream()
                .map(parent -> BigInteger.valueOf(parent.arity()))
                .reduce(BigInteger.valueOf(variable.arity()), BigInteger::multiply);
        if (size.compareTo(BigInteger.valueOf(PROBABILITIES - probabilities)) > 0) {
            throw new TooLargeException(table + " has " + size
                    + " probabilities, which takes the network past the limit of " + PROBABILITIES + " in all");
        }
        probabilities += size.intValue();
        return size.intValue() / variable.arity();
    }
}
