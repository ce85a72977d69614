package dev.floret.io.result.query;

import dev.floret.io.frame.DataFrame;
import dev.floret.io.json.Fields;
import dev.floret.io.result.Document;
import dev.floret.io.result.Result;
import dev.floret.io.result.ResultTable;
import dev.floret.remedy.Note;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The answers to several questions that were asked at once, in their order. */
public record SeveralAnswers(List<Result> answers) implements Result {
    /** A single answer stands for itself. */
    public static Result of(List<Result> answers) {
        return answers.size() == 1 ? answers.get(0) : new SeveralAnswers(answers);
    }

    @Override
    public Fields fields() {
        return Fields.of("answers", answers.stream().map(Result::fields));
    }

    @Override
    public void describe(Document document) {
        for (int i = 0; i < answers.size(); i++) {
            if (i > 0) {
                document.line("");
            }
            answers.get(i).describe(document);
        }
    }

    @Override
    public List<Note> notes() {
        return answers.stream()
                .flatMap(answer -> answer.notes().stream())
                .distinct()
                .toList();
    }

    @Override
    public List<ResultTable<?>> tables() {
        return answers.stream().flatMap(answer -> answer.tables().stream()).toList();
    }

    @Override
    public DataFrame frame() {
        Map<String, DataFrame> parts = new LinkedHashMap<>();
        answers.forEach(answer -> parts.put(String.valueOf(answer.fields().get("variable")), answer.frame()));
        return DataFrame.stacked("variable", parts);
    }
}
