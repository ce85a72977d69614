package dev.floret.infer.sampling;

import com.carrotsearch.hppc.IntArrayList;
import dev.floret.infer.exact.Component;
import dev.floret.infer.exact.Effort;
import dev.floret.infer.exact.Evidence;
import dev.floret.infer.exact.StageWeights;
import dev.floret.infer.exact.Strata;
import dev.floret.model.tree.RunningStages;
import dev.floret.model.tree.StageMap;
import dev.floret.support.Interrupts;
import dev.floret.support.LogSpace;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A Gibbs sampler (Geman and Geman 1984) over the free variables of a {@link Component}, whose members are named by their
 * places in it. Not safe for several threads.
 */
public final class GibbsSampler {
    private static final int MOST_REMEMBERED = 2_048;
    // Where a sweep looks up more bands than this, fewer sweeps and draws are made, in proportion.
    private static final int BANDS_PER_SWEEP = 3_000;
    private static final double LEAST_SHARE_OF_DRAWS = 0.25;
    private static final double LEAST_SHARE_OF_SWEEPS = 0.125;
    private static final int LEAST_SWEEPS = 24;
    // While annealing, a zero counts as this log, so that a chain can find its way out of the impossible.
    private static final double SOFT_ZERO = -100;
    private static final double SOFT_ZERO_ODDS = Math.exp(SOFT_ZERO);

    /** Where annealing begins. The two seldom miss the same mode. */
    enum Origin {
        /** A path drawn from the model, which ignores the evidence. */
        MODEL,
        /** A uniform path, which ignores the model too. */
        UNIFORM
    }

    private final Evidence evidence;
    private final StageWeights weights;
    private final SplittableRandom random;
    private final int[] members;
    private final StageMap[] maps;
    private final int[][] domains;
    private final int[] history;
    // By member and stage, the probabilities of the outcomes in its domain, filled in as they are met.
    private final double[][] @Nullable [] oddsOfStage;
    // Each member's logs by the outcomes in its scope, filled in as they are met, and the entry that is current.
    private final double[][] remembered;
    private final int[] entry;
    // For a free member, pairs of a member whose table it indexes and its stride there.
    private final int[][] touched;
    private final boolean[] tempered;
    private final double[] power;
    private final double[] odds;
    private double floor = LogSpace.ZERO;
    // A path that is drawn afresh changes too much for running totals to pay, so they follow only the sweeps.
    private @Nullable RunningStages running;
    private @Nullable RunningStages following;

    public GibbsSampler(Component component, StageWeights weights, long seed) {
        this.evidence = component.evidence();
        this.weights = weights;
        this.random = new SplittableRandom(seed);
        Strata strata = evidence.strata();
        members = component.members();
        maps = Arrays.stream(members).mapToObj(v -> strata.stratum(v).map()).toArray(StageMap[]::new);
        domains = Arrays.stream(members).mapToObj(v -> evidence.domains()[v]).toArray(int[][]::new);
        history = evidence.firstHistory();
        oddsOfStage = new double[members.length][][];
        Arrays.setAll(oddsOfStage, m -> new double[Math.min(MOST_REMEMBERED, maps[m].size())][]);
        remembered = new double[members.length][];
        entry = new int[members.length];
        IntArrayList[] pairs = new IntArrayList[members.length];
        Arrays.setAll(pairs, m -> new IntArrayList());
        for (int m = 0; m < members.length; m++) {
            double entries = 1;
            for (int v : component.scope(members[m])) {
                entries *= strata.outcomes(v).length;
            }
            remembered[m] = new double[entries <= MOST_REMEMBERED ? (int) entries : 0];
            int stride = entries <= MOST_REMEMBERED ? 1 : 0;
            for (int v : component.scope(members[m])) {
                pairs[placeOf(v)].add(m, stride);
                entry[m] += stride * history[v];
                stride *= strata.outcomes(v).length;
            }
        }
        touched = Arrays.stream(pairs).map(IntArrayList::toArray).toArray(int[][]::new);
        tempered = new boolean[members.length];
        power = new double[members.length];
        odds = new double[Arrays.stream(domains).mapToInt(d -> d.length).max().orElse(0)];
    }

