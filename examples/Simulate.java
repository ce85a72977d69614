import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * Writes the guide's three simulated tables into a folder, and prints the truths that the analyses aim at. No row is a real
 * person. Run it with: java examples/Simulate.java FOLDER
 */
public class Simulate {
    private static final int POPULATION = 2_000_000;

    private final Random random = new Random(1);

    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        Files.write(folder.resolve("clinic.csv"), new Simulate().clinic());
        Files.write(folder.resolve("survey.csv"), new Simulate().survey());
        Files.write(folder.resolve("relapse.csv"), new Simulate().relapse());
    }

    private record Patient(int age, boolean female, boolean smoker, int severity) {
        double chanceOfDrug() {
            return logistic(-1.3 + 1.2 * severity + 0.02 * (age - 60) + (smoker ? 0.4 : 0));
        }

        double riskOfReadmission(boolean drug) {
            return logistic(-1.7 + 1.1 * severity + 0.03 * (age - 60) + (smoker ? 0.6 : 0) - (drug ? 0.7 : 0));
        }
    }

    private Patient patient() {
        int age = 35 + random.nextInt(26) + random.nextInt(26);
        double illness = random.nextGaussian() + 0.03 * (age - 60);
        return new Patient(age, chance(0.5), chance(0.3), illness < -0.3 ? 0 : illness < 0.7 ? 1 : 2);
    }

    /** The drug prevents readmission, but goes to the sicker patients. Smoking is unknown for 8%, at random. */
    private List<String> clinic() {
        List<String> rows = new ArrayList<>(List.of("id,age,sex,smoker,severity,drug,readmitted"));
        for (int id = 1; id <= 2_000; id++) {
            Patient patient = patient();
            boolean drug = chance(patient.chanceOfDrug());
            rows.add(String.join(
                    ",",
                    "P" + id,
                    String.valueOf(patient.age),
                    patient.female ? "F" : "M",
                    chance(0.08) ? "" : answer(patient.smoker),
                    List.of("mild", "moderate", "severe").get(patient.severity),
                    answer(drug),
                    answer(chance(patient.riskOfReadmission(drug)))));
        }
        double with = 0;
        double without = 0;
        for (int i = 0; i < POPULATION; i++) {
            Patient patient = patient();
            with += patient.riskOfReadmission(true) / POPULATION;
            without += patient.riskOfReadmission(false) / POPULATION;
        }
        truth("clinic.csv: the risk with the drug", with);
        truth("clinic.csv: the risk without it", without);
        return rows;
    }

    /** A stratum, of which 20 areas are sampled whatever its size. */
    private record Region(String name, int adults, double withDegree, double logOddsOfSmoking) {}

    private record Adult(boolean degree, boolean smokes, boolean triedToQuit) {}

    private Adult adult(Region region, double areaEffect) {
        boolean degree = chance(region.withDegree);
        boolean smokes = chance(logistic(region.logOddsOfSmoking + areaEffect - (degree ? 0.9 : 0)));
        return new Adult(degree, smokes, smokes && chance(degree ? 0.6 : 0.35));
    }

    /** Areas differ in smoking, only smokers are asked about quitting, and 4% refuse to give their education, as code 9. */
    private List<String> survey() {
        List<Region> regions = List.of(
                new Region("city", 700_000, 0.45, -1.3),
                new Region("town", 200_000, 0.3, -0.7),
                new Region("rural", 100_000, 0.2, -0.2));
        List<String> rows = new ArrayList<>(List.of("region,area,weight,degree,smokes,tried_to_quit"));
        int area = 0;
        for (Region region : regions) {
            for (int sampled = 0; sampled < 20; sampled++) {
                area++;
                double areaEffect = 0.4 * random.nextGaussian();
                for (int i = 0; i < 40; i++) {
                    Adult adult = adult(region, areaEffect);
                    rows.add(String.join(
                            ",",
                            region.name,
                            String.valueOf(area),
                            String.valueOf(region.adults / (20 * 40)),
                            chance(0.04) ? "9" : answer(adult.degree),
                            answer(adult.smokes),
                            adult.smokes && !chance(0.03) ? answer(adult.triedToQuit) : ""));
                }
            }
        }
        List<Adult> adults = new ArrayList<>();
        for (Region region : regions) {
            for (int i = 0; i < region.adults; i++) {
                adults.add(adult(region, 0.4 * random.nextGaussian()));
            }
        }
        double smokers = adults.stream().filter(Adult::smokes).count();
        truth("survey.csv: the share who smoke", smokers / adults.size());
        truth("survey.csv: the share of smokers who tried to quit", adults.stream().filter(Adult::triedToQuit).count() / smokers);
        return rows;
    }

    /** A second month of illness is worse than the first, and treatment makes a relapse rarer. */
    private List<String> course(boolean treated) {
        List<String> months = new ArrayList<>(List.of(chance(0.25) ? "ill" : "well"));
        for (int month = 1; month < 10 && !months.contains("dead"); month++) {
            boolean well = months.get(month - 1).equals("well");
            boolean longIll = !well && month > 1 && months.get(month - 2).equals("ill");
            double death = well ? 0.01 : longIll ? 0.2 : 0.05;
            double illness = well ? (treated ? 0.08 : 0.2) : longIll ? 0.7 : 0.55;
            double draw = random.nextDouble();
            months.add(draw < death ? "dead" : draw < death + illness ? "ill" : "well");
        }
        return months;
    }

    /** Treatment is given at random. Each month 2% drop out, and a row is blank after dropout or death. */
    private List<String> relapse() {
        List<String> rows = new ArrayList<>(List.of("treated,m1,m2,m3,m4,m5,m6,m7,m8,m9,m10"));
        for (int i = 0; i < 500; i++) {
            boolean treated = chance(0.5);
            List<String> months = course(treated);
            int seen = 1;
            while (seen < months.size() && !chance(0.02)) {
                seen++;
            }
            rows.add(answer(treated) + "," + String.join(",", months.subList(0, seen)) + ",".repeat(10 - seen));
        }
        for (boolean treated : new boolean[] {true, false}) {
            double alive = 0;
            for (int i = 0; i < POPULATION; i++) {
                alive += course(treated).contains("dead") ? 0 : 1;
            }
            truth("relapse.csv: survival to m10 where treated = " + answer(treated), alive / POPULATION);
        }
        return rows;
    }

    private boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    private static double logistic(double logOdds) {
        return 1 / (1 + StrictMath.exp(-logOdds));
    }

    private static String answer(boolean yes) {
        return yes ? "yes" : "no";
    }

    private static void truth(String what, double value) {
        System.out.printf(Locale.ROOT, "%s is %.3f%n", what, value);
    }
}
