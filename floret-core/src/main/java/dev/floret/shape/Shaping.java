package dev.floret.shape;

import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.Names;
import dev.floret.data.Variable;
import dev.floret.model.Branching;
import dev.floret.model.Context;
import dev.floret.model.EventTree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Applies a {@link Shape} to one data set, in the order of its columns. */
final class Shaping {
    private final Shape shape;
    private final Dataset data;
    private final Columns columns;

    Shaping(Shape shape, Dataset data) {
        this.shape = shape;
        this.data = data;
        this.columns = new Columns(data);
    }

    Skips findSkips() {
        List<Skips.Found> found = new ArrayList<>();
        for (int v = 0; v < data.variables().size(); v++) {
            boolean hasSkips =
                    variable(v).skippable() && data.totals(v)[variable(v).arity() - 1] > 0;
            if (hasSkips || declared(v).hasLeaf(Shaping::isDeadEnd)) {
                found.add(markDeclared(v));
            } else if (shape.recognisesSkips && v > 0 && data.notRecorded(v) > 0) {
                recognise(v, found);
            }
        }
        Dataset marked = columns.dataset();
        shape.impossible.forEach(combination -> requireAbsent(Context.named(marked.variables(), combination), marked));
        return new Skips(marked, List.copyOf(found));
    }

    EventTree tree(boolean keepApart) {
        EventTree tree = EventTree.of(data.variables());
        ObservedRule observed = shape.onlyObserved ? new ObservedRule(data) : null;
        for (int v = 0; v < tree.size(); v++) {
            Rule rule = observed == null ? withSkips(v) : observed.of(v);
            rule = keepApart ? keepApart(rule, v) : rule;
            if (!rule.equals(Rule.leaf(0, variable(v).arity()))) {
                tree = tree.with(v, rule.branching());
            }
        }
        return tree;
    }

    Map<String, Set<String>> precedence() {
        Map<String, Set<String>> before = new LinkedHashMap<>();
        for (int v = 0; v < data.variables().size(); v++) {
            Set<String> names = new LinkedHashSet<>();
            if (variable(v).skippable()) {
                Arrays.stream(withSkips(v).branching().rule().parents())
                        .forEach(parent -> names.add(variable(parent).name()));
            }
            apart(v).flatMap(apart -> apart.context().keySet().stream())
                    .forEach(name -> names.add(variable(data.indexOf(name)).name()));
            before.put(variable(v).name(), names);
        }
        return before;
    }

    private Skips.Found markDeclared(int v) {
        Rule rule = withSkips(v);
        Rule skipped = skipped(v);
        columns.skip(
                v,
                columns.rows(row ->
                        isBlank(v).test(row) && !rule.mayReach(columns.row(row), leaf -> !leaf.equals(skipped))));
        return found(v, Skips.Kind.DECLARED, rule);
    }

    private void recognise(int v, List<Skips.Found> found) {
        SkipRule blanks = new SkipRule(columns, v, columns.rows(row -> true), isBlank(v));
        if (blanks.isClear()) {
            Rule rule = blanks.rule();
            boolean exact = blanks.isExact();
            if (exact) {
                columns.skip(v, blanks.skips());
            }
            found.add(found(v, exact ? Skips.Kind.RECOGNISED : Skips.Kind.SUSPECTED, rule));
        }
    }

    private Skips.Found found(int v, Skips.Kind kind, Rule rule) {
        Branching branching = rule.branching();
        List<Variable> variables = List.copyOf(columns.variables());
        int skip = variable(v).levels().size();
        List<Context> where = IntStream.range(0, branching.rule().size())
                .filter(cell -> branching.outcomes(branching.floretOfCell(cell))[0] == skip)
                .mapToObj(cell -> branching.rule().context(cell, variables))
                .toList();
        boolean elsewhere = rule.hasLeaf(leaf -> leaf.outcomes().get(skip) && !leaf.equals(skipped(v)));
        return new Skips.Found(variable(v).name(), kind, where, elsewhere);
    }

