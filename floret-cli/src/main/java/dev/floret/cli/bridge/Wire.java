package dev.floret.cli.bridge;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The values that cross the bridge, in a form that base R reads and writes a whole column at a time. Each is one letter
 * and then its content. Numbers are little-endian, and a count is an int.
 *
 * <pre>
 * N T F   null, true, false
 * D I     a double; I if it is whole by its type
 * B S M   a count and so many bytes: as they are, UTF-8 text, or a model file
 * L       a count and so many values
 * O       a count and so many pairs of a name and a value
 * X       a count and so many columns, each a name, a letter and a count of rows, and then
 *           n      doubles
 *           t f o  for text, a factor and an ordered one: ints from 1, of which a lower one is missing,
 *                  a count of levels, and their text with a NUL after each, in the form of a name
 * C       a call of Java: three values, as in {@link Call}
 * J       an object that stays in Java: its text
 * </pre>
 *
 * A name is an S without its letter.
 */
final class Wire {
    record Pair(String name, @Nullable Object value) {}

    /** Named values from the caller. They are no map, since R lets a name recur, as two edits of one kind need. */
    record Pairs(List<Pair> all) {
        static final Pairs NONE = new Pairs(List.of());

        <T> Optional<T> get(String name, Class<T> type) {
            return all.stream()
                    .filter(pair -> pair.name.equals(name))
                    .map(Pair::value)
                    .filter(type::isInstance)
                    .map(type::cast)
                    .findFirst();
        }
    }

    /** A model, as its file holds it. */
    record SavedModel(ByteBuffer bytes) {}

    /**
     * @param on the name of a class after "dev.floret.", a model, or another call
     * @param arguments null for a constant
     */
    record Call(Object on, String member, @Nullable List<?> arguments) {}

    /** An object that has no form in the caller's language, which holds on to the call that made it instead. */
    record Opaque(String text) {}

    private Wire() {}
}
