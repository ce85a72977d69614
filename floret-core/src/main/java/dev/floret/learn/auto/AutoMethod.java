package dev.floret.learn.auto;

import dev.floret.data.Dataset;
import dev.floret.learn.count.Prefixes;
import dev.floret.learn.count.SparseRows;
import dev.floret.learn.design.SearchWeights;
import dev.floret.learn.network.FamilyScores;
import dev.floret.learn.order.LocalScore;
import dev.floret.learn.points.Curves;
import dev.floret.learn.points.PointSearch;
import dev.floret.learn.run.Draft;
import dev.floret.learn.run.LearningRun;
import dev.floret.learn.run.Options;
import dev.floret.learn.run.SearchMethod;
import dev.floret.learn.run.Staged;
import dev.floret.learn.run.Step;
import dev.floret.model.tree.Branching;
import dev.floret.model.tree.EventTree;
import dev.floret.staging.optimise.OptimalStaging;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/**
 * The default search. For each variable it picks parents as a network would, grows contexts, and joins them. Then it
 * gives points to levels and to those contexts, and takes bands of the total as stages if the evidence favours them.
 */
public final class AutoMethod implements SearchMethod {
    // A smaller lead in log Bayes factor than these together is a tie, which the plainer staging wins: some for points
    // as such, some for each stage more, and beside a parent some for each row, up to a lead that is always clear.
    private static final double TIE = 0.5;
    private static final double TIE_PER_STAGE = 0.1;
    private static final double TIE_PER_ROW = 0.002;
    private static final double MOST_TIE_OF_ROWS = 4;
    private static final int LONG_SCALE = 5;
    // Added to the findings that were made. It sets how seldom pure noise shows one.
    private static final double IMAGINED_FINDINGS = 0.4;

    @Override
    public List<Draft> improve(List<Draft> drafts, Dataset data, Step step, LearningRun run) {
        EventTree tree = drafts.get(0).tree();
        Options options = run.options();
        int target = (run.placement().pinsTarget() || run.placement().isTrial()) && options.target != null
                ? tree.indexOf(options.target)
                : tree.size();
        int[] searched = step.inScope(tree).stream()
                .filter(v -> !run.placement().isTrial() || v >= target)
                .toArray();
        SparseRows common = SparseRows.of(data);
        SearchWeights weights = run.weights();
        Curves curves = new Curves(common);
        // A band has too few rows for an estimate of its own, or for a score to judge it by.
        boolean givesPoints = options.chosenScore == null
                && options.shrinks()
                && !run.placement().pinsTarget();
        IntFunction<SparseRows> rowsOf = weights.differ()
                ? v -> new Prefixes(weights.of(v)).upTo(v)
                : new Prefixes(data).byVariable(common)::get;
        Map<SparseRows, PointSearch> pointsOn = new ConcurrentHashMap<>();
        Function<SparseRows, PointSearch> newPoints = rows -> new PointSearch(rows, tree, curves, run.workers());
        IntUnaryOperator pinned = v -> run.placement().pinsTarget()
                        && target < v
                        && options.maxParents > 0
                        && !run.forbiddenParents(common, v).get(target)
                ? target
                : ContextSearch.NONE;
        FamilyScores.Scorer scorer = FamilyScores.Scorer.forAuto(tree.size());
        List<BitSet> likely = run.inParallel("parents", searched.length, i -> {
            int v = searched[i];
            int room = options.maxParents - (pinned.applyAsInt(v) == ContextSearch.NONE ? 0 : 1);
            return new FamilyScores(rowsOf.apply(v), scorer, run, room)
                    .climb(v, drafts.get(v).cells().parents());
        });
        double price = logOddsAgainst(
                likely.stream().mapToInt(BitSet::cardinality).sum(),
                Arrays.stream(searched).asLongStream().sum());
        double ofRows = tieOfRows(data);
        List<Rivals> found = run.inParallel(step.name(), searched.length, i -> {
            int v = searched[i];
            SparseRows rows = rowsOf.apply(v);
            ContextSearch.Task task = new ContextSearch.Task(
                    rows, v, tree.branching(v), pinned.applyAsInt(v), step.maxIterations(), price, ofRows, run);
            Draft leaves = ContextSearch.run(task, likely.get(i)).tree().draft(tree);
            if (options.chosenScore != null) {
                return new Rivals(
                        new Staged(leaves.restage(new OptimalStaging(), Step.UNLIMITED, run.staging()), 0),
                        Optional.empty());
            }
            Staged contexts =
                    Joining.of(leaves, run).less(price * leaves.cells().parents().length);
            int[] parents = leaves.cells().parents();
            // Beside no parent there is no plainer way to say the same, and a lone scale is smooth only by its points.
            boolean plainer = parents.length > 1 || (parents.length == 1 && rows.scale(parents[0]).length < LONG_SCALE);
            double tie = TIE + (plainer ? ofRows : 0);
            PointSearch.Limits limits =
                    new PointSearch.Limits(options.maxParents, step.maxIterations(), run.forbiddenParents(rows, v));
            if (!givesPoints) {
                return new Rivals(contexts, Optional.empty());
            }
            PointSearch points = weights.differ() ? newPoints.apply(rows) : pointsOn.computeIfAbsent(rows, newPoints);
            return new Rivals(
                    contexts,
                    points.of(v, leaves.cells().asTree().build(), contexts.logBayesFactor() + tie, limits)
                            .map(staged -> staged.less(tie)));
        });
        List<Draft> improved = new ArrayList<>(drafts);
        long dependent = found.stream()
                .filter(rivals ->
                        rivals.contexts.logBayesFactor() > 0 || rivals.leadOfPoints() > Math.log(found.size()))
                .count();
        double bar = logOddsAgainst(dependent, found.size());
        found.stream().map(rivals -> rivals.winner(bar)).forEach(draft -> improved.set(draft.variable(), draft));
        return improved;
    }

