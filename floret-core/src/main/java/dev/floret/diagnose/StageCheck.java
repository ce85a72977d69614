package dev.floret.diagnose;

import com.carrotsearch.hppc.IntArrayList;
import dev.floret.model.Stage;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.model.tree.StageMap;
import dev.floret.support.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Checks one variable's stages on the rows that reach them: that they are alike inside, and that their probabilities hold. */
final class StageCheck {
    /** After more variables than this, too few rows share a whole path. */
    private static final int DEEPEST_SITUATION = 12;

    private final StagedTree model;
    private final CheckedRows rows;
    private final int variable;
    private final Stratum stratum;
    private final Grouping outcome;
    private final int levels;
    private final List<Members> stages = new ArrayList<>();

    private record Members(Stage stage, IntArrayList rows) {}

    StageCheck(StagedTree model, CheckedRows rows, int variable) {
        this.model = model;
        this.rows = rows;
        this.variable = variable;
        this.stratum = model.stratum(variable);
        this.outcome = rows.levels(variable);
        this.levels = outcome.size();
        StageMap map = stratum.map();
        int[] parents = map.parents();
        int[] history = new int[model.variables().size()];
        Map<Integer, IntArrayList> members = new TreeMap<>();
        for (int row = 0; row < rows.weights.length; row++) {
            for (int parent : parents) {
                history[parent] = rows.data.outcome(row, parent);
            }
            members.computeIfAbsent(map.stageOf(history), unseen -> new IntArrayList())
                    .add(row);
        }
        // The unobserved stage claims nothing, and may stand for many.
        members.forEach((stage, own) -> {
            if (stage != StageMap.NO_STAGE && map.edges(stage) > 1 && !map.isUnobserved(stage)) {
                stages.add(new Members(stratum.stages().get(stage), own));
            }
        });
    }

    /**
     * Tests each earlier variable within each stage, and over all stages in the manner of Mantel and Haenszel (1959). Whole
     * situations are compared too, for what no single variable shows. The tests take each stage's shares from these
     * rows, so the model's own estimates play no part.
     *
     * @param stratifier a variable with which the shares may differ within a stage
     */
    Screening homogeneity(List<Integer> earlier, OptionalInt stratifier) {
        List<List<Members>> partsOfStages = stages.stream()
                .map(members -> stratifier.isPresent() ? byLevel(members, stratifier.getAsInt()) : List.of(members))
                .toList();
        Screening screening = new Screening(rows);
        Map<Integer, Screening.Test> worstOfStage = new TreeMap<>();
        List<Grouping> groupings =
                new ArrayList<>(earlier.stream().map(rows::levels).toList());
        if (variable >= 2 && variable <= DEEPEST_SITUATION) {
            groupings.add(Grouping.bySituation(rows.data, variable));
        }
        for (int i = 0; i < groupings.size(); i++) {
            Grouping given = groupings.get(i);
            double[] allCounts = new double[given.size() * levels];
            double[] allExpected = new double[allCounts.length];
            List<Members> divided = new ArrayList<>();
            int stagesDivided = 0;
            for (List<Members> parts : partsOfStages) {
                double[] counts = new double[allCounts.length];
                double[] expected = new double[allCounts.length];
                for (Members members : parts) {
                    double[] own = counts(members, given);
                    Vectors.add(counts, own);
                    Vectors.add(expected, Deviance.ifIndependent(own, levels));
                }
                Deviance deviance = Deviance.ofAssociation(counts, expected, levels);
                if (screening.counts(deviance)) {
                    worstOfStage.merge(
                            parts.get(0).stage.index(),
                            association(parts, false, given, deviance),
                            (old, other) -> other.deviance().outweighs(old.deviance()) ? other : old);
                }
                if (deviance.df() > 0) {
                    stagesDivided++;
                    divided.addAll(parts);
                    Vectors.add(allCounts, counts);
                    Vectors.add(allExpected, expected);
                }
            }
            // A situation lies in one stage, so there is nothing to pool.
            if (stagesDivided > 1 && i < earlier.size()) {
                Deviance deviance = Deviance.ofAssociation(allCounts, allExpected, levels);
                if (screening.counts(deviance)) {
                    screening.suspect(association(divided, true, given, deviance));
                }
            }
        }
        worstOfStage.values().forEach(screening::suspect);
        return screening;
    }

