package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Questions such as age>=65, whose answers are counted in the table. */
class InequalitiesTest {
    private static final int ROWS = 2_000;
    private static final List<String> SCHOOLS = List.of("primary", "secondary", "college");

    private record Person(double age, int visits, int school, boolean treated, boolean ill) {}

    private final Floret floret;
    private final List<Person> people = new ArrayList<>();

    InequalitiesTest(@TempDir Path folder) {
        floret = new Floret(folder);
        Random random = new Random(1);
        StringBuilder table = new StringBuilder("age,visits,school,a<b,T,ill");
        for (int row = 0; row < ROWS; row++) {
            double age = (180 + random.nextInt(700)) / 10.0;
            boolean treated = random.nextBoolean();
            Person person = new Person(
                    age,
                    random.nextInt(12),
                    random.nextInt(3),
                    treated,
                    random.nextDouble() < age / 200 + (treated && age >= 63 ? 0.3 : 0));
            people.add(person);
            table.append("\n" + age + "," + person.visits + "," + SCHOOLS.get(person.school) + "," + row % 2 + ","
                    + (treated ? "y" : "n") + "," + (person.ill ? "y" : "n"));
        }
        floret.write("t.csv", table.toString());
    }

    @Test
    void aTableIsCutWhereTheQuestionNeeds() {
        assertThat(probability("t.csv ill=y --given age>=63.5"))
                .isCloseTo(share(Person::ill, one -> one.age >= 63.5), within(1e-9));
        assertThat(probability("t.csv 'age<37 or visits>9' --given 'age >= 21,visits<=10'"))
                .isCloseTo(
                        share(one -> one.age < 37 || one.visits > 9, one -> one.age >= 21 && one.visits <= 10),
                        within(1e-9));
        assertThat(floret.json("effect t.csv ill=y --treatment T --given age>=63")
                        .get("effects")
                        .get("y")
                        .get("difference")
                        .number())
                .isCloseTo(0.3, within(0.07));
    }

    @Test
    void aTableIsAlsoCutAtABoundThatEndsARange() {
        double bound = people.get(0).age;
        assertThat(probability("t.csv ill=y --given age>" + bound))
                .isCloseTo(share(Person::ill, one -> one.age > bound), within(1e-9));
        assertThat(probability("t.csv age<=50 --given age>30"))
                .isCloseTo(share(one -> one.age <= 50, one -> one.age > 30), within(1e-9));
    }

    @Test
    void theBootstrapCutsItToo() {
        assertThat(floret.run("bootstrap t.csv --order age,ill --query ill=y --given age>=63.5 --replicates 40")
                        .succeeded())
                .contains("age = 63.5+");
    }

    @Test
    void aModelAnswersAtTheEndsOfItsRangesAndByTheOrderOfAScale() {
        floret.run(
                        "learn t.csv --cut age=40,65 --bin visits=2 --ordinal school --levels school=primary,secondary,college"
                                + " --search none -o m.json")
                .succeeded();
        assertThat(probability("m.json age>=65")).isCloseTo(share(one -> one.age >= 65, one -> true), within(1e-9));
        assertThat(probability("m.json school>primary --given age<40"))
                .isCloseTo(share(one -> one.school > 0, one -> one.age < 40), within(1e-9));
        assertThat(probability("m.json visits<=6")).isCloseTo(share(one -> one.visits <= 6, one -> true), within(1e-9));
        assertThat(probability("m.json a<b=1")).isCloseTo(0.5, within(1e-9));
        assertThat(probability("m.json a<b>0")).isCloseTo(0.5, within(1e-9));
        assertThat(probability("m.json age=<40")).isEqualTo(probability("m.json age<40"));

        assertThat(floret.run("prob m.json age>=40 --given age<65").succeeded()).startsWith("P(age = 40+ | age = <65)");

        assertThat(floret.run("prob m.json age>=50").failed(1)).contains("divides the range '40 to <65'");
        assertThat(floret.run("prob m.json age>65").failed(1)).contains("divides the range '65+'", ">=");
        assertThat(floret.run("prob m.json ill>n").failed(1)).contains("no order", "--ordinal ill");
        assertThat(floret.run("prob m.json school>college").failed(2)).contains("no level");
        assertThat(floret.run("prob m.json aeg>3").err()).contains("'aeg'");
    }

    private double share(Predicate<Person> event, Predicate<Person> evidence) {
        return people.stream().filter(evidence.and(event)).count()
                / (double) people.stream().filter(evidence).count();
    }

    private double probability(String question) {
        return floret.json("prob " + question).get("probability").number();
    }
}
