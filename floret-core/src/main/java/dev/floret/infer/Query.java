package dev.floret.infer;

import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.infer.exact.Effort;
import dev.floret.infer.exact.Evidence;
import dev.floret.infer.exact.Marginal;
import dev.floret.infer.exact.StageSet;
import dev.floret.infer.exact.Strata;
import dev.floret.model.Context;
import dev.floret.model.StagedTree;
import dev.floret.model.TooLargeException;
import dev.floret.model.tree.EventTree;
import dev.floret.support.LogSpace;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Asks a model for probabilities, given some evidence, without listing its paths. An answer is exact
 * if that is affordable; otherwise it is {@linkplain Answer#isSampled sampled}, and has a standard error. Immutable.
 *
 * <pre>{@code
 * double p = Query.of(model).given("Class", "3rd").probability("Survived", "Yes");
 * }</pre>
 *
 * Unknown names, and evidence of probability 0, throw a {@link FloretException}.
 */
public final class Query {
    private static final int MOST_TRIED_ALONE = 16;
    private static final double ROUNDING = 1e-10;

    private final StagedTree model;
    private final StageSet unobserved;
    private final EventTree tree;
    private final Event evidence;
    private final long seed;
    // The variables that can be asked about. Any after them stand for likelihoods.
    private final int asked;

    private Query(StagedTree model, StageSet unobserved, Event evidence, long seed, int asked) {
        this.asked = asked;
        this.model = model;
        this.unobserved = unobserved;
        this.tree = model.eventTree();
        this.evidence = evidence;
        this.seed = seed;
    }

    public static Query of(StagedTree model) {
        return of(model, model::lacksData);
    }

    /** Answers count the paths through these stages as {@link Answer#throughUnobserved}. */
    static Query of(StagedTree model, StageSet unobserved) {
        return new Query(model, unobserved, Event.ALWAYS, 1, model.order().size());
    }

    /** Seeds the answers that are sampled. The default is 1. */
    public Query withSeed(long newSeed) {
        return new Query(model, unobserved, evidence, newSeed, asked);
    }

    /** Adds the evidence that a variable takes any one of some levels. */
    public Query given(String variable, String... levels) {
        return given(Event.of(variable, levels));
    }

    public Query given(Event event) {
        return new Query(model, unobserved, evidence.and(event), seed, asked);
    }

    /** Adds uncertain evidence, which is taken to be independent of all else once its variable is known. */
    public Query given(Likelihood likelihood) {
        StagedTree longer = likelihood.addedTo(model);
        Variable finding = longer.variables().get(tree.size());
        return new Query(
                longer,
                (variable, stage) -> variable < asked && unobserved.contains(variable, stage),
                evidence.and(finding.name(), finding.label(0)),
                seed,
                asked);
    }

    public Query given(List<Likelihood> likelihoods) {
        Query query = this;
        for (Likelihood likelihood : likelihoods) {
            query = query.given(likelihood);
        }
        return query;
    }

    /** The likeliest whole row that agrees with the evidence. It need not hold each variable's likeliest level. */
    public Completion likeliest() {
        List<CompletionSearch> cases = evidence.contexts(tree).stream()
                .map(context -> new CompletionSearch(model, context))
                .toList();
        boolean proved = cases.stream().allMatch(CompletionSearch::isProved);
        int[] history = cases.stream()
                .max(Comparator.comparingDouble(CompletionSearch::logProbability))
                .map(CompletionSearch::history)
                .filter(found -> found.length > 0)
                .orElseThrow(() -> new FloretException("the evidence " + evidence + " has probability 0 in this model"
                        + (proved ? "" : ", or so little that the search found no path to it")));
        Map<String, String> levels = new LinkedHashMap<>();
        Event row = Event.ALWAYS;
        for (int v = 0; v < asked; v++) {
            levels.put(tree.names().get(v), tree.variable(v).label(history[v]));
            row = row.and(tree.names().get(v), tree.variable(v).label(history[v]));
        }
        return new Completion(Collections.unmodifiableMap(levels), answer(row), proved);
    }

    /** The probability that a variable takes any one of some levels. */
    public double probability(String variable, String... levels) {
        return answer(Event.of(variable, levels)).probability();
    }

    public Answer answer(Event event) {
        return answer(event, Effort.QUESTION);
    }

    /** The answer within some effort. For Floret's own use. */
    @SuppressWarnings("exports")
    public Answer answer(Event event, Effort effort) {
        try {
            return summedWhole(event, effort);
        } catch (TooLargeException e) {
            return byComponents(effort).answer(event);
        }
    }

    /** The answer for each level of a variable, in order. */
    public Map<String, Answer> distribution(String variable) {
        int index = tree.indexOf(variable);
        try {
            return byLevel(index, summedWhole(index, Effort.QUESTION));
        } catch (TooLargeException e) {
            return byLevel(index, byComponents(Effort.QUESTION).distribution(index));
        }
    }

    /**
     * The distributions of several variables, in a small part of the time that asking for each may take. They are exact
     * as long as that is quick. The rest share one sample of paths, and have standard errors of about 0.01.
     */
    public Overview overview(Collection<String> variables) {
        BitSet left = new BitSet();
        variables.forEach(variable -> left.set(tree.indexOf(variable)));
        List<Context> cases = evidence.contexts(tree);
        Map<String, Map<String, Answer>> found = new LinkedHashMap<>();
        Answer chance = null;
        try {
            chance = new Query(model, unobserved, Event.ALWAYS, seed, asked).summedWhole(evidence, Effort.OVERVIEW);
            requirePossible(chance.logProbability());
            for (int v = left.nextSetBit(0); v >= 0; v = left.nextSetBit(v + 1)) {
                found.put(tree.variable(v).name(), byLevel(v, summedWhole(v, Effort.OVERVIEW)));
                left.clear(v);
            }
        } catch (TooLargeException e) {
            SharedSample.Result sampled = cases.size() == 1 ? sample(cases.get(0), left) : oneByOne(left);
            chance = chance == null ? sampled.evidence() : chance;
            Iterator<List<Answer>> answers = sampled.distributions().iterator();
            left.stream().forEach(v -> found.put(tree.variable(v).name(), byLevel(v, answers.next())));
        }
        return new Overview(chance, Collections.unmodifiableMap(found));
    }

    /** Conditions of the evidence without which an event has the same probability. None, if that is slow to tell. */
    public List<Event> ignoredEvidence(Event event) {
        return ignored(query -> List.of(query.summedWhole(event, Effort.OVERVIEW)));
    }

    /** As {@link #ignoredEvidence(Event)}, for a variable's distribution. */
    public List<Event> ignoredEvidence(String variable) {
        return ignored(query -> query.summedWhole(tree.indexOf(variable), Effort.OVERVIEW));
    }

    private List<Event> ignored(Function<Query, List<Answer>> asking) {
        List<Event> ignored = new ArrayList<>();
        List<Event> kept = new ArrayList<>(evidence.conditions());
        List<Event> tried = kept.stream()
                .filter(condition -> condition.variables(tree).length() <= asked)
                .limit(MOST_TRIED_ALONE)
                .toList();
        try {
            List<Answer> answers = kept.isEmpty() ? List.of() : asking.apply(this);
            // What is certain either way follows from logic, and not from the stages.
            if (answers.stream()
                    .allMatch(answer ->
                            answer.logProbability() == LogSpace.ZERO || answer.logProbability() > -ROUNDING)) {
                return List.of();
            }
            for (Event condition : tried) {
                Event rest =
                        kept.stream().filter(other -> !other.equals(condition)).reduce(Event.ALWAYS, Event::and);
                List<Answer> without = asking.apply(new Query(model, unobserved, rest, seed, asked));
                if (IntStream.range(0, answers.size()).allMatch(i -> isSame(answers.get(i), without.get(i)))) {
                    kept.remove(condition);
                    ignored.add(condition);
                }
            }
            return ignored;
        } catch (TooLargeException e) {
            return ignored;
        }
    }

    private static boolean isSame(Answer one, Answer other) {
        return one.logProbability() == other.logProbability()
                || Math.abs(one.logProbability() - other.logProbability()) < ROUNDING;
    }

    /** Evidence that a small sample cannot reach gets the full effort before it is called impossible. */
    private SharedSample.Result sample(Context given, BitSet variables) {
        return new SharedSample(
                        Evidence.of(new Strata(model, unobserved), given), evidence.variables(tree), variables, seed)
                .draw(Effort.OVERVIEW)
                .orElseGet(() -> oneByOne(variables));
    }

    private SharedSample.Result oneByOne(BitSet variables) {
        Answer chance = new Query(model, unobserved, Event.ALWAYS, seed, asked).answer(evidence);
        requirePossible(chance.logProbability());
        return new SharedSample.Result(
                chance,
                variables.stream()
                        .mapToObj(v -> List.copyOf(
                                distribution(tree.variable(v).name()).values()))
                        .toList());
    }

    private Map<String, Answer> byLevel(int index, List<Answer> byOutcome) {
        Map<String, Answer> answers = new LinkedHashMap<>();
        for (Answer answer : byOutcome) {
            answers.put(tree.variable(index).label(answers.size()), answer);
        }
        return Collections.unmodifiableMap(answers);
    }

    private ComponentQuery byComponents(Effort effort) {
        return new ComponentQuery(new Strata(model, unobserved), evidence, effort, seed);
    }

    private Answer summedWhole(Event event, Effort effort) {
        Event joint = event.and(evidence);
        BitSet named = joint.variables(tree);
        if (named.isEmpty()) {
            return new Answer(0, 0);
        }
        int last = named.length() - 1;
        Marginal found = marginal(joint, named, last, effort);
        double logEvidence = evidence.variables(tree).isEmpty() ? 0 : logEvidence(effort);
        return answer(LogSpace.sum(found.all()), LogSpace.sum(found.observed()), logEvidence);
    }

    private List<Answer> summedWhole(int index, Effort effort) {
        BitSet named = evidence.variables(tree);
        named.set(index);
        Marginal found = marginal(evidence, named, index, effort);
        double logEvidence = requirePossible(LogSpace.sum(found.all()));
        return IntStream.range(0, found.all().length)
                .mapToObj(outcome -> answer(found.all()[outcome], found.observed()[outcome], logEvidence))
                .toList();
    }

    private double logEvidence(Effort effort) {
        BitSet named = evidence.variables(tree);
        return requirePossible(LogSpace.sum(
                marginal(evidence, named, named.length() - 1, effort).all()));
    }

    private Marginal marginal(Event event, BitSet named, int by, Effort effort) {
        return Marginal.of(model, unobserved, named, event.contexts(tree), by, effort);
    }

    private double requirePossible(double logEvidence) {
        if (logEvidence == LogSpace.ZERO) {
            throw new FloretException("the evidence " + evidence + " has probability 0 in this model");
        }
        return logEvidence;
    }

    private static Answer answer(double logAll, double logObserved, double logEvidence) {
        double logProbability = Math.min(0, logAll - logEvidence);
        double unobservedShare = logObserved >= logAll ? 0 : -Math.expm1(logObserved - logAll);
        return new Answer(logProbability, Math.exp(logProbability) * unobservedShare);
    }
}
