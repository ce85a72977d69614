import dev.floret.compare.DependenceGraph;
import dev.floret.data.Dataset;
import dev.floret.draw.*;
import dev.floret.edit.*;
import dev.floret.geometry.*;
import dev.floret.infer.Sampler;
import dev.floret.io.ModelFiles;
import dev.floret.io.table.TableReader;
import dev.floret.learn.*;
import dev.floret.model.*;
import dev.floret.model.WrittenTree.Vertex;
import dev.floret.report.Report;
import java.nio.file.Path;
import java.util.*;

/** Edits, converts, analyses and draws the structure of a model. */
public class Structures {
    public static void main(String[] arguments) {
        edits();
        networks();
        graphs();
        geometry();
        pictures();
        reports();
    }

    /** Each edit returns a new editor. A generator draws models at random. */
    static void edits() {
        Dataset data = TableReader.defaults().dataset(Path.of("examples/titanic.csv"));

        StagedTree edited = Editor.of(Learner.defaults().withSearch(Search.optimal()).learn(data))
                .withData(data)
                .set("Sex", Map.of("Class", List.of("1st")), "first")
                .refit(1)
                .model();
        System.out.println(edited.stageOf("Sex", Map.of("Class", "1st")).name()); // first

        Generator generator = Generator.defaults().withSeed(4);
        StagedTree truth = generator.tree(Generator.variables(6, 3), 0.9);
        StagedTree network = generator.network(Generator.variables(50, 2), 3);
        Dataset rows = Sampler.of(truth).dataset(1_000);
    }

    /** Start.from(network) starts a learner from a network, and network.declare(variables) gives its tree unfitted. */
    static void networks() {
        StagedTree model = ModelFiles.read(Path.of("examples/sprinkler.bif"));
        DependenceGraph graph = DependenceGraph.of(model);
        System.out.println(graph.arcsInto("Grass")); // [Rain -> Grass (total), Sprinkler -> Grass (total)]
        ModelFiles.write(graph.smallTree("Grass"), Path.of("grass.xmlbif"));

        Network network = Network.parse("[C|A:B][B|A][A]");
        System.out.println(network); // [A][B|A][C|A:B]
    }

    /** Learner.fit(tree, data) fits a WrittenTree. */
    static void graphs() {
        ChainEventGraph graph = ModelFiles.open(Path.of("examples/resit.json")).graph(); // or ChainEventGraph.of(model)
        System.out.println(graph.nodeCount()); // 4
        Flow flow = graph.given(Map.of("Exam", List.of("fail")));
        System.out.println(flow.reach(1)); // 1.0

        Vertex toss = Vertex.of("coin", "head", "tail").asking("Toss");
        WrittenTree tosses = WrittenTree.of(toss.then("tail", toss))
                .withProbabilities(Map.of("coin", Map.of("head", 0.5, "tail", 0.5)));
        StagedTree model = tosses.toStagedTree();
        System.out.println(model.order()); // [Toss, Toss_2]
    }

    /** NetworkGeometry judges a Network by its arcs, and Census lists stagings. */
    static void geometry() {
        Geometry geometry = Geometry.of(ModelFiles.open(Path.of("examples/collider.json")).graph()); // or of(model)
        System.out.println(geometry.verdicts().isRegular()); // false
        double[] eta = geometry.parameters().natural();
        System.out.println(geometry.coordinates().psi(eta)); // 1.79175...
        System.out.println(geometry.withDownward("0").formulas(Notation.TEXT).psi()); // psi = -log((1 - theta1) (1 - theta2) (1 - theta3))
    }

    /** The ending of the name picks the format. */
    static void pictures() {
        Picture picture = Plot.of(ModelFiles.open(Path.of("examples/resit.json")))  // or Plot.of(model)
                .withKind(Plot.Kind.TREE)
                .withDepth(2)
                .withStyle(Style.defaults().withColour("exam", "#0072b2"))
                .draw();
        picture.write(Path.of("resit.pdf")); // or picture.svg()
        System.out.println(picture.notes()); // [The paths are cut after 2 variables.]
    }

    /** A report is one HTML file. */
    static void reports() {
        var table = TableReader.defaults().read(Path.of("examples/titanic.csv"));
        var model = Learner.defaults().learn(table.data());
        Report report = Report.of(model).withData(table.data()).withNotes(table.account().notes());
        report.withTitle("The Titanic").write(Path.of("titanic.html"));
        System.out.println(report.html().contains("Bayesian network")); // true
    }
}
