package dev.floret.io.frame;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.infer.Query;
import dev.floret.io.result.ResultTable;
import dev.floret.io.table.ModelRows;
import dev.floret.io.table.TableReader;
import dev.floret.learn.Learner;
import dev.floret.learn.Search;
import dev.floret.model.Coding;
import dev.floret.model.StagedTree;
import dev.floret.model.TooLargeException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DataFrameTest {
    private static final double NA = Double.NaN;

    // Of 40 on a low dose 10 got better, and of 60 on a high one, 45.
    private static final DataFrame TRIAL = DataFrame.of(
            Column.factor("Dose", new String[] {"low", "high"}, new int[] {0, 0, 1, 1}),
            Column.numbers("Better", new double[] {0, 1, 0, 1}),
            Column.numbers("Freq", new double[] {30, 10, 15, 45}));

    private static final StagedTree MODEL = TRIAL.learn(
                    Learner.defaults().withSearch(Search.none()), DataFrame.reader())
            .model();

    @Test
    void aModelOfAFrameTakesNaInTextForAGap() {
        TableReader reader = TableReader.defaults().withCoding(Coding.of(MODEL));
        byte[] text = "Dose,Better\nNA,1\n".getBytes(UTF_8);
        try (ModelRows rows = reader.open(new ByteArrayInputStream(text), "csv", MODEL.variables())) {
            assertThat(rows.next()).isTrue();
            assertThat(rows.outcomes()).containsExactly(Dataset.NOT_RECORDED, 1);
        }
    }

    @Test
    void aFactorMayHaveTheLevelNa() {
        DataFrame frame = DataFrame.of(Column.factor("Region", new String[] {"NA", "EU"}, new int[] {0, 1, 0}));
        assertThat(frame.read(DataFrame.reader()).data().variables())
                .containsExactly(Variable.of("Region", "NA", "EU"));
    }

    @Property(tries = 30, seed = "1")
    void aFrameIsReadAsItsCsvIs(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        String[] texts = {"10", "2", "=1+1", "a,\"b\"", "é"};
        DataFrame frame = DataFrame.of(
                Column.text("A", texts, random.ints(80, -1, texts.length).toArray()),
                Column.numbers(
                        "B",
                        random.ints(80, 0, 5)
                                .mapToDouble(n -> n == 4 ? NA : n / 2.0)
                                .toArray()),
                Column.numbers("count", random.ints(80, 1, 9).asDoubleStream().toArray()));
        Dataset fromText = TableReader.defaults()
                .read(new ByteArrayInputStream(csv(frame).getBytes(UTF_8)), "csv")
                .data();
        assertThat(frame.read(DataFrame.reader()).data()).isEqualTo(fromText);
    }

    @Test
    void factorsKeepTheirLevelsAndOnlyRealGapsAreGaps() {
        DataFrame frame = DataFrame.of(
                Column.factor("Size", new String[] {"small", "unseen", "large"}, new int[] {2, 0, Integer.MIN_VALUE}),
                Column.text("Country", new String[] {"NA", "DE", "unseen"}, new int[] {0, -1, 1}));
        Dataset data = frame.read(DataFrame.reader()).data();
        assertThat(data.variables())
                .containsExactly(Variable.of("Size", "small", "unseen", "large"), Variable.of("Country", "DE", "NA"));
        assertThat(List.of(data.size(), data.notRecorded(0), data.notRecorded(1)))
                .containsExactly(3.0, 1.0, 1.0);
        assertThat(frame.learn(Learner.defaults(), DataFrame.reader()).notes())
                .contains("read 3 rows", "'Size' has 1 value not recorded");
    }

    @Test
    void aFactorsLevelMayMeanAGap() {
        DataFrame frame = DataFrame.of(Column.factor("A", new String[] {"y", "?", "n/a", "x"}, new int[] {0, 1, 2, 3}));
        TableReader reader = DataFrame.reader().withMissingTokens(List.of("?")).withSkippedTokens(List.of("n/a"));
        assertThat(frame.read(reader).data().variables()).containsExactly(new Variable("A", List.of("y", "x"), true));
    }

    @Test
    void aColumnThatIsLeftOutStillExplainsSkips() {
        DataFrame frame = DataFrame.of(
                Column.text("Smokes", new String[] {"no", "yes"}, new int[] {0, 1, 1}),
                Column.text("Brand", new String[] {"a", "b"}, new int[] {-1, 0, 1}),
                Column.numbers("Freq", new double[] {200, 100, 100}));
        TableReader reader = DataFrame.reader().withoutColumns(List.of("Smokes"));
        assertThat(frame.learn(Learner.defaults(), reader).model().variables())
                .containsExactly(new Variable("Brand", List.of("a", "b"), true));
    }

    @Test
    void stagesHoldCountsAndWilsonsBounds() {
        DataFrame stages = Tidy.stages(MODEL);
        assertThat(labels(stages, "level")).containsExactly("low", "high", "0", "1", "0", "1");
        assertThat(labels(stages, "where")).endsWith("Dose = low", "Dose = high", "Dose = high");
        assertThat(stages.column("count").toNumbers()).containsExactly(40, 60, 30, 10, 15, 45);
        assertThat(stages.column("n").toNumbers()).containsExactly(100, 100, 40, 40, 60, 60);
        assertThat(stages.column("probability").toNumbers()).containsExactly(0.4, 0.6, 0.75, 0.25, 0.25, 0.75);
        // R's prop.test(40, 100, correct = FALSE)
        assertThat(stages.column("lower").toNumbers()[0]).isCloseTo(0.3094013, within(1e-7));
        assertThat(stages.column("upper").toNumbers()[0]).isCloseTo(0.4979974, within(1e-7));
    }

    @Test
    void numbersThatAModelLacksAreBlank() throws IOException {
        StagedTree declared = StagedTree.independent(List.of(Variable.of("@A", "-x", "y")));
        assertThat(csv(Tidy.stageTable(declared))).isEqualTo("""
                variable,stage,level,probability,lower,upper,count,n,where
                '@A,1,'-x,,,,,,always
                '@A,1,y,,,,,,always
                """);
    }

    @Test
    void situationsAndDistributionsFollowTheOrderOfTheLevels() throws IOException {
        assertThat(csv(Tidy.situations(MODEL, "Better"))).isEqualTo("Dose,stage of Better\nlow,1\nhigh,2\n");
        DataFrame doses = Tidy.distribution(Query.of(MODEL).given("Better", "1"), "Dose");
        assertThat(doses.column("level").levels()).containsExactly("low", "high");
        assertThat(doses.column("probability").toNumbers())
                .containsExactly(new double[] {10 / 55.0, 45 / 55.0}, within(1e-12));
    }

    @Test
    void everyRowIsPredictedInItsPlace() {
        DataFrame rows =
                DataFrame.of(Column.text("Dose", new String[] {"high", "low", "none"}, new int[] {-1, 1, 2, 0}));
        DataFrame predicted = Tidy.predictions(MODEL, "Better", rows);
        assertThat(labels(predicted, "predicted")).containsExactly("1", "0", "1", "1");
        assertThat(predicted.column("P(1)").toNumbers())
                .containsExactly(new double[] {0.55, 0.25, 0.55, 0.75}, within(1e-12));
        assertThat(predicted.column("unknown").toNumbers()).containsExactly(0, 0, 1, 0);
    }

    @Test
    void theTargetsOwnColumnPlaysNoPart() {
        String[] answers = {"no", "yes"};
        String[] brands = {"a", "b"};
        StagedTree model = DataFrame.of(
                        Column.text("Smokes", answers, new int[] {0, 1, 1}),
                        Column.text("Brand", brands, new int[] {-1, 0, 1}),
                        Column.numbers("Freq", new double[] {200, 100, 100}))
                .learn(Learner.defaults(), DataFrame.reader())
                .model();
        DataFrame rows = DataFrame.of(
                Column.text("Smokes", answers, new int[] {0, 1, -1}),
                Column.text("Brand", brands, new int[] {-1, -1, -1}));
        double[] chances =
                Tidy.predictions(model, "Smokes", rows).column("P(yes)").toNumbers();
        assertThat(chances).containsOnly(chances[2]);
    }

    @Test
    void aScaleComesBackAsAScaleWhateverSpacesItsNameHas() {
        DataFrame rows = DataFrame.of(
                TRIAL.column("Dose"), Column.ordered(" Pain ", new String[] {"mild", "bad"}, new int[] {0, 1, 1, 0}));
        StagedTree model = rows.learn(Learner.defaults(), DataFrame.reader()).model();
        Column predicted = Tidy.predictions(model, "Pain", rows).column("predicted");
        assertThat(predicted.isOrdered()).isTrue();
        assertThat(predicted.levels()).containsExactly("mild", "bad");
    }

    @Test
    void badFramesAreRefused() {
        assertThatThrownBy(() -> Column.factor("A", new String[] {"x"}, new int[] {1}))
                .hasMessageContaining("count from 0");
        assertThatThrownBy(() -> DataFrame.of(TRIAL.column("Dose"), Column.numbers("B", new double[1])))
                .hasMessageContaining("'B' has 1 rows, but the first has 4");
        DataFrame ids = DataFrame.of(
                Column.numbers("id", IntStream.range(0, 99).asDoubleStream().toArray()));
        assertThatThrownBy(() -> ids.read(DataFrame.reader()))
                .isInstanceOf(FloretException.class)
                .hasMessageContaining("no column is left");
        StagedTree wide = StagedTree.independent(IntStream.range(0, 40)
                .mapToObj(v -> Variable.of("V" + v, "a", "b"))
                .toList());
        assertThatThrownBy(() -> Tidy.situations(wide, "V39")).isInstanceOf(TooLargeException.class);
    }

    private static List<String> labels(DataFrame frame, String name) {
        Column column = frame.column(name);
        return Arrays.stream(column.codes())
                .mapToObj(code -> column.levels()[code])
                .toList();
    }

    private static String csv(DataFrame frame) throws IOException {
        ResultTable<Integer> table =
                ResultTable.of("rows", IntStream.range(0, frame.rows()).boxed().toList());
        for (Column column : frame.columns()) {
            table.text(column.name(), row -> Objects.toString(column.get(row), ""));
        }
        return csv(table);
    }

    private static String csv(ResultTable<?> table) throws IOException {
        StringWriter text = new StringWriter();
        table.writeCsv(text);
        return text.toString();
    }
}
