package dev.floret.io.table;

import static dev.floret.io.table.Tables.READER;
import static dev.floret.io.table.Tables.levels;
import static dev.floret.io.table.Tables.names;
import static dev.floret.io.table.Tables.open;
import static dev.floret.io.table.Tables.read;
import static dev.floret.io.table.Tables.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableReaderTest {
    private static final String COUNTED = "A,B,Freq\na,x,3\na,y,1\nb,x,0\nb,y,4\n";

    @Test
    void countsStandForRepeatedRows() {
        Dataset repeated =
                read("A,B\n" + "a,x\n".repeat(3) + "a,y\n" + "b,y\n".repeat(4)).data();
        assertThat(read(COUNTED).data()).isEqualTo(repeated);
        assertThat(read(COUNTED.replace("Freq", "COUNT").replace("3", "3.0").replace("4", "4e0"))
                        .data())
                .isEqualTo(repeated);
        assertThat(read(READER.withCountColumn("n"), COUNTED.replace("Freq", "N"))
                        .data())
                .isEqualTo(repeated);
    }

    @Test
    void aCountOfZeroDeclaresItsLevels() {
        assertThat(levels(read("A,Freq\na,3\nb,0\n"), 0)).containsExactly("a", "b");
    }

    @Test
    void freqIsAVariableIfItHoldsWordsOrIsAskedFor() {
        assertThat(names(read("A,Freq\na,daily\nb,never\n"))).containsExactly("A", "Freq");
        assertThat(names(read(READER.withoutCountColumn(), COUNTED))).containsExactly("A", "B", "Freq");
        assertThat(read(READER.withColumns(List.of("Freq", "A")), COUNTED)
                        .data()
                        .size())
                .isEqualTo(4);
    }

    @Test
    void chosenColumnsKeepTheCountsAndIgnoreTheRest() {
        String text = "ID,A,Note,Note,,B,Freq\n" + rows(20_000, i -> i + ",a,,,stray,x,2");
        Table table = read(READER.withColumns(List.of("b", "A")), text);
        assertThat(table.data())
                .isEqualTo(Dataset.builder(List.of("B", "A"))
                        .add(List.of("x", "a"), 40_000)
                        .build());
        assertThat(table.account().columnsLeftOut()).containsOnlyKeys("ID", "Note");
    }

    @Test
    void dropsColumnsWithoutChangingTheReaderItCameFrom() {
        assertThat(names(read(READER.withoutColumns(List.of("a")), COUNTED))).containsExactly("B");
        assertThat(names(read(COUNTED))).containsExactly("A", "B");
    }

    @Test
    void blankAndNaAreNotRecordedButNoneIsALevel() {
        Table table = read("Dose,Pain,Site\n1,None,s\n2,Mild,s\n,Mild,s\n10,None,NA\n");
        assertThat(levels(table, 0)).containsExactly("1", "2", "10");
        assertThat(levels(table, 1)).containsExactly("Mild", "None");
        assertThat(table.account().notRecorded()).containsExactly(entry("Dose", 1L), entry("Site", 1L));
    }

    @Test
    void tellsSkippedFromNotRecorded() {
        TableReader reader = READER.withSkippedTokens(List.of("n/a")).withMissingTokens(List.of("?"));
        Table table = read(reader, "Smokes,Brand,Freq\nno,n/a,4\nyes,p,3\nyes,NA,1\nyes,?,2\nyes,,1\n");
        assertThat(table.data().variables().get(1)).isEqualTo(new Variable("Brand", List.of("NA", "p"), true));
        assertThat(table.account().notRecorded()).containsExactly(entry("Brand", 3L));
    }

    @Test
    void aBlankCanMeanSkipped() {
        Table table = read(READER.withSkippedTokens(List.of("")), "A,B\na,\nb,x\n");
        assertThat(table.data().variables().get(1).skippable()).isTrue();
        assertThat(table.account().notRecorded()).isEmpty();
    }

    @Test
    void ignoringCaseKeepsTheCommonestSpelling() {
        Table table = read(READER.withIgnoreCase(true), "A,B\nYES,x\nyes,x\nyes,na\nNo,x\n");
        assertThat(table.data())
                .isEqualTo(read("A,B\nyes,x\nyes,x\nyes,\nNo,x\n").data());
        assertThat(table.account().caseVariants()).isEmpty();
    }

    @Test
    void binsAtQuantilesInOrder() {
        Table table = read(READER.withBins("x", 4), "X,B\n" + rows(20_000, i -> (i - 9_999) / 2.0 + ",b") + "NA,b\n");
        assertThat(levels(table, 0)).containsExactly("up to -2500", "over -2500 to 0", "over 0 to 2500", "over 2500");
        assertThat(table.data().totals(0)).containsExactly(5000, 5000, 5000, 5000);
        assertThat(table.account().notRecorded()).containsExactly(entry("X", 1L));
    }

    @Test
    void binsFollowCountsAndNeverSplitTies() {
        assertThat(levels(read(READER.withBins("X", 2), "X;Freq\n1,5;9\n2;1\n3;1\n4;1\n"), 0))
                .containsExactly("up to 1.5", "over 1.5");
        assertThat(levels(read(READER.withBins("X", 4), "X,Freq\n1,1\n2,99\n"), 0))
                .containsExactly("up to 1", "over 1");
    }

    @ParameterizedTest
    @ValueSource(ints = {50, 200})
    void acceptsManyHonestLevels(int count) {
        Table table = read("Place,Code\n" + rows(count * 3 / 2, i -> "p" + i % count + "," + i % count));
        assertThat(levels(table, 0)).hasSize(count);
        assertThat(levels(table, 1)).hasSize(count);
        assertThat(table.account().warnings()).singleElement().asString().contains("many numbers in 'Code'");
    }

    @Test
    void onlyWarnsOfAnIdThatIsAskedForByName() {
        Table table = read(READER.withColumns(List.of("ID")), "ID,A\n" + rows(30, i -> "p" + i + ",a"));
        assertThat(table.account().warnings()).singleElement().asString().contains("'ID' has 30 different values");
    }

    @Test
    void streamsRowsInInputOrder() {
        List<String> seen = new ArrayList<>();
        try (TableRows cursor =
                open(READER, "Title\n,ID,A,Freq\n" + rows(2000, i -> i + ",p" + i + ", NA ," + i % 3))) {
            assertThat(cursor.columns()).containsExactly("ID", "A");
            while (cursor.next()) {
                seen.add(cursor.values() + " " + cursor.count() + " " + cursor.isMissing(1));
            }
        }
        assertThat(seen).hasSize(2000).startsWith("[p0, NA] 0.0 true").endsWith("[p1999, NA] 1.0 true");
    }

    @Test
    void manyWholeNumbersAreKeptAndNamedAsContinuous() {
        Table table = read(READER, "Age,Region\n" + rows(300, i -> (18 + i % 40) + "," + i % 12));
        assertThat(table.data().variables().get(0).levels()).hasSize(40);
        assertThat(table.account().warnings()).singleElement().asString().contains("withCuts(\"Age\", \"auto\")");
    }

    @Test
    void tellsApartLabelsThatDifferAnywhere() {
        Table table = read("Place\n" + rows(3000, i -> "no. " + (100 + i % 300) + " of the northern district"));
        assertThat(table.data().totals(0)).hasSize(300).containsOnly(10);
    }
}
