package dev.floret.learn;

import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.Names;
import dev.floret.data.Variable;
import dev.floret.model.Coding;
import dev.floret.model.EventTree;
import dev.floret.model.Network;
import dev.floret.model.StagedTree;
import dev.floret.shape.Skips;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The data of one run and the shape of its tree, in whichever order the variables are put. */
final class Trees {
    private final Preparation preparation;
    private final Options options;
    // The starting model's tree, if the run must keep it.
    private final @Nullable EventTree given;
    private final Map<List<String>, Pair> ofOrder = new HashMap<>();

    /** A tree, and the same with the situations that may not share a stage in different florets. */
    record Pair(EventTree plain, EventTree toSearch) {}

    Trees(Dataset table, Options chosen) {
        List<String> asked = chosen.order.isEmpty() && chosen.prepared == null ? chosen.columns : chosen.order;
        Dataset selected = asked.isEmpty() ? table : table.select(asked);
        Optional<StagedTree> start = chosen.start.isGiven()
                ? Optional.of(chosen.start.model(selected, !chosen.order.isEmpty()))
                : Optional.empty();
        Optional<Network> network = start.flatMap(Network::behind);
        given = network.isPresent() ? null : start.map(StagedTree::eventTree).orElse(null);
        if (given != null && chosen.shape.isDeclared()) {
            throw new IllegalArgumentException("the starting model has a tree of its own, so no edges can be ruled out"
                    + " or situations kept apart; start from the full tree, independence or a network");
        }
        List<String> used = start.map(StagedTree::order).orElse(Variable.names(selected.variables()));
        preparation = given != null
                ? prepareForTree(table, start.orElseThrow(), chosen)
                : prepare(table, used, start, chosen);
        Dataset data = preparation.data();
        if (data.distinctRows() == 0) {
            throw new FloretException("there are no observations to learn from"
                    + (selected.distinctRows() > 0 ? ": every row has a gap" : ""));
        }
        Options shaped = chosen.with(copy -> copy.shape = chosen.shape.within(used));
        // Only a network's arcs carry over to a tree of another shape.
        boolean regrown = network.isPresent()
                && (shaped.shape.isDeclared()
                        || !preparation.skips().isEmpty()
                        || !start.orElseThrow().variables().equals(data.variables()));
        Options started = regrown ? shaped.with(copy -> copy.start = Start.from(network.orElseThrow())) : shaped;
        // A tree of the start's own holds for its order alone.
        Options fixed = given == null ? started : started.with(copy -> copy.order = used);
        options = fixed.choosesOrder() ? fixed.with(copy -> copy.precedence = precedence(data, fixed)) : fixed;
    }

    Preparation preparation() {
        return preparation;
    }

    /** The options, with a start that fits the data and with what the shape demands of the order. */
    Options options() {
        return options;
    }

    /** The trees on the columns of some data in their order. The first data in an order decides them. */
    Pair on(Dataset data) {
        return ofOrder.computeIfAbsent(Variable.names(data.variables()), order -> {
            // The rows of the whole table need not fit a tree on those that EM has filled in, nor the reverse.
            boolean filledIn = data.isComplete() && !preparation.data().isComplete();
            Dataset rows = given != null || filledIn || options.shape.isOnlyObserved() ? data : whole(data, options);
            EventTree plain = given != null ? given : options.shape.tree(rows);
            return new Pair(plain, options.shape.restrictsStages() ? options.shape.treeToSearch(rows) : plain);
        });
    }

    /** Finds the skips on the whole table, and then what the tree on some of its columns makes of them. */
    private static Preparation prepare(Dataset table, List<String> used, Optional<StagedTree> start, Options options) {
        Preparation known = options.prepared;
        Skips ofTable = known == null ? options.shape.findSkips(table, used) : new Skips(known.skips(), known.coding());
        Dataset read = known == null ? ofTable.coding().mark(table) : table;
        Dataset ordered = start.map(model -> inLevelsOf(model, read)).orElseGet(() -> read.select(used));
        Skips ofTree = options.shape.within(used).skipsOfTree(whole(ordered, options));
        Dataset marked = ofTree.coding().mark(ordered);
        Skips skips = known == null ? ofTable.then(ofTree, used) : ofTable;
        return new Preparation(marked, skips.found(), skips.coding(), options.gaps, options.gaps.applyTo(marked));
    }

    /** Blanks become skips only for variables that the starting model can pass by. */
    private static Preparation prepareForTree(Dataset table, StagedTree start, Options options) {
        EventTree tree = start.eventTree();
        Coding coding = options.prepared != null ? options.prepared.coding() : Coding.of(start);
        Dataset read = table;
        if (options.prepared == null) {
            read = coding.mark(table);
            Coding found = options.shape.findSkips(read, tree.names()).coding().suiting(tree);
            read = found.mark(read);
            coding = coding.then(found);
        }
        Dataset marked = tree.conform(read);
        Dataset data = options.gaps.applyTo(marked);
        for (int v = 0; v < tree.size(); v++) {
            if (!data.variables().get(v).equals(marked.variables().get(v))) {
                throw new FloretException("the starting model has no level for the gaps in "
                        + Names.quote(tree.names().get(v)) + "; use --gaps em or drop, or start from a network");
            }
        }
        return new Preparation(marked, List.of(), coding, options.gaps, data.conformTo(tree.variables()));
    }

    /** The rows of which some are a part, in the same columns. */
    private static Dataset whole(Dataset part, Options options) {
        return options.prepared == null ? part : options.prepared.data().conformTo(part.variables());
    }

    private static Dataset inLevelsOf(StagedTree network, Dataset data) {
        return data.conformTo(network.variables().stream()
                .map(node -> withGapsOf(data.variables().get(data.indexOf(node.name())), node))
                .toList());
    }

    /** A network's arcs hold whether or not a node is skipped, or has a level for its gaps. */
    private static Variable withGapsOf(Variable column, Variable node) {
        List<String> levels = Stream.concat(
                        node.levels().stream(), column.levels().stream().filter(Variable.NOT_RECORDED::equals))
                .distinct()
                .toList();
        return new Variable(node.name(), levels, node.skippable() || column.skippable());
    }

    /** What must precede each variable, except where the user has put it in a later tier. */
    private static Map<String, Set<String>> precedence(Dataset data, Options options) {
        List<int[]> tiers = (options.orderSearch == null ? OrderSearch.auto() : options.orderSearch).tiers(data);
        Map<String, Set<String>> declared = options.shape.precedence(data);
        Map<String, Set<String>> precedence = new LinkedHashMap<>();
        BitSet upToHere = new BitSet();
        for (int[] tier : tiers) {
            Arrays.stream(tier).forEach(upToHere::set);
            for (int v : tier) {
                String name = data.variables().get(v).name();
                precedence.put(
                        name,
                        declared.getOrDefault(name, Set.of()).stream()
                                .filter(earlier -> upToHere.get(data.indexOf(earlier)))
                                .collect(Collectors.toCollection(TreeSet::new)));
            }
        }
        return precedence.values().stream().allMatch(Set::isEmpty) ? Map.of() : precedence;
    }
}
