package dev.floret.geometry;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The way from the root to a vertex, in the user's own words.
 *
 * @param variables the variable of each label, or none if the tree names none
 */
public record TreePath(List<String> variables, List<String> labels) {
    public TreePath {
        variables = List.copyOf(variables);
        labels = List.copyOf(labels);
    }

    @Override
    public String toString() {
        return labels.isEmpty()
                ? "the root"
                : IntStream.range(0, labels.size())
                        .mapToObj(i -> (variables.isEmpty() ? "" : variables.get(i) + " = ") + labels.get(i))
                        .collect(Collectors.joining(", ", "(", ")"));
    }
}
