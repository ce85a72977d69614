package dev.floret.cli;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One choice for each feature of {@code learn}, and a seeded table on A, B, C, D and E that suits them. */
record CrossCase(List<String> choices, long seed) {
    /** The choices of each feature, the default first. One that is no option says something of the table or start. */
    static final List<List<String>> FEATURES = List.of(
            Stream.of("auto none optimal bn bhc fbhc bhcr hc bj hclust kmeans csbhc simplebhc ahc bn,bhc hc,auto"
                            .split(" "))
                    .map(search -> "--search " + search)
                    .toList(),
            List.of("", "--start indep", "--start [A][B|A][C|A][E][D|C:E]", "bif", "saved auto", "saved bn", "written"),
            List.of("", "--score aic", "--score bdeu", "--lambda 0.5"),
            List.of("", "--gaps em", "--gaps drop", "--gaps level"),
            List.of("", "--count N", "--weight N", "--weight N --strata S --cluster K"),
            List.of("", "logic", "--skipped n/a", "nested", "gate left out"),
            List.of("", "--impossible A=j,B=yes", "--only-observed"),
            List.of("", "--apart D:B", "--apart E:A=I", "--across-variables", "--prior A=I,B=yes:4"),
            List.of("", "--bin D=3", "--levels B=yes,no,maybe", "--ordinal D", "--cut D=1,2", "raw"),
            List.of("", "--recode D:1=2", "--where A!=j", "--missing D=0"),
            List.of("", "--forbid B:D", "--max-parents 1"),
            List.of("", "--unobserved keep"),
            List.of("", "--scope C,D"),
            List.of("", "--target C"),
            List.of("", "--search-order auto", "--search-order greedy", "--search-order best", "--order B,E,C,A,D"));

    boolean has(String start) {
        return choices.stream().anyMatch(choice -> choice.startsWith(start));
    }

    /** The options that every verb needs to read the table. */
    String reading() {
        return options(
                        "--gaps",
                        "--count",
                        "--weight",
                        "--skipped",
                        "--bin",
                        "--levels",
                        "--ordinal",
                        "--cut",
                        "--recode",
                        "--where",
                        "--missing")
                + (has("gate left out") ? " --drop A" : "");
    }

    String options(String... starts) {
        return choices.stream()
                .filter(choice -> Stream.of(starts).anyMatch(choice::startsWith))
                .map(choice -> " " + choice)
                .collect(Collectors.joining());
    }

    /** Writes the table and any starting model, and returns the options of {@code learn}. */
    String setUp(Floret floret) {
        floret.write("t.csv", table(0));
        String options = options("--") + (has("gate left out") ? " --drop A" : "");
        if (has("saved")) {
            floret.run("learn t.csv -o start.json --search" + options("saved").substring(6) + reading())
                    .succeeded();
        } else if (has("bif")) {
            floret.write("start.bif", network());
        } else if (has("written")) {
            floret.write("start.json", writtenTree());
        }
        return options
                + (has("bif") ? " --start start.bif" : has("saved") || has("written") ? " --start start.json" : "");
    }

    /** The same observations for each arrangement, but in another order, and with counts split in other ways. */
    String table(int arrangement) {
        Random random = new Random(seed);
        List<String> rows = Stream.generate(() -> row(random))
                .limit(seed % 4 == 0 ? 40 : 240)
                .collect(Collectors.toList());
        boolean clustered = has("--weight N --strata");
        if (has("--weight")) {
            rows.replaceAll(row -> row + "," + (1 + random.nextInt(40)) / 10.0
                    + (clustered ? "," + random.nextInt(3) + "," + random.nextInt(8) : ""));
        } else if (has("--count")) {
            Map<String, Integer> counts = new TreeMap<>();
            rows.forEach(row -> counts.merge(row, 1, Integer::sum));
            rows.clear();
            counts.forEach((row, n) -> rows.addAll(
                    arrangement == 0 ? List.of(row + "," + n) : List.of(row + "," + n / 2, row + "," + (n - n / 2))));
        }
        Collections.shuffle(rows, new Random(arrangement));
        rows.add(0, "A,B,C,D,E" + (clustered ? ",N,S,K" : has("--weight") || has("--count") ? ",N" : ""));
        return IntStream.range(0, rows.size())
                .mapToObj(row -> (!has("raw") ? "" : row == 0 ? "id," : "p" + row + ",") + rows.get(row) + "\n")
                .collect(Collectors.joining());
    }

