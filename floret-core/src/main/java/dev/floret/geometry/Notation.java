package dev.floret.geometry;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** How formulas are written. They hold symbols alone, and none of the user's text. */
public enum Notation {
    /** Plain ASCII: {@code eta1 = log(theta1 / (1 - theta1))}. */
    TEXT,
    /** For LaTeX's math mode, with no package needed. */
    LATEX;

    /** A letter, which is Greek if it is spelt out, with its indices. */
    String symbol(String letter, int... indices) {
        String joined =
                Arrays.stream(indices).mapToObj(String::valueOf).collect(Collectors.joining(this == TEXT ? "_" : ","));
        if (this == TEXT) {
            return letter + joined;
        }
        return (letter.length() > 1 ? "\\" : "") + letter + (joined.isEmpty() ? "" : "_{" + joined + "}");
    }

    String power(String base, int exponent) {
        return exponent == 1 ? base : base + (this == TEXT ? "^" + exponent : "^{" + exponent + "}");
    }

    /** LaTeX breaks no line within tall brackets, so only a fraction gets them. */
    String log(String argument) {
        if (argument.startsWith("\\frac")) {
            return "\\log\\left(" + argument + "\\right)";
        }
        return (this == TEXT ? "log(" : "\\log(") + argument + ")";
    }

    String ratio(List<String> above, List<String> below) {
        String top = String.join(" ", above);
        String bottom = String.join(" ", below);
        if (this == LATEX) {
            return "\\frac{" + top + "}{" + bottom + "}";
        }
        return top + " / " + (below.size() == 1 ? bottom : "(" + bottom + ")");
    }
}
