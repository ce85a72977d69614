package dev.floret.io.result.compare;

import dev.floret.compare.Comparison;
import dev.floret.compare.KullbackLeibler;
import dev.floret.compare.LikelihoodRatio;
import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.edit.NeedsDataException;
import dev.floret.io.Decimals;
import dev.floret.io.frame.DataFrame;
import dev.floret.io.json.Fields;
import dev.floret.io.result.Document;
import dev.floret.io.result.Result;
import dev.floret.model.StagedTree;
import dev.floret.remedy.Note;
import dev.floret.remedy.Option;
import dev.floret.resample.Replicates;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Two models' stages, distances, scores and test. A part that cannot be had is left out, with its reason. */
public final class ComparisonReport implements Result {
    private static final int DIGITS = 3;
    private static final double ROUNDING = 1e-14;

    private final Comparison comparison;
    private final Request request;
    private final Map<String, Note> omitted = new LinkedHashMap<>();
    private final Part<StageComparison> stages = new Part<>("comparison of stages");
    private final Part<KullbackLeibler> divergence = new Part<>("Kullback-Leibler divergence");
    private final Part<Double> discrepancy = new Part<>("intervention discrepancy");
    private final Part<Scores> scores = new Part<>("scores");
    private final Part<LikelihoodRatio> test = new Part<>("likelihood-ratio test");
    private final Part<Double> calibrated = new Part<>("calibrated p-value");

    /**
     * What to work out.
     *
     * @param names what to call the two models
     * @param limit the most overlaps of stages to list for a variable
     * @param scored whether to give the scores and the test
     * @param calibration the tables to draw for the calibrated p-value
     * @param rows the models' data, which calibration needs if it has gaps
     * @param spelling how the fields word a reason that names an option
     */
    public record Request(
            List<String> names,
            OptionalInt limit,
            boolean scored,
            Optional<Replicates> calibration,
            Optional<Dataset> rows,
            Function<Note, String> spelling) {}

    /** A part that was found, was omitted, or was not asked for. */
    private final class Part<T> {
        final String name;
        Optional<T> value = Optional.empty();

        Part(String name) {
            this.name = name;
        }

        void attempt(Supplier<T> work) {
            try {
                value = Optional.of(work.get());
            } catch (NeedsDataException e) {
                omitted.put(name, Note.of(e.note(), "; give it with ", Option.DATA));
            } catch (FloretException e) {
                omitted.put(name, e.note());
            }
        }

        void describe(Document document, Consumer<T> found) {
            value.ifPresent(found);
            if (omitted.containsKey(name)) {
                document.advise(Note.of("No " + name + ": ", omitted.get(name), "."));
            }
        }
    }

    /**
     * Works out every part.
     *
     * @throws FloretException if the models are to be scored, and were fitted to different data
     */
    public ComparisonReport(Comparison comparison, Request request) {
        this.comparison = comparison;
        this.request = request;
        List<StagedTree> models = List.of(comparison.first(), comparison.second());
        boolean scored =
                request.scored && models.stream().allMatch(model -> model.fit().isPresent());
        if (scored) {
            scores.value = Optional.of(new Scores(request.names, models, logMarginals()));
        }
        stages.attempt(() -> new StageComparison(comparison, comparison.overlays(), request.limit));
        divergence.attempt(comparison::divergence);
        discrepancy.attempt(comparison::interventionDiscrepancy);
        if (scored) {
            test.attempt(() -> comparison.likelihoodRatio().orElseThrow(this::whyNoTest));
            test.value.ifPresent(found -> calibrated.attempt(() -> calibrate(found)));
        } else if (request.scored) {
            omitted.put(scores.name, Note.of("a model was not fitted to data; ", Option.DATA, " fits it"));
        }
    }

