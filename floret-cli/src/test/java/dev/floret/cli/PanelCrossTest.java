package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.io.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Crosses the features of a panel in pairs, and sets the answers of each model beside its simulated people. */
class PanelCrossTest {
    private static final long SEED = Long.getLong("floret.seed", 1);
    private static final int PEOPLE = 600;
    private static final int WAVES = 5;

    /** The default comes first. A choice that is no option says something of the table. */
    private static final List<List<String>> FEATURES = List.of(
            List.of("--waves job=job_1..job_5", "--id id --time t"),
            List.of("", "--search bhc", "--search none --lambda 0.5", "--memory 2", "--search bn", "--forbid age:job"),
            List.of("", "--weight w", "--weight w --strata s --cluster k"),
            List.of("", "gaps", "dropout"),
            List.of("", "death"),
            List.of("", "mood"),
            List.of("", "--cut age=40", "--where age>=20", "--recode sex:man=m", "--drop age"));

    private final Floret floret;
    // The weights of everyone, and of those in work at the last wave, before anything was blanked.
    private double everyone;
    private double working;

    PanelCrossTest(@TempDir Path folder) {
        floret = new Floret(folder);
    }

    static Stream<List<String>> pairs() {
        return Pairwise.cover(
                FEATURES,
                (one, other) -> Set.of("--forbid age:job", "--drop age").containsAll(List.of(one, other)),
                SEED)
                .stream();
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void everyVerbTakesThePanel(List<String> choices) {
        boolean wide = choices.get(0).startsWith("--waves");
        write(choices, wide);
        String table =
                "t.csv " + choices.get(0) + (wide && choices.contains("mood") ? " --waves mood=mood_1..mood_5 " : " ")
                        + choices.get(2) + " " + choices.get(6);
        floret.run("learn " + table + " " + choices.get(1) + " -o m.json").succeeded();

        assertThat(floret.json("prob m.json job_5=yes").get("probability").number())
                .isCloseTo(working / everyone, within(0.06));
        assertThat(floret.json("prob " + table + " job_5=yes")
                        .get("probability")
                        .number())
                .isCloseTo(working / everyone, within(0.06));
        Json check = floret.json("check m.json t.csv");
        assertThat(check.get("n").number()).isCloseTo(PEOPLE, within(1e-6));
        assertThat(check.get("ownRows").bool()).isTrue();
        assertThat(floret.json("score m.json t.csv --target job").get("auc").number())
                .isGreaterThan(0.6);
        for (String line : List.of(
                "drivers m.json job",
                "order m.json",
                "show m.json",
                "forecast m.json --ahead 2",
                "prob m.json --likeliest --given job_2=yes",
                "prob m.json job_6 sex --joint --do job_3=no",
                "predict m.json t.csv --target job_3",
                "sample m.json -n 3",
                "effect " + table + " job_5=yes --treatment sex",
                "posterior " + table + " --variable job --sweeps 20")) {
            assertThat(floret.run(line).succeeded()).as(line).doesNotContain("NaN");
        }
    }

    private void write(List<String> choices, boolean wide) {
        Random random = new Random(SEED + choices.hashCode());
        String design = choices.get(2).isEmpty() ? "" : choices.get(2).contains("strata") ? ",w,s,k" : ",w";
        List<String> measures = choices.contains("mood") ? List.of("job", "mood") : List.of("job");
        StringBuilder table = new StringBuilder("id,sex,age" + design);
        for (int wave = 1; wave <= (wide ? WAVES : 1); wave++) {
            for (String measure : measures) {
                table.append("," + measure + (wide ? "_" + wave : ""));
            }
        }
        table.append(wide ? "" : ",t");
        for (int person = 0; person < PEOPLE; person++) {
            boolean man = random.nextBoolean();
            int weight = design.isEmpty() ? 1 : man ? 1 : 2;
            String fixed = "\np" + person + (man ? ",m," : ",f,") + (200 + random.nextInt(400)) / 10.0
                    + (design.isEmpty() ? "" : "," + weight)
                    + (design.contains("k") ? "," + person % 2 + "," + person % 30 : "");
            table.append(wide ? fixed : "");
            String job = "no";
            boolean gone = false;
            for (int wave = 1; wave <= WAVES; wave++) {
                boolean wasDead = job.equals("dead");
                boolean dies = wasDead || (choices.contains("death") && wave > 1 && random.nextDouble() < 0.08);
                job = dies
                        ? "dead"
                        : random.nextDouble() < (job.equals("yes") ? 0.85 : man ? 0.45 : 0.25) ? "yes" : "no";
                gone |= choices.contains("dropout") && wave > 1 && random.nextDouble() < 0.08;
                boolean blank = gone || wasDead || (choices.contains("gaps") && wave > 1 && random.nextDouble() < 0.1);
                String mood =
                        dies || blank ? "" : random.nextDouble() < (job.equals("yes") ? 0.7 : 0.4) ? "up" : "down";
                String cells = "," + (blank ? "" : job) + (measures.size() > 1 ? "," + mood : "");
                table.append(wide ? cells : blank ? "" : fixed + cells + "," + wave);
            }
            everyone += weight;
            working += job.equals("yes") ? weight : 0;
        }
        floret.write("t.csv", table.toString());
    }
}
