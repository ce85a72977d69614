package dev.floret.io.result.staging;

import dev.floret.data.check.Names;
import dev.floret.data.check.Spelling;
import dev.floret.io.Decimals;
import dev.floret.io.frame.DataFrame;
import dev.floret.io.json.Fields;
import dev.floret.io.result.Document;
import dev.floret.io.result.Result;
import dev.floret.io.result.ResultTable;
import dev.floret.posterior.Mixing;
import dev.floret.posterior.Posterior;
import dev.floret.posterior.StagingPosterior;
import dev.floret.posterior.StagingPosterior.Estimate;
import dev.floret.posterior.StagingPrior;
import dev.floret.remedy.Note;
import dev.floret.remedy.Option;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How sure a table is of the stages: which situations go together, and their probabilities averaged over stagings. */
public final class PosteriorReport implements Result {
    private static final int DIGITS = 3;
    private static final int MOST_LEVELS_SHOWN = 6;
    private static final double LEAST_SHOWN = 0.01;

    private final Posterior question;
    private final List<StagingPosterior> answers;
    private final boolean withTriangles;

    private record Row(StagingPosterior of, int situation, int stage) {
        String variable() {
            return of.variable().name();
        }

        String where() {
            return inWords(of, situation);
        }

        Optional<Estimate> estimate(String level) {
            return of.estimates(situation).stream()
                    .filter(own -> own.level().equals(level))
                    .findFirst();
        }
    }

    private record Entry(Row row, Estimate estimate) {}

    private record Pair(StagingPosterior of, int first, int second) {}

    private record Count(StagingPosterior of, int stages) {
        double probability() {
            return of.probabilityOfStages(stages);
        }
    }

    /** Works out the posterior of each of the question's variables. */
    public PosteriorReport(Posterior question) {
        this(question, question.all(), true);
    }

    private PosteriorReport(Posterior question, List<StagingPosterior> answers, boolean withTriangles) {
        this.question = question;
        this.answers = answers;
        this.withTriangles = withTriangles;
    }

    /** This report without the tables that a heat map shows. */
    public PosteriorReport besideHeatMap() {
        return new PosteriorReport(question, answers, false);
    }

    public List<StagingPosterior> variables() {
        return answers;
    }

    @Override
    public Fields fields() {
        StagingPrior prior = question.prior();
        return Fields.of("order", question.order(), "level", question.level())
                .with("concentration", prior.concentration(), "dirichlet", prior.dirichlet())
                .with("variables", answers.stream().map(PosteriorReport::fields));
    }

    private static Fields fields(StagingPosterior answer) {
        return Fields.of("variable", answer.variable().name(), "parents", answer.parents())
                .with("exact", answer.mixing().isEmpty())
                .with("mixing", answer.mixing().map(PosteriorReport::fields).orElse(null))
                .with("withGaps", answer.withGaps(), "designEffect", answer.designEffect())
                .with("situations", answer.situations())
                .with("n", rows(answer).stream().map(row -> answer.observations(row.situation)))
                .with("together", new PairTable(answer).matrix())
                .with(
                        "stageCounts",
                        counts(answer)
                                .map(count -> Fields.of("stages", count.stages, "probability", count.probability())))
                .with("summaryStages", answer.summary())
                .with("probabilities", rows(answer).stream().map(row -> fields(answer.estimates(row.situation))));
    }

    private static Fields fields(Mixing mixing) {
        return Fields.of("mixed", mixing.mixed(), "chains", mixing.chains(), "sweeps", mixing.sweeps())
                .with("rHat", mixing.rHat(), "standardError", mixing.standardError());
    }

    private static Fields fields(List<Estimate> estimates) {
        Fields byLevel = new Fields();
        for (Estimate own : estimates) {
            byLevel.put(
                    own.level(),
                    Fields.of(
                            "probability",
                            own.probability(),
                            "lower",
                            own.interval().lower(),
                            "upper",
                            own.interval().upper()));
        }
        return byLevel;
    }

