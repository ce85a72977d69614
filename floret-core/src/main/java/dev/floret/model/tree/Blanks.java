package dev.floret.model.tree;

import dev.floret.data.Dataset;
import dev.floret.data.Refusals;
import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.model.Coding;
import dev.floret.model.Coding.Strays;
import dev.floret.model.Context;
import dev.floret.support.Bits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Reads the blanks and strays in rows of outcomes as a {@link Coding} says. Immutable. */
public final class Blanks {
    private static final double ALL = 1 - 1e-12;
    private static final int NONE = -1;

    private final Coding coding;
    private final List<Variable> columns;
    private final BitSet absent;
    private final BitSet spellsSkips;
    private final List<Gate> gates;
    private final List<Skip> skips = new ArrayList<>();
    private final boolean allowsStrays;
    private final int[] levelOfGap;

    /** A gate's column, if it has one, and what each of that column's outcomes says of the gate's own. */
    private record Gate(int column, BitSet any, List<BitSet> ofOutcome) {}

    /** A skip, with the column that it fills and the gate that this is in its turn. That may be none. */
    private record Skip(
            int column,
            int gate,
            List<List<Condition>> where,
            boolean ifGateBlank,
            boolean ifGateAbsent,
            Strays strays) {}

    private record Condition(int gate, BitSet allowed) {}

    private Blanks(Coding coding, List<Variable> columns, BitSet absent, BitSet spellsSkips) {
        this.coding = coding;
        this.columns = columns;
        this.absent = absent;
        this.spellsSkips = spellsSkips;
        this.gates = coding.gates().stream().map(this::gate).toList();
        for (Coding.Skip skip : coding.skips()) {
            int column = indexOf(skip.variable());
            if (column >= 0 && columns.get(column).skippable()) {
                skips.add(new Skip(
                        column,
                        Names.find(skip.variable(), Variable.names(coding.gates())),
                        skip.where().stream().map(this::conditions).toList(),
                        skip.ifGateBlank(),
                        // A table that spells out its skips means something else by a blank.
                        skip.ifGateAbsent() && !spellsSkips.get(column),
                        skip.strays()));
            }
        }
        allowsStrays = skips.stream().anyMatch(skip -> skip.strays != Strays.NONE);
        levelOfGap = IntStream.range(0, columns.size())
                .map(v -> absent.get(v)
                        ? Dataset.NOT_RECORDED
                        : columns.get(v).levels().indexOf(Variable.NOT_RECORDED))
                .toArray();
    }

    /** For rows in the outcomes of some columns, of which the table may lack some. */
    public static Blanks of(Coding coding, List<Variable> columns, List<String> absent) {
        BitSet places = new BitSet();
        absent.forEach(name -> places.set(Variable.names(columns).indexOf(name)));
        return new Blanks(coding, columns, places, new BitSet());
    }

    /** For the rows of a table, once they are put in the outcomes of some columns. */
    public static Blanks in(Dataset table, Coding coding, List<Variable> columns) {
        int[] places = Names.match(Variable.names(columns), Variable.names(table.variables()));
        BitSet absent = new BitSet();
        BitSet spellsSkips = new BitSet();
        for (int v = 0; v < places.length; v++) {
            absent.set(v, places[v] < 0);
            spellsSkips.set(
                    v, places[v] >= 0 && table.variables().get(places[v]).skippable());
        }
        return new Blanks(coding, columns, absent, spellsSkips);
    }

    /** As if the table lacked a column, so that a value to be predicted has no say in how the others are read. */
    public Blanks hiding(int column) {
        BitSet more = (BitSet) absent.clone();
        more.set(column);
        return new Blanks(coding, columns, more, spellsSkips);
    }

    /** Turns a row's blanks into skips, and the others into {@value Variable#NOT_RECORDED} where that is a level. */
    public void read(int[] row) {
        BitSet open = markSkips(row);
        for (int v = 0; v < row.length; v++) {
            if (row[v] == Dataset.NOT_RECORDED && !open.get(v)) {
                row[v] = levelOfGap[v];
            }
        }
    }

