package dev.floret.learn.auto;

import dev.floret.learn.count.SparseRows;
import dev.floret.staging.score.TableScore;
import dev.floret.support.Vectors;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the best way to divide one context by the levels of a variable. */
public final class Cuts {
    private static final double LOG_TWO = Math.log(2);
    // A cut whose likelihood gains less than this is not worth the exact Bayes factor.
    private static final double WORTH_WEIGHING = 1;
    // Standard deviations above what noise gains, up to a gain at which one level alone could pay.
    private static final double NOTABLE = 1.5;
    private static final double MOST_NOISE = 6;

    private final SparseRows rows;
    // The context's table, without the outcomes that it has no rows of: with many levels, that is most of them.
    private final double[] totals;
    private final double[][] counts;
    private final ContextNode context;
    private final double undivided;
    private @Nullable Division known;

    /** A branch for each outcome of a variable, and the log Bayes factor less the cost of naming these branches. */
    static final class Cut {
        final int variable;
        final int[] branchOfOutcome;
        final double gain;

        Cut(int variable, int[] branchOfOutcome, double gain) {
            this.variable = variable;
            this.branchOfOutcome = branchOfOutcome;
            this.gain = gain;
        }
    }

    Cuts(SparseRows rows, SparseRows.Crosstab table, ContextNode context) {
        this.rows = rows;
        int[] seen = Vectors.seen(context.counts);
        this.totals = Vectors.select(table.totals, seen);
        this.counts = new double[seen.length][];
        Arrays.setAll(counts, i -> table.counts[seen[i]]);
        this.context = context;
        this.undivided = TableScore.logLikelihood(totals);
    }

    /** The log-likelihood if each level of a variable has proportions of its own. */
    double fit(int variable) {
        return TableScore.logLikelihood(counts, rows.firstFeature(variable), rows.firstFeature(variable + 1));
    }

    /** The best cut on a variable that is not yet a parent, or null if its likelihood gains no more than noise often does. */
    @Nullable
    Cut bestIfNotable(int variable) {
        double ofNoise = (rows.arity(variable) - 1) * (totals.length - 1) / 2.0;

        return fit(variable) - undivided > Math.min(MOST_NOISE, ofNoise + NOTABLE * Math.sqrt(ofNoise))
                ? best(variable)
                : null;
    }

    /** The best cut, or null if none comes near paying. */
    @Nullable
    Cut best(int variable) {
        int first = rows.firstFeature(variable);
        int arity = rows.arity(variable);
        if (fit(variable) - undivided < WORTH_WEIGHING) {
            return null;
        }
        double[][] byLevel = new double[arity][totals.length];
        for (int outcome = 0; outcome < totals.length; outcome++) {
            for (int level = 0; level < arity; level++) {
                byLevel[level][outcome] = counts[outcome][first + level];
            }
        }
        if (arity == 2) {
            return new Cut(variable, new int[] {0, 1}, gain(byLevel));
        }
        double[] sizes = new double[arity];
        Arrays.setAll(sizes, level -> Vectors.sum(byLevel[level]));
        int[] seen = Vectors.seen(sizes);
        // Levels without rows here get a branch of their own, which keeps the undivided estimate.
        int[] apart = new int[arity];
        Arrays.fill(apart, seen.length);
        IntStream.range(0, seen.length).forEach(i -> apart[seen[i]] = i);
        int[] scale = rows.scale(variable);
        boolean ordinal = rows.variable(variable).ordinal();
        if (ordinal) {
            fillRuns(apart, scale, seen.length);
        }
        if (seen.length == 2) {
            return new Cut(variable, apart, gain(byLevel));
        }
        // Many branches pay for their number, or those that gain nothing would multiply without end.
        Cut best = new Cut(variable, apart, gain(byLevel) - Math.log(seen.length - 1));
        int[] line = Arrays.stream(scale).filter(level -> sizes[level] > 0).toArray();
        if (line.length > 1) {
            best = better(best, atThreshold(variable, byLevel, scale, line));
        }
        if (ordinal) {
            return best;
        }
        best = better(
                best, inTwo(variable, byLevel, seen, likeliestAlone(byLevel, seen), LOG_TWO + Math.log(seen.length)));
        return seen.length == 3
                ? best
                : better(
                        best,
                        inTwo(variable, byLevel, seen, likeliestGroup(byLevel, sizes, seen), seen.length * LOG_TWO));
    }

