package dev.floret.io.table;

import static dev.floret.io.table.Tables.READER;
import static dev.floret.io.table.Tables.levels;
import static dev.floret.io.table.Tables.names;
import static dev.floret.io.table.Tables.read;
import static dev.floret.io.table.Tables.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.data.check.Bins;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RawFileTest {
    private final Random random = new Random(1);

    private String study(int size) {
        return "record,key,comment,wave,consent,site,age,income,weight,sex\n"
                + rows(
                        size,
                        i -> String.join(
                                ",",
                                "" + (5000 + 3 * i + random.nextInt(3)),
                                "" + (10_000_000 + random.nextInt(80_000_000)),
                                i % 3 == 0 ? "none" : "remark " + i,
                                "first",
                                i % 2 == 0 ? "yes" : "",
                                "" + (1 + random.nextInt(30)),
                                "" + (18 + random.nextInt(60)),
                                "" + Math.round(Math.exp(10 + random.nextGaussian())),
                                "" + (70 + 10 * random.nextGaussian()),
                                random.nextBoolean() ? "F" : "M"));
    }

    @ParameterizedTest
    @ValueSource(ints = {300, 3000})
    void leavesOutLabelsAndCutsMeasurements(int size) {
        Table table = read(study(size));
        assertThat(names(table)).containsExactly("consent", "site", "age", "income", "weight", "sex");
        assertThat(table.account().columnsLeftOut()).containsOnlyKeys("record", "key", "comment", "wave");
        assertThat(table.data().variables().stream().filter(Variable::ordinal).map(Variable::name))
                .containsExactly("age", "income", "weight");
        assertThat(levels(table, 1)).hasSize(30);
        assertThat(table.data().size()).isEqualTo(size);
        assertThat(table.account().notes()).hasSize(5);
    }

    @Test
    void theOrderOfRowsMakesNoDifference() {
        List<String> lines = new ArrayList<>(study(3000).lines().toList());
        Dataset expected = read(String.join("\n", lines)).data();
        Collections.shuffle(lines.subList(1, lines.size()), random);
        assertThat(read(String.join("\n", lines)).data()).isEqualTo(expected);
    }

    @Test
    void aColumnThatIsNamedStays() {
        Table table = read(READER.withKeptColumns(List.of("WAVE", "record")).withCuts("age", "none"), study(300));
        assertThat(names(table)).startsWith("record", "wave");
        assertThat(table.data().variables().get(table.data().indexOf("age")).levels())
                .contains("40");
        assertThat(table.account().notes().toString()).contains("'record' has 300 different values");
        assertThat(read(READER.withColumns(List.of("wave", "weight")), study(300))
                        .data()
                        .variables())
                .extracting(Variable::ordinal)
                .containsExactly(false, true);
    }

    @Test
    void aCategoricalTableIsReadAsItStands() {
        Table table = read("Age,Site\n" + rows(600, i -> (18 + i % 40) + ",s"));
        assertThat(levels(table, 0)).hasSize(40);
        assertThat(levels(table, 1)).containsExactly("s");
    }

    @Test
    void ageInYearsIsCutThoughNoOtherColumnIsRaw() {
        Table table = read("Age,y\n" + rows(2000, i -> (18 + random.nextInt(35) + random.nextInt(35)) + "," + i % 2));
        assertThat(table.whole().variables().get(0).ordinal()).isTrue();
        assertThat(levels(table, 0)).hasSizeBetween(5, 25);
    }

    @Test
    void householdNumbersAndSurveyWeightsAreLeftOutButABodysWeightAndAWageStay() {
        Table table = read("idhous,weight,wage,w1,grossed,y\n"
                + rows(1000, i -> {
                    double weight = 0.2 + 0.8 * random.nextExponential();
                    return (10 * random.nextInt(15_000) + 1) + "," + (70 + 12 * random.nextGaussian()) + ","
                            + random.nextExponential() + "," + weight + "," + 1127 * weight + "," + i % 2;
                }));
        assertThat(table.columns()).containsExactly("weight", "wage", "y");
        assertThat(table.account().warnings().toString()).contains("withWeightColumn(\"w1\")");
    }

    @Test
    void repeatedIdsAreLeftOutButPostcodesStay() {
        int[] codes = random.ints(40, 10_000, 99_999).toArray();
        Table table = read(
                "child,area,y\n" + rows(2000, i -> (1001 + i / 4) + "," + codes[random.nextInt(40)] + "," + i % 2));
        assertThat(names(table)).containsExactly("area", "y");
        assertThat(levels(table, 0)).hasSize(40);
        assertThat(table.account().notes().toString()).contains("withClusterColumn(\"child\")");
    }

    @Test
    void anIdWithAFewRowsEachIsLeftOutThoughNoOtherColumnIsRaw() {
        Table table = read("id,site_id,y\n" + rows(400, i -> "1 " + i / 4 + "," + i % 25 + "," + i % 3));
        assertThat(names(table)).containsExactly("site_id", "y");
        assertThat(table.account().notes().toString()).contains("withClusterColumn(\"id\")");
    }

    @Test
    void decimalsWithAFewRowsEachAreCutThoughNoOtherColumnIsRaw() {
        IntFunction<String> row = i -> (40 + i % 35) / 10.0 + "," + i % 3;
        assertThat(levels(read("length,y\n" + rows(150, row)), 0)).hasSizeLessThan(10);
        assertThat(levels(read("length,y\n" + rows(1500, row)), 0)).hasSize(35);
    }

    @Test
    void countsAndPercentagesAreNoCodes() {
        Table table = read("x,nodes,meals,place\n"
                + rows(
                        200,
                        i -> i + ".5," + (i < 100 ? 0 : i % 30) + "," + (i == 0 ? 0 : random.nextInt(101)) + ","
                                + (1 + random.nextInt(30))));
        assertThat(table.data().variables().stream().filter(Variable::ordinal).map(Variable::name))
                .containsExactly("x", "nodes", "meals");
    }

    @Test
    void manyWholeNumbersBesideEveryCombinationMayBeCounts() {
        IntFunction<String> row = i -> "a" + i / 12 + ",b" + i % 12 + "," + random.nextInt(150);
        String crossed = "A,B,f\n" + rows(144, row);
        assertThatThrownBy(() -> read(crossed)).hasMessageContaining("'f' may count the observations");
        assertThat(names(read(READER.withoutCountColumn(), crossed))).contains("f");
        assertThat(read("A,B,f\n" + rows(140, row)).account().notes())
                .filteredOn(note -> note.contains("'f' may count the observations"))
                .hasSize(1);
    }

    @Test
    void aRawFileLosesItsDatesAndNames() {
        Table table = read("x,day,who,y\n"
                + rows(1200, i -> i + ".5," + LocalDate.EPOCH.plusDays(i % 90) + ",p" + i / 4 + "," + i % 2));
        assertThat(table.account().columnsLeftOut())
                .containsExactly(entry("day", "dates"), entry("who", "like an ID or free text"));
    }

    /** The share of a number's variance that is left within its ranges is the share of its confounding that is left. */
    @ParameterizedTest
    @ValueSource(ints = {500, 5000, 50_000})
    void fewRoundRangesHoldNearlyAllThatANumberSays(int size) {
        Stream.<ToDoubleFunction<Random>>of(
                        draw -> 170 + 10 * draw.nextGaussian(),
                        draw -> draw.nextDouble() / 1000,
                        draw -> -5e6 * Math.log(draw.nextDouble()),
                        draw -> Math.max(0, draw.nextGaussian()))
                .forEach(shape -> {
                    double[] values = Stream.generate(() -> random)
                            .limit(size)
                            .mapToDouble(shape)
                            .toArray();
                    Table table = read("x\n" + rows(size, i -> "" + values[i]));
                    Bins bins = Bins.withLabels(levels(table, 0)).orElseThrow();
                    assertThat(bins.labels()).hasSizeBetween(4, 30).allMatch(label -> label.length() <= 22);
                    assertThat(Arrays.stream(table.data().totals(0)).min().orElseThrow())
                            .isGreaterThanOrEqualTo(5);
                    Map<String, List<Double>> ranges =
                            Arrays.stream(values).boxed().collect(Collectors.groupingBy(value -> bins.labelOf(value)));
                    double within = ranges.values().stream()
                            .mapToDouble(RawFileTest::squares)
                            .sum();
                    assertThat(within / squares(Arrays.stream(values).boxed().toList()))
                            .isLessThan(size > 500 ? 0.05 : 0.12);
                });
    }

    private static double squares(List<Double> values) {
        double mean = values.stream().collect(Collectors.averagingDouble(value -> value));
        return values.stream()
                .mapToDouble(value -> (value - mean) * (value - mean))
                .sum();
    }

    @Test
    void listsEveryDecisionAtOnceAndItsOptionsWork() {
        String text = "a,b,c\n" + rows(200, i -> i + ".5," + i + ".25," + i + ".75") + "refused,<5,n/a\nunknown,1,.a\n";
        assertThatThrownBy(() -> read(text))
                .hasMessageContainingAll("withMissing(\"a=refused|unknown\") withMissing(\"b=<5\")", "withRecode");
        Table table = read(READER.withMissing("a=refused|unknown").withRecode("b:2.5=<5"), text);
        assertThat(table.account().notRecorded()).containsExactly(entry("a", 2L), entry("c", 2L));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-99", "-9", "999", "99"})
    void pointsOutACodeAmongNumbers(String code) {
        String text = "Age\n" + rows(600, i -> i % 10 == 0 ? code : "" + (18 + i % 59));
        assertThat(read(READER.withBins("Age", 4), text).account().notes().toString())
                .contains("Age=" + code);
        double[] totals = read(READER.withCuts("Age", "auto"), text).data().totals(0);
        assertThat(totals[code.startsWith("-") ? 0 : totals.length - 1]).isEqualTo(60);
        assertThat(read(READER.withBins("Age", 4).withMissing("Age=" + code), text)
                        .account()
                        .warnings())
                .isEmpty();
    }

    @Test
    void thousandsAreReadOnlyWhereTheTableOrTheUserSettlesThem() {
        TableReader reader = READER.withCuts("Income", "1000,10000");
        String text = "Income;Y\n800;a\n2.500;a\n45.000;a\n45.000;a\n";
        assertThatThrownBy(() -> read(reader, text)).hasMessageContaining("withDecimalMark(\"comma\")");
        assertThat(read(reader.withDecimalMark("comma"), text).data().totals(0)).containsExactly(1, 1, 2);
        assertThat(read(reader, text + "1.200,50;a\n").data().totals(0)).containsExactly(1, 2, 2);
        assertThat(read(reader, text.replace('.', ' ')).data().totals(0)).containsExactly(1, 1, 2);
        assertThat(read(reader, text + "0.5;a\n").data().totals(0)).containsExactly(5, 0, 0);
        assertThat(read(reader, text.replace('.', ',') + "1,234,567;a\n").data().totals(0))
                .containsExactly(1, 1, 3);
    }

    @Test
    void refusesARowThatTotalsMeasurements() {
        assertThatThrownBy(() -> read("who,x\n" + rows(100, i -> "p" + i + "," + i + ".5") + "Summe,5000\n"))
                .hasMessageContaining("the value 5000 of 'x' is the sum of the others");
    }

    @Test
    void quantilesGetShortLabels() {
        Table table = read(READER.withBins("x", 2), "x\n60.1234567\n68.94604024\n70.30676\n81.5\n");
        assertThat(levels(table, 0)).containsExactly("up to 70", "over 70");
    }
}
