package dev.floret.draw.layout;

import dev.floret.draw.scene.Pen;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A graph whose nodes know their columns, but not yet their places. Every edge leads to a later column, except
 * that an arrow of a network may lead to an earlier one.
 *
 * @param headings one for each column, which may be empty
 */
public record Diagram(Form form, List<String> headings, List<Node> nodes, List<Edge> edges) {
    public enum Form {
        /** Node 0 is the root, and each node's edges keep their order. */
        TREE,
        /** Each node's edges fan out to their labels, and then run to their targets. */
        GRAPH,
        /** Edges are arrows with no labels. */
        NETWORK
    }

    public enum Look {
        ROUND,
        /** Round, with its note beside it and not above. No edge leaves it. */
        END,
        /** A dot, with its label beside it. */
        LEAF
    }

    /** A node is one patch of colour with a label, or two side by side. */
    public record Part(String label, int fill, Map<String, String> tags) {}

    /**
     * A node.
     *
     * @param note a few words about it
     * @param priority nodes that have one, unlike NaN, stand in its order, with the highest on top
     */
    public record Node(int column, Look look, List<Part> parts, Pen pen, String note, double priority) {
        public static Node plain(int column, Look look, Part part, Pen pen) {
            return new Node(column, look, List.of(part), pen, "", Double.NaN);
        }

        public String label() {
            return parts.get(0).label();
        }
    }

    public record Edge(
            int from, int to, String label, String probability, String count, Pen pen, Map<String, String> tags) {
        public String words() {
            return Stream.of(label, probability, count)
                    .filter(text -> !text.isEmpty())
                    .collect(Collectors.joining(" "));
        }
    }

    public boolean isHeaded() {
        return headings.stream().anyMatch(heading -> !heading.isEmpty());
    }
}
