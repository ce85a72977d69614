package dev.floret.model.cells;

import dev.floret.data.Variable;
import dev.floret.model.Context;
import dev.floret.model.TooLargeException;
import dev.floret.model.unfolding.Histories;
import dev.floret.model.unfolding.Histories.Visit;
import dev.floret.support.Bits;
import dev.floret.support.Budget;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Cells that are configurations of some variables, of which only chosen ones are stored. They are
 * numbered with the first variable slowest. Each set extends a shorter one by one variable, so the
 * strata of a classical tree share a single trie.
 */
public final class Configurations extends Cells {
    /** The one configuration of no variables. */
    public static final Configurations NONE = new Configurations();

    private static final int BLOCK = 64;

    // This set and those that it extends, shortest first. Full blocks are shared, lest a trie take quadratic memory.
    private final Configurations[][] layers;
    private final int length;
    private final int variable;
    private final int arity;
    private final int[] keys;
    // A key's cell is the number of smaller keys: one bit count, given the count before each word.
    private final long[] stored;
    private final int[] storedBefore;
    private final BigInteger space;
    private final double logSpace;
    private final @Nullable Track track;

    private Configurations() {
        layers = new Configurations[0][];
        length = 0;
        variable = -1;
        arity = 1;
        keys = new int[] {0};
        stored = new long[] {1};
        storedBefore = new int[] {0};
        space = BigInteger.ONE;
        logSpace = 0;
        track = null;
    }

    private Configurations(Configurations prefix, int variable, int arity, BitSet keySet) {
        int block = prefix.length / BLOCK;
        int place = prefix.length % BLOCK;
        this.length = prefix.length + 1;
        this.layers = Arrays.copyOf(prefix.layers, block + 1);
        layers[block] = place == 0 ? new Configurations[1] : Arrays.copyOf(layers[block], place + 1);
        layers[block][place] = this;
        this.variable = variable;
        this.arity = arity;
        this.keys = keySet.stream().toArray();
        this.stored = keySet.toLongArray();
        this.storedBefore = new int[stored.length];
        for (int word = 1; word < stored.length; word++) {
            storedBefore[word] = storedBefore[word - 1] + Long.bitCount(stored[word - 1]);
        }
        this.space = prefix.space.multiply(BigInteger.valueOf(arity));
        this.logSpace = prefix.logSpace + Math.log(arity);
        this.track = new Track(prefix.track, variable, this::extensionOf);
    }

    /**
     * Adds a later variable.
     *
     * @param keys the configurations to store, each as {@code cell * arity + outcome} for a cell of this set
     */
    public Configurations extend(int next, int nextArity, BitSet keys) {
        if (next <= variable || keys.length() > keyRange(nextArity)) {
            throw new IllegalArgumentException("configurations must extend stored ones by a later variable");
        }
        return new Configurations(this, next, nextArity, keys);
    }

    /**
     * Adds a later variable, storing the configurations that some rows take.
     *
     * @param cellOfRow each row's cell in this set or {@link #UNSTORED}, which is replaced by its cell in the result
     * @param outcomeOfRow negative for a row that does not record the variable, and so has no cell from here on
     */
    public Configurations extendAlong(int next, int nextArity, int[] cellOfRow, IntUnaryOperator outcomeOfRow) {
        BitSet taken = new BitSet(keyRange(nextArity));
        for (int row = 0; row < cellOfRow.length; row++) {
            int outcome = outcomeOfRow.applyAsInt(row);
            if (outcome < 0) {
                cellOfRow[row] = UNSTORED;
            } else if (cellOfRow[row] != UNSTORED) {
                taken.set(cellOfRow[row] * nextArity + outcome);
            }
        }
        Configurations longer = extend(next, nextArity, taken);
        Arrays.setAll(cellOfRow, row -> longer.extensionOf(cellOfRow[row], outcomeOfRow.applyAsInt(row)));
        return longer;
    }

    /** Adds a later variable, storing each of its outcomes after each stored configuration. */
    public Configurations extendFully(int next, int nextArity) {
        return extend(next, nextArity, Bits.below(keyRange(nextArity)));
    }

    /** The bound on the keys of an extension by a variable with so many outcomes. */
    public int keyRange(int nextArity) {
        if ((long) size() * nextArity >= Integer.MAX_VALUE) {
            throw new TooLargeException(size() + " contexts with " + nextArity + " levels each are too many to store");
        }
        return size() * nextArity;
    }

    /** The set that this one extends. */
    public Optional<Configurations> prefix() {
        return length == 0 ? Optional.empty() : Optional.of(length == 1 ? NONE : layer(length - 2));
    }

    /** The variable that this set adds to its prefix. */
    public int lastVariable() {
        return variable;
    }

    /** The key with which a cell was stored by {@link #extend}. */
    public int key(int cell) {
        return keys[cell];
    }

    /** The cell that extends a cell of the prefix by an outcome of the last variable, or {@link #UNSTORED}. */
    public int extensionOf(int prefixCell, int outcome) {
        int key = prefixCell * arity + outcome;
        int word = key >>> 6;
        if (prefixCell == UNSTORED || word >= stored.length || (stored[word] & (1L << key)) == 0) {
            return UNSTORED;
        }
        return storedBefore[word] + Long.bitCount(stored[word] & ((1L << key) - 1));
    }

