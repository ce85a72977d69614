package dev.floret.infer;

import com.carrotsearch.hppc.DoubleArrayList;
import dev.floret.data.Variable;
import dev.floret.support.Vectors;
import dev.floret.survey.Respondents;
import dev.floret.survey.Share;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The probabilities that a model gave to a target's levels in some rows, beside the levels that came about. Every measure
 * honours weights, and is defined as in scikit-learn. A skip is one more level. Immutable.
 */
public final class Forecasts {
    /** The observed level, where the model does not know it. Its probability is 0. */
    public static final String UNKNOWN_LEVEL = "(unknown level)";

    private static final double LEAST_PROBABILITY = Math.ulp(1.0);
    // Summing out gaps leaves equal probabilities apart in their last bits, which is no ranking.
    private static final double TIED = 1e-13;
    private static final int MOST_BINS = 10;
    private static final double VARIANCE_PER_BIN = 4;

    private final Variable target;
    private final List<Batch> batches;

    /** Rows with similar probabilities of a level: the mean of those, and the share that had it, with a 95% interval. */
    public record Bin(double predicted, double observed, Interval interval, double n) {}

    /** A distribution, and the outcome that came about, which is negative if unknown. */
    record Case(DoubleArrayList probabilities, int observed) {
        double probability(int outcome) {
            return outcome >= 0 && outcome < probabilities.size() ? probabilities.get(outcome) : 0;
        }
    }

    /** One model's distinct cases with their weights, and the people behind them, whose rows number the cases. */
    private record Batch(List<Case> cases, DoubleArrayList weights, Respondents people, DoubleArrayList prior) {}

    private record Weighted(Case of, double weight) {}

    private Forecasts(Variable target, List<Batch> batches) {
        this.target = target;
        this.batches = batches;
    }

    /** From each row's case, which is null where the target was not recorded, and the distribution of the baseline. */
    static Forecasts of(Variable target, @Nullable Case[] ofRow, Respondents people, double[] prior) {
        Map<Case, Integer> places = new LinkedHashMap<>();
        int[] place = Arrays.stream(ofRow)
                .mapToInt(own -> own == null ? 0 : places.computeIfAbsent(own, unseen -> places.size()))
                .toArray();
        Respondents byCase = people.moved(row -> place[row], row -> ofRow[row] == null ? 0 : 1);
        DoubleArrayList weights = DoubleArrayList.from(byCase.weightsOfRows(places.size()));
        return new Forecasts(
                target, List.of(new Batch(List.copyOf(places.keySet()), weights, byCase, DoubleArrayList.from(prior))));
    }

    /**
     * From the distribution that was forecast for each row of some people, and the outcome that came about.
     *
     * @param prior what would be forecast with no predictors
     */
    public static Forecasts of(
            Variable target, List<double[]> distributions, int[] observed, Respondents people, double[] prior) {
        Case[] cases = new Case[observed.length];
        Arrays.setAll(cases, row -> new Case(DoubleArrayList.from(distributions.get(row)), observed[row]));
        return of(target, cases, people, prior);
    }

    /** The forecasts of one target on several splits, as one. */
    public static Forecasts pooled(List<Forecasts> parts) {
        // Only some splits may have met a skip.
        Variable widest = parts.stream()
                .map(Forecasts::target)
                .max(Comparator.comparingInt(Variable::arity))
                .orElseThrow();
        return new Forecasts(
                widest, parts.stream().flatMap(part -> part.batches.stream()).toList());
    }

    public Variable target() {
        return target;
    }

    /** What ignoring the predictors would forecast: the levels' shares in the model's own data, for every row. */
    public Forecasts baseline() {
        return new Forecasts(
                target,
                batches.stream()
                        .map(batch -> new Batch(
                                batch.cases.stream()
                                        .map(own -> new Case(batch.prior, own.observed))
                                        .toList(),
                                batch.weights,
                                batch.people,
                                batch.prior))
                        .toList());
    }