    private boolean skips() {
        return has("logic") || has("--skipped") || has("nested") || has("gate left out");
    }

    /** No row has A = j and B = yes. C may be skipped where A = k, and E then unless C = yes. */
    private String row(Random random) {
        int a = random.nextInt(3);
        boolean b = a != 1 && random.nextDouble() < 0.3 + 0.2 * a;
        boolean c = random.nextDouble() < (b ? 0.85 : 0.4);
        int d = random.nextDouble() < 0.6 ? (c ? 2 : a % 2) : random.nextInt(3);
        boolean e = random.nextDouble() < (d == 0 ? 0.15 : 0.7);
        List<String> row = new ArrayList<>(List.of(
                List.of("I", "j", "k").get(a),
                b ? "yes" : "no",
                c ? "yes" : "no",
                has("--bin") || has("--cut") || has("raw")
                        ? String.format(Locale.ROOT, "%.1f", d + random.nextDouble())
                        : String.valueOf(d),
                e ? "yes" : "no"));
        if (skips() && a == 2) {
            row.set(2, has("--skipped") ? "n/a" : "");
        }
        if (has("nested") && !row.get(2).equals("yes")) {
            row.set(4, "");
        }
        for (int column :
                has("--skipped") || !skips() ? List.of(0, 1, 2, 3) : seed % 3 == 0 ? List.of(0, 1, 3) : List.of(1, 3)) {
            if (has("--gaps") && random.nextInt(16) == 0) {
                row.set(column, "");
            }
        }
        return String.join(",", row);
    }

    private static String network() {
        return """
                network n {}
                variable A { type discrete [3] { I, j, k }; }
                variable B { type discrete [2] { yes, no }; }
                variable C { type discrete [2] { no, yes }; }
                variable D { type discrete [4] { 0, 1, 2, 3 }; }
                variable E { type discrete [2] { no, yes }; }
                probability (A) { table 0.2, 0.3, 0.5; }
                probability (B | A) { (I) 0.5, 0.5; (j) 0, 1; (k) 0.9, 0.1; }
                probability (C | B) { (yes) 0.25, 0.75; (no) 0.5, 0.5; }
                probability (D | C) { (no) 0.1, 0.2, 0.3, 0.4; (yes) 0.7, 0.1, 0.1, 0.1; }
                probability (E) { table 0.4, 0.6; }
                """;
    }

    /** A tree on A, B and C. */
    private String writtenTree() {
        String vertex = "{'stage': '%s', 'variable': '%s', 'edges': [{'label': 'no'%s}, {'label': 'yes'%s}]}";
        String c1 = ", 'to': " + vertex.formatted("c1", "C", "", "");
        String c2 = ", 'to': " + vertex.formatted("c2", "C", "", "");
        return ("{'tree': {'stage': 'a', 'variable': 'A', 'edges': [{'label': 'I', 'to': %s},"
                        + " {'label': 'j', 'to': %s}, {'label': 'k', 'to': %s}]}}")
                .formatted(
                        vertex.formatted("b1", "B", c1, c2),
                        vertex.formatted("b2", "B", c1, c1),
                        vertex.formatted("b1", "B", skips() ? "" : c2, skips() ? "" : c2))
                .replace('\'', '"');
    }

    @Override
    public String toString() {
        return choices.stream().filter(choice -> !choice.isEmpty()).collect(Collectors.joining("; ", "", " #" + seed));
    }
}
