package dev.floret.resample;

import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.learn.Learner;
import dev.floret.learn.Preparation;
import dev.floret.model.Estimator;
import dev.floret.model.Stage;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.shape.Shape;
import dev.floret.staging.Score;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Repeats a learner's whole search on rows drawn with replacement. No replicate's model is kept.
 *
 * <pre>{@code
 * Bootstrap.Result result = Bootstrap.of(learner, data).run(
 *         Replicates.of(1000), List.of(model -> Query.of(model).probability("Survived", "Yes")));
 * Optional<Interval> interval = result.figures().get(0).interval(0.95);
 * }</pre>
 */
public final class Bootstrap {
    private final Learner learner;
    private final Dataset data;
    private final StagedTree model;

    private Bootstrap(Learner learner, Dataset data) {
        Preparation prepared = learner.prepare(data);
        this.learner = learner.withPreparation(prepared);
        this.data = prepared.data();
        this.model = this.learner.learn(this.data);
    }

    /** Learns the model of all the data. */
    public static Bootstrap of(Learner learner, Dataset data) {
        return new Bootstrap(learner, data);
    }

    /** Refuses a threshold that {@link Result#consensus} would, so that no run is wasted. */
    public static void requireThreshold(double threshold) {
        if (!(threshold >= 0 && threshold < 1)) {
            throw new IllegalArgumentException(
                    "the consensus threshold must be 0 or more and below 1, not " + threshold);
        }
    }

    public StagedTree model() {
        return model;
    }

    /**
     * Learns a model for each replicate, and takes some figures from it. A replicate that finds another
     * order gives its figures in that order, and is learnt again in the model's own for the co-staging.
     *
     * @param figures thread-safe functions; one that throws a {@link FloretException} for a replicate is
     *     undefined there
     */
    public Result run(Replicates replicates, List<ToDoubleFunction<StagedTree>> figures) {
        double[] estimates = figures.stream()
                .mapToDouble(figure -> figure.applyAsDouble(model))
                .toArray();
        List<CoStaging> tallies = CoStaging.of(model, model.eventTree().conform(data));
        Learner alone = Replicates.forOneReplicate(learner);
        boolean alsoUnshrunk =
                !figures.isEmpty() && model.fit().orElseThrow().estimator().equals(Estimator.SHRINKAGE);
        List<Replicate> done = replicates.map("resampling", seed -> {
            Dataset rows = Draws.from(data, seed);
            StagedTree found = alone.learn(rows);
            boolean sameOrder = found.order().equals(model.order());
            StagedTree ordered = sameOrder ? found : inOrder(alone).learn(rows);
            tallies.forEach(tally -> tally.add(ordered));
            List<Double> values = valuesOf(figures, found);
            return new Replicate(values, alsoUnshrunk ? valuesOf(figures, unshrunk(found)) : values, sameOrder);
        });
        List<Resampled> resampled = IntStream.range(0, estimates.length)
                .mapToObj(i -> new Resampled(
                        estimates[i],
                        done.stream().mapToDouble(one -> one.values.get(i)).toArray(),
                        done.stream().mapToDouble(one -> one.unshrunk.get(i)).toArray()))
                .toList();
        return new Result(
                resampled,
                tallies,
                (double) done.stream().filter(Replicate::sameOrder).count() / done.size());
    }

    private Learner inOrder(Learner free) {
        return free.withoutOrderSearch().withOrder(model.order());
    }

    /** The model with each stage's plain proportions, where it has data. */
    private static StagedTree unshrunk(StagedTree model) {
        List<Stratum> strata = new ArrayList<>();
        for (Stratum stratum : model.strata()) {
            int arity = stratum.map().variable().arity();
            double[] counts = new double[stratum.map().size() * arity];
            double[] shares = new double[counts.length];
            for (Stage stage : stratum.stages()) {
                double[] pooled = Stage.pooledCounts(model.partsOf(stage));
                double size = Arrays.stream(pooled).sum();
                int[] outcomes = stratum.map().outcomes(stage.index());
                for (int rank = 0; rank < outcomes.length; rank++) {
                    int at = stage.index() * arity + outcomes[rank];
                    counts[at] = stratum.count(stage.index(), outcomes[rank]);
                    shares[at] = size > 0 ? pooled[rank] / size : stratum.probability(stage.index(), outcomes[rank]);
                }
            }
            strata.add(Stratum.of(stratum.map(), counts, shares));
        }
        return StagedTree.of(strata, model.fit().orElseThrow());
    }

    private static List<Double> valuesOf(List<ToDoubleFunction<StagedTree>> figures, StagedTree replicate) {
        return figures.stream().map(figure -> valueOf(figure, replicate)).toList();
    }

    private static double valueOf(ToDoubleFunction<StagedTree> figure, StagedTree replicate) {
        try {
            return figure.applyAsDouble(replicate);
        } catch (FloretException e) {
            return Double.NaN;
        }
    }

    private record Replicate(List<Double> values, List<Double> unshrunk, boolean sameOrder) {}

    /** What the replicates of one run showed. */
    public final class Result {
        private final List<Resampled> figures;
        private final List<CoStaging> coStaging;
        private final double sameOrder;

        private Result(List<Resampled> figures, List<CoStaging> coStaging, double sameOrder) {
            this.figures = figures;
            this.coStaging = coStaging;
            this.sameOrder = sameOrder;
        }

        /** The model of all the data. */
        public StagedTree model() {
            return model;
        }

        /** The figures, in the order in which they were asked for. */
        public List<Resampled> figures() {
            return figures;
        }

        /** The frequencies for each variable from the root down, as far as {@link CoStaging#MAX_PAIRS} allows. */
        public List<CoStaging> coStaging() {
            return coStaging;
        }

        /** The share of the replicates that found the model's order. */
        public double sameOrder() {
            return sameOrder;
        }

        /**
         * The model, fitted to all the data, that joins the most often joined groups of situations while the
         * mean frequency between them is above a threshold. Variables beyond {@link #coStaging} keep their stages.
         */
        public StagedTree consensus(double threshold) {
            requireThreshold(threshold);
            List<Stratum> strata = IntStream.range(0, model.strata().size())
                    .mapToObj(v -> v < coStaging.size()
                            ? coStaging.get(v).consensus(threshold)
                            : model.stratum(v).map())
                    .map(Stratum::declared)
                    .toList();
            // The fit tells the learner to smooth as it did for the model.
            StagedTree declared = StagedTree.of(strata, model.fit().orElseThrow());
            Estimator estimator = model.fit().orElseThrow().estimator();
            // The declared stages bring their tree with them.
            Learner fitting = inOrder(learner).withShape(Shape.defaults());
            return (estimator.kind() == Estimator.Kind.BDEU
                            ? fitting.withScore(Score.bdeu(estimator.parameter()))
                            : fitting)
                    .fit(declared, data);
        }
    }
}
