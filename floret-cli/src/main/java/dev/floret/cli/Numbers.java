package dev.floret.cli;

import dev.floret.io.Decimals;
import java.math.BigInteger;

/** Numbers as the verbs print them, which is as pictures show them: see {@link Decimals}. */
final class Numbers {
    private Numbers() {}

    static String probability(double value, int digits) {
        return Decimals.probability(value, digits);
    }

    static String fixed(double value, int decimals) {
        return Decimals.fixed(value, decimals);
    }

    static String count(double value) {
        return Decimals.count(value);
    }

    static String count(long value) {
        return Decimals.count(value);
    }

    static String count(BigInteger value) {
        return Decimals.count(value);
    }

    static String count(Number value, String noun) {
        return Decimals.count(value, noun);
    }
}