    /** Returns the columns whose blanks only an absent gate could tell from skips. */
    public BitSet markSkips(int[] values) {
        if (skips.isEmpty()) {
            return new BitSet(0);
        }
        return marked(values).open;
    }

    /** By column, the blanks of a marked table in these columns that the gates show to be no skips, if there are any. */
    public Map<String, Refusals> refusalsIn(Dataset table) {
        double[] refused = new double[columns.size()];
        double[] left = new double[columns.size()];
        for (int r = 0; r < table.distinctRows(); r++) {
            int at = r;
            List<Skip> blank = skips.stream()
                    .filter(skip -> table.outcome(at, skip.column) == Dataset.NOT_RECORDED)
                    .toList();
            if (!blank.isEmpty()) {
                Row row = marked(table.row(r));
                for (Skip skip : blank) {
                    left[skip.column] += table.weight(r);
                    refused[skip.column] += skip.strays != Strays.ANSWERS && row.share(skip) == 0 ? table.weight(r) : 0;
                }
            }
        }
        Map<String, Refusals> found = new HashMap<>();
        for (Skip skip : skips) {
            List<String> asked = skip.where.stream()
                    .flatMap(List::stream)
                    .map(condition -> coding.gates().get(condition.gate).name())
                    .distinct()
                    .toList();
            if (refused[skip.column] > 0) {
                found.putIfAbsent(
                        columns.get(skip.column).name(), new Refusals(refused[skip.column] / left[skip.column], asked));
            }
        }
        return found;
    }

    private Row marked(int[] values) {
        Row row = new Row(values);
        // Answers come first, so that no guess at a blank can contradict one.
        if (allowsStrays) {
            skips.forEach(row::reconcile);
        }
        skips.forEach(row::readBlank);
        return row;
    }

    /** A row being read, and the outcomes that each gate may still have, given the row's other answers. */
    private final class Row {
        final int[] values;
        // The sets are shared, so they are replaced and never changed.
        final BitSet[] possible = new BitSet[gates.size()];
        final BitSet open = new BitSet(0);

        Row(int[] values) {
            this.values = values;
            Arrays.setAll(possible, g -> {
                Gate gate = gates.get(g);
                return valueOf(gate.column) < 0 ? gate.any : gate.ofOutcome.get(values[gate.column]);
            });
        }

        /** Sets a stray aside, and else lets the value tell of a blank gate. */
        void reconcile(Skip skip) {
            double share = share(skip);
            int value = valueOf(skip.column);
            boolean spelt = value == skipOutcome(skip);
            if (share > ALL && (value == Dataset.NOT_RECORDED || skip.strays != Strays.NONE)) {
                pass(skip);
            } else if (skip.strays == Strays.ANSWERS_AND_SKIPS && share == 0) {
                if (spelt) {
                    values[skip.column] = Dataset.NOT_RECORDED;
                }
                if (skip.gate != NONE && valueOf(skip.column) < 0) {
                    possible[skip.gate] =
                            Bits.below(coding.gates().get(skip.gate).levels().size());
                }
            } else if (skip.strays == Strays.ANSWERS_AND_SKIPS && spelt) {
                assumeSkipped(skip);
            } else if (value != Dataset.NOT_RECORDED && !spelt) {
                assumeAsked(skip);
            }
        }

        void readBlank(Skip skip) {
            if (values[skip.column] != Dataset.NOT_RECORDED || absent.get(skip.column)) {
                return;
            }
            double share = share(skip);
            boolean lacksGate = skip.where.stream()
                    .anyMatch(context -> share(context) > 0 && context.stream().anyMatch(this::lacksGate));
            boolean guessed = share > 0 && (lacksGate ? skip.ifGateAbsent : skip.ifGateBlank);
            if (share > ALL || (guessed && mayPass(skip))) {
                assumeSkipped(skip);
                pass(skip);
            } else if (lacksGate) {
                open.set(skip.column);
            }
        }