    @Override
    public void describe(Document document) {
        document.line("The prior: a Dirichlet process on stagings, with concentration "
                + Spelling.plain(question.prior().concentration()) + ", and Dirichlet("
                + Spelling.plain(question.prior().dirichlet()) + ") in each stage.");
        document.line("Probabilities are averaged over stagings. In brackets: " + Decimals.percent(question.level())
                + " credible intervals.");
        answers.forEach(answer -> describe(answer, document));
    }

    private void describe(StagingPosterior answer, Document document) {
        String name = answer.variable().name();
        int size = answer.situations().size();
        document.heading(
                name + ": " + Decimals.count(size, "situation") + (size == 0 ? " with rows and a choice of levels" : "")
                        + (size < 2 ? "" : answer.mixing().isEmpty() ? ", exact" : ", sampled"));
        caveats(answer).forEach(document::line);
        if (size > 1) {
            document.line("Number of stages: "
                    + counts(answer)
                            .filter(count -> count.probability() >= LEAST_SHOWN)
                            .map(count -> count.stages + " (" + PairTable.percent(count.probability()) + "%)")
                            .collect(Collectors.joining(", "))
                    + ".");
            document.line("The summary joins situations that are more likely together than not, which leaves "
                    + Decimals.count(Set.copyOf(answer.summary()).size(), "stage") + ".");
        }
        if (size > 0) {
            describeEstimates(answer, document);
        }
        PairTable pairs = new PairTable(answer);
        if (withTriangles && pairs.isPrintable()) {
            document.heading(name + ": the probability, in percent, that two situations share a stage");
            document.table(pairs.triangle(
                    "summary", answer.summary().stream().map(String::valueOf).toList()));
        }
    }

    private static List<String> caveats(StagingPosterior answer) {
        List<String> lines = new ArrayList<>();
        if (!answer.hasAllEarlierVariables()) {
            lines.add(
                    answer.parents().isEmpty()
                            ? "The earlier variables make too many situations, and none is a likely parent."
                            : "The situations are those of its parents alone, which are taken as given: "
                                    + String.join(", ", answer.parents()) + ".");
        }
        if (answer.withGaps() > 0) {
            lines.add("Left out: " + Decimals.count(answer.withGaps(), "observation")
                    + " with a gap here or in a parent.");
        }
        if (answer.designEffect() > 1) {
            lines.add("The counts are divided by a design effect of " + Decimals.fixed(answer.designEffect(), 2) + ".");
        }
        answer.mixing()
                .ifPresent(
                        mixing -> lines.add(mixing.chains() + " chains of " + Decimals.count(mixing.sweeps(), "sweep")
                                + (mixing.mixed() ? " mixed" : " did not mix") + ": R-hat is "
                                + (Double.isFinite(mixing.rHat()) ? Decimals.fixed(mixing.rHat(), 3) : "infinite")
                                + ", and a pair's standard error is at most "
                                + Decimals.fixed(mixing.standardError(), 3) + "."));
        return lines;
    }

    private static void describeEstimates(StagingPosterior answer, Document document) {
        List<String> levels = answer.variable().levels();
        List<Row> rows = rows(answer).stream()
                .sorted(Comparator.comparingInt(Row::stage))
                .toList();
        ResultTable<Row> table = ResultTable.of(answer.variable().name(), rows)
                .count("summary", Row::stage)
                .grouped()
                .count("n", row -> answer.observations(row.situation));
        for (String level : levels.subList(0, Math.min(levels.size(), MOST_LEVELS_SHOWN))) {
            table.text(
                    level,
                    row -> row.estimate(level).map(PosteriorReport::inWords).orElse("-"));
        }
        document.table(answer.parents().isEmpty() ? table : table.text("where", Row::where));
        if (levels.size() > MOST_LEVELS_SHOWN) {
            document.line("  and " + Decimals.count(levels.size() - MOST_LEVELS_SHOWN, "more level")
                    + ", which JSON and the data frames hold");
        }
    }