    /** The paths to weigh within an effort. */
    int draws(Effort effort) {
        return (int) (effort.draws() * Math.max(LEAST_SHARE_OF_DRAWS, affordableShare()));
    }

    /** The sweeps that a chain makes within an effort. */
    int sweeps(Effort effort) {
        int sweeps = (int) (effort.sweeps() * Math.max(LEAST_SHARE_OF_SWEEPS, affordableShare()));
        return Math.min(effort.sweeps(), Math.max(LEAST_SWEEPS, sweeps));
    }

    private double affordableShare() {
        long bands = 1;
        for (int m = 0; m < members.length; m++) {
            for (int i = 0; i < touched[m].length; i += 2) {
                bands += maps[touched[m][i]].cells().hasTotals() ? domains[m].length : 0;
            }
        }
        return Math.min(1, (double) BANDS_PER_SWEEP / bands);
    }

    /** Draws a path forward through the evidence, and returns the log of its likelihood weight. */
    double draw() {
        floor = LogSpace.ZERO;
        double logWeight = start(Origin.MODEL);
        Arrays.fill(power, 1);
        return logWeight == LogSpace.ZERO ? logWeight : logWeight + logTempered();
    }

    /** A bound on what {@link #draw} can return. */
    double logHeaviestDraw() {
        double total = 0;
        for (int m = 0; m < members.length; m++) {
            if (evidence.isConstrained(members[m])) {
                double most = LogSpace.ZERO;
                for (int stage = StageMap.NO_STAGE; stage < maps[m].size(); stage++) {
                    for (int outcome : domains[m]) {
                        most = Math.max(most, weights.log(members[m], stage, outcome));
                    }
                }
                total += most + Math.log(domains[m].length);
            }
        }
        return total;
    }

    /**
     * Anneals a path from its origin to the evidence, at the inverse temperatures (step / sweeps)^2. Returns the log
     * of its importance weight, whose mean is the probability of the component.
     */
    double anneal(Origin origin, int sweeps) {
        floor = SOFT_ZERO;
        double logWeight = start(origin);
        running = running == null ? new RunningStages(List.of(maps), history, evidence::isFree) : running;
        running.recount();
        following = running;
        double before = 0;
        for (int step = 1; step <= sweeps; step++) {
            double now = (double) step * step / sweeps / sweeps;
            logWeight += (now - before) * logTempered();
            before = now;
            for (int m = 0; m < members.length; m++) {
                power[m] = tempered[m] ? now : 1;
            }
            sweep();
        }
        Arrays.fill(tempered, true);
        double soft = logTempered();
        floor = LogSpace.ZERO;
        return logWeight + (logTempered() - soft);
    }

    /** One systematic scan: redraws each free variable from its full conditional. */
    void sweep() {
        Interrupts.check();
        for (int m = 0; m < members.length; m++) {
            if (domains[m].length > 1) {
                choose(m, weighOutcomes(m));
            }
        }
    }

    /** Writes the distribution of a free variable given all the others, by outcome. */
    void conditional(int variable, double[] probabilities) {
        int m = placeOf(variable);
        double total = weighOutcomes(m);
        for (int place = 0; place < domains[m].length; place++) {
            probabilities[domains[m][place]] = odds[place] / total;
        }
    }

    public int outcome(int variable) {
        return history[variable];
    }

    /** Whether every stage on the path had data. */
    public boolean isObserved() {
        return isObserved(variable -> true);
    }

    public boolean isObserved(IntPredicate among) {
        for (int m = 0; m < members.length; m++) {
            if (evidence.strata().lacksData(members[m])
                    && among.test(members[m])
                    && evidence.strata().unobserved().contains(members[m], stageOf(m))) {
                return false;
            }
        }
        return true;
    }

