package dev.floret.infer;

import dev.floret.data.FloretException;
import dev.floret.model.Estimator;
import dev.floret.model.Fit;
import dev.floret.model.Stage;
import dev.floret.model.StagedTree;
import dev.floret.model.tree.Priors;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.BetaDistribution;
import org.apache.commons.statistics.distribution.ChiSquaredDistribution;

/**
 * Intervals for a fitted model's stage probabilities. They go by each stage's effective sample size. Only
 * {@link IntervalMethod#ADJUSTED} allows for the search that found the stages.
 *
 * <p>An interval always holds the model's estimate. One that a prior or shrinkage has moved outside
 * the interval of the raw counts stretches that interval, which can only raise its coverage. Under
 * lambda, the bounds are smoothed as the estimate is. A stage without data gets [0, 1].
 */
public final class Intervals {
    // Past this mass a posterior is a point to seven places, and its quantiles cannot be computed.
    private static final double MOST_MASS = 1e15;

    static final double JEFFREYS_PRIOR = 0.5;

    // A beta shape below this puts every usual quantile at an end.
    private static final double LEAST_PRIOR = 1e-12;

    private final StagedTree model;
    private final Estimator estimator;
    private final IntervalMethod method;
    private final double level;
    private final Map<Integer, Double> quantileByEdges = new ConcurrentHashMap<>();
    private final Map<Integer, Optimism> optimismByVariable = new ConcurrentHashMap<>();
    private final Map<Integer, double[]> priorsByVariable = new ConcurrentHashMap<>();

    private Intervals(StagedTree model, Estimator estimator, IntervalMethod method, double level) {
        this.model = model;
        this.estimator = estimator;
        this.method = method;
        this.level = Interval.requireLevel(level);
    }

    /** 95% intervals: adjusted ones after a search without priors on edges, else credible ones under BDeu, and else Wilson's. */
    public static Intervals of(StagedTree model) {
        Fit fit = model.fit()
                .orElseThrow(() -> new FloretException("the model was not fitted to data, so it has no intervals"));
        IntervalMethod unsearched =
                fit.estimator().kind() == Estimator.Kind.BDEU ? IntervalMethod.CREDIBLE : IntervalMethod.WILSON;
        boolean adjusted = fit.provenance().hasSearch() && fit.logMarginal().isEmpty();
        return new Intervals(
                model, fit.estimator(), adjusted ? IntervalMethod.ADJUSTED : unsearched, Interval.USUAL_LEVEL);
    }

    /** The interval of each possible level in one of the model's stages. */
    public Map<String, Interval> of(Stage stage) {
        List<Stage> parts = model.partsOf(stage);
        double[] counts = Stage.pooledCounts(parts);
        double size = Arrays.stream(counts).sum();
        Map<String, Interval> intervals = new LinkedHashMap<>();
        for (String label : stage.labels()) {
            Interval interval = interval(stage, parts, intervals.size(), counts, size);
            intervals.put(label, interval.including(stage.probability(label)));
        }
        return Collections.unmodifiableMap(intervals);
    }

    public Intervals withMethod(IntervalMethod chosen) {
        return new Intervals(model, estimator, chosen, level);
    }

    public Intervals withLevel(double chosen) {
        return new Intervals(model, estimator, method, chosen);
    }

    public IntervalMethod method() {
        return method;
    }

    public double level() {
        return level;
    }

    private Interval interval(Stage stage, List<Stage> parts, int edge, double[] counts, double weight) {
        int edges = counts.length;
        boolean surveyed = model.stratum(stage.depth()).hasDesign();
        double size = surveyed ? Stage.pooledEffectiveSize(parts, edge) : weight;
        double scale = surveyed ? size / weight : 1;
        double count = scale * counts[edge];
        if (edges == 1 || size == 0) {
            return new Interval(edges == 1 ? 1 : 0, 1);
        }
        if (method == IntervalMethod.CREDIBLE) {
            double[] prior = prior(parts, edges);
            double others = IntStream.range(0, edges)
                    .filter(other -> other != edge)
                    .mapToDouble(other -> scale * counts[other] + prior[other])
                    .sum();
            if (count + prior[edge] + others > MOST_MASS) {
                double mean = 1 / (1 + others / (count + prior[edge]));
                return new Interval(mean, mean);
            }
            BetaDistribution posterior = BetaDistribution.of(count + prior[edge], others);
            double tail = (1 - level) / 2;
            return new Interval(
                    posterior.inverseCumulativeProbability(tail), posterior.inverseSurvivalProbability(tail));
        }
        double quantile = quantileByEdges.computeIfAbsent(edges, this::quantile);
        double share = counts[edge] / weight;
        Interval raw = confidence(share, size, quantile);
        if (method == IntervalMethod.ADJUSTED) {
            double corrected = optimismByVariable
                    .computeIfAbsent(stage.depth(), v -> new Optimism(model.stratum(v)))
                    .corrected(stage.index(), outcome(stage, edge), share, size);
            Interval moved = Interval.binomial(corrected, size, level);
            raw = raw.including(moved.lower()).including(moved.upper());
        }
        double lambda = estimator.kind() == Estimator.Kind.LAMBDA ? estimator.parameter() : 0;
        double smoothed = size + edges * lambda;
        return new Interval((size * raw.lower() + lambda) / smoothed, (size * raw.upper() + lambda) / smoothed);
    }

    private int outcome(Stage stage, int edge) {
        return model.stratum(stage.depth()).map().outcomes(stage.index())[edge];
    }

    /** Wald's p ± sqrt(q p (1 - p) / n) for the quantile q, or else Wilson's. */
    private Interval confidence(double share, double size, double quantile) {
        double variance = share * (1 - share) / size;
        if (method == IntervalMethod.WALD || method == IntervalMethod.WALDCC) {
            double radius = Math.sqrt(quantile * variance) + (method == IntervalMethod.WALDCC ? 0.5 / size : 0);
            return new Interval(Math.max(0, share - radius), Math.min(1, share + radius));
        }
        return Interval.wilson(share, size, quantile);
    }

    private double quantile(int edges) {
        return ChiSquaredDistribution.of(method == IntervalMethod.QUESENBERRY_HURST ? edges - 1 : 1)
                .inverseSurvivalProbability((1 - level) / (method == IntervalMethod.GOODMAN ? edges : 1));
    }

    private double[] prior(List<Stage> parts, int edges) {
        double[] prior = new double[edges];
        if (estimator.kind() != Estimator.Kind.BDEU) {
            Arrays.fill(prior, estimator.parameter() > 0 ? estimator.parameter() : JEFFREYS_PRIOR);
            return prior;
        }
        for (Stage part : parts) {
            double[] all = priorsByVariable.computeIfAbsent(part.depth(), this::priors);
            int[] outcomes = model.stratum(part.depth()).map().outcomes(part.index());
            int first = part.index() * part.variable().arity();
            Arrays.setAll(prior, rank -> Math.max(LEAST_PRIOR, prior[rank] + all[first + outcomes[rank]]));
        }
        return prior;
    }

    /** A variable's Dirichlet parameters, at {@code stage * arity + outcome}. */
    private double[] priors(int variable) {
        return model.fit()
                .filter(fit -> fit.logMarginal().isPresent())
                .map(fit -> Priors.in(fit.provenance().settings()))
                .orElse(Priors.NONE)
                .parameters(model.stratum(variable).map(), estimator.parameter());
    }
}
