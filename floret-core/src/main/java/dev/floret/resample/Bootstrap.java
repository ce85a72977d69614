package dev.floret.resample;

import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.check.Names;
import dev.floret.infer.Risk;
import dev.floret.learn.Learner;
import dev.floret.learn.Preparation;
import dev.floret.learn.run.Learnt;
import dev.floret.model.Fit;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.resample.replicate.Draws;
import dev.floret.resample.replicate.ReplicateRisk;
import dev.floret.shape.Shape;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Repeats a learner's whole search on rows drawn with replacement. No replicate's model is kept.
 *
 * <pre>{@code
 * Bootstrap.Result result = Bootstrap.of(learner, data).run(
 *         Replicates.of(1000), List.of(Risk.of(Event.of("Survived", "Yes"))));
 * Optional<Interval> interval = result.figures().get(0).interval(0.95);
 * }</pre>
 */
public final class Bootstrap {
    private final Learner learner;
    private final Dataset data;
    private final StagedTree model;

    private Bootstrap(Learner learner, Dataset data, StagedTree model) {
        this.learner = learner;
        this.data = data;
        this.model = model;
    }

    /** Learns the model of all the data. Its respondents are resampled as they were drawn, by strata and clusters. */
    public static Bootstrap of(Learner learner, Dataset table) {
        Preparation prepared = learner.prepare(table);
        Learner settled = learner.withPreparation(prepared);
        Dataset data = prepared.data();
        return new Bootstrap(settled, data, settled.learn(data));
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

    /** The rows that are resampled, with their blanks settled. */
    public Dataset data() {
        return data;
    }

    /**
     * Learns a model for each replicate, and takes some figures from it. A replicate that finds another
     * order gives its figures in that order, and is learnt again in the model's own for the co-staging.
     *
     * @param figures thread-safe functions; one that throws a {@link FloretException} for a replicate is
     *     undefined there. Give a probability as a {@link Risk}: each replicate's is then a {@link ReplicateRisk},
     *     which keeps the interval sound for small groups and weak effects.
     * @throws FloretException if a risk names only variables that come before its intervention
     */
    public Result run(Replicates replicates, List<? extends ToDoubleFunction<StagedTree>> figures) {
        double[] estimates = figures.stream()
                .mapToDouble(figure -> figure.applyAsDouble(model))
                .toArray();
        List<CoStaging> tallies = CoStaging.of(model, model.eventTree().conform(data));
        Learner alone = Replicates.forOneReplicate(learner);
        List<Optional<ReplicateRisk>> recounts = figures.stream()
                .map(figure -> figure instanceof Risk risk
                        ? Optional.of(new ReplicateRisk(requireLater(risk), model, replicates.seed()))
                        : Optional.<ReplicateRisk>empty())
                .toList();
        List<Replicate> done = replicates.map("resampling", seed -> {
            Dataset rows = Draws.from(data, seed);
            Learnt learnt = alone.relearn(rows, model);
            StagedTree found = learnt.model();
            boolean sameOrder = found.order().equals(model.order());
            StagedTree ordered =
                    sameOrder ? found : inOrder(alone).relearn(rows, model).model();
            tallies.forEach(tally -> tally.add(ordered));
            Dataset whole = recounts.stream().anyMatch(Optional::isPresent)
                    ? found.eventTree().conform(learnt.completed())
                    : rows;
            SplittableRandom random = new SplittableRandom(seed).split();
            return new Replicate(
                    IntStream.range(0, estimates.length)
                            .mapToObj(i -> orUndefined(() -> recounts.get(i)
                                    .map(recount -> recount.of(found, whole, random))
                                    .orElseGet(() -> figures.get(i).applyAsDouble(found))))
                            .toList(),
                    sameOrder);
        });
        List<Resampled> resampled = IntStream.range(0, estimates.length)
                .mapToObj(i -> new Resampled(
                        estimates[i],
                        done.stream().mapToDouble(one -> one.values.get(i)).toArray()))
                .toList();
        return new Result(
                replicates.count(),
                resampled,
                tallies,
                (double) done.stream().filter(Replicate::sameOrder).count() / done.size());
    }

    /** What precedes an intervention cannot feel it, and a tight interval round no effect would only echo the order. */
    private Risk requireLater(Risk risk) {
        int firstSet = risk.intervention().variables(model.eventTree()).nextSetBit(0);
        if (risk.event().and(risk.evidence()).variables(model.eventTree()).length() <= firstSet) {
            throw new FloretException(
                    "the query must come after what is set, but the model's order is " + Names.list(model.order()));
        }
        return risk;
    }

    private Learner inOrder(Learner free) {
        return free.withoutOrderSearch().withOrder(model.order());
    }

    private static double orUndefined(DoubleSupplier figure) {
        try {
            return figure.getAsDouble();
        } catch (FloretException e) {
            return Double.NaN;
        }
    }

    private record Replicate(List<Double> values, boolean sameOrder) {}

    /** What the replicates of one run showed. */
    public final class Result {
        private final int count;
        private final List<Resampled> figures;
        private final List<CoStaging> coStaging;
        private final double sameOrder;

        private Result(int count, List<Resampled> figures, List<CoStaging> coStaging, double sameOrder) {
            this.count = count;
            this.figures = figures;
            this.coStaging = coStaging;
            this.sameOrder = sameOrder;
        }

        public int replicates() {
            return count;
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
            Fit origin = model.fit().orElseThrow();
            // The declared stages bring their tree with them.
            StagedTree fitted =
                    inOrder(learner).withShape(Shape.defaults()).fit(StagedTree.of(strata), data, origin.estimator());
            String edit = "taking the consensus of " + count + " resamples";
            return fitted.withFit(fitted.fit().orElseThrow().after(origin, edit, model.order()));
        }
    }
}
