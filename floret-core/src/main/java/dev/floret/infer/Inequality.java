package dev.floret.infer;

import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.data.check.Bins;
import dev.floret.data.check.Names;
import dev.floret.data.check.Spelling;
import dev.floret.remedy.Note;
import dev.floret.remedy.Option;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Picks the levels of a variable that lie above or below a bound. Skips and gaps lie on no side. */
record Inequality(boolean above, boolean inclusive) {
    static Inequality of(String sign) {
        return new Inequality(sign.startsWith(">"), sign.endsWith("="));
    }

    /** @param bound a number, for numeric levels or ranges, or else a level of an ordinal variable */
    List<String> levels(Variable variable, String bound) {
        List<String> recorded =
                variable.levels().stream().filter(Variable::isAnswer).toList();
        Optional<Double> number = Bins.number(bound);
        Optional<Bins> bins = Bins.withLabels(recorded).filter(unused -> number.isPresent());
        List<String> levels;
        if (bins.isPresent()) {
            levels = ofRanges(variable, bins.orElseThrow(), number.orElseThrow());
        } else if (number.isPresent()
                && recorded.stream().allMatch(level -> Bins.number(level).isPresent())) {
            levels = recorded.stream()
                    .filter(level -> holds(Bins.number(level).orElseThrow().compareTo(number.orElseThrow())))
                    .toList();
        } else if (variable.ordinal()) {
            int place = Names.indexOf(bound, recorded, "level of " + Names.quote(variable.name()));
            levels = IntStream.range(0, recorded.size())
                    .filter(level -> holds(level - place))
                    .mapToObj(recorded::get)
                    .toList();
        } else {
            throw new FloretException(Note.of(
                    "the levels of " + Names.quote(variable.name()) + " have no order to compare " + Names.quote(bound)
                            + " in; list those that you mean as in A=x|y, or read it with ",
                    Option.ORDINAL.set(variable.name())));
        }
        if (levels.isEmpty()) {
            throw new IllegalArgumentException(
                    "no level of " + Names.quote(variable.name()) + " is " + this + " " + bound);
        }
        return levels;
    }

    @Override
    public String toString() {
        return (above ? ">" : "<") + (inclusive ? "=" : "");
    }

    private boolean holds(int comparison) {
        return comparison == 0 ? inclusive : (comparison > 0) == above;
    }

    private List<String> ofRanges(Variable variable, Bins bins, double bound) {
        List<String> labels = bins.labels();
        // The last number below the divide, and the first above it.
        double low = above == inclusive ? Math.nextDown(bound) : bound;
        int first = labels.indexOf(bins.labelOf(Math.nextUp(low)));
        if (bins.labelOf(low).equals(labels.get(first))) {
            throw new FloretException(Note.of(
                    Names.quote(variable.name() + this + Spelling.plain(bound)) + " divides the range "
                            + Names.quote(labels.get(first))
                            + "; ask with >= or < at the start of a range, or read the table with ranges of your own, by ",
                    Option.CUT));
        }
        return above ? labels.subList(first, labels.size()) : labels.subList(0, first);
    }
}
