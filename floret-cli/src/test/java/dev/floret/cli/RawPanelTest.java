package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A panel with weights, measurements and a filter question, whose answers are counted in the table. */
class RawPanelTest {
    private static final String WIDE = "wide.csv --weight w --waves bp=bp_1..bp_3";
    private static final String LONG = "long.csv --weight w --id id --time t";

    private record Person(int weight, int age, boolean smokes, String brand, List<Integer> pressures) {}

    private final Floret floret;
    private final List<Person> people = new ArrayList<>();

    RawPanelTest(@TempDir Path folder) {
        floret = new Floret(folder);
        Random random = new Random(1);
        StringBuilder wide = new StringBuilder("id,w,age,smokes,brand,bp_1,bp_2,bp_3");
        StringBuilder tall = new StringBuilder("id,w,age,smokes,brand,t,bp");
        for (int id = 0; id < 800; id++) {
            boolean smokes = random.nextBoolean();
            Person one = new Person(
                    smokes ? 4 : 1,
                    20 + random.nextInt(35) + random.nextInt(35),
                    smokes,
                    smokes ? random.nextBoolean() ? "a" : "b" : "",
                    random.ints(3, 90, 160)
                            .map(value -> value + (smokes ? 20 : 0))
                            .boxed()
                            .toList());
            people.add(one);
            String fixed = "\np" + id + "," + one.weight + "," + one.age + "," + (smokes ? "yes," : "no,") + one.brand;
            wide.append(fixed);
            for (int wave = 0; wave < 3; wave++) {
                wide.append("," + one.pressures.get(wave));
                tall.append(fixed + "," + (wave + 1) + "," + one.pressures.get(wave));
            }
        }
        floret.write("wide.csv", wide.toString());
        floret.write("long.csv", tall.toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {WIDE, LONG})
    void everyWaveIsCutAlikeAndWhereTheQuestionNeeds(String table) {
        assertThat(probability(table + " bp_3>=143 --given age>47"))
                .isCloseTo(share(one -> one.pressures.get(2) >= 143, one -> one.age > 47), within(1e-9));
        assertThat(floret.run("prob " + table + " bp_2").succeeded()).contains(" to <");
        assertThat(floret.run("prob " + table + " bp_2 --bin bp=3").succeeded()).containsOnlyOnce("up to");
        assertThat(floret.run("prob " + table + " bp_2 --cut bp=none").succeeded())
                .doesNotContain(" to <");
    }

    @ParameterizedTest
    @ValueSource(strings = {WIDE, LONG})
    void aCovariateMayFollowAFilterQuestion(String table) {
        Predicate<Person> firstBrand = one -> one.brand.equals("a");
        double ofAll = share(firstBrand, one -> true);
        assertThat(probability(table + " brand=a")).isCloseTo(ofAll, within(1e-9));
        assertThat(probability(table + " brand=a --no-skip-logic"))
                .isCloseTo(share(firstBrand, Person::smokes), within(0.03));

        floret.run("learn " + table + " -o m.json").succeeded();
        assertThat(probability("m.json brand=a")).isCloseTo(ofAll, within(0.01));
        assertThat(probability("m.json brand=a --data " + table.substring(0, table.indexOf(' '))))
                .isCloseTo(ofAll, within(1e-9));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "X"})
    void aRepeatedVariableMayFollowAFilterQuestionAndEndWithDeath(String skip) {
        Random random = new Random(1);
        StringBuilder table = new StringBuilder("job1,job2,job3,hours1,hours2,hours3");
        int size = 1500;
        double fullTime = 0;
        for (int person = 0; person < size; person++) {
            List<String> jobs = new ArrayList<>();
            List<String> hours = new ArrayList<>();
            String job = "no";
            for (int wave = 0; wave < 3; wave++) {
                boolean dead = job.equals("dead") || (wave > 0 && random.nextDouble() < 0.15);
                job = dead ? "dead" : random.nextDouble() < (job.equals("yes") ? 0.8 : 0.5) ? "yes" : "no";
                int worked = job.equals("yes") ? 1 + random.nextInt(60) : 0;
                boolean missed = wave > 0 && random.nextDouble() < 0.1;
                jobs.add(missed ? "" : job);
                hours.add(missed || dead ? "" : worked == 0 ? skip : random.nextDouble() < 0.1 ? "" : "" + worked);
                fullTime += wave == 2 && worked >= 30 ? 1.0 / size : 0;
            }
            table.append("\n" + String.join(",", jobs) + "," + String.join(",", hours));
        }
        floret.write("jobs.csv", table.toString());
        String jobs = "jobs.csv --waves job=job1..job3 --waves hours=hours1..hours3 --cut hours=15,30 --skipped X";
        floret.run("learn " + jobs + " -o m.json").succeeded();
        for (String source : List.of(jobs, "m.json", "m.json --data jobs.csv")) {
            assertThat(probability(source + " hours3>=30")).as(source).isCloseTo(fullTime, within(0.02));
        }
    }

    @Test
    void theWavesMayHaveDecimalCommas() {
        // Only the shorter decimals show that the commas do not separate thousands.
        Random random = new Random(1);
        floret.write(
                "commas.csv",
                Pattern.compile(";(9\\d|1\\d\\d)\\b")
                        .matcher(floret.read("wide.csv").replace(',', ';'))
                        .replaceAll(pressure -> pressure.group() + "," + random.nextInt(1000)));
        assertThat(probability(WIDE.replace("wide", "commas") + " bp_3>=143"))
                .isCloseTo(share(one -> one.pressures.get(2) >= 143, one -> true), within(1e-9));
    }

    @Test
    void aTreatmentLeavesOutThoseToWhomItDoesNotApply() {
        long smokers = people.stream().filter(Person::smokes).count();
        assertThat(floret.run("effect " + WIDE + " bp_3>=143 --treatment brand").succeeded())
                .contains("from " + smokers + " people");
    }

    @Test
    void aModelsRowsKeepItsWeights() {
        floret.run("learn " + WIDE + " -o m.json").succeeded();
        assertThat(probability("m.json smokes=yes --data wide.csv"))
                .isCloseTo(share(Person::smokes, one -> true), within(1e-9));
        assertThat(probability("m.json smokes=yes --data wide.csv --weight none"))
                .isCloseTo(0.5, within(0.05));
    }

    @Test
    void aPredictionSaysWhomItLeavesOut() {
        floret.run("learn " + WIDE + " --where age>=40 -o m.json").succeeded();
        assertThat(floret.run("predict m.json wide.csv").err()).contains("kept the people with age>=40");
    }

    private double probability(String arguments) {
        return floret.json("prob " + arguments).get("probability").number();
    }

    private double share(Predicate<Person> event, Predicate<Person> given) {
        return weight(event.and(given)) / weight(given);
    }

    private double weight(Predicate<Person> among) {
        return people.stream().filter(among).mapToDouble(Person::weight).sum();
    }
}
