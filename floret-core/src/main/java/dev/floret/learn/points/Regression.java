package dev.floret.learn.points;

import dev.floret.data.Variable;
import dev.floret.support.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A multinomial logistic regression under {@link EffectPrior}s, fitted by variational empirical Bayes (Kim, Wang,
 * Carbonetto and Stephens 2024) on a quadratic approximation of the likelihood. A sweep sets each effect in turn to
 * its posterior mean given the others, and costs a pass over the rows of each covariate.
 */
final class Regression {
    private static final int MOST_HALVINGS = 8;
    private static final double NO_INFORMATION = 1e-9;
    // A covariate that gains less than this is looked at again only every few sweeps.
    private static final double IDLE = 0.05;
    private static final int SWEEPS_AT_REST = 5;
    // A prior that is fitted to noise finds less log evidence than this.
    private static final double BEYOND_NOISE = 2;

    final Response response;
    final List<Covariate> covariates = new ArrayList<>();

    private final Map<Object, List<EffectPrior>> priors = new LinkedHashMap<>();
    private final double withoutEffects;
    private double logLikelihood;
    private double divergence;
    private double df;
    private int sweeps;
    // The share of its way that an effect goes in a sweep. It starts small, or the first of many alike would take all.
    private double stride = 0.05;
    // The ridge penalty that acts as the priors do is slope * s + bend * s * s, after a share s of the sweep's step.
    private double penaltySlope;
    private double penaltyBend;

    Regression(Response response) {
        this.response = response;
        this.logLikelihood = response.refresh();
        this.withoutEffects = logLikelihood;
    }

    /**
     * The log Bayes factor against the model without effects. The evidence lower bound falls short where covariates
     * are correlated, and the log-likelihood less Stein's degrees of freedom overshoots, so this lies midway.
     */
    double logBayesFactor() {
        return logLikelihood - (divergence + df) / 2 - withoutEffects;
    }

    /** Makes the effects of a kind pay for so many others that were looked at and left out. */
    void passOver(Object kind, double terms) {
        priorsOf(kind).forEach(prior -> prior.passOver(terms));
    }

    void leanOn(Object kind, EffectPrior other, double terms) {
        priorsOf(kind).forEach(prior -> prior.leanOn(other, terms));
    }

    /** From now on, shrinks every effect less than the data would have it. */
    void loosen() {
        priors.values().stream().flatMap(List::stream).forEach(EffectPrior::widen);
    }

    /**
     * Takes out the effects of a variable's many levels if together they are no more than noise, since each would add a
     * line to the points. Its trend and curves stay. Returns whether any went.
     */
    boolean dropNoise() {
        boolean dropped = false;
        for (Covariate covariate : covariates) {
            List<Covariate.Term> own = covariate.terms.stream()
                    .filter(term -> term.kind instanceof Variable)
                    .toList();
            if (!own.isEmpty() && IntStream.range(0, response.axes()).allMatch(axis -> isNoise(own, axis))) {
                own.forEach(term -> takeOut(covariate, term));
                covariate.terms.removeIf(term -> term.kind instanceof Variable);
                dropped = true;
            }
        }
        logLikelihood = dropped ? response.refresh() : logLikelihood;
        return dropped;
    }

    private static boolean isNoise(List<Covariate.Term> terms, int axis) {
        return terms.stream().mapToDouble(term -> term.logBayesFactor[axis]).sum() < BEYOND_NOISE;
    }

    private void takeOut(Covariate covariate, Covariate.Term term) {
        for (int axis = 0; axis < response.axes(); axis++) {
            for (int i = 0; i < term.values.length; i++) {
                for (int row : covariate.groups.get(term.first + i).rows) {
                    response.totals[axis][row] -= term.values[i] * term.effects[axis];
                }
            }
        }
    }

    /** Returns how much the {@link #logBayesFactor} has gained. */
    double sweep() {
        double before = logBayesFactor();
        divergence = 0;
        df = 0;
        stride = Math.min(1, stride * 2);
        penaltySlope = 0;
        penaltyBend = 0;
        double[][] steps = new double[response.axes()][response.totals[0].length];
        double[] shifts = new double[response.axes()];
        Arrays.setAll(shifts, axis -> new AxisSweep(axis, steps[axis]).run());
        priors.values().stream().flatMap(List::stream).forEach(prior -> divergence += prior.refit());
        take(steps, response.interceptStep(shifts));
        sweeps++;
        return logBayesFactor() - before;
    }