        private boolean mayPass(Skip skip) {
            return !allowsStrays || skip.gate == NONE || possible[skip.gate].intersects(skipOf(skip.gate));
        }

        private void pass(Skip skip) {
            if (!absent.get(skip.column)) {
                values[skip.column] = skipOutcome(skip);
            }
            if (skip.gate != NONE) {
                possible[skip.gate] = gates.get(skip.gate).ofOutcome.get(skipOutcome(skip));
            }
        }

        /** No context holds, so a condition fails if it is the only one in doubt. */
        private void assumeAsked(Skip skip) {
            for (List<Condition> context : skip.where) {
                List<Condition> inDoubt =
                        context.stream().filter(one -> share(one) < 1).toList();
                if (inDoubt.size() == 1 && share(context) > 0) {
                    BitSet others = (BitSet) possible[inDoubt.get(0).gate].clone();
                    others.andNot(inDoubt.get(0).allowed);
                    narrow(inDoubt.get(0).gate, others);
                }
            }
        }

        /** If just one context may hold, it does. */
        private void assumeSkipped(Skip skip) {
            List<List<Condition>> inDoubt =
                    skip.where.stream().filter(context -> share(context) > 0).toList();
            if (skip.strays != Strays.NONE && inDoubt.size() == 1) {
                inDoubt.get(0).forEach(one -> narrow(one.gate, Bits.both(possible[one.gate], one.allowed)));
            }
        }

        /** A gate that turns out to have been asked tells of its own gates. */
        private void narrow(int gate, BitSet outcomes) {
            boolean mightPass = possible[gate].intersects(skipOf(gate));
            possible[gate] = outcomes;
            if (mightPass && !outcomes.intersects(skipOf(gate))) {
                skips.stream().filter(skip -> skip.gate == gate).forEach(this::assumeAsked);
            }
        }

        /** The share of the gates' possible outcomes at which the column is skipped. */
        private double share(Skip skip) {
            double share = 0;
            for (List<Condition> context : skip.where) {
                share += share(context);
            }
            return share;
        }

        private double share(List<Condition> context) {
            double share = 1;
            for (Condition condition : context) {
                share *= share(condition);
            }
            return share;
        }

        private double share(Condition condition) {
            BitSet outcomes = possible[condition.gate];
            if (!outcomes.intersects(condition.allowed)) {
                return 0;
            }
            int count = outcomes.cardinality();
            return count == 1
                    ? 1
                    : (double) Bits.both(outcomes, condition.allowed).cardinality() / count;
        }

        private boolean lacksGate(Condition condition) {
            int column = gates.get(condition.gate).column;
            return column == NONE || absent.get(column) || open.get(column);
        }

        private int valueOf(int column) {
            return column == NONE || absent.get(column) ? Dataset.NOT_RECORDED : values[column];
        }
    }

    private int skipOutcome(Skip skip) {
        return columns.get(skip.column).levels().size();
    }

    private BitSet skipOf(int gate) {
        return Bits.of(coding.gates().get(gate).levels().size());
    }

    private List<Condition> conditions(Map<String, List<String>> levels) {
        Context context = Context.named(coding.gates(), levels);
        return Arrays.stream(context.constrained())
                .mapToObj(gate -> new Condition(gate, context.outcomes(gate)))
                .toList();
    }

    private Gate gate(Variable gate) {
        int column = indexOf(gate.name());
        BitSet any = Bits.below(gate.arity());
        List<String> labels = column < 0 ? List.of() : columns.get(column).labels();
        return new Gate(
                column,
                any,
                labels.stream()
                        .map(label -> Names.find(label, gate.labels()))
                        .map(outcome -> outcome < 0 ? any : Bits.of(outcome))
                        .toList());
    }

    private int indexOf(String name) {
        return Names.find(name, Variable.names(columns));
    }
}
