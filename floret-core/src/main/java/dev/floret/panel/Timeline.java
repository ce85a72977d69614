package dev.floret.panel;

import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.infer.Conditions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a panel records of each person. Its <em>columns</em> are the covariates and then, wave by wave, the measures.
 * Waves are numbered from 0, and may lie past the last one that was observed.
 *
 * @param waves what the observed waves are called
 * @param keys present if the table had a row for each person and wave
 */
public record Timeline(
        List<Variable> covariates, List<Measure> measures, List<String> waves, Ending ending, Optional<Keys> keys) {
    /** The most waves that a forecast may go past the last. */
    public static final int MOST_AHEAD = 1_000;

    private static final Pattern NUMBERED = Pattern.compile("(.*?)((?<![^_])-)?(\\d{1,9})");

    /** The columns of a long table that name the person and the wave. */
    public record Keys(String id, String time) {}

    /** What becomes of the other measures once the first has reached an absorbing level. */
    public enum Ending {
        /** They go on. */
        NONE,
        /** They do not apply from the next wave on. */
        NEXT_WAVE,
        /** They do not apply from that very wave on. */
        SAME_WAVE
    }

    public Timeline {
        covariates = List.copyOf(covariates);
        measures = List.copyOf(measures);
        waves = List.copyOf(waves);
        if (measures.isEmpty() || waves.size() < 2) {
            throw new FloretException("a panel needs a variable that is measured at two or more waves");
        }
        for (Measure measure : measures) {
            if (measure.columns().size() != waves.size()) {
                throw new FloretException(Names.quote(measure.name()) + " has "
                        + measure.columns().size() + " waves, but "
                        + Names.quote(measures.get(0).name()) + " has " + waves.size());
            }
        }
        Variable.requireDistinct(
                Stream.concat(
                                Variable.names(covariates).stream(),
                                measures.stream().map(Measure::name))
                        .toList(),
                "variable");
    }

    /** The place of a measure, matched as by {@link Names#indexOf}. */
    public int indexOf(String measure) {
        return Names.indexOf(measure, measures.stream().map(Measure::name).toList(), "variable of the waves");
    }

    /** The place of a measure, or -1 if the name is none. */
    public int find(String measure) {
        return Names.find(measure, measures.stream().map(Measure::name).toList());
    }

    /** The place of a measure at a wave among the columns. */
    public int column(int wave, int measure) {
        return covariates.size() + wave * measures.size() + measure;
    }

    /** The wave of a column, or -1 for a covariate. */
    public int waveOf(int column) {
        return column < covariates.size() ? -1 : (column - covariates.size()) / measures.size();
    }

    /** The measure of a column that is no covariate. */
    public int measureOf(int column) {
        return (column - covariates.size()) % measures.size();
    }

    /** The number of waves up to so many past the last. */
    public int ahead(int count) {
        if (count < 0 || count > MOST_AHEAD) {
            throw new IllegalArgumentException("the waves ahead must be from 0 to " + MOST_AHEAD + ", not " + count);
        }
        return waves.size() + count;
    }

    /** The columns of so many waves. */
    public List<Variable> columns(int waveCount) {
        List<Variable> columns = new ArrayList<>(covariates);
        List<List<String>> names = measures.stream()
                .map(measure -> continued(measure.columns(), measure.name(), waveCount))
                .toList();
        for (int wave = 0; wave < waveCount; wave++) {
            for (int m = 0; m < measures.size(); m++) {
                Variable variable = variable(m);
                columns.add(new Variable(
                        names.get(m).get(wave), variable.levels(), variable.skippable(), variable.ordinal()));
            }
        }
        return columns;
    }

    /** A measure's variable, with the skip if an absorbing level of the first measure ends it. */
    public Variable variable(int measure) {
        return measures.get(measure).variable().withSkippable(measure > 0 && ending != Ending.NONE);
    }

    /** What so many waves are called. */
    public List<String> labels(int waveCount) {
        return continued(waves, "", waveCount);
    }

    /** The observed waves, and as many more as some conditions name. */
    public int wavesFor(List<String> conditions) {
        Set<String> named = Conditions.mentioned(conditions).stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
        int needed = waves.size();
        for (Measure measure : measures) {
            List<String> names = continued(measure.columns(), measure.name(), ahead(MOST_AHEAD));
            for (int wave = needed; wave < names.size(); wave++) {
                needed = named.contains(names.get(wave).toLowerCase(Locale.ROOT)) ? wave + 1 : needed;
            }
        }
        return needed;
    }

    /** Names that end in evenly rising numbers go on so, as w23, w24, w25. Others go on as stem+1, stem+2. */
    private static List<String> continued(List<String> names, String stem, int count) {
        List<Matcher> parts = names.stream().map(NUMBERED::matcher).toList();
        Matcher last = parts.get(parts.size() - 1);
        boolean numbered = parts.stream().allMatch(Matcher::matches)
                && parts.stream().allMatch(part -> part.group(1).equals(last.group(1)));
        long[] steps = IntStream.range(1, numbered ? parts.size() : 0)
                .mapToLong(wave -> number(parts.get(wave)) - number(parts.get(wave - 1)))
                .distinct()
                .toArray();
        long step = steps.length == 1 ? steps[0] : 0;
        List<String> all = new ArrayList<>(names.subList(0, Math.min(count, names.size())));
        for (int ahead = 1; all.size() < count; ahead++) {
            all.add(step > 0 ? last.group(1) + padded(number(last) + ahead * step, last.group(3)) : stem + "+" + ahead);
        }
        return all;
    }

    private static long number(Matcher name) {
        return Long.parseLong(name.group(3)) * (name.group(2) == null ? 1 : -1);
    }

    private static String padded(long number, String like) {
        return String.format(Locale.ROOT, like.startsWith("0") ? "%0" + like.length() + "d" : "%d", number);
    }
}
