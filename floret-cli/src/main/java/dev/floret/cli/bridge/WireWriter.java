package dev.floret.cli.bridge;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.floret.io.frame.Column;
import dev.floret.io.frame.DataFrame;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Array;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes values as {@link Wire} lays them out. As in JSON, whatever has no form of its own is written as its text. */
final class WireWriter {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    private WireWriter() {}

    static byte[] bytes(@Nullable Object value) {
        WireWriter writer = new WireWriter();
        writer.value(value);
        return writer.out.toByteArray();
    }

    private void value(@Nullable Object value) {
        if (value == null) {
            out.write('N');
        } else if (value instanceof Boolean truth) {
            out.write(truth ? 'T' : 'F');
        } else if (value instanceof Number number) {
            out.write(number instanceof Integer || number instanceof Long || number instanceof BigInteger ? 'I' : 'D');
            out.writeBytes(buffer(Double.BYTES).putDouble(number.doubleValue()).array());
        } else if (value instanceof byte[] bytes) {
            out.write('B');
            counted(bytes);
        } else if (value instanceof Wire.SavedModel model) {
            out.write('M');
            counted(model.bytes().array());
        } else if (value instanceof Map<?, ?> fields) {
            out.write('O');
            count(fields.size());
            fields.forEach((name, field) -> {
                text(name.toString());
                value(field);
            });
        } else if (value instanceof DataFrame frame) {
            out.write('X');
            count(frame.columns().size());
            frame.columns().forEach(this::column);
        } else if (value instanceof Wire.Opaque object) {
            out.write('J');
            text(object.text());
        } else {
            items(value).ifPresentOrElse(this::list, () -> {
                out.write('S');
                text(value.toString());
            });
        }
    }

    /** The items of a collection, a stream or an array. */
    static Optional<List<?>> items(Object value) {
        if (value.getClass().isArray()) {
            return Optional.of(IntStream.range(0, Array.getLength(value))
                    .mapToObj(i -> Array.get(value, i))
                    .toList());
        }
        if (value instanceof Collection<?> items) {
            return Optional.of(new ArrayList<>(items));
        }
        return value instanceof Stream<?> items ? Optional.of(items.toList()) : Optional.empty();
    }

    private void list(List<?> items) {
        out.write('L');
        count(items.size());
        items.forEach(this::value);
    }

    @SuppressWarnings("ByteBufferBackingArray") // The buffer is newly allocated.
    private void column(Column column) {
        text(column.name());
        out.write(column.isNumeric() ? 'n' : column.isOrdered() ? 'o' : column.isFactor() ? 'f' : 't');
        count(column.size());
        ByteBuffer cells = buffer(Math.multiplyExact(column.size(), column.isNumeric() ? Double.BYTES : Integer.BYTES));
        if (column.isNumeric()) {
            cells.asDoubleBuffer().put(column.toNumbers());
            out.writeBytes(cells.array());
            return;
        }
        for (int code : column.codes()) {
            cells.putInt(code + 1);
        }
        out.writeBytes(cells.array());
        count(column.levels().length);
        text(Stream.of(column.levels())
                .map(level -> level.replace('\0', ' ') + '\0')
                .collect(Collectors.joining()));
    }

    private void text(String text) {
        counted(text.getBytes(UTF_8));
    }

    private void counted(byte[] bytes) {
        count(bytes.length);
        out.writeBytes(bytes);
    }

    private void count(int count) {
        out.writeBytes(buffer(Integer.BYTES).putInt(count).array());
    }

    private static ByteBuffer buffer(int size) {
        return ByteBuffer.allocate(size).order(LITTLE_ENDIAN);
    }
}