    @Override
    public boolean choosesParents() {
        return true;
    }

    @Override
    public boolean shrinks() {
        return true;
    }

    /** Orders are compared by their contexts alone, as if each variable had one parent. */
    @Override
    public LocalScore localScore(Dataset data, LearningRun run) {
        int variables = data.variables().size();
        FamilyScores.Scorer scorer = FamilyScores.Scorer.forAuto(variables);
        double price = logOddsAgainst(variables - 1, variables * (variables - 1L) / 2);
        return table -> {
            SparseRows rows = SparseRows.of(table, data.variables());
            int last = rows.variables() - 1;
            Branching all = Branching.everywhere(rows.arity(last));
            return ContextSearch.run(
                            new ContextSearch.Task(
                                    rows, last, all, ContextSearch.NONE, Step.UNLIMITED, price, tieOfRows(data), run),
                            new FamilyScores(rows, scorer, run, run.options().maxParents).climb(last, new int[0]))
                    .score();
        };
    }

    /** One variable's two stagings. */
    private record Rivals(Staged contexts, Optional<Staged> points) {
        double leadOfPoints() {
            return points.map(staged -> staged.logBayesFactor()
                            - contexts.logBayesFactor()
                            - TIE_PER_STAGE
                                    * Math.max(
                                            0,
                                            staged.draft().stageMap().size()
                                                    - contexts.draft()
                                                            .stageMap()
                                                            .size()))
                    .orElse(Double.NEGATIVE_INFINITY);
        }

        Draft winner(double bar) {
            return points.filter(staged -> leadOfPoints() > bar)
                    .orElse(contexts)
                    .draft();
        }
    }

    /** One more finding is the less surprising the more there are, so noise stays out however many chances it has. */
    private static double logOddsAgainst(long findings, long chances) {
        return Math.max(0, Math.log(chances / (findings + IMAGINED_FINDINGS)));
    }

    private static double tieOfRows(Dataset data) {
        return Math.min(MOST_TIE_OF_ROWS, TIE_PER_ROW * data.size());
    }
}