    /** The level that is rarest in the model's own data, of those that occur there; the last, if some tie. */
    public String rarestLevel() {
        double[] shares = new double[target.levels().size()];
        batches.forEach(batch -> Vectors.add(shares, 1, Arrays.copyOf(batch.prior.toArray(), shares.length)));
        int rarest = 0;
        for (int level = 1; level < shares.length; level++) {
            rarest = shares[level] > 0 && (shares[level] <= shares[rarest] || shares[rarest] == 0) ? level : rarest;
        }
        return target.label(rarest);
    }

    /** The share of rows whose level is the likeliest. */
    public double accuracy() {
        return mean(own -> likeliest(own, -1) == own.observed ? 1 : 0);
    }

    /** The mean of -ln p over the observed levels, where a p under 2⁻⁵² counts as that. */
    public double logLoss() {
        return mean(own -> -Math.log(Math.max(LEAST_PROBABILITY, own.probability(own.observed))));
    }

    /** The mean of Σ (p - y)² over the levels (Brier 1950), which is halved if there are two. */
    public double brier() {
        double sum = mean(own -> {
            double[] probabilities = own.probabilities.toArray();
            return Vectors.dot(probabilities, probabilities) - 2 * own.probability(own.observed) + 1;
        });
        return target.arity() <= 2 ? sum / 2 : sum;
    }

    /** The plain mean of {@link #auc(String)} over the levels that have one; NaN if the rows all have one level. */
    public double auc() {
        return all().mapToInt(row -> row.of.observed)
                .filter(outcome -> outcome >= 0)
                .distinct()
                .mapToDouble(this::auc)
                .average()
                .orElse(Double.NaN);
    }

    /** The chance that a row with a level was given more probability of it than a row without; ties count half. */
    public double auc(String level) {
        return auc(target.outcome(level));
    }

    /** The share of the rows that have a level. */
    public double observedShare(String level) {
        int outcome = target.outcome(level);
        return mean(own -> own.observed == outcome ? 1 : 0);
    }

    /** The mean probability of a level. */
    public double predictedShare(String level) {
        int outcome = target.outcome(level);
        return mean(own -> own.probability(outcome));
    }

    /** Predicts a level where its probability reaches the threshold, and else the likeliest of the others. */
    public Confusion confusion(String positive, OptionalDouble threshold) {
        threshold.ifPresent(Forecasts::requireThreshold);
        int chosen = target.outcome(positive);
        int arity = target.arity();
        Map<Integer, Double> counts = new TreeMap<>();
        all().forEach(row -> {
            int predicted = threshold.isEmpty()
                    ? likeliest(row.of, -1)
                    : row.of.probability(chosen) >= threshold.getAsDouble() ? chosen : likeliest(row.of, chosen);
            counts.merge((row.of.observed < 0 ? arity : row.of.observed) * arity + predicted, row.weight, Double::sum);
        });
        List<Confusion.Cell> cells = new ArrayList<>();
        counts.forEach((at, n) -> cells.add(new Confusion.Cell(
                at / arity == arity ? UNKNOWN_LEVEL : target.label(at / arity), target.label(at % arity), n)));
        return new Confusion(target.label(chosen), threshold, cells);
    }

    public static void requireThreshold(double threshold) {
        if (!(threshold >= 0 && threshold <= 1)) {
            throw new IllegalArgumentException("the threshold must be from 0 to 1, not " + threshold);
        }
    }

