package dev.floret.io;

import dev.floret.data.FloretException;
import dev.floret.data.check.Names;
import dev.floret.io.json.Fields;
import dev.floret.io.json.Json;
import dev.floret.panel.Measure;
import dev.floret.panel.PanelModel;
import dev.floret.panel.Tally;
import dev.floret.panel.Timeline;
import dev.floret.panel.Transitions;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The file of a dynamic model, which holds ordinary model documents for its baseline and its transitions. */
final class PanelJson {
    private static final String FORMAT = "floret-panel";
    private static final int VERSION = 1;

    private PanelJson() {}

    static boolean isPanel(Json document) {
        return document.isObject()
                && document.find("format")
                        .filter(format -> format.isText() && format.text().equals(FORMAT))
                        .isPresent();
    }

    static Object document(PanelModel model) {
        Timeline timeline = model.timeline();
        Fields document = Fields.of("format", FORMAT, "version", VERSION, "people", model.people());
        timeline.keys().ifPresent(keys -> document.with("id", keys.id(), "time", keys.time()));
        return document.with("waves", timeline.waves())
                .with("covariates", timeline.covariates().stream().map(ModelJsonWriter::variable))
                .with("measures", IntStream.range(0, timeline.measures().size()).mapToObj(m -> measure(model, m)))
                .with("ending", Names.word(timeline.ending()), "freeHazards", model.hasFreeHazards())
                .with("baseline", ModelJsonWriter.document(model.baseline()))
                .with("groups", model.groups().stream().map(PanelJson::tally));
    }

    private static Fields tally(Tally group) {
        return Fields.of("stages", List.of(group.stages()))
                .with("observed", List.of(group.observed()), "expected", List.of(group.expected()))
                .with("moves", List.of(group.moves()), "expectedMoves", List.of(group.expectedMoves()));
    }

    static PanelModel read(Json document) {
        int version = document.get("version").index(1, Integer.MAX_VALUE);
        if (version > VERSION) {
            throw new FloretException("it has format version " + version + ", so it needs a later release of Floret");
        }
        List<Json> measures = document.get("measures").items();
        Timeline timeline = new Timeline(
                each(document.get("covariates"), ModelJsonReader::variable),
                measures.stream().map(PanelJson::measure).toList(),
                each(document.get("waves"), Json::text),
                Names.choice(document.get("ending").text(), List.of(Timeline.Ending.values()), Names::word, "ending"),
                document.find("id")
                        .map(id -> new Timeline.Keys(
                                id.text(), document.get("time").text())));
        return new PanelModel(
                timeline,
                ModelJsonReader.read(document.get("baseline")),
                measures.stream()
                        .map(measure -> new Transitions(each(measure.get("transitions"), ModelJsonReader::read)))
                        .toList(),
                each(
                        document.get("groups"),
                        group -> new Tally(
                                counts(group.get("stages")),
                                counts(group.get("observed")),
                                counts(group.get("expected")),
                                counts(group.get("moves")),
                                counts(group.get("expectedMoves")))),
                document.get("freeHazards").bool(),
                document.get("people").number());
    }

    private static Object measure(PanelModel model, int index) {
        Measure measure = model.timeline().measures().get(index);
        return Fields.of("variable", ModelJsonWriter.variable(measure.variable()))
                .with("columns", measure.columns(), "absorbing", measure.absorbing())
                .with(
                        "transitions",
                        model.transitions().get(index).parts().stream().map(ModelJsonWriter::document));
    }

    private static Measure measure(Json json) {
        return new Measure(
                ModelJsonReader.variable(json.get("variable")),
                each(json.get("columns"), Json::text),
                each(json.get("absorbing"), Json::text));
    }

    private static double[][] counts(Json json) {
        double[][] counts = each(json, Json::numbers).toArray(double[][]::new);
        if (!Arrays.stream(counts)
                .flatMapToDouble(Arrays::stream)
                .allMatch(count -> count >= 0 && Double.isFinite(count))) {
            throw json.error("holds a count that is negative or not finite");
        }
        return counts;
    }

    private static <T> List<T> each(Json list, Function<Json, T> read) {
        return list.items().stream().map(read).toList();
    }
}
