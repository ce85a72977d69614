package dev.floret.remedy;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One line for the user, made of words and {@link Remedy remedies}. Immutable. */
public final class Note implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final String REMEDY = "\0";

    private final List<Object> parts;

    private Note(List<Object> parts) {
        this.parts = List.copyOf(parts);
    }

    /** Joins words, remedies and other notes, as in {@code Note.of("use ", Option.GAPS.set("drop"), " instead")}. */
    public static Note of(Object... parts) {
        List<Object> joined = new ArrayList<>();
        for (Object part : parts) {
            if (part instanceof Note note) {
                joined.addAll(note.parts);
            } else if (part instanceof Option option) {
                joined.add(option.set(""));
            } else {
                joined.add(part instanceof Remedy ? part : part.toString());
            }
        }
        return new Note(joined);
    }

    /** Joins some parts with a separator between them. */
    public static Note join(String separator, List<?> parts) {
        return of(parts.stream()
                .flatMap(part -> Stream.of(separator, part))
                .skip(1)
                .toArray());
    }

    public List<Remedy> remedies() {
        return parts.stream()
                .flatMap(part -> part instanceof Remedy remedy ? Stream.of(remedy) : Stream.empty())
                .toList();
    }

    /** The line, with each remedy as a front end spells it. */
    public String spell(Function<Remedy, String> spelling) {
        return parts.stream()
                .map(part -> part instanceof Remedy remedy ? spelling.apply(remedy) : part.toString())
                .collect(Collectors.joining());
    }

    /** The sentences that name no remedy, for a reader who has no options to change. */
    public String withoutRemedies() {
        return Stream.of(spell(remedy -> REMEDY).split("(?<=\\.) "))
                .filter(sentence -> !sentence.contains(REMEDY))
                .collect(Collectors.joining(" "));
    }

    /** The line, with each remedy as a Java call. */
    @Override
    public String toString() {
        return spell(Remedy::inJava);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Note note && parts.equals(note.parts);
    }

    @Override
    public int hashCode() {
        return parts.hashCode();
    }
}