    /**
     * Up to ten bins of a level's probability, from low to high. They hold about equal sums of p (1 - p), since bins of
     * equal size would spend nearly all on the rows in which a rare level hardly happens.
     */
    public List<Bin> calibration(String level) {
        int outcome = target.outcome(level);
        NavigableMap<Double, Integer> binFrom = bins(outcome);
        int count = binFrom.size();
        double[] n = new double[count];
        double[] predicted = new double[count];
        double[] observed = new double[count];
        double[] sizes = new double[count];
        for (Batch batch : batches) {
            int[] bins = batch.cases.stream()
                    .mapToInt(own -> Objects.requireNonNull(binFrom.floorEntry(own.probability(outcome)))
                            .getValue())
                    .toArray();
            for (int i = 0; i < bins.length; i++) {
                n[bins[i]] += batch.weights.get(i);
                predicted[bins[i]] += batch.weights.get(i) * batch.cases.get(i).probability(outcome);
                observed[bins[i]] += batch.cases.get(i).observed == outcome ? batch.weights.get(i) : 0;
            }
            List<Respondents> byBin = batch.people.byRow(i -> bins[i], count);
            for (int bin = 0; bin < count; bin++) {
                Respondents people = byBin.get(bin);
                sizes[bin] += people.groups() == 0
                        ? 0
                        : Share.of(people, group -> batch.cases.get(people.row(group)).observed == outcome ? 1 : 0)
                                .effectiveSize();
            }
        }
        return IntStream.range(0, count)
                .mapToObj(bin -> new Bin(
                        predicted[bin] / n[bin],
                        observed[bin] / n[bin],
                        Interval.binomial(observed[bin] / n[bin], sizes[bin], Interval.USUAL_LEVEL),
                        n[bin]))
                .toList();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Forecasts that
                && target.equals(that.target)
                && all().toList().equals(that.all().toList());
    }

    @Override
    public int hashCode() {
        return target.hashCode();
    }

    /** Each bin's number, by its least probability. Equal probabilities share a bin, and a few get one each. */
    private NavigableMap<Double, Integer> bins(int outcome) {
        Map<Double, Double> variances = new TreeMap<>();
        all().forEach(row -> {
            double p = row.of.probability(outcome);
            variances.merge(p, row.weight * p * (1 - p), Double::sum);
        });
        double total =
                variances.values().stream().mapToDouble(Double::doubleValue).sum();
        double wanted = Math.max(2, Math.min(MOST_BINS, Math.floor(total / VARIANCE_PER_BIN)));
        NavigableMap<Double, Integer> binFrom = new TreeMap<>();
        double below = 0;
        double latest = -1;
        for (Map.Entry<Double, Double> entry : variances.entrySet()) {
            double slot = Math.min(wanted - 1, Math.floor(wanted * (below + entry.getValue() / 2) / total));
            if (slot > latest || variances.size() <= MOST_BINS) {
                binFrom.put(entry.getKey(), binFrom.size());
            }
            latest = slot;
            below += entry.getValue();
        }
        return binFrom;
    }

    private double auc(int outcome) {
        NavigableMap<Double, double[]> withoutAndWith = new TreeMap<>();
        all().forEach(row -> {
            double p = row.of.probability(outcome);
            Double near = withoutAndWith.ceilingKey(p * (1 - TIED));
            double[] tied = withoutAndWith.computeIfAbsent(
                    near != null && near <= p * (1 + TIED) ? near : p, unseen -> new double[2]);
            tied[row.of.observed == outcome ? 1 : 0] += row.weight;
        });
        double without = 0;
        double with = 0;
        double wins = 0;
        for (double[] tied : withoutAndWith.values()) {
            wins += tied[1] * (without + tied[0] / 2);
            without += tied[0];
            with += tied[1];
        }
        return wins / (with * without);
    }

    /** The likeliest outcome but one, with ties broken as in a {@link Prediction}. */
    private int likeliest(Case own, int barred) {
        double[] probabilities = own.probabilities.toArray();
        Arrays.setAll(probabilities, outcome -> outcome == barred ? -1 : probabilities[outcome]);
        return new Prediction(target, probabilities, false, 0, List.of()).outcome();
    }

    private double mean(ToDoubleFunction<Case> measure) {
        return all().mapToDouble(row -> row.weight * measure.applyAsDouble(row.of))
                        .sum()
                / all().mapToDouble(Weighted::weight).sum();
    }

    private Stream<Weighted> all() {
        return batches.stream()
                .flatMap(batch -> IntStream.range(0, batch.cases.size())
                        .mapToObj(i -> new Weighted(batch.cases.get(i), batch.weights.get(i))));
    }
}
