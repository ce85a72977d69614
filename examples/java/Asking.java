import dev.floret.data.*;
import dev.floret.draw.ForestPlot;
import dev.floret.effect.*;
import dev.floret.evaluate.*;
import dev.floret.infer.*;
import dev.floret.io.table.*;
import dev.floret.learn.*;
import dev.floret.model.StagedTree;
import dev.floret.panel.*;
import java.nio.file.Path;
import java.util.*;

/** Asks for probabilities, effects, predictions and forecasts. */
public class Asking {
    public static void main(String[] arguments) {
        probabilities();
        effects();
        interventions();
        predictions();
        panels();
    }

    /** An Answer also holds the probability's log, which stays finite where the probability underflows. */
    static void probabilities() {
        Dataset data = TableReader.defaults().dataset(Path.of("examples/titanic.csv"));
        StagedTree model = Learner.defaults().withSearch(Search.none()).learn(data);

        Query query = Query.of(model).given("Class", "3rd").given("Sex", "Female");
        System.out.println(query.probability("Survived", "Yes")); // 0.459...

        Event womenOrChildren = Event.of("Sex", "Female").or(Event.of("Age", "Child"));
        Answer answer = Query.of(model).given(womenOrChildren.not()).answer(Event.of("Survived", "Yes"));
        Map<String, Answer> byClass = Query.of(model).given("Survived", "Yes").distribution("Class");
    }

    /** An effect is estimated from the rows. */
    static void effects() {
        Dataset rows = TableReader.defaults().dataset(Path.of("examples/titanic.csv"));
        EffectEstimate found = EffectEstimator.of(rows, "Sex").withControl("Male").on(Event.of("Survived", "Yes"));
        System.out.println(found.under("Female").difference().value()); // 0.540...
        ForestPlot.of(found).write(Path.of("sex.pdf"));
    }

    /** A model's own arithmetic suits a saturated or declared model. */
    static void interventions() {
        Dataset data = TableReader.defaults().dataset(Path.of("examples/titanic.csv"));

        StagedTree model = Learner.defaults().withSearch(Search.none()).learn(data);
        Intervention children = Intervention.of("Age", "Child");
        System.out.println(children.query(model).probability("Survived", "Yes")); // 0.5100...
        System.out.println(children.positivity(model, Event.ALWAYS).get(0).neverSeen()); // 0.4020...
        StagedTree after = children.applyTo(model); // to sample, draw or save

        Effect effect = Effects.of(model, "Age")
                .given(Event.of("Class", "3rd"))
                .average(Event.of("Survived", "Yes"), "Child", "Adult");
        System.out.println(effect.difference()); // 0.075...
    }

    /** To stream a table, TableReader.open(file, model.variables()) gives rows for Predictor.predict(int[]). */
    static void predictions() {
        Dataset data = TableReader.defaults().dataset(Path.of("examples/titanic.csv"));
        StagedTree model = Learner.defaults().withSearch(Search.none()).learn(data);

        Prediction prediction = Predictor.of(model, "Survived").predict(Map.of("Class", "1st", "Sex", "Female"));
        System.out.println(prediction.level()); // Yes

        Dataset fresh = Sampler.of(model).withSeed(7).dataset(10_000);
        System.out.println(Scorer.of(model).score(fresh).meanLogLik()); // -2.3...

        List<Result> results = Evaluation.of(Split.folds(data, 10, 1))
                .run(List.of(Methods.of(Learner.defaults()).named("bhc"), new Contender("mine", Learner.defaults()::learn)));
        System.out.println(results.get(0).heldOutLogLik()); // -2.364...
    }

    /** The mean number of waves before death, among simulated patients. */
    static void panels() {
        Panel panel = PanelReader.wide(TableReader.defaults(), List.of("state=m1..m10")).panel(Path.of("examples/relapse.csv"));
        PanelModel model = PanelLearner.defaults().learn(panel);
        System.out.println(Forecast.of(model).until(List.of("dead")).meanWaves().value()); // 8....
    }
}
