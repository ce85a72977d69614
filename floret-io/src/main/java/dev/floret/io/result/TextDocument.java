package dev.floret.io.result;

import dev.floret.data.check.Memory;
import dev.floret.remedy.Note;
import dev.floret.remedy.Remedy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Hands on a result line by line, with its tables indented and in aligned columns. */
public record TextDocument(Consumer<String> lines, Function<Remedy, String> spelling) implements Document {
    private static final int BYTES_PER_CELL = 24;

    @Override
    public void advise(Note note) {
        line(note.spell(spelling));
    }

    @Override
    public void line(String text) {
        lines.accept(text);
    }

    @Override
    public <T> void table(ResultTable<T> table) {
        Memory memory = new Memory("a table of this many rows");
        List<List<String>> rows = new ArrayList<>(List.of(table.headers()));
        table.forEachShownRow(cells -> {
            int height = cells.stream().mapToInt(List::size).max().orElse(0);
            for (int line = 0; line < height; line++) {
                List<String> row = new ArrayList<>(cells.size());
                for (List<String> cell : cells) {
                    row.add(line < cell.size() ? cell.get(line) : "");
                    memory.take(BYTES_PER_CELL + row.get(row.size() - 1).length());
                }
                rows.add(row);
            }
        });
        int[] widths = new int[table.headers().size()];
        for (List<String> row : rows) {
            for (int column = 0; column < widths.length; column++) {
                widths[column] = Math.max(widths[column], width(row.get(column)));
            }
        }
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                String text = row.get(column);
                String padding = " ".repeat(widths[column] - width(text));
                line.append("  ").append(table.isRightAligned(column) ? padding + text : text + padding);
            }
            line(line.toString().stripTrailing());
        }
    }

    private static int width(String text) {
        return text.codePointCount(0, text.length());
    }
}