    /** The approximation fails where probabilities near 0 or 1, so a step that does harm is halved. */
    private void take(double[][] steps, double[][] ofIntercepts) {
        double before = logLikelihood;
        double taken = 0;
        for (int halvings = 0; halvings <= MOST_HALVINGS; halvings++) {
            double share = halvings == MOST_HALVINGS ? 0 : Math.scalb(1.0, -halvings);
            for (int axis = 0; axis < steps.length; axis++) {
                Vectors.add(response.totals[axis], share - taken, steps[axis]);
            }
            response.moveIntercepts(ofIntercepts, share - taken);
            taken = share;
            logLikelihood = response.refresh();
            if (logLikelihood - (penaltySlope + penaltyBend * taken) * taken > before - 0.01) {
                break;
            }
        }
        for (Covariate covariate : covariates) {
            for (Covariate.Term term : covariate.terms) {
                Vectors.add(term.effects, taken - 1, term.lastStep);
            }
        }
    }

    private List<EffectPrior> priorsOf(Object kind) {
        return priors.computeIfAbsent(
                kind,
                first ->
                        Stream.generate(EffectPrior::new).limit(response.axes()).toList());
    }

    /** The intercept follows each change of an effect, which amounts to centring the terms and keeps them sparse. */
    private final class AxisSweep {
        final int axis;
        final double[] gradient;
        final double[] curvature;
        final double[] step;
        final double information;
        double shift;

        AxisSweep(int axis, double[] step) {
            this.axis = axis;
            this.step = step;
            gradient = response.gradient[axis];
            curvature = response.curvature[axis];
            information = Vectors.sum(curvature) + NO_INFORMATION;
            shift = Vectors.sum(gradient) / information;
        }

        /** Writes the change of each row's total, and returns that of the intercept. */
        double run() {
            covariates.forEach(this::update);
            return shift;
        }

        private void update(Covariate covariate) {
            if (sweeps % SWEEPS_AT_REST != 0 && covariate.isIdle(axis, IDLE)) {
                for (Covariate.Term term : covariate.terms) {
                    weigh(term);
                    term.lastStep[axis] = 0;
                }
                return;
            }
            int groups = covariate.groups.size();
            double[] scores = new double[groups];
            double[] informations = new double[groups];
            double[] changes = new double[groups];
            for (int group = 0; group < groups; group++) {
                gather(covariate.groups.get(group).rows, group, scores, informations);
            }
            for (Covariate.Term term : covariate.terms) {
                update(term, scores, informations, changes);
            }
            for (int group = 0; group < groups; group++) {
                scatter(covariate.groups.get(group).rows, changes[group]);
            }
        }

        /** Returns a term's posterior mean, by its latest score, and adds it to the accounts of the sweep. */
        private double weigh(Covariate.Term term) {
            double score = term.score[axis];
            double own = term.information[axis];
            EffectPrior.Posterior posterior = priorsOf(term.kind).get(axis).posterior(score, own);
            double mean = posterior.mean();
            divergence += score * mean - own * mean * mean / 2 - posterior.logBayesFactor();
            term.logBayesFactor[axis] = posterior.logBayesFactor();
            df += own * posterior.variance();
            term.worth[axis] = own * Math.max(mean * mean, term.effects[axis] * term.effects[axis]);
            return mean;
        }

        /** Two rows at a time, since each addition to a single sum would wait for the last. */
        private void gather(int[] rows, int group, double[] scores, double[] informations) {
            int odd = rows.length % 2;
            double score = odd == 0 ? 0 : slope(rows[0]);
            double sum = odd == 0 ? 0 : curvature[rows[0]];
            for (int i = odd; i < rows.length; i += 2) {
                score += slope(rows[i]) + slope(rows[i + 1]);
                sum += curvature[rows[i]] + curvature[rows[i + 1]];
            }
            scores[group] = score;
            informations[group] = sum;
        }

        /** The gradient in a row, after the step so far. */
        private double slope(int row) {
            return gradient[row] - curvature[row] * step[row];
        }

        private void scatter(int[] rows, double change) {
            for (int row : rows) {
                step[row] += change;
            }
        }

        private void update(Covariate.Term term, double[] scores, double[] informations, double[] changes) {
            double score = 0;
            double sum = 0;
            double squares = 0;
            for (int i = 0; i < term.values.length; i++) {
                int group = term.first + i;
                score += term.values[i] * (scores[group] - informations[group] * (shift + changes[group]));
                sum += term.values[i] * informations[group];
                squares += term.values[i] * term.values[i] * informations[group];
            }
            double own = Math.max(NO_INFORMATION, squares - sum * sum / information);
            double old = term.effects[axis];
            term.score[axis] = score + own * old;
            term.information[axis] = own;
            double mean = weigh(term);
            double change = (mean - old) * stride;
            double ridge = mean == 0 ? 0 : term.score[axis] / mean - own;
            penaltySlope += ridge * old * change;
            penaltyBend += ridge * change * change / 2;
            term.effects[axis] += change;

            term.lastStep[axis] = change;
            shift -= change * sum / information;
            for (int i = 0; i < term.values.length; i++) {
                changes[term.first + i] += change * term.values[i];
            }
        }
    }
}
