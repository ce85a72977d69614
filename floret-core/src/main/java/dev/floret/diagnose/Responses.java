package dev.floret.diagnose;

import com.carrotsearch.hppc.IntArrayList;
import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.support.Interrupts;
import dev.floret.support.LogSpace;
import dev.floret.support.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How a variable's distribution responds when one predictor changes, over the paths on which the variable applies. */
final class Responses {
    /** Contrasts are sought among so many of the commonest levels. */
    static final int MOST_LEVELS = 25;

    private static final double ROUNDING = 1e-12;

    private final Blanket blanket;
    private final List<Variable> variables;
    private final Variable own;
    private final boolean drawn;
    private final Dataset paths;
    private final double[] margin;
    private double logLoss;

    /** For each level of a predictor in one setting of the others: their joint probability, and the distribution that follows. */
    private static final class Line {
        // One of the paths that have the setting.
        final int path;
        final double[] chances;
        final double[][] risks;

        Line(int path, double[] chances, double[][] risks) {
            this.path = path;
            this.chances = chances;
            this.risks = risks;
        }

        Line among(int[] levels, int[] outcomes) {
            return new Line(
                    path,
                    Vectors.select(chances, levels),
                    Arrays.stream(levels)
                            .mapToObj(level -> Vectors.select(risks[level], outcomes))
                            .toArray(double[][]::new));
        }

        double overlap(int first, int second) {
            double product = chances[first] * chances[second];
            return product > 0 ? product / (chances[first] + chances[second]) : 0;
        }
    }

    /** Two levels of a predictor and one of the variable, by their places among those compared. */
    private record Choice(int from, int to, int outcome) {}

    Responses(Blanket blanket, Population population) {
        this.blanket = blanket;
        variables = blanket.model.variables();
        own = variables.get(blanket.variable);
        drawn = population.draws() > 0;
        Dataset all = population.paths();
        paths = all.reweigh(path -> own.isSkip(all.outcome(path, blanket.variable)) ? 0 : all.weight(path));
        margin = new double[own.arity()];
        double[] distribution = new double[own.arity()];
        for (int path = 0; path < paths.distinctRows(); path++) {
            blanket.condition(paths.row(path), new int[0], distribution);
            Vectors.add(margin, share(path), distribution);
            logLoss += share(path) * entropy(distribution);
        }
    }

    double entropy() {
        return entropy(margin);
    }

    double logLoss() {
        return logLoss;
    }

    /** @param focus the variable's levels, of which the contrast is about one */
    Driver to(int predictor, int[] focus) {
        int[] rest = blanket.restOf(predictor);
        int[] compared = Grouping.commonest(paths.totals(predictor), MOST_LEVELS);
        double[][] joint = new double[variables.get(predictor).arity()][own.arity()];
        double gain = 0;
        List<Line> lines = new ArrayList<>();
        for (IntArrayList alike : settings(predictor)) {
            Line line = line(alike, predictor, rest);
            for (int level = 0; level < joint.length; level++) {
                Vectors.add(joint[level], line.chances[level], line.risks[level]);
            }
            gain += information(line.chances, line.risks);
            lines.add(line.among(compared, focus));
        }
        double alone =
                information(Arrays.stream(joint).mapToDouble(Vectors::sum).toArray(), joint);
        return new Driver(
                variables.get(predictor).name(),
                gain > ROUNDING ? gain : 0,
                alone > ROUNDING ? Math.min(alone, entropy()) : 0,
                choose(lines, compared.length, focus.length)
                        .map(choice -> contrast(predictor, lines, choice, compared, focus)));
    }

    /** The paths, in groups that agree on all the other predictors. */
    private Collection<IntArrayList> settings(int predictor) {
        int[] others = others(predictor);
        Map<IntArrayList, IntArrayList> groups = new LinkedHashMap<>();
        for (int path = 0; path < paths.distinctRows(); path++) {
            IntArrayList setting = new IntArrayList(others.length);
            for (int other : others) {
                setting.add(paths.outcome(path, other));
            }
            groups.computeIfAbsent(setting, unseen -> new IntArrayList()).add(path);
        }
        return groups.values();
    }

