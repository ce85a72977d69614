package dev.floret.panel;

import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.infer.Answer;
import dev.floret.infer.Completion;
import dev.floret.infer.Event;
import dev.floret.infer.Likelihood;
import dev.floret.infer.Scenario;
import dev.floret.model.Context;
import dev.floret.model.tree.EventTree;
import dev.floret.support.Bits;
import dev.floret.support.LogSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Questions about the covariates and named waves of a dynamic model. The answers are those of the unrolled tree, which
 * is never written out: time grows in line with the waves. Immutable.
 */
public final class PanelQuery {
    private static final int SITUATIONS = 100_000;
    private static final int RUNS_IF_SAMPLED = 4;

    private final PanelModel model;
    private final EventTree tree;
    private final Event evidence;
    private final Premises premises;

    private PanelQuery(PanelModel model, EventTree tree, Event evidence, Premises premises) {
        this.premises = premises;
        this.model = model;
        this.tree = tree;
        this.evidence = evidence;
    }

    /** Questions about so many waves, which may go past the last. */
    public static PanelQuery of(PanelModel model, int waves) {
        return new PanelQuery(model, EventTree.of(model.timeline().columns(waves)), Event.ALWAYS, Premises.NONE);
    }

    public PanelQuery given(Event event) {
        return new PanelQuery(model, tree, evidence.and(event), premises);
    }

    public PanelQuery given(List<Likelihood> likelihoods) {
        Premises all = premises;
        for (Likelihood likelihood : likelihoods) {
            all = all.with(likelihood, tree);
        }
        return new PanelQuery(model, tree, evidence, all);
    }

    /** The questions about a scenario. Nobody is set to leave an absorbing level. */
    public PanelQuery in(Scenario scenario) {
        return new PanelQuery(
                model, tree, evidence.and(scenario.evidence()), premises.with(scenario.intervention(), tree));
    }

    /** The likeliest whole history that agrees with the evidence. */
    public Completion likeliest() {
        List<LikeliestHistory> cases = evidence.contexts(tree).stream()
                .map(context -> new LikeliestHistory(model, premises, context, tree.size()))
                .toList();
        LikeliestHistory best = cases.stream()
                .filter(found -> found.logProbability() != LogSpace.ZERO)
                .max(Comparator.comparingDouble(LikeliestHistory::logProbability))
                .orElseThrow(this::impossible);
        int[] history = best.history(tree.size());
        Map<String, String> levels = new LinkedHashMap<>();
        IntStream.range(0, history.length)
                .forEach(column -> levels.put(
                        tree.names().get(column), tree.variable(column).label(history[column])));
        Answer answer = answers(run -> new double[] {best.logProbability() - run.logEvidence()})
                .get(0);
        return new Completion(levels, answer, cases.stream().allMatch(LikeliestHistory::isProved));
    }

    public Answer answer(Event event) {
        List<Context> within = evidence.and(event).contexts(tree);
        return answers(run -> new double[] {run.logProbability(within) - run.logEvidence()})
                .get(0);
    }

    /** The answer for each outcome of a column. */
    public Map<String, Answer> distribution(String name) {
        int column = tree.indexOf(name);
        Variable variable = tree.variable(column);
        List<Answer> answers = answers(run -> run.distribution(column));
        Map<String, Answer> byLevel = new LinkedHashMap<>();
        IntStream.range(0, variable.arity())
                .forEach(outcome -> byLevel.put(variable.label(outcome), answers.get(outcome)));
        return byLevel;
    }

    /** One run if it is exact, and else the mean of a few, with its standard error. */
    private List<Answer> answers(Function<Run, double[]> logs) {
        Run first = new Run(0);
        double[] found = logs.apply(first);
        if (first.exact) {
            return Arrays.stream(found)
                    .mapToObj(log -> new Answer(Math.min(0, log), 0))
                    .toList();
        }
        List<double[]> runs = new ArrayList<>(List.of(found));
        IntStream.range(1, RUNS_IF_SAMPLED).forEach(seed -> runs.add(logs.apply(new Run(seed))));
        return IntStream.range(0, found.length)
                .mapToObj(i -> mean(runs.stream().mapToDouble(run -> run[i]).toArray()))
                .toList();
    }

    private static Answer mean(double[] logs) {
        double logMean = Arrays.stream(logs).reduce(LogSpace.ZERO, LogSpace::add) - Math.log(logs.length);
        double squares = logMean == LogSpace.ZERO
                ? 0
                : Arrays.stream(logs)
                        .map(log -> Math.pow(Math.expm1(log - logMean), 2))
                        .sum();
        double relativeError = Math.sqrt(squares / (logs.length * (logs.length - 1.0)));
        return new Answer(Math.min(0, logMean), 0, logMean + Math.log(relativeError));
    }

    private FloretException impossible() {
        return new FloretException("the model holds " + (evidence.isAlways() ? "the uncertain evidence" : evidence)
                + " impossible, so nothing follows from it");
    }

    private final class Run {
        final long seed;
        boolean exact = true;

        Run(long seed) {
            this.seed = seed;
        }

        double logProbability(List<Context> contexts) {
            double sum = LogSpace.ZERO;
            for (Context context : contexts) {
                ForwardPass pass = model.pass(SITUATIONS, seed).under(premises);
                pass.through(context);
                exact &= pass.isExact();
                sum = LogSpace.add(sum, pass.logProbability());
            }
            return sum;
        }

        double logEvidence() {
            return requirePossible(logProbability(evidence.contexts(tree)));
        }

        /** One pass serves all the outcomes of a column that comes after the evidence. */
        double[] distribution(int column) {
            double[] logs = new double[tree.variable(column).arity()];
            Arrays.fill(logs, LogSpace.ZERO);
            for (Context context : evidence.contexts(tree)) {
                if (premises.end(context) > column) {
                    for (int outcome : context.allowed(column)) {
                        double own = logProbability(List.of(context.with(column, Bits.of(outcome))));
                        logs[outcome] = LogSpace.add(logs[outcome], own);
                    }
                } else {
                    ForwardPass pass = model.pass(SITUATIONS, seed).under(premises);
                    pass.through(context);
                    double logContext = pass.logProbability();
                    double[] shares = pass.sharesAt(column, logs.length);
                    exact &= pass.isExact();
                    Arrays.setAll(logs, outcome -> LogSpace.add(logs[outcome], logContext + Math.log(shares[outcome])));
                }
            }
            double total = requirePossible(Arrays.stream(logs).reduce(LogSpace.ZERO, LogSpace::add));
            return Arrays.stream(logs).map(log -> log - total).toArray();
        }

        private double requirePossible(double log) {
            if (log == LogSpace.ZERO) {
                throw impossible();
            }
            return log;
        }
    }
}