    @Override
    public Fields fields() {
        Fields fields = Fields.of();
        Stream.of("equal", "hamming", "nested", "kl", "cid", "lrStatistic", "lrDf", "pCalibrated", "pNominal")
                .forEach(name -> fields.put(name, null));
        if (!comparison.hasOneTree()) {
            fields.with("equal", false, "nested", false);
        }
        stages.value.ifPresent(found -> fields.putAll(found.fields()));
        divergence.value.ifPresent(kl -> fields.with("kl", kl.value(), "klInfinite", Double.isInfinite(kl.value()))
                .with("klStandardError", kl.standardError()));
        discrepancy.value.ifPresent(found -> fields.put("cid", found));
        scores.value.ifPresent(found -> fields.putAll(found.fields()));
        test.value.ifPresent(found -> fields.with("lrStatistic", found.statistic(), "lrDf", found.df())
                .with("pNominal", found.nominalP(), "searched", found.isSearched()));
        calibrated.value.ifPresent(p -> fields.with("pCalibrated", p, "replicates", replicates()));
        Fields reasons = Fields.of();
        omitted.forEach((part, reason) -> reasons.put(part, request.spelling.apply(reason)));
        return fields.with("omitted", reasons);
    }

    @Override
    public DataFrame frame() {
        return summary();
    }

    @Override
    public void describe(Document document) {
        stages.describe(document, found -> found.summarise(document));
        divergence.describe(document, kl -> document.line("KL(first || second) is " + inWords(kl) + "."));
        discrepancy.describe(
                document,
                found -> document.line("The context intervention discrepancy of the second model from the first is "
                        + significant(found) + "."));
        scores.describe(document, found -> {
            found.describe(document);
            document.line("");
        });
        test.describe(document, found -> describe(found, document));
        stages.value.ifPresent(found -> found.tabulate(document));
    }

    private void describe(LikelihoodRatio found, Document document) {
        document.line("The likelihood-ratio statistic is " + Decimals.fixed(found.statistic(), 3) + " on "
                + Decimals.count(found.df()) + " df.");
        calibrated.describe(
                document,
                p -> document.line("Calibrated p = " + Decimals.probability(p, DIGITS) + ", from repeating the "
                        + (found.isSearched() ? "search" : "fit") + " on " + Decimals.count(replicates(), "table")
                        + " drawn from the smaller model"
                        + (p * (replicates() + 1) < 1.5 ? "; so many tables can give no less." : ".")));
        document.line("Nominal p "
                + (found.nominalP() < 1e-300 ? "< 1e-300" : "= " + Decimals.probability(found.nominalP(), DIGITS))
                + (found.isSearched()
                        ? ", which ignores the search for the larger model and can be far too small."
                        : ", which needs well-filled stages, chosen without looking at this data."));
        if (found.isSmallerSearched()) {
            document.line(
                    "The smaller model was searched for too, to fit this data, so a large p is no evidence that it is right.");
        }
    }

    private List<Double> logMarginals() {
        try {
            comparison.requireSameData();
        } catch (FloretException e) {
            throw new FloretException(
                    Note.of(e.note(), "; give ", Option.DATA, " to fit both to one table, or ", Option.NO_SCORES));
        }
        return comparison.logMarginals();
    }

    private FloretException whyNoTest() {
        if (!comparison.hasOneTree()) {
            return new FloretException(Note.of("it needs nested models of one tree, as from one ", Option.ORDER));
        }
        return new FloretException(
                comparison.isNested()
                        ? "neither model has more parameters where there is data"
                        : "it needs nested models");
    }

    private double calibrate(LikelihoodRatio found) {
        Replicates draws =
                request.calibration.orElseThrow(() -> new FloretException(Note.of(Option.REPLICATES, " is 0")));
        return request.rows.map(found::withData).orElse(found).calibratedP(draws);
    }

    private int replicates() {
        return request.calibration.orElseThrow().count();
    }

    private static String inWords(KullbackLeibler kl) {
        String error = kl.isSampled() ? ", sampled with a standard error of " + significant(kl.standardError()) : "";
        return Double.isInfinite(kl.value())
                ? "infinite: the second model rules out a path of the first"
                : significant(kl.value()) + " nats" + error;
    }

    private static String significant(double value) {
        return Decimals.probability(value < ROUNDING ? 0 : value, DIGITS + 2);
    }
}
