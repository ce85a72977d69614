package dev.floret.infer;

import dev.floret.model.Context;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.model.tree.RunningStages;
import dev.floret.support.Bits;
import dev.floret.support.Interrupts;
import dev.floret.support.LogSpace;
import dev.floret.support.TupleIndex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the likeliest path within a context, by Viterbi's algorithm: of the partial paths that agree on all that later
 * stages read, only the likeliest goes on. Where those are too many it keeps a beam of the best, and then improves the
 * result one variable at a time. A beam cannot see the evidence ahead of it, so between a narrow pass and a wide one
 * the best path is annealed several times.
 */
final class CompletionSearch {
    private static final int NARROW = 32;
    private static final int WIDEST = 1 << 16;
    // Beam width times the outcomes tried, times the length of a path.
    private static final double MOST_WORK = 4e7;
    private static final int MOST_ANNEALINGS = 20;
    private static final int SWEEPS = 40;
    // In outcomes of parents read.
    private static final double MOST_ANNEALING_WORK = 1e8;
    private static final double ROUNDING = 1e-9;

    private final StagedTree model;
    private final int size;
    private final int[][] allowed;
    private final int[] parentCounts;
    private final List<List<Integer>> readers;
    // For each variable, the earlier ones that it is the last to read.
    private final List<List<Integer>> lastRead;
    // For each variable, a bound on the log probability of it and all after it.
    private final double[] mostToCome;
    private final SplittableRandom random = new SplittableRandom(1);
    private int[] best = {};
    private double bestLog = LogSpace.ZERO;
    private boolean proved;

    /** A path so far, with a hash of its outcomes that later variables read. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Partial(int[] history, double log, long state) {}

    CompletionSearch(StagedTree model, Context context) {
        this(model, context, WIDEST);
    }

    CompletionSearch(StagedTree model, Context context, int widest) {
        this.model = model;
        this.size = model.order().size();
        this.allowed = IntStream.range(0, size).mapToObj(context::allowed).toArray(int[][]::new);
        this.readers =
                Stream.<List<Integer>>generate(ArrayList::new).limit(size).toList();
        this.lastRead =
                Stream.<List<Integer>>generate(ArrayList::new).limit(size).toList();
        this.parentCounts = new int[size];
        this.mostToCome = new double[size + 1];
        for (int v = size - 1; v >= 0; v--) {
            BitSet parents = Bits.of(model.stratum(v).map().cells().parents());
            parents.or(Bits.of(model.eventTree().branching(v).rule().parents()));
            parentCounts[v] = parents.cardinality();
            for (int parent : parents.stream().toArray()) {
                if (readers.get(parent).isEmpty()) {
                    lastRead.get(v).add(parent);
                }
                readers.get(parent).add(v);
            }
            mostToCome[v] = mostToCome[v + 1] + highestLog(v);
        }
        double outcomes = Arrays.stream(allowed).mapToInt(own -> own.length).sum();
        pass(Math.min(NARROW, widest));
        if (!proved) {
            anneal();
            pass((int) Math.min(widest, Math.max(NARROW, MOST_WORK / (outcomes * size))));
        }
    }

    /** The outcomes of the best path found; none if no path was. */
    int[] history() {
        return best;
    }

    double logProbability() {
        return bestLog;
    }

    boolean isProved() {
        return proved;
    }

    private double highestLog(int variable) {
        Stratum stratum = model.stratum(variable);
        return IntStream.range(0, stratum.map().size())
                .mapToDouble(stage -> Arrays.stream(allowed[variable])
                        .mapToDouble(outcome -> stratum.logProbability(stage, outcome))
                        .max()
                        .orElseThrow())
                .max()
                .orElseThrow();
    }

    private void pass(int width) {
        proved = true;
        List<Partial> beam = List.of(new Partial(new int[size], 0, 0));
        for (int v = 0; v < size; v++) {
            Interrupts.check();
            Collection<Partial> longer = extended(beam, v);
            proved &= longer.size() <= width;
            beam = longer.stream()
                    .sorted(Comparator.comparingDouble(path -> -path.log))
                    .limit(width)
                    .toList();
        }
        // Nothing is read after the last variable, so one path at most is left.
        beam.forEach(path -> polish(path.history));
    }