    private int[] others(int predictor) {
        return Arrays.stream(blanket.predictors)
                .filter(other -> other != predictor)
                .toArray();
    }

    /** Each path is shared among the levels by their chances given the rest of it, so that even one path makes a line. */
    private Line line(IntArrayList alike, int predictor, int[] rest) {
        double[] chances = new double[variables.get(predictor).arity()];
        double[][] risks = new double[chances.length][own.arity()];
        double[] logs = new double[chances.length];
        double[] distribution = new double[own.arity()];
        for (int path : alike.toArray()) {
            Interrupts.check();
            int[] history = paths.row(path);
            for (int level = 0; level < logs.length; level++) {
                history[predictor] = level;
                logs[level] = blanket.condition(history, rest, distribution);
                if (logs[level] != LogSpace.ZERO) {
                    System.arraycopy(distribution, 0, risks[level], 0, distribution.length);
                }
            }
            double total = LogSpace.sum(logs);
            Arrays.setAll(chances, level -> chances[level] + share(path) * Math.exp(logs[level] - total));
        }
        return new Line(alike.get(0), chances, risks);
    }

    /**
     * The choice with the largest mean squared change, in which opposite ones do not cancel, times the root of its weight,
     * so that a rare pair of levels needs a larger one. It is turned so that the mean change is upward.
     */
    private Optional<Choice> choose(List<Line> lines, int levels, int outcomes) {
        double most = ROUNDING;
        Optional<Choice> best = Optional.empty();
        for (int second = 1; second < levels; second++) {
            for (int first = 0; first < second; first++) {
                double total = 0;
                double[] sums = new double[outcomes];
                double[] squares = new double[outcomes];
                for (Line line : lines) {
                    double weight = line.overlap(first, second);
                    total += weight;
                    for (int outcome = 0; outcome < outcomes; outcome++) {
                        double change = line.risks[second][outcome] - line.risks[first][outcome];
                        sums[outcome] += weight * change;
                        squares[outcome] += weight * change * change;
                    }
                }
                int outcome = Vectors.argmax(squares);
                if (squares[outcome] > most * Math.sqrt(total)) {
                    most = squares[outcome] / Math.sqrt(total);
                    best = Optional.of(
                            sums[outcome] < -ROUNDING
                                    ? new Choice(second, first, outcome)
                                    : new Choice(first, second, outcome));
                }
            }
        }
        return best;
    }

    private Driver.Contrast contrast(int predictor, List<Line> lines, Choice choice, int[] compared, int[] focus) {
        List<ChangeTree.Point> points = lines.stream()
                .map(line -> new ChangeTree.Point(
                        line.path,
                        line.overlap(choice.from, choice.to),
                        line.risks[choice.from][choice.outcome],
                        line.risks[choice.to][choice.outcome]))
                .filter(point -> point.weight() > 0)
                .toList();
        ChangeTree tree = new ChangeTree(variables, paths, others(predictor), points, drawn);
        return new Driver.Contrast(
                own.label(focus[choice.outcome]),
                variables.get(predictor).label(compared[choice.from]),
                variables.get(predictor).label(compared[choice.to]),
                tree.overall(),
                tree.contexts());
    }

    private double share(int path) {
        return paths.weight(path) / paths.size();
    }

    /** The mutual information of a level and an outcome, H(mixture) - mean H, times the sum of the chances. */
    private double information(double[] chances, double[][] weightsOfOutcomes) {
        double[] mixture = new double[own.arity()];
        double mean = 0;
        for (int level : Vectors.seen(chances)) {
            Vectors.add(mixture, chances[level] / Vectors.sum(weightsOfOutcomes[level]), weightsOfOutcomes[level]);
            mean += chances[level] * entropy(weightsOfOutcomes[level]);
        }
        return Vectors.sum(chances) * entropy(mixture) - mean;
    }

    /** That of the distribution in proportion to some weights, in nats. */
    private static double entropy(double[] weights) {
        double total = Vectors.sum(weights);
        double entropy = 0;
        for (double weight : weights) {
            entropy -= weight > 0 ? weight / total * Math.log(weight / total) : 0;
        }
        return entropy;
    }
}