    private double gain(double[][] parts) {
        known = known == null ? Shrinkage.EVEN.of(context) : known;
        return known.gainAmongSeen(parts);
    }

    private static Cut better(Cut first, Cut second) {
        return second.gain > first.gain ? second : first;
    }

    private Cut inTwo(int variable, double[][] byLevel, int[] seen, int[] group, double cost) {
        int[] branches = new int[byLevel.length];
        Arrays.fill(branches, 2);
        Arrays.stream(seen).forEach(level -> branches[level] = 1);
        Arrays.stream(group).forEach(level -> branches[level] = 0);
        double[][] parts = new double[2][totals.length];
        Arrays.stream(seen).forEach(level -> Vectors.add(parts[branches[level]], byLevel[level]));
        return new Cut(variable, branches, gain(parts) - cost);
    }

    /** On a scale, a level without rows goes with the one before it, or else with the first that has any. */
    private static void fillRuns(int[] branches, int[] scale, int ofUnseen) {
        int run = Arrays.stream(scale)
                .map(level -> branches[level])
                .filter(branch -> branch != ofUnseen)
                .findFirst()
                .orElse(ofUnseen);
        for (int level : scale) {
            run = branches[level] == ofUnseen ? run : branches[level];
            branches[level] = run;
        }
    }

    /** The levels up to the best threshold, those above it, and any that are off the scale. */
    private Cut atThreshold(int variable, double[][] byLevel, int[] scale, int[] seenInOrder) {
        int last = seenInOrder[bestStretch(byLevel, seenInOrder) - 1];
        int[] branches = new int[byLevel.length];
        Arrays.fill(branches, 2);
        for (int i = 0, branch = 0; i < scale.length; i++) {
            branches[scale[i]] = branch;
            branch = scale[i] == last ? 1 : branch;
        }
        double[][] parts = new double[3][totals.length];
        IntStream.range(0, branches.length).forEach(level -> Vectors.add(parts[branches[level]], byLevel[level]));
        return new Cut(variable, branches, gain(parts) - Math.log(seenInOrder.length - 1));
    }

    private int[] likeliestAlone(double[][] byLevel, int[] seen) {
        double[] fits = Arrays.stream(seen)
                .mapToDouble(level -> againstTheRest(byLevel[level]))
                .toArray();
        return new int[] {seen[Vectors.argmax(fits)]};
    }

    /** Lines the levels up by the outcome that varies most between them, and takes the best stretch from one end. */
    private int[] likeliestGroup(double[][] byLevel, double[] sizes, int[] seen) {
        double all = Vectors.sum(totals);
        double[] variation = new double[totals.length];
        for (int outcome = 0; outcome < variation.length; outcome++) {
            for (int level : seen) {
                double expected = sizes[level] * totals[outcome] / all;
                double excess = byLevel[level][outcome] - expected;
                variation[outcome] += expected > 0 ? excess * excess / expected : 0;
            }
        }
        int telling = Vectors.argmax(variation);
        int[] line = Arrays.stream(seen)
                .boxed()
                .sorted(Comparator.comparingDouble(level -> byLevel[level][telling] / sizes[level]))
                .mapToInt(Integer::intValue)
                .toArray();
        return Arrays.copyOf(line, bestStretch(byLevel, line));
    }

    /** How many levels from the start of a line are best set against the rest. */
    private int bestStretch(double[][] byLevel, int[] line) {
        double[] stretch = new double[totals.length];
        double[] fits = new double[line.length - 1];
        for (int i = 0; i < fits.length; i++) {
            Vectors.add(stretch, byLevel[line[i]]);
            fits[i] = againstTheRest(stretch);
        }
        return Vectors.argmax(fits) + 1;
    }

    private double againstTheRest(double[] part) {
        double[] rest = new double[part.length];
        for (int outcome = 0; outcome < rest.length; outcome++) {
            rest[outcome] = Math.max(0, totals[outcome] - part[outcome]);
        }
        return TableScore.logLikelihood(part) + TableScore.logLikelihood(rest);
    }
}
