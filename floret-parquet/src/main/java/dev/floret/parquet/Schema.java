package dev.floret.parquet;

import dev.floret.data.FloretException;
import dev.floret.data.Names;
import dev.floret.io.table.Frame;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The columns stored in a table's files, which must agree on them. */
final class Schema {
    private static final String QUERY = "SELECT name, duckdb_type, coalesce(num_children, 0)::INTEGER,"
            + " repetition_type = 'REPEATED' FROM parquet_schema($1)";
    private static final Pattern NUMBER = Pattern.compile("U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|DOUBLE|DECIMAL.*");

    private record Field(String name, String type, boolean nested) {
        Frame.Column column() {
            Frame.Kind plain = NUMBER.matcher(type).matches() ? Frame.Kind.NUMBER : Frame.Kind.LABEL;
            return new Frame.Column(name, nested ? Frame.Kind.NESTED : type.equals("FLOAT") ? Frame.Kind.FLOAT : plain);
        }
    }

    private Schema() {}

    static List<Frame.Column> read(Database database, Parts files) {
        List<Parts.Part> parts = files.list();
        try (Frame.Cursor elements = database.query(QUERY, List.of(files.patterns()))) {
            List<Field> first = nextFile(elements);
            for (Parts.Part part : parts.subList(1, parts.size())) {
                requireAlike(parts.get(0), first, part, nextFile(elements));
            }
            return first.stream().map(Field::column).toList();
        }
    }

    /** A file's elements form a tree, listed depth first. Its columns are the children of the root. */
    private static List<Field> nextFile(Frame.Cursor elements) {
        List<Field> fields = new ArrayList<>();
        for (int left = children(elements); left > 0; left--) {
            int below = children(elements);
            fields.add(new Field(
                    String.valueOf(elements.get(0)),
                    String.valueOf(elements.get(1)),
                    below > 0 || Boolean.TRUE.equals(elements.get(3))));
            while (below > 0) {
                below += children(elements) - 1;
            }
        }
        return fields;
    }

    /** Moves to the next element, and returns its number of children. */
    private static int children(Frame.Cursor elements) {
        return elements.next() && elements.get(2) instanceof Integer children ? children : 0;
    }

    private static void requireAlike(Parts.Part first, List<Field> expected, Parts.Part part, List<Field> found) {
        Set<Field> inFirst = Set.copyOf(expected);
        Set<Field> inPart = Set.copyOf(found);
        Stream.concat(expected.stream(), found.stream())
                .filter(field -> !inFirst.contains(field) || !inPart.contains(field))
                .map(Field::name)
                .findFirst()
                .ifPresent(name -> {
                    throw new FloretException(part.name() + ": the column " + Names.quote(name) + " is "
                            + type(name, found) + " here but " + type(name, expected) + " in " + first.name()
                            + "; the files of a folder need the same columns");
                });
        if (!first.partition().keySet().equals(part.partition().keySet())) {
            throw new FloretException(part.name() + ": its folders name other columns than those of " + first.name()
                    + "; the files of a folder need the same partitions");
        }
    }

    private static String type(String name, List<Field> fields) {
        return fields.stream()
                .filter(field -> field.name().equals(name))
                .map(Field::type)
                .findFirst()
                .orElse("absent");
    }
}