    /** Tests each stage's probabilities, and all at once. For fresh rows, they are only as sure as the stage's own counts. */
    Screening calibration() {
        Screening screening = new Screening(rows);
        double[] counts = new double[stages.size() * levels];
        double[] reference = new double[counts.length];
        for (int s = 0; s < stages.size(); s++) {
            Members members = stages.get(s);
            for (int i = 0; i < members.rows.size(); i++) {
                int row = members.rows.get(i);
                counts[s * levels + outcome.ofRow[row]] += rows.weights[row];
            }
            int stage = members.stage.index();
            for (int x : stratum.map().outcomes(stage)) {
                reference[s * levels + outcome.ofValue(x)] +=
                        referenceSize(members.stage) * stratum.probability(stage, x);
            }
            Deviance deviance = Deviance.ofTwoSamples(
                    Arrays.copyOfRange(counts, s * levels, (s + 1) * levels),
                    Arrays.copyOfRange(reference, s * levels, (s + 1) * levels),
                    levels);
            if (screening.counts(deviance)) {
                screening.suspect(calibration(members, false, deviance));
            }
        }
        if (stages.size() > 1) {
            Deviance deviance = Deviance.ofTwoSamples(counts, reference, levels);
            if (screening.counts(deviance)) {
                screening.suspect(calibration(stages.get(deviance.group()), true, deviance));
            }
        }
        return screening;
    }

    private double referenceSize(Stage stage) {
        return rows.areFresh
                ? model.partsOf(stage).stream().mapToDouble(Stage::sampleSize).sum()
                : Deviance.EXACT;
    }

    private Screening.Test calibration(Members members, boolean pooled, Deviance worst) {
        return new Screening.Test(
                variable,
                Optional.of(members.stage),
                pooled,
                Map.of(),
                worst,
                () -> {
                    BitSet inStage = new BitSet();
                    Arrays.stream(members.rows.toArray()).forEach(inStage::set);
                    return worst.residuals(inStage::get, outcome);
                },
                1 + worst.n() / referenceSize(members.stage));
    }

    private List<Members> byLevel(Members members, int stratifier) {
        Map<Integer, IntArrayList> parts = new TreeMap<>();
        for (int row : members.rows.toArray()) {
            parts.computeIfAbsent(rows.data.outcome(row, stratifier), unseen -> new IntArrayList())
                    .add(row);
        }
        return parts.values().stream()
                .map(own -> new Members(members.stage, own))
                .toList();
    }

    private Screening.Test association(List<Members> over, boolean pooled, Grouping given, Deviance worst) {
        return new Screening.Test(
                variable,
                pooled ? Optional.empty() : Optional.of(over.get(0).stage),
                pooled,
                given.label(worst.group()),
                worst,
                () -> products(over, given, worst),
                1);
    }

    /** For each row, the product of being in the worst group and having its level, each less its mean in the stage. */
    private Screening.Residuals products(List<Members> over, Grouping given, Deviance worst) {
        double[] products = new double[rows.weights.length];
        double variance = 0;
        for (Members members : over) {
            double[] counts = counts(members, given);
            double n = Vectors.sum(counts);
            double inGroup = Vectors.sum(counts, worst.group() * levels, levels) / n;
            double withLevel = IntStream.range(0, given.size())
                            .mapToDouble(group -> counts[group * levels + worst.level()])
                            .sum()
                    / n;
            variance += n * inGroup * (1 - inGroup) * withLevel * (1 - withLevel);
            for (int row : members.rows.toArray()) {
                products[row] = ((given.ofRow[row] == worst.group() ? 1 : 0) - inGroup)
                        * ((outcome.ofRow[row] == worst.level() ? 1 : 0) - withLevel);
            }
        }
        return new Screening.Residuals(row -> products[row], variance);
    }

    private double[] counts(Members members, Grouping given) {
        double[] counts = new double[given.size() * levels];
        for (int i = 0; i < members.rows.size(); i++) {
            int row = members.rows.get(i);
            counts[given.ofRow[row] * levels + outcome.ofRow[row]] += rows.weights[row];
        }
        return counts;
    }
}
