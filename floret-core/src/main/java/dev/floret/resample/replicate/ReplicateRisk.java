package dev.floret.resample.replicate;

import dev.floret.data.Dataset;
import dev.floret.infer.Event;
import dev.floret.infer.Risk;
import dev.floret.infer.Sampler;
import dev.floret.infer.exact.Effort;
import dev.floret.model.Context;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.model.tree.EventTree;
import dev.floret.model.tree.StageMap;
import dev.floret.support.Bits;
import dev.floret.support.LogSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Estimates a risk in a bootstrap's replicate, in a way whose spread gives a sound interval. The replicate's own
 * answer does not, for two reasons.
 *
 * <p>A search joins groups whose difference is not proved, which puts that difference at exactly 0 in nearly
 * every replicate. So here a stage counts only the rows that agree with the question on the earlier variables.
 * The search still decides what else is pooled.
 *
 * <p>Resampling never draws what the data did not show. So the stages along one random path of the group that is
 * asked about gain a Gamma(1/2) count on each edge. A resampled count n is much like a Gamma(n) draw, so a small
 * group gets about Jeffreys' interval, while all stages together gain only about one row.
 */
public final class ReplicateRisk {
    private static final int PATHS = 256;
    // A group with a single row is still met in all but one of 20,000 runs.
    private static final int DRAWS_PER_ROW = 10;
    private static final long MOST_DRAWS = 5_000_000;

    private final Risk risk;
    private final List<String> order;
    private final List<int[]> paths;
    private final Effort effort;
    // Then the event and its opposite are recounted alike, and their probabilities add up to 1.
    private final boolean isOfOneVariable;

    /** Prepares for the replicates of a fitted model, by drawing paths from it. */
    public ReplicateRisk(Risk risk, StagedTree model, long seed) {
        this.risk = risk;
        this.order = model.order();
        List<Context> group = risk.evidence().contexts(model.eventTree());
        double size = Math.max(PATHS, model.fit().orElseThrow().sampleSize());
        this.effort = Effort.ofReplicate(size);
        this.isOfOneVariable = risk.evidence().variables(model.eventTree()).isEmpty()
                && risk.event().variables(model.eventTree()).cardinality() == 1;
        this.paths = Sampler.of(risk.intervention().applyTo(model))
                .withSeed(seed)
                .rows(Math.min(MOST_DRAWS, (long) (DRAWS_PER_ROW * size)))
                .filter(path -> group.stream().anyMatch(context -> context.contains(path)))
                .limit(PATHS)
                .toList();
    }

    /**
     * One replicate's estimate, or NaN if the evidence has probability 0. It costs a pass over the rows and a query
     * for each context into which the question falls.
     *
     * @param rows the replicate's rows, without gaps and in its variables
     */
    public double of(StagedTree replicate, Dataset rows, SplittableRandom random) {
        Tally tally = new Tally(replicate, rows, random);
        double happens = tally.logMass(risk.event().and(risk.evidence()));
        if (isOfOneVariable) {
            return Math.exp(happens);
        }
        double fails = tally.logMass(risk.event().not().and(risk.evidence()));
        return 1 / (1 + Math.exp(fails - happens));
    }

    private final class Tally {
        private final StagedTree model;
        private final EventTree tree;
        private final StagedTree after;
        private final BitSet set;
        private final Dataset data;
        // The data's rows and then the random path, if the group has any.
        private final List<int[]> rows = new ArrayList<>();
        private final List<int[]> stagesOfRows = new ArrayList<>();
        private final List<double[]> extraCounts = new ArrayList<>();

        Tally(StagedTree model, Dataset data, SplittableRandom random) {
            this.model = model;
            this.tree = model.eventTree();
            this.data = data;
            this.after = risk.intervention().applyTo(model);
            this.set = risk.intervention().variables(tree);
            for (int row = 0; row < data.distinctRows(); row++) {
                rows.add(data.row(row));
            }
            if (!paths.isEmpty()) {
                int[] path = paths.get(random.nextInt(paths.size()));
                rows.add(model.order().stream()
                        .mapToInt(name -> path[order.indexOf(name)])
                        .toArray());
            }
            int named = risk.event().and(risk.evidence()).variables(tree).length();
            for (Stratum stratum : model.strata().subList(0, named)) {
                stagesOfRows.add(rows.stream().mapToInt(stratum.map()::stageOf).toArray());
                double[] halves = new double[stratum.map().variable().arity()];
                Arrays.setAll(halves, outcome -> Math.pow(random.nextGaussian(), 2) / 2);
                extraCounts.add(halves);
            }
        }

        double logMass(Event event) {
            return LogSpace.sum(
                    event.contexts(tree).stream().mapToDouble(this::logMass).toArray());
        }

        private double logMass(Context context) {
            List<Stratum> strata = new ArrayList<>(model.strata());
            BitSet agreeing = Bits.below(rows.size());
            for (int v = 0; v < stagesOfRows.size(); v++) {
                strata.set(v, recounted(v, agreeing));
                BitSet allowed = context.outcomes(v);
                boolean narrows =
                        set.get(v) || allowed.cardinality() < tree.variable(v).arity();
                for (int row = agreeing.nextSetBit(0); narrows && row >= 0; row = agreeing.nextSetBit(row + 1)) {
                    agreeing.set(row, allowed.get(rows.get(row)[v]) && followsSetting(v, rows.get(row)));
                }
            }
            Event event = context.levels().entrySet().stream()
                    .map(condition -> Event.of(condition.getKey(), condition.getValue()))
                    .reduce(Event.ALWAYS, Event::and);
            return risk.intervention()
                    .query(StagedTree.of(strata))
                    .answer(event, effort)
                    .logProbability();
        }

        /** Those whom the intervention cannot reach follow it too. */
        private boolean followsSetting(int variable, int[] row) {
            Stratum stratum = after.stratum(variable);
            return !set.get(variable) || stratum.probability(stratum.map().stageOf(row), row[variable]) > 0;
        }

        /** A stage that none of the rows reaches keeps the replicate's probabilities. */
        private Stratum recounted(int variable, BitSet counted) {
            Stratum stratum = model.stratum(variable);
            StageMap map = stratum.map();
            double[][] counts = new double[map.size()][map.variable().arity()];
            counted.stream().forEach(row -> {
                int stage = stagesOfRows.get(variable)[row];
                if (row < data.distinctRows()) {
                    counts[stage][rows.get(row)[variable]] += data.weight(row);
                } else if (stage != StageMap.NO_STAGE) {
                    Arrays.stream(map.outcomes(stage))
                            .forEach(x -> counts[stage][x] += extraCounts.get(variable)[x]);
                }
            });
            double[] sizes = Arrays.stream(counts)
                    .mapToDouble(own -> Arrays.stream(own).sum())
                    .toArray();
            return Stratum.of(
                    map,
                    (stage, x) -> 0,
                    (stage, x) -> sizes[stage] > 0 ? counts[stage][x] / sizes[stage] : stratum.probability(stage, x));
        }
    }
}
