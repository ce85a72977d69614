package dev.floret.io.result;

import dev.floret.io.frame.DataFrame;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes data frames of a result. */
final class Frames {
    private Frames() {}

    static DataFrame summary(Result result) {
        ResultTable<Result> summary = ResultTable.of("summary", List.of(result));
        result.fields().forEach((name, value) -> {
            if (value instanceof Number number) {
                summary.number(name, row -> number.doubleValue());
            } else if (value instanceof Boolean flag) {
                summary.number(name, row -> flag ? 1 : 0);
            } else if (value instanceof String text) {
                summary.text(name, row -> text);
            }
        });
        return summary.frame();
    }

    /** Where a name recurs, the later frames are "name 2" and so on. */
    static Map<String, DataFrame> of(Result result) {
        Map<String, DataFrame> frames = new LinkedHashMap<>(Map.of("summary", summary(result)));
        for (ResultTable<?> table : result.tables()) {
            String name = table.name();
            for (int copy = 2; frames.containsKey(name); copy++) {
                name = table.name() + " " + copy;
            }
            frames.put(name, table.frame());
        }
        return frames;
    }

    static List<ResultTable<?>> described(Result result) {
        List<ResultTable<?>> tables = new ArrayList<>();
        result.describe(new Document() {
            @Override
            public void line(String text) {}

            @Override
            public <T> void table(ResultTable<T> table) {
                tables.add(table);
            }
        });
        return tables;
    }
}
