package dev.floret.io.result.staging;

import dev.floret.compare.DependenceGraph;
import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.equivalence.EquivalentOrders;
import dev.floret.equivalence.EquivalentOrders.Reversal;
import dev.floret.equivalence.Swap;
import dev.floret.io.Decimals;
import dev.floret.io.json.Fields;
import dev.floret.io.result.Document;
import dev.floret.io.result.Result;
import dev.floret.io.result.ResultTable;
import dev.floret.model.StagedTree;
import java.util.List;
import java.util.Optional;

/** What the order can and cannot tell: the neighbours that may change places, and the directions that the stages fix. */
public final class OrderReport implements Result {
    private final List<String> order;
    private final List<Swap> swaps;
    private final Optional<Long> equivalentOrders;
    private final List<Direction> directions;
    private final int limit;

    private record Direction(String from, String to, Optional<Reversal> reversal) {
        boolean isFixed() {
            return extraParameters() != 0;
        }

        /** NaN if the shape of the tree allows no reversal. */
        double extraParameters() {
            return reversal.map(way -> (double) way.extraParameters()).orElse(Double.NaN);
        }

        String reason() {
            return reversal.map(way -> isFixed()
                            ? "reversing it needs " + Decimals.count(way.extraParameters(), "more parameter")
                            : "the same model has the order " + String.join(", ", way.order()))
                    .orElse("the shape of the tree needs it");
        }

        Fields fields() {
            return Fields.of("from", from, "to", to, "fixed", isFixed())
                    .with(
                            "extraParameters",
                            reversal.map(Reversal::extraParameters).orElse(null))
                    .with("reversedIn", reversal.map(Reversal::order).orElse(null));
        }
    }

    public OrderReport(StagedTree model) {
        this(model, Integer.MAX_VALUE);
    }

    /** Its description lists at most so many pairs of neighbours. */
    public OrderReport(StagedTree model, int limit) {
        this.limit = limit;
        order = model.order();
        swaps = Swap.of(model);
        Optional<EquivalentOrders> orders = EquivalentOrders.of(model);
        equivalentOrders = orders.map(EquivalentOrders::count);
        directions = orders.map(all -> directions(model, all)).orElse(List.of());
    }

    private static List<Direction> directions(StagedTree model, EquivalentOrders orders) {
        DependenceGraph graph = DependenceGraph.of(model);
        return model.order().stream()
                .flatMap(child -> Variable.names(graph.parents(child)).stream()
                        .map(parent -> new Direction(parent, child, orders.reversal(parent, child))))
                .toList();
    }

    @Override
    public Fields fields() {
        return Fields.of("order", order, "swaps", swaps.stream().map(OrderReport::fields))
                .with("equivalentOrders", equivalentOrders.orElse(null))
                .with(
                        "directions",
                        equivalentOrders.isEmpty() ? null : directions.stream().map(Direction::fields));
    }

    private static Fields fields(Swap swap) {
        return Fields.of("first", swap.first(), "second", swap.second())
                .with("swappable", swap.verdict() == Swap.Verdict.UNKNOWN ? null : swap.keepsModel())
                .with("verdict", Names.word(swap.verdict()), "reason", swap.reason());
    }

    @Override
    public void describe(Document document) {
        if (swaps.isEmpty()) {
            document.line("One variable has only one order.");
            return;
        }
        document.line(Decimals.count(swaps.stream().filter(Swap::keepsModel).count()) + " of "
                + Decimals.count(swaps.size(), "pair")
                + " of neighbours can change places with no change to the model.");
        document.table(ResultTable.of("swaps", swaps.subList(0, Math.min(limit, swaps.size())))
                .text("first", Swap::first)
                .text("second", Swap::second)
                .text(
                        "swap",
                        swap -> swap.verdict() == Swap.Verdict.UNKNOWN ? "unknown" : swap.keepsModel() ? "yes" : "no")
                .text("why", Swap::reason));
        if (swaps.size() > limit) {
            document.line("  and " + Decimals.count(swaps.size() - limit, "more pair"));
        }
        document.line("");
        if (equivalentOrders.isEmpty()) {
            document.line(
                    "Other orders were not gone through, which needs a small model whose stages each belong to one variable.");
            document.line("So a pair that cannot be swapped as it stands may yet be reversed after other swaps.");
            return;
        }
        long count = equivalentOrders.orElseThrow();
        document.line(
                count == 1
                        ? "No other order gives this model."
                        : Decimals.count(count, "order") + " give this same model, and no data can tell them apart.");
        if (!directions.isEmpty()) {
            document.table(ResultTable.of("directions", directions)
                    .text("from", Direction::from)
                    .text("to", Direction::to)
                    .text("direction", direction -> direction.isFixed() ? "fixed" : "open")
                    .text("why", Direction::reason));
        }
        if (directions.stream().anyMatch(Direction::isFixed)) {
            document.line("");
            document.line(
                    "A fixed direction belongs to these stages. It is no proof of a cause: other stages, in another order, may fit as well.");
        }
    }
}
