package dev.floret.data;

import java.util.List;

/**
 * The gaps of a follow-up that its gates have shown to be no skips. Whoever fills them without seeing those gates would
 * otherwise take some for skips.
 *
 * @param share their part of all its gaps
 */
public record Refusals(double share, List<String> gates) {
    public Refusals {
        gates = List.copyOf(gates);
    }
}