    private Collection<Partial> extended(List<Partial> beam, int variable) {
        Stratum stratum = model.stratum(variable);
        Map<Long, Partial> byState = new LinkedHashMap<>();
        for (Partial path : beam) {
            int stage = stratum.map().stageOf(path.history);
            long kept = path.state;
            for (int forgotten : lastRead.get(variable)) {
                kept -= hash(forgotten, path.history[forgotten]);
            }
            for (int outcome : allowed[variable]) {
                double log = path.log + stratum.logProbability(stage, outcome);
                long state = kept + (readers.get(variable).isEmpty() ? 0 : hash(variable, outcome));
                Partial rival = byState.get(state);
                if (log + mostToCome[variable + 1] > bestLog && (rival == null || log > rival.log)) {
                    int[] history = allowed[variable].length == 1 ? path.history : path.history.clone();
                    history[variable] = outcome;
                    byState.put(state, new Partial(history, log, state));
                }
            }
        }
        return byState.values();
    }

    /** Changes one variable at a time while that makes the path likelier, and keeps it if it is the best so far. */
    private void polish(int[] history) {
        if (!proved) {
            new Walk(history).climb();
        }
        double log = model.logProbability(history);
        if (log > bestLog) {
            best = history;
            bestLog = log;
        }
    }

    /** Gibbs sampling from the best path so far, at a temperature that falls from 1. */
    private void anneal() {
        double work = IntStream.range(0, size)
                .filter(v -> allowed[v].length > 1)
                .mapToDouble(v -> allowed[v].length
                        * (1.0
                                + readers.get(v).stream()
                                        .mapToInt(reader -> parentCounts[reader])
                                        .sum()))
                .sum();
        for (int run = 0;
                best.length > 0 && run < Math.min(MOST_ANNEALINGS, MOST_ANNEALING_WORK / (work * SWEEPS));
                run++) {
            int[] history = best.clone();
            Walk walk = new Walk(history);
            for (int sweep = SWEEPS; sweep > 0; sweep--) {
                walk.sweep((double) sweep / SWEEPS);
            }
            polish(history);
        }
    }

    /** Changes a history in place, one variable at a time. */
    private final class Walk {
        private final int[] history;
        private final RunningStages stages;

        Walk(int[] history) {
            this.history = history;
            this.stages = new RunningStages(
                    model.strata().stream().map(Stratum::map).toList(), history, v -> allowed[v].length > 1);
        }

        void climb() {
            boolean improving = true;
            while (improving) {
                improving = sweep(0);
            }
        }

        /** Returns whether anything changed. */
        boolean sweep(double temperature) {
            boolean changed = false;
            for (int v = 0; v < size; v++) {
                Interrupts.check();
                changed |= allowed[v].length > 1 && improve(v, temperature);
            }
            return changed;
        }

        /** Takes the best outcome after adding Gumbel noise, which is a Gibbs step. */
        private boolean improve(int variable, double temperature) {
            int before = history[variable];
            int chosen = before;
            double highest = LogSpace.ZERO;
            for (int outcome : allowed[variable]) {
                stages.set(variable, outcome);
                double log = logAround(variable)
                        - temperature * Math.log(random.nextExponential())
                        + (outcome == before ? ROUNDING : 0);
                if (log > highest) {
                    highest = log;
                    chosen = outcome;
                }
            }
            stages.set(variable, chosen);
            return chosen != before;
        }

        /** The terms of the history's log probability that one variable can change. */
        private double logAround(int variable) {
            double log = logOf(variable);
            for (int reader : readers.get(variable)) {
                log += logOf(reader);
            }
            return log;
        }

        private double logOf(int variable) {
            return model.stratum(variable).logProbability(stages.stageIn(variable), history[variable]);
        }
    }

    private static long hash(int variable, int outcome) {
        return TupleIndex.mix(((variable + 1L) << Integer.SIZE) + outcome);
    }
}
