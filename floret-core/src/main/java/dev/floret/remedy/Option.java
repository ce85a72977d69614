package dev.floret.remedy;

import java.util.Locale;

/** The options that a {@link Remedy} can name, each with the Java method or argument that sets it. */
public enum Option {
    ABSORBING("withAbsorbing"),
    ADJUST("adjustingFor"),
    AHEAD("ahead"),
    BIN("withBins"),
    CLUSTER("withClusterColumn", "\"%s\""),
    COUNT("withCountColumn", "\"%s\""),
    CUT("withCuts", "\"%s\""),
    DATA("rows"),
    DECIMAL("withDecimalMark", "\"%s\""),
    DELIMITER("withDelimiter"),
    DO("Risk.under"),
    DROP("withoutColumns"),
    ENCODING("withEncoding"),
    GAPS("withGaps", "Gaps.%S"),
    GIVEN("given"),
    /** The size of Java's heap, which is set when Java starts. */
    HEAP("-Xmx", "java -Xmx%s"),
    IGNORE_CASE("withIgnoreCase(true)"),
    IMPOSSIBLE("Shape.withImpossible"),
    LEVELS("withLevels"),
    LIMIT("limit"),
    MAX_PARENTS("withMaxParents"),
    MEMORY("withMemory"),
    MISSING("withMissing"),
    NO_SCORES("scored = false"),
    NO_SKIP_LOGIC("Shape.withSkipLogic(false)"),
    ORDINAL("withOrdinal"),
    ORDER("withColumns"),
    RECODE("withRecode"),
    PARENTS("withParents"),
    REPLICATES("Replicates.of"),
    SEARCH("withSearch", "Search.named(\"%s\")"),
    SHEET("withSheet"),
    SKIPPED("withSkippedTokens"),
    SWEEPS("withSweeps"),
    VARIABLE("withVariables"),
    WAVES("PanelReader.wide"),
    WEIGHT("withWeightColumn", "\"%s\"");

    final String javaName;
    final String javaValue;

    Option(String javaName) {
        this(javaName, "%s");
    }

    Option(String javaName, String javaValue) {
        this.javaName = javaName;
        this.javaValue = javaValue;
    }

    /** The name from which front ends make theirs: "no-skip-logic". */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public Remedy set(String value) {
        return new Remedy(this, "", value);
    }

    public Remedy on(String column) {
        return on(column, "");
    }

    public Remedy on(String column, String value) {
        return new Remedy(this, column, value);
    }
}