    /** Draws the untempered members from their stages and the others uniformly; returns the log of the weight so far. */
    private double start(Origin origin) {
        Interrupts.check();
        following = null;
        double logWeight = 0;
        for (int m = 0; m < members.length; m++) {
            tempered[m] = origin == Origin.UNIFORM || evidence.isConstrained(members[m]);
            if (domains[m].length == 1) {
                continue;
            }
            double total = weighOwnOutcomes(m);
            if (total == 0) {
                return LogSpace.ZERO;
            }
            logWeight += Math.abs(total - 1) < 1e-9 ? 0 : Math.log(total);
            choose(m, total);
        }
        return logWeight;
    }

    /** Sets the odds of a member's outcomes given the earlier ones, and returns their sum. */
    private double weighOwnOutcomes(int m) {
        int size = domains[m].length;
        if (tempered[m]) {
            Arrays.fill(odds, 0, size, 1);
            return size;
        }
        double[] own = oddsIn(m, stageOf(m));
        double least = floor == SOFT_ZERO ? SOFT_ZERO_ODDS : 0;
        double total = 0;
        for (int place = 0; place < size; place++) {
            odds[place] = own[place] < least ? least : own[place];
            total += odds[place];
        }
        return total;
    }

    private double[] oddsIn(int m, int stage) {
        boolean kept = stage >= 0 && stage < oddsOfStage[m].length;
        double[] own = kept ? oddsOfStage[m][stage] : null;
        if (own == null) {
            own = new double[domains[m].length];
            Arrays.setAll(own, place -> Math.exp(weights.log(members[m], stage, domains[m][place])));
            if (kept) {
                oddsOfStage[m][stage] = own;
            }
        }
        return own;
    }

    /** Sets the odds of a member's outcomes given all the others, and returns their sum. */
    private double weighOutcomes(int m) {
        int[] domain = domains[m];
        int[] pairs = touched[m];
        int current = history[members[m]];
        int best = 0;
        for (int place = 0; place < domain.length; place++) {
            set(m, domain[place]);
            int steps = domain[place] - current;
            double sum = 0;
            for (int i = 0; i < pairs.length; i += 2) {
                sum += power[pairs[i]] * log(pairs[i], steps * pairs[i + 1]);
            }
            odds[place] = sum;
            best = sum > odds[best] ? place : best;
        }
        set(m, current);
        double high = odds[best];
        double total = 0;
        for (int place = 0; place < domain.length; place++) {
            odds[place] = place == best ? 1 : Math.exp(odds[place] - high);
            total += odds[place];
        }
        return total;
    }

    private void choose(int m, double total) {
        double left = random.nextDouble() * total;
        int chosen = 0;
        for (int place = 0; place < domains[m].length && left >= 0; place++) {
            chosen = odds[place] > 0 ? place : chosen;
            left -= odds[place];
        }
        int steps = domains[m][chosen] - history[members[m]];
        set(m, domains[m][chosen]);
        for (int i = 0; steps != 0 && i < touched[m].length; i += 2) {
            entry[touched[m][i]] += steps * touched[m][i + 1];
        }
    }

    private double logTempered() {
        double total = 0;
        for (int m = 0; m < members.length; m++) {
            total += tempered[m] ? log(m, 0) : 0;
        }
        return total;
    }

    /** A member's weight in the history, whose entry lies so far from the current one. */
    private double log(int m, int shift) {
        double[] table = remembered[m];
        double log = table.length == 0 ? 0 : table[entry[m] + shift];
        if (log == 0) {
            log = weights.log(members[m], stageOf(m), history[members[m]]);
            if (table.length > 0) {
                table[entry[m] + shift] = log;
            }
        }
        return log < floor ? floor : log;
    }

    private void set(int m, int outcome) {
        if (following != null) {
            following.set(members[m], outcome);
        } else {
            history[members[m]] = outcome;
        }
    }

    private int stageOf(int m) {
        return following != null ? following.stageIn(m) : maps[m].stageOf(history);
    }

    private int placeOf(int variable) {
        return Arrays.binarySearch(members, variable);
    }
}
