package dev.floret.learn.auto;

import dev.floret.learn.run.Draft;
import dev.floret.learn.run.LearningRun;
import dev.floret.learn.run.Staged;
import dev.floret.learn.run.Step;
import dev.floret.model.tree.StageMap;
import dev.floret.staging.Sample;
import dev.floret.staging.Score;
import dev.floret.staging.merge.BlockMerging;
import dev.floret.staging.ordinal.Contiguity;
import dev.floret.staging.score.StagingContext;
import dev.floret.staging.score.TableScore;
import dev.floret.support.Gamma;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Joins a tree's leaves into stages. Leaves whose estimates hardly differ are always joined. Coarser
 * stagings are tried in turn, and one is taken only if its marginal likelihood, less the cost of
 * saying which leaf is in which stage, beats that of the leaves kept apart. So is one whose
 * leaves differ by no more than noise within stages, and by far more between them. So true stages are
 * found, while a smooth spread of risks is not forced into a few bins.
 */
final class Joining {
    // In log-likelihood for each parameter saved.
    private static final double NEGLIGIBLE_LOSS = 0.1;
    private static final double FIRST_PRICE = 0.5;
    private static final double LAST_PRICE = 64;
    // Joining two equal leaves seldom loses more than this, and one more for each parameter.
    private static final double NOISE_ALLOWANCE = 3;
    // A wrong join costs more than a right one gains, so joining has to win by this much for each level but one.
    private static final double MARGIN = 3;

    private Joining() {}

    /** The stages, and their log Bayes factor against one stage for each floret. */
    static Staged of(Draft leaves, LearningRun run) {
        if (leaves.cells().size() == 1) {
            return new Staged(leaves, 0);
        }
        ShrunkCells shrunk = new ShrunkCells(leaves);
        Draft smoothed = leaves.recount(shrunk.tallies());
        Contiguity contiguity = smoothed.contiguity();
        Draft joined = merge(smoothed, contiguity, NEGLIGIBLE_LOSS, run);
        Draft best = joined;
        double bestScore = scoreToBeat(leaves, shrunk);
        int florets = leaves.tree().branching(leaves.variable()).florets();
        StageMap coarsest = joined.stageMap();
        int withinNoise = coarsest.size();
        for (double price = FIRST_PRICE; price <= LAST_PRICE; price *= 2) {
            int before = coarsest.size();
            joined = before > florets ? merge(joined, contiguity, price, run) : joined;
            coarsest = joined.stageMap();
            withinNoise = (price - 1) * (leaves.arity() - 1) <= NOISE_ALLOWANCE ? coarsest.size() : withinNoise;
            double score = price == FIRST_PRICE || coarsest.size() < before ? score(leaves, coarsest) : bestScore;
            if (score > bestScore) {
                best = joined;
                bestScore = score;
            }
        }
        boolean farApart = coarsest.size() > florets && coarsest.size() == withinNoise;
        double logMarginal = Math.max(shrunk.logMarginal(), bestScore - MARGIN * (leaves.arity() - 1));
        return new Staged(
                leaves.relabel((farApart ? coarsest : best.stageMap()).labels()),
                logMarginal - shrunk.logMarginalOfFlorets());
    }

    /** The probability that each stage has one distribution, and is not just leaves that happen to look alike. */
    static double belief(Draft leaves, StageMap map, ShrunkCells shrunk) {
        return 1 / (1 + Math.exp(scoreToBeat(leaves, shrunk) - score(leaves, map)));
    }

    private static double scoreToBeat(Draft leaves, ShrunkCells shrunk) {
        return shrunk.logMarginal() + MARGIN * (leaves.arity() - 1);
    }

    /** The log marginal likelihood of a stage's counts, under Jeffreys' prior on its possible outcomes. */
    static double logMarginal(double[] counts, int[] outcomes) {
        double[][] column =
                Arrays.stream(outcomes).mapToObj(x -> new double[] {counts[x]}).toArray(double[][]::new);
        return TableScore.dirichlet(outcomes.length, Shrinkage.ROOT_PRIOR, 0).sum(column, 0, 1);
    }

    private static Draft merge(Draft draft, Contiguity contiguity, double price, LearningRun run) {
        StagingContext own = run.staging();
        Sample unsmoothed = new Sample(own.sample().size(), 0, own.sample().mostLevels());
        StagingContext staging = new StagingContext(Score.penalised(price), unsmoothed, own.seed(), own.workers());
        return draft.restage(new BlockMerging(), Step.UNLIMITED, staging, contiguity);
    }

    private static double score(Draft leaves, StageMap map) {
        int arity = leaves.arity();
        int[] sizes = new int[map.size()];
        IntStream.range(0, leaves.cells().size())
                .filter(cell -> IntStream.range(0, arity).anyMatch(outcome -> leaves.count(cell, outcome) > 0))
                .forEach(cell -> sizes[map.stageOfCell(cell)] += map.edges(map.stageOfCell(cell)) > 1 ? 1 : 0);
        double score = logPrior(Arrays.stream(sizes).filter(size -> size > 0).toArray());
        double[] counts = leaves.counts(map);
        for (int stage = 0; stage < map.size(); stage++) {
            score += logMarginal(Arrays.copyOfRange(counts, stage * arity, (stage + 1) * arity), map.outcomes(stage));
        }
        return score;
    }

    /** Ewens' formula, ln(a^k Γ(a) / Γ(a + n) Π Γ(size)) for k stages of n leaves, at the best a on a grid. */
    private static double logPrior(int[] sizes) {
        int leaves = Arrays.stream(sizes).sum();
        double best = Double.NEGATIVE_INFINITY;
        for (double concentration = 0.25; concentration < 1e5; concentration *= 2) {
            best = Math.max(
                    best,
                    sizes.length * Math.log(concentration)
                            + Gamma.log(concentration)
                            - Gamma.log(concentration + leaves));
        }
        return best + Arrays.stream(sizes).mapToDouble(Gamma::log).sum();
    }
}