    /** The outcomes of the {@link #parents} in a cell. */
    public int[] outcomes(int cell) {
        int[] outcomes = new int[length];
        int current = cell;
        for (int i = length - 1; i >= 0; i--) {
            int key = layer(i).keys[current];
            outcomes[i] = key % layer(i).arity;
            current = key / layer(i).arity;
        }
        return outcomes;
    }

    /** For each of the last so many {@link #parents}, or of all if there are fewer, its outcome in each of some cells. */
    public int[][] lastColumns(int[] cells, int count) {
        int[][] columns = new int[Math.min(count, length)][cells.length];
        int[] current = cells.clone();
        for (int column = columns.length - 1; column >= 0; column--) {
            Configurations layer = layer(length - columns.length + column);
            for (int i = 0; i < cells.length; i++) {
                int key = layer.keys[current[i]];
                current[i] = key / layer.arity;
                columns[column][i] = key - current[i] * layer.arity;
            }
        }
        return columns;
    }

    @Override
    public BigInteger space() {
        return space;
    }

    @Override
    public int size() {
        return keys.length;
    }

    @Override
    public int[] parents() {
        int[] parents = new int[length];
        Arrays.setAll(parents, depth -> layer(depth).variable);
        return parents;
    }

    @Override
    public int cellOf(int[] history) {
        int cell = 0;
        for (Configurations[] block : layers) {
            for (Configurations layer : block) {
                cell = layer.extensionOf(cell, history[layer.variable]);
                if (cell == UNSTORED) {
                    return UNSTORED;
                }
            }
        }
        return cell;
    }

    @Override
    public Context context(int cell, List<Variable> variables) {
        int[] outcomes = outcomes(cell);
        Map<Integer, BitSet> conditions = new HashMap<>();
        for (int i = 0; i < outcomes.length; i++) {
            conditions.put(layer(i).variable, Bits.of(outcomes[i]));
        }
        return Context.of(variables, conditions);
    }

    @Override
    public void forEachParent(IntFunction<int[]> allowed, IntConsumer visit) {
        for (int depth = 0; depth < length; depth++) {
            visit.accept(layer(depth).variable);
        }
    }

    @Override
    public boolean areConfigurations() {
        return true;
    }

    @Override
    public Configurations below(int[] path) {
        int[] parents = parents();
        List<int[]> outcomes =
                IntStream.range(0, size()).mapToObj(this::outcomes).toList();
        int[] cellOfOld = outcomes.stream()
                .mapToInt(own -> agrees(own, path) ? 0 : UNSTORED)
                .toArray();
        Configurations below = NONE;
        for (int depth = 0; depth < length; depth++) {
            int at = depth;
            if (parents[at] >= path.length) {
                below = below.extendAlong(
                        parents[at] - path.length, layer(at).arity, cellOfOld, cell -> outcomes.get(cell)[at]);
            }
        }
        return below;
    }

    private boolean agrees(int[] outcomes, int[] path) {
        return IntStream.range(0, length)
                .allMatch(depth ->
                        layer(depth).variable >= path.length || path[layer(depth).variable] == outcomes[depth]);
    }

    /** Each leaf is a stored configuration, or the start of ones that are not stored. */
    @Override
    public DecisionTree.Builder asTree() {
        DecisionTree.Builder tree = DecisionTree.builder();
        int[] nodeOfCell = {0};
        for (int depth = 0; depth < length; depth++) {
            Configurations layer = layer(depth);
            int[] apart = IntStream.range(0, layer.arity).toArray();
            int[] firstBranch = Arrays.stream(nodeOfCell)
                    .map(node -> layer.arity == 1 ? node : tree.split(node, layer.variable, apart))
                    .toArray();
            nodeOfCell = Arrays.stream(layer.keys)
                    .map(key -> firstBranch[key / layer.arity] + key % layer.arity)
                    .toArray();
        }
        return tree;
    }

    /** The shortest runs of the parents' outcomes, in order, that lead to none of some cells. */
    public Stream<int[]> prefixesAvoiding(BitSet cells) {
        BitSet[] leadsToOne = new BitSet[length + 1];
        leadsToOne[length] = cells;
        for (int depth = length - 1; depth >= 0; depth--) {
            leadsToOne[depth] = layer(depth).prefixesOf(leadsToOne[depth + 1]);
        }
        return Histories.of(
                IntStream.range(0, length).map(depth -> layer(depth).arity).toArray(),
                (depth, cell, outcome) -> {
                    int next = layer(depth).extensionOf(cell, outcome);
                    return next == UNSTORED ? layer(depth).size() : next;
                },
                (depth, cell) -> !leadsToOne[depth].get(cell) ? Visit.STOP : depth < length ? Visit.PASS : Visit.AVOID);
    }

    private Configurations layer(int depth) {
        return layers[depth / BLOCK][depth % BLOCK];
    }

    private BitSet prefixesOf(BitSet cells) {
        BitSet prefixes = new BitSet();
        for (int cell = cells.nextSetBit(0); cell >= 0; cell = cells.nextSetBit(cell + 1)) {
            prefixes.set(keys[cell] / arity);
        }
        return prefixes;
    }

    @Override
    public double logShare(int cell) {
        return -logSpace;
    }

    @Override
    public @Nullable Track track(Budget budget) {
        return track;
    }
}
