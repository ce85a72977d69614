package dev.floret.learn.design;

import dev.floret.data.Dataset;
import dev.floret.survey.Respondents;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * A survey's complete rows as a search should count them. A search takes a weight for so many independent
 * observations, so each context is given its own effective sample size, less what clusters take away. Without a
 * design the rows are as they were. Safe for several threads.
 */
public final class SearchWeights {
    // A resample repeats its observations, and a search would take each repeat for more evidence (Janitza, Binder and
    // Boulesteix 2016). It holds 1 - 1/e of them, and this share near that scales whole counts exactly.
    private static final double DISTINCT_IN_RESAMPLE = 5.0 / 8;

    private final double share;
    private final Dataset data;
    private final Dataset plain;
    private final double[] squares;
    private final List<Clustering> clustering;
    private final Map<Integer, double[]> ofVariable = new ConcurrentHashMap<>();

    /** @param resampled whether the rows were drawn with replacement, and so count for fewer */
    public SearchWeights(Dataset rows, boolean resampled) {
        this.share = resampled ? DISTINCT_IN_RESAMPLE : 1;
        this.data = resampled ? scaled(rows, share) : rows;
        this.plain = data.unweighted();
        this.squares = new double[data.hasDesign() ? data.distinctRows() : 0];
        this.clustering = IntStream.range(0, data.hasDesign() ? data.variables().size() : 0)
                .mapToObj(v -> Clustering.of(data, v, row -> 1))
                .toList();
        if (data.hasDesign()) {
            Respondents people = data.respondents();
            IntStream.range(0, people.groups()).forEach(group -> squares[people.row(group)] += people.squares(group));
        }
    }

    /** The rows as if there were only a share of each respondent. */
    public static Dataset scaled(Dataset rows, double share) {
        return rows.hasDesign()
                ? rows.among(rows.respondents().repeated(group -> share))
                : rows.reweigh(row -> share * rows.weight(row));
    }

    /** What a search counts each observation as, apart from any design. */
    public double share() {
        return share;
    }

    /** Whether each variable has weights of its own. */
    public boolean differ() {
        return data.hasDesign();
    }

    /** The rows for staging one variable by those before it. */
    public Dataset of(int variable) {
        if (!differ()) {
            return data;
        }
        double[] weights = ofVariable.computeIfAbsent(variable, this::weights);
        return plain.reweigh(row -> weights[row]);
    }

    /** The rows for a search of all variables at once, scaled down for the pair that clusters affect most. */
    public Dataset overall() {
        if (!differ()) {
            return data;
        }
        double effect = 1;
        for (int v = 0; v < clustering.size(); v++) {
            for (int other = 0; other < clustering.size(); other++) {
                if (other != v) {
                    effect = Math.max(
                            effect,
                            clustering
                                    .get(v)
                                    .effectOnAssociation(clustering.get(other).correlation()));
                }
            }
        }
        double largest = effect;
        return plain.reweigh(row -> data.weight(row) / largest);
    }

    private double[] weights(int variable) {
        double[] factors = WeightClasses.factors(data, squares, variable);
        double effect = Clustering.of(data, variable, row -> factors[row])
                .effectOnAssociation(clustering.stream()
                        .limit(variable)
                        .mapToDouble(Clustering::correlation)
                        .max()
                        .orElse(0));
        double[] weights = new double[factors.length];
        Arrays.setAll(weights, row -> data.weight(row) * factors[row] / effect);
        return weights;
    }
}