    @Override
    public DataFrame frame() {
        return Objects.requireNonNull(frames().get("probabilities"));
    }

    @Override
    public List<ResultTable<?>> tables() {
        List<Entry> entries = answers.stream()
                .flatMap(answer -> rows(answer).stream())
                .flatMap(row -> row.of.estimates(row.situation).stream().map(estimate -> new Entry(row, estimate)))
                .toList();
        List<Pair> pairs = new ArrayList<>();
        for (StagingPosterior answer : answers) {
            for (int second = 1; second < answer.situations().size(); second++) {
                for (int first = 0; first < second; first++) {
                    pairs.add(new Pair(answer, first, second));
                }
            }
        }
        return List.of(
                ResultTable.of("variables", answers)
                        .text("variable", answer -> answer.variable().name())
                        .text("parents", answer -> String.join(", ", answer.parents()))
                        .number("situations", answer -> answer.situations().size())
                        .text(
                                "method",
                                answer -> answer.mixing()
                                        .map(mixing -> mixing.mixed() ? "mixed" : "not mixed")
                                        .orElse("exact")),
                ResultTable.of("probabilities", entries)
                        .text("variable", entry -> entry.row.variable())
                        .text("situation", entry -> entry.row.where())
                        .number("summaryStage", entry -> entry.row.stage)
                        .number("n", entry -> entry.row.of.observations(entry.row.situation))
                        .text("level", entry -> entry.estimate.level())
                        .number("probability", entry -> entry.estimate.probability())
                        .number("lower", entry -> entry.estimate.interval().lower())
                        .number("upper", entry -> entry.estimate.interval().upper()),
                ResultTable.of("together", pairs)
                        .text("variable", pair -> pair.of.variable().name())
                        .text("first", pair -> inWords(pair.of, pair.first))
                        .text("second", pair -> inWords(pair.of, pair.second))
                        .number("probability", pair -> pair.of.frequency(pair.first, pair.second)),
                ResultTable.of(
                                "stageCounts",
                                answers.stream()
                                        .flatMap(PosteriorReport::counts)
                                        .toList())
                        .text("variable", count -> count.of.variable().name())
                        .number("stages", Count::stages)
                        .number("probability", Count::probability));
    }

    @Override
    public List<Note> notes() {
        List<Note> notes = new ArrayList<>();
        if (question.leavesOutVariables()) {
            notes.add(Note.of("Only the last variable is staged; ", Option.VARIABLE, " names others."));
        }
        for (StagingPosterior answer : answers) {
            if (answer.mixing().filter(mixing -> !mixing.mixed()).isPresent()) {
                notes.add(Note.of(
                        "The chains for " + Names.quote(answer.variable().name())
                                + " did not mix, so its figures are rough; raise ",
                        Option.SWEEPS,
                        ", or name fewer ",
                        Option.PARENTS,
                        "."));
            }
        }
        return notes;
    }

    private static List<Row> rows(StagingPosterior answer) {
        List<Integer> summary = answer.summary();
        return IntStream.range(0, summary.size())
                .mapToObj(i -> new Row(answer, i, summary.get(i)))
                .toList();
    }

    private static Stream<Count> counts(StagingPosterior answer) {
        return IntStream.rangeClosed(1, answer.situations().size()).mapToObj(stages -> new Count(answer, stages));
    }

    private static String inWords(StagingPosterior answer, int situation) {
        return answer.situations().get(situation).entrySet().stream()
                .map(step -> step.getKey() + " = " + step.getValue())
                .collect(Collectors.joining(", "));
    }

    private static String inWords(Estimate estimate) {
        return Decimals.probability(estimate.probability(), DIGITS) + " ["
                + Decimals.probability(estimate.interval().lower(), DIGITS) + ", "
                + Decimals.probability(estimate.interval().upper(), DIGITS) + "]";
    }
}
