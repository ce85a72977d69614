package dev.floret.report.page;

import dev.floret.io.Decimals;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A list whose end the reader opens with a click.
 *
 * @param label what the rest is, as in "and 3 more levels"; empty if there is none
 */
public record Fold<T>(List<T> shown, List<T> rest, String label) {
    /** The first few. A rest of one would take the room of its label, so it is shown too. */
    public static <T> Fold<T> after(int count, List<T> things, String noun) {
        return largest(count, things, thing -> 0, noun);
    }

    /** The largest few, and then the rest, each in their own order. */
    public static <T> Fold<T> largest(int count, List<T> things, ToDoubleFunction<T> size, String noun) {
        if (things.size() <= count + 1) {
            return new Fold<>(things, List.of(), "");
        }
        List<Integer> places = IntStream.range(0, things.size()).boxed().toList();
        Set<Integer> first = Set.copyOf(Words.largest(places, place -> size.applyAsDouble(things.get(place)), count));
        Map<Boolean, List<T>> parts = places.stream()
                .collect(Collectors.partitioningBy(
                        first::contains, Collectors.mapping(things::get, Collectors.toList())));
        return new Fold<>(
                parts.getOrDefault(true, List.of()),
                parts.getOrDefault(false, List.of()),
                "and " + Decimals.count(things.size() - count, "more " + noun));
    }

    public <U> Fold<U> map(Function<T, U> change) {
        return new Fold<>(
                shown.stream().map(change).toList(), rest.stream().map(change).toList(), label);
    }
}
