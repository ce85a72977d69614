package dev.floret.learn;

import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.Split;
import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.learn.run.LearningRun;
import dev.floret.learn.run.Options;
import dev.floret.learn.run.Placement;
import dev.floret.model.StagedTree;
import dev.floret.remedy.Note;
import dev.floret.remedy.Option;
import dev.floret.support.LogSpace;
import dev.floret.support.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Chooses how {@code auto} should place a target. It can stay where it is; come last, to be learnt
 * from all the rest; or come first with every other variable depending on it, which suits few rows
 * and many weak signs. The way that predicts it best in cross-validation wins, the earlier in a tie.
 */
final class TargetPlacement {
    private static final int MOST_FOLDS = 10;
    // Once this many rows have been held out, more folds would hardly change the choice.
    private static final double ENOUGH_HELD_OUT = 2_000;

    private TargetPlacement() {}

    static Placement of(LearningProblem problem) {
        Options options = problem.options();
        if (options.target == null) {
            return Placement.NONE;
        }
        Dataset table = problem.preparation().data();
        String target = table.variables().get(table.indexOf(options.target)).name();
        if (options.forbidden.stream().anyMatch(arc -> table.indexOf(arc.to()) == table.indexOf(target))) {
            return last(problem, target);
        }
        return options.searchShrinks() ? best(problem, target) : Placement.NONE;
    }

    /** Through a later variable, any other can help to predict the target, whatever arcs into it are forbidden. */
    private static Placement last(LearningProblem problem, String target) {
        Options options = problem.options();
        Dataset table = problem.preparation().data();
        boolean searched = options.orderSearch != null
                || options.start.isGiven()
                || new LearningRun(options, Placement.NONE, table).firstSearchChoosesOrder();
        List<String> order = order(searched ? completed(problem) : table, searched, problem);
        Optional<String> followUp = problem.precedence().entrySet().stream()
                .filter(later -> later.getValue().contains(target))
                .map(Map.Entry::getKey)
                .findFirst();
        if (followUp.isPresent() || !(isMovable(options) || order.indexOf(target) == order.size() - 1)) {
            String later = followUp.orElse(order.get(order.size() - 1));
            throw new FloretException(Note.of(
                    "an arc into the target is forbidden, but " + Names.quote(later) + " comes after "
                            + Names.quote(target) + ", and so could let the forbidden variable help to predict it; "
                            + (followUp.isPresent() ? "" : "put the target last, or ")
                            + "leave one of the two out with ",
                    Option.DROP));
        }
        return new Placement(moved(order, target, order.size() - 1), false, false);
    }

    /** The best way, which settles the order. */
    private static Placement best(LearningProblem problem, String target) {
        Dataset table = problem.preparation().data();
        Dataset data = completed(problem);
        LearningRun run = new LearningRun(problem.options(), Placement.NONE, table);
        List<Placement> ways = ways(data, target, problem);
        int folds = (int) Math.min(MOST_FOLDS, data.size());
        if (folds < 2) {
            return ways.get(0);
        }
        List<Split> splits = Split.folds(data, folds, run.options().seed);
        int used = (int) Math.min(folds, Math.ceil(folds * ENOUGH_HELD_OUT / data.size()));
        double[] scores = new double[ways.size()];
        run.begin("placing the target", (long) used * ways.size());
        for (Split split : splits.subList(0, used)) {
            for (int way = 0; way < scores.length; way++) {
                Placement trial =
                        new Placement(ways.get(way).order(), ways.get(way).pinsTarget(), true);
                StagedTree model =
                        FoundStages.search(split.train(), data, problem, trial).model();
                scores[way] += logLikelihood(model, split.test(), target);
                run.advance(1);
            }
        }
        return ways.get(Vectors.argmax(scores));
    }

    private static List<Placement> ways(Dataset data, String target, LearningProblem problem) {
        Options options = problem.options();
        List<String> order = order(data, options.orderSearch != null || options.start.isGiven(), problem);
        boolean movable = isMovable(options);
        List<String> last = moved(order, target, order.size() - 1);
        List<Placement> ways = new ArrayList<>(List.of(new Placement(order, false, false)));
        if (movable && !last.equals(order)) {
            ways.add(new Placement(last, false, false));
        }
        ways.add(new Placement(movable ? moved(order, target, 0) : order, true, false));
        return ways;
    }

    private static Dataset completed(LearningProblem problem) {
        Dataset table = problem.preparation().data();
        return table.isComplete()
                ? table
                : StructuralEm.learn(problem, Placement.NONE).completed();
    }

    private static List<String> order(Dataset data, boolean searched, LearningProblem problem) {
        return Variable.names(
                searched ? FoundStages.search(data, problem, Placement.NONE).variables() : data.variables());
    }

    private static boolean isMovable(Options options) {
        return options.orderSearch == null
                ? options.order.isEmpty() && !options.start.isGiven()
                : options.orderSearch.isFree();
    }

    private static List<String> moved(List<String> order, String target, int place) {
        List<String> changed = new ArrayList<>(order);
        changed.remove(target);
        changed.add(place, target);
        return changed;
    }

    /** The log-likelihood of the target given the other variables. */
    private static double logLikelihood(StagedTree model, Dataset test, String target) {
        Dataset data = test.conformTo(model.variables());
        int index = data.indexOf(target);
        double[] joint = new double[model.variables().get(index).arity()];
        double total = 0;
        for (int row = 0; row < data.distinctRows(); row++) {
            int[] history = data.row(row);
            for (history[index] = 0; history[index] < joint.length; history[index]++) {
                joint[history[index]] = model.logProbability(history);
            }
            double all = LogSpace.sum(joint);
            total += all == LogSpace.ZERO ? all : data.weight(row) * (joint[data.outcome(row, index)] - all);
        }
        return total;
    }
}
