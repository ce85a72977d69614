package dev.floret.geometry;

import dev.floret.model.Network;
import dev.floret.model.StagedTree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * The verdicts on a Bayesian network's staged tree, from its arcs alone, for variables of two or more
 * levels. They are exact, and take time that follows the arcs however large the tree would be.
 */
public final class NetworkGeometry {
    private final Network network;
    private final Map<String, List<String>> parents = new HashMap<>();

    /** Two parents of a node with no arc between them, which is what makes a network curved. */
    public record Collider(String first, String second, String child) {}

    private NetworkGeometry(Network network) {
        this.network = network;
        network.nodes().forEach(node -> parents.put(node, network.parents(node)));
    }

    public static NetworkGeometry of(Network network) {
        return new NetworkGeometry(network);
    }

    /**
     * The network that a model is, if its arcs tell the model's geometry. They do not if a variable has one level,
     * which would make a collider of the arcs that is none in the tree.
     */
    public static Optional<Network> arcsBehind(StagedTree model) {
        return model.variables().stream().allMatch(variable -> variable.arity() > 1)
                ? Network.behind(model)
                : Optional.empty();
    }

    /** Whether any two parents of a node are adjacent. Just then the tree is regular, in every order. */
    public boolean isPerfect() {
        return collider().isEmpty();
    }

    /** A witness, at the earliest node that has one, that the network is not perfect. */
    public Optional<Collider> collider() {
        for (String node : network.nodes()) {
            // The earlier nodes passed, so the parents of this one's last parent are adjacent already.
            Optional<Collider> found = lastParent(node)
                    .flatMap(last -> strangerTo(last, node).map(other -> new Collider(other, last, node)));
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    /**
     * Whether the tree in this order is simple: each node's parents lie among the node before and its parents.
     *
     * @throws dev.floret.data.FloretException if the order goes against an arc
     */
    public boolean isSimpleIn(List<String> order) {
        network.requireOrder(order);
        return handsOn(network.order(order));
    }

    /**
     * An order that makes the tree simple, if there is one.
     *
     * <p>In such an order a node's children follow it without a gap, so the order is a depth-first walk of
     * the forest that hangs each node from its last parent. A branch needs the parents of its top, and hands
     * on those that all its nodes have, whatever its own order. So branches must come by falling size of both.
     */
    public Optional<List<String>> simpleOrder() {
        List<String> nodes = network.nodes();
        Map<String, Set<String>> kept = new HashMap<>();
        Map<Optional<String>, List<String>> branches = new HashMap<>();
        for (String node : nodes) {
            kept.put(node, new HashSet<>(parentsOf(node)));
            branches.computeIfAbsent(lastParent(node), first -> new ArrayList<>())
                    .add(node);
        }
        for (int i = nodes.size() - 1; i >= 0; i--) {
            Set<String> below = kept.getOrDefault(nodes.get(i), Set.of());
            lastParent(nodes.get(i)).map(kept::get).ifPresent(above -> above.retainAll(below));
        }
        Comparator<String> largestFirst = Comparator.<String>comparingInt(
                        node -> -parentsOf(node).size())
                .thenComparingInt(node -> -kept.getOrDefault(node, Set.of()).size());
        List<String> order = new ArrayList<>();
        Deque<String> open = new ArrayDeque<>(branches.getOrDefault(Optional.<String>empty(), List.of()));
        while (!open.isEmpty()) {
            String node = open.pop();
            order.add(node);
            List<String> next = branches.getOrDefault(Optional.of(node), List.of()).stream()
                    .sorted(largestFirst)
                    .toList();
            for (int i = next.size() - 1; i >= 0; i--) {
                open.push(next.get(i));
            }
        }
        return handsOn(order) ? Optional.of(List.copyOf(order)) : Optional.empty();
    }

    private boolean handsOn(List<String> order) {
        for (int i = 1; i < order.size(); i++) {
            if (strangerTo(order.get(i - 1), order.get(i)).isPresent()) {
                return false;
            }
        }
        return true;
    }

    /** A parent of a node that is neither another node nor one of that node's parents. */
    private Optional<String> strangerTo(String other, String node) {
        Set<String> family = new HashSet<>(parentsOf(other));
        family.add(other);
        return parentsOf(node).stream()
                .filter(parent -> !family.contains(parent))
                .findFirst();
    }

    private Optional<String> lastParent(String node) {
        List<String> all = parentsOf(node);
        return all.isEmpty() ? Optional.empty() : Optional.of(all.get(all.size() - 1));
    }

    private List<String> parentsOf(String node) {
        return Objects.requireNonNull(parents.get(node));
    }
}
