package dev.floret.cli.bridge;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.floret.io.frame.Column;
import dev.floret.io.frame.DataFrame;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads values as {@link Wire} lays them out. */
final class WireReader {
    private final DataInputStream in;

    WireReader(InputStream in) {
        this.in = new DataInputStream(in);
    }

    /** @throws java.io.EOFException when the caller has gone */
    @Nullable
    Object value() throws IOException {
        char letter = (char) in.readByte();
        return switch (letter) {
            case 'N' -> null;
            case 'T', 'F' -> letter == 'T';
            case 'D' -> take(Double.BYTES).getDouble();
            case 'I' -> (long) take(Double.BYTES).getDouble();
            case 'B' -> take(count()).array();
            case 'S' -> text();
            case 'M' -> new Wire.SavedModel(take(count()));
            case 'L' -> list();
            case 'O' -> pairs();
            case 'X' -> frame();
            case 'C' -> new Wire.Call(Objects.requireNonNull(value()), String.valueOf(value()), (List<?>) value());
            default -> throw new IOException("no value starts with " + letter);
        };
    }

    private List<@Nullable Object> list() throws IOException {
        List<@Nullable Object> items = new ArrayList<>();
        for (int left = count(); left > 0; left--) {
            items.add(value());
        }
        return items;
    }

    private Wire.Pairs pairs() throws IOException {
        List<Wire.Pair> pairs = new ArrayList<>();
        for (int left = count(); left > 0; left--) {
            pairs.add(new Wire.Pair(text(), value()));
        }
        return new Wire.Pairs(pairs);
    }

    private DataFrame frame() throws IOException {
        List<Column> columns = new ArrayList<>();
        for (int left = count(); left > 0; left--) {
            columns.add(column(text(), (char) in.readByte(), count()));
        }
        return new DataFrame(columns);
    }

    private Column column(String name, char kind, int rows) throws IOException {
        if (kind == 'n') {
            double[] numbers = new double[rows];
            take(Math.multiplyExact(rows, Double.BYTES)).asDoubleBuffer().get(numbers);
            return Column.numbers(name, numbers);
        }
        int[] codes = new int[rows];
        take(Math.multiplyExact(rows, Integer.BYTES)).asIntBuffer().get(codes);
        for (int row = 0; row < rows; row++) {
            codes[row] = Math.max(codes[row], 0) - 1;
        }
        int count = count();
        String[] levels = Arrays.copyOf(text().split("\0", -1), count);
        return switch (kind) {
            case 'f' -> Column.factor(name, levels, codes);
            case 'o' -> Column.ordered(name, levels, codes);
            default -> Column.text(name, levels, codes);
        };
    }

    private String text() throws IOException {
        return new String(take(count()).array(), UTF_8);
    }

    private int count() throws IOException {
        return Integer.reverseBytes(in.readInt());
    }

    private ByteBuffer take(int count) throws IOException {
        byte[] bytes = new byte[count];
        in.readFully(bytes);
        return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
    }
}
