package dev.floret.model;

import dev.floret.data.Dataset;
import dev.floret.data.Reading;
import dev.floret.data.Refusals;
import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.model.tree.Blanks;
import dev.floret.model.tree.EventTree;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * What the tokens and blanks of a model's table stood for, so that other rows are read as its own were.
 *
 * @param gates the columns that the skips name. They need not be variables of the model.
 * @param skips applied in order, since one may ask whether a gate was itself skipped
 */
public record Coding(Reading reading, List<Variable> gates, List<Skip> skips) {
    public static final Coding PLAIN = new Coding(Reading.USUAL, List.of(), List.of());

    /** The values that are taken for slips where they break a skip's rule. Any others make their rows impossible. */
    public enum Strays {
        NONE,
        /** An answer where the column is skipped is read as a skip. */
        ANSWERS,
        /** Besides, a skip where the column applies is read as not recorded. */
        ANSWERS_AND_SKIPS
    }

    /**
     * Where a column's blank is a skip.
     *
     * @param where contexts that do not overlap, each as the levels that it allows of some gates
     * @param ifGateBlank whether it is one too where a blank gate leaves that open
     * @param ifGateAbsent whether it is one too where a gate without a column does
     */
    public record Skip(
            String variable,
            List<Map<String, List<String>>> where,
            boolean ifGateBlank,
            boolean ifGateAbsent,
            Strays strays) {
        public Skip {
            where = List.copyOf(where);
        }
    }

    /** Refuses a context that names an unknown gate or level. */
    public Coding {
        gates = List.copyOf(gates);
        skips = List.copyOf(skips);
        for (Skip skip : skips) {
            for (Map<String, List<String>> context : skip.where) {
                Context.named(gates, context);
            }
        }
    }

    /** The coding with these skips, whose gates are among some columns. */
    public static Coding of(List<Skip> skips, List<Variable> columns) {
        List<String> named = skips.stream()
                .flatMap(skip -> skip.where.stream())
                .flatMap(context -> context.keySet().stream())
                .distinct()
                .toList();
        return new Coding(
                Reading.USUAL,
                columns.stream().filter(column -> named.contains(column.name())).toList(),
                skips);
    }

    /** The coding of a model's table, which is plain if it was not fitted to one. */
    public static Coding of(StagedTree model) {
        return model.fit().map(Fit::coding).orElse(PLAIN).suiting(model.eventTree());
    }

    /** This coding, less the skips of variables that a tree never passes by. */
    @SuppressWarnings("exports")
    public Coding suiting(EventTree tree) {
        List<Skip> kept = skips.stream()
                .filter(skip -> {
                    int v = Names.find(skip.variable, tree.names());
                    return v < 0
                            || tree.branching(v)
                                    .possibleWithin(Context.any(tree.variables()))
                                    .get(tree.variable(v).levels().size());
                })
                .toList();
        return of(kept, gates).withReading(reading);
    }

    public Coding withReading(Reading others) {
        return new Coding(others, gates, skips);
    }

    /** These skips, and then those of a coding that was found on their result. */
    public Coding then(Coding later) {
        Map<String, Variable> all = new LinkedHashMap<>();
        Stream.concat(gates.stream(), later.gates.stream()).forEach(gate -> all.put(gate.name(), gate));
        Stream<Skip> added = later.skips.stream()
                .filter(skip -> skips.stream()
                        .noneMatch(known -> known.variable.equals(skip.variable) && known.where.equals(skip.where)));
        return new Coding(
                reading,
                List.copyOf(all.values()),
                Stream.concat(skips.stream(), added).toList());
    }

    /** Some variables, and after them the gates that are not among them. */
    public List<Variable> withGates(List<Variable> variables) {
        List<String> names = Variable.names(variables);
        return Stream.concat(variables.stream(), gates.stream().filter(gate -> !names.contains(gate.name())))
                .toList();
    }

    /** A table with the blanks that stand for skips, and any strays, turned into skips. Its columns are found by name. */
    public Dataset mark(Dataset table) {
        return skips.isEmpty() ? table : rewrite(table, Blanks::markSkips);
    }

    /** As {@link #mark}, and the other blanks become {@value Variable#NOT_RECORDED} where that is a level. */
    public Dataset read(Dataset table) {
        return rewrite(table, Blanks::read);
    }

    private Dataset rewrite(Dataset table, BiConsumer<Blanks, int[]> change) {
        List<String> skipped = skips.stream().map(Skip::variable).toList();
        List<Variable> columns = table.variables().stream()
                .map(column -> Names.find(column.name(), skipped) < 0 ? column : column.withSkippable(true))
                .toList();
        Dataset widened = table.conformTo(columns);
        Blanks blanks = Blanks.in(table, this, columns);
        if (table.isComplete() && skips.isEmpty()) {
            return widened;
        }
        Dataset read = widened.rewrite(row -> change.accept(blanks, row));
        Map<String, Refusals> refusals = new HashMap<>(skips.isEmpty() ? Map.of() : blanks.refusalsIn(read));
        refusals.putAll(table.refusals());
        return read.withRefusals(refusals);
    }
}
