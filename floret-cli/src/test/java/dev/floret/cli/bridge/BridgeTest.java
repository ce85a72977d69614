package dev.floret.cli.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.cli.Verbs;
import dev.floret.io.frame.Column;
import dev.floret.io.frame.DataFrame;
import dev.floret.io.json.Fields;
import dev.floret.remedy.Option;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the packages rely on. Their own tests run the process itself. */
class BridgeTest {
    private static final DataFrame PEOPLE = DataFrame.of(
            Column.ordered("dose", new String[] {"low", "none taken", "high"}, new int[] {0, 0, 0, 2, 2, -1}),
            Column.numbers("ill", new double[] {0, 0, 1, 1, 1, 1}));

    @Test
    void aFrameCrossesUnchanged() throws IOException {
        DataFrame back = (DataFrame) new WireReader(new ByteArrayInputStream(WireWriter.bytes(PEOPLE))).value();
        assertThat(back).usingRecursiveComparison().isEqualTo(PEOPLE);
    }

    @Test
    void valuesAreSpeltAsTheirOptionsLabelsSay() {
        assertThat(words(
                        "learn",
                        pairs(
                                "cut",
                                pairs("age", List.of(Double.NEGATIVE_INFINITY, 18.0, 65.5, Double.POSITIVE_INFINITY)),
                                "ignore_case",
                                true,
                                "only_observed",
                                false),
                        pairs("recode", pairs("A", pairs("new", List.of("x", "y"), "other", "z")), "target", null),
                        pairs("impossible", List.of(pairs("A", "x", "B", true), pairs("A", "y"))),
                        pairs(
                                "tier",
                                List.of(List.of("A", "B"), List.of("C")),
                                "forbid",
                                pairs("A", List.of("B", "C"))),
                        pairs("waves", pairs("job", List.of("j1", "j2")), "missing", pairs("", -99L, "educ", 7L))))
                .containsExactly(
                        "--json",
                        "--cut=age=18,65.5",
                        "--ignore-case",
                        "--recode=A:new=x|y",
                        "--recode=A:other=z",
                        "--impossible=A=x,B=TRUE",
                        "--impossible=A=y",
                        "--tier=A,B",
                        "--tier=C",
                        "--forbid=A:B",
                        "--forbid=A:C",
                        "--waves=job=j1,j2",
                        "--missing=-99",
                        "--missing=educ=7",
                        "--");
        assertThat(words("prob", pairs("likelihood", pairs("C", pairs("y", 0.9, "z", 0.25)))))
                .contains("--likelihood=C=y:0.9,z:0.25");
        assertThat(words("edit", pairs("split", List.of("V", 2.0, pairs("A", "x", "B", "y")))))
                .containsSequence("--split", "V", "2", "A=x,B=y");
    }

    @Test
    void anEmptyListIsNoneWhereThatIsNotTheDefault() {
        assertThat(words("effect", pairs("adjust", List.of(), "drop", List.of(), "count", false)))
                .containsExactly("--json", "--adjust=none", "--count=none", "--");
    }

    @Test
    void remediesAndMessagesAreInTheCallersLanguage() {
        assertThat(Language.R.spell(Option.CUT.on("a \"b\"", "none")))
                .isEqualTo("cut = list(\"a \\\"b\\\"\" = \"none\")");
        assertThat(Language.PYTHON.spell(Option.BIN.on("age", "4"))).isEqualTo("bin={\"age\": 4}");
        assertThat(Language.R.spell(Option.NO_SKIP_LOGIC.set(""))).isEqualTo("no_skip_logic = TRUE");
        assertThat(Language.PYTHON.respell(
                        "the model's --lambda needs --max-iter, not '--x'; see 'floret edit --help'"))
                .isEqualTo("the model's `lambda_` needs `max_iter`, not '--x'; see options(\"edit\")");
        assertThat(Language.PYTHON.respell("'floret convert' saves it")).isEqualTo("save() saves it");
        assertThat(Language.R.respell("add --weight none")).isEqualTo("add weight = \"none\"");
        assertThat(Language.R.describe("Save the model. - writes it to standard output."))
                .isEqualTo("Save the model.");
    }

    @Test
    void aModelIsLearntFromAFrameAndThenAsked() {
        Map<?, ?> learnt = (Map<?, ?>) ask(pairs(
                        "verb", "learn",
                        "arguments", List.of(PEOPLE),
                        "options", pairs("search", "none", "gaps", "drop", "output", "-")))
                .get("value");
        Wire.SavedModel model = new Wire.SavedModel(ByteBuffer.wrap((byte[]) learnt.get("output")));
        Map<?, ?> answer = (Map<?, ?>) ask(pairs(
                        "verb", "prob",
                        "arguments", List.of(model, pairs("ill", 1.0)),
                        "options", pairs("given", pairs("dose", "low"))))
                .get("value");
        assertThat(((DataFrame) answer.get("frame")).column("probability").toNumbers()[0])
                .isCloseTo(1 / 3.0, within(1e-12));

        Wire.Call first = new Wire.Call(new Wire.Call(model, "variables", List.of()), "get", List.of(0.0));
        assertThat(ask(pairs("call", new Wire.Call(first, "levels", List.of()))))
                .containsEntry("value", List.of("low", "none taken", "high"));
    }

    @Test
    void aRefusalIsAnAnswer() {
        assertThat(ask(pairs("verb", "show", "arguments", List.of(PEOPLE))))
                .containsEntry("error", "a model is needed in place of the data frame; learn() makes one");
        assertThat(ask(pairs("verb", "learn", "arguments", List.of(PEOPLE, "bhc"))))
                .containsEntry("error", "'bhc' needs the name of an argument; see arguments(\"learn\")");
        assertThat(ask(pairs("call", new Wire.Call("learn.Learner", "default", List.of())))
                        .get("error"))
                .asString()
                .contains("Did you mean 'defaults'?");
    }

    private static Fields ask(Wire.Pairs request) {
        List<Fields> messages = new ArrayList<>();
        new Requests(Language.R, messages::add).answer(request);
        return messages.get(messages.size() - 1);
    }

    private static String[] words(String verb, Wire.Pairs... options) {
        Session session = new Session(new ByteArrayOutputStream(), Path.of(""), Language.R, message -> {});
        Wire.Pairs all = new Wire.Pairs(
                List.of(options).stream().flatMap(some -> some.all().stream()).toList());
        return new Arguments(Verbs.named(verb).getCommandSpec(), Language.R, session).words(List.of(), all);
    }

    private static Wire.Pairs pairs(Object... namesAndValues) {
        return new Wire.Pairs(IntStream.range(0, namesAndValues.length / 2)
                .mapToObj(pair -> new Wire.Pair((String) namesAndValues[2 * pair], namesAndValues[2 * pair + 1]))
                .toList());
    }
}