    /** The rule that the marked skips and the impossible combinations make together. */
    private Rule withSkips(int v) {
        Variable variable = variable(v);
        Rule declared = declared(v);
        IntPredicate isSkip = row -> variable.isSkip(columns.outcome(row, v));
        int[] unexplained = !variable.skippable()
                ? new int[0]
                : columns.rows(
                        row -> !isBlank(v).test(row) && !declared.mayReach(columns.row(row), Shaping::isDeadEnd));
        Rule base = Arrays.stream(unexplained).anyMatch(isSkip)
                ? new SkipRule(columns, v, unexplained, isSkip).rule()
                : Rule.leaf(
                        0,
                        declared.hasLeaf(Shaping::isDeadEnd) ? variable.levels().size() : variable.arity());
        return withoutImpossible(base, v).change(leaf -> isDeadEnd(leaf) ? skipped(v) : leaf);
    }

    private Rule declared(int v) {
        return withoutImpossible(Rule.leaf(0, variable(v).levels().size()), v);
    }

    private Rule withoutImpossible(Rule base, int v) {
        List<Variable> variables = columns.variables();
        Rule rule = base;
        for (Map<String, List<String>> combination : shape.impossible) {
            if (combination.keySet().stream().mapToInt(data::indexOf).max().orElseThrow() == v) {
                Context context = Context.named(variables, combination);
                Context before = context.with(v, Context.any(variables).outcomes(v));
                rule = rule.changeWithin(before, variables, leaf -> {
                    BitSet outcomes = leaf.outcomes();
                    outcomes.andNot(context.outcomes(v));
                    return Rule.leaf(outcomes);
                });
            }
        }
        return rule;
    }

    private Rule keepApart(Rule base, int v) {
        List<Context> groups = apart(v).flatMap(apart -> groups(apart, v)).toList();
        Rule rule = base;
        for (int i = 0; i < groups.size(); i++) {
            int group = i;
            rule = rule.changeWithin(
                    groups.get(group),
                    data.variables(),
                    leaf -> leaf.outcomes().cardinality() == 1
                            ? leaf
                            : Rule.leaf(new Branching.Floret(
                                    leaf.outcomes(),
                                    Stream.concat(leaf.floret().groups().stream(), Stream.of(group))
                                            .toList())));
        }
        return rule;
    }

    private Stream<Shape.Apart> apart(int v) {
        return shape.apart.stream().filter(apart -> data.indexOf(apart.variable()) == v);
    }

    private Stream<Context> groups(Shape.Apart apart, int v) {
        for (String name : apart.context().keySet()) {
            if (data.indexOf(name) >= v) {
                throw new FloretException(Names.quote(name) + " does not come before "
                        + Names.quote(variable(v).name()) + ", so it cannot keep its situations apart");
            }
        }
        Map.Entry<String, List<String>> first =
                apart.context().entrySet().iterator().next();
        return first.getValue().isEmpty()
                ? variable(data.indexOf(first.getKey())).labels().stream()
                        .map(label -> Context.named(data.variables(), Map.of(first.getKey(), List.of(label))))
                : Stream.of(Context.named(data.variables(), apart.context()));
    }

    private static void requireAbsent(Context combination, Dataset data) {
        double taken = IntStream.range(0, data.distinctRows())
                .filter(row -> combination.contains(data.row(row)))
                .mapToDouble(data::weight)
                .sum();
        if (taken > 0) {
            throw new FloretException("the combination " + combination + " was declared impossible, but "
                    + (taken <= 1 ? "an observation has" : (long) Math.ceil(taken) + " observations have") + " it");
        }
    }

    private static boolean isDeadEnd(Rule leaf) {
        return leaf.floret().outcomes().isEmpty();
    }

    private IntPredicate isBlank(int v) {
        return row -> columns.outcome(row, v) == Dataset.NOT_RECORDED;
    }

    private Rule skipped(int v) {
        return Rule.leaf(variable(v).levels().size(), variable(v).levels().size() + 1);
    }

    private Variable variable(int v) {
        return columns.variables().get(v);
    }
}
