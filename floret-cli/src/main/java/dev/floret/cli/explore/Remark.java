package dev.floret.cli.explore;

import dev.floret.cli.terminal.Flags;
import dev.floret.data.check.Names;
import dev.floret.remedy.Option;
import dev.floret.remedy.Remedy;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A note on a table, in which each option that can be taken as it stands is a button. */
record Remark(List<Part> parts) {
    private static final Set<Option> WITHOUT_VALUE = Set.of(Option.IGNORE_CASE, Option.NO_SKIP_LOGIC);
    // The reader takes this for a byte that could not be decoded, so it is in no table's text.
    private static final String AROUND_OPTION = "\uffff";

    record Part(String text, boolean isOption) {}

    /** @param notes gives lines, with their remedies spelt by its argument */
    static List<Remark> all(Function<Function<Remedy, String>, List<String>> notes, DataFile file) {
        return notes.apply(Remark::spell).stream()
                .map(line -> file.told(line).split(AROUND_OPTION, -1))
                .map(texts -> new Remark(IntStream.range(0, texts.length)
                        .mapToObj(place -> new Part(texts[place], place % 2 == 1))
                        .toList()))
                .toList();
    }

    boolean offersChoice() {
        return parts.stream().anyMatch(Part::isOption);
    }

    boolean names(String column) {
        return parts.stream().anyMatch(part -> part.text.contains(Names.quote(column)));
    }

    private static String spell(Remedy remedy) {
        boolean whole = !remedy.value().isEmpty()
                || WITHOUT_VALUE.contains(remedy.option())
                || (remedy.option() == Option.DROP && !remedy.column().isEmpty());
        return whole && remedy.option() != Option.HEAP
                ? AROUND_OPTION + Flags.of(remedy) + AROUND_OPTION
                : Flags.of(remedy);
    }
}
