package dev.floret.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.floret.Tables;
import dev.floret.compare.Comparison;
import dev.floret.data.Dataset;
import dev.floret.edit.Editor;
import dev.floret.gaps.Gaps;
import dev.floret.learn.run.Options;
import dev.floret.model.Network;
import dev.floret.model.StagedTree;
import dev.floret.shape.Shape;
import dev.floret.staging.Linkage;
import dev.floret.staging.Score;
import dev.floret.staging.StandardDistance;
import dev.floret.staging.merge.BackwardMerging;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class LearnerRecordTest {
    private static final Dataset DATA = Tables.titanic();
    private static final Learner USUAL = Learner.defaults();
    private static final Learner BHC = USUAL.withSearch(Search.backwardMerging());
    private static final Map<String, List<String>> CREW_CHILD =
            Map.of("Class", List.of("Crew"), "Age", List.of("Child"));

    /** No two of these are the same, and together they leave no option at its default. */
    private static final List<Learner> LEARNERS = List.of(
            USUAL,
            USUAL.withOrder("Class", "Sex", "Age", "Survived"),
            USUAL.withOrder("Age", "Sex"),
            USUAL.withTarget("Sex"),
            USUAL.withMaxParents(1),
            USUAL.withForbiddenArcs(List.of("Sex:Survived")),
            USUAL.withLambda(0),
            USUAL.withScore(Score.bic()),
            USUAL.withGaps(Gaps.DROP),
            USUAL.withSearch(Search.network()),
            USUAL.withSearch(Search.none()).withStart(Start.independent()),
            USUAL.withSearch(Search.randomMerging().then(Search.hillClimbing().withScope("Age")))
                    .withSeed(7),
            USUAL.withSearch(Search.firstMerging().withMaxIterations(1).then(Search.contextMerging())),
            USUAL.withSearch(Search.simpleMerging().then(Search.optimal())),
            USUAL.withSearch(Search.closestMerging(StandardDistance.CHAN_DARWICHE, 0.3)),
            USUAL.withSearch(
                    Search.hierarchicalClustering(StandardDistance.HELLINGER, Linkage.SINGLE, Clusters.best())),
            USUAL.withSearch(Search.kMeans(Clusters.of(2).with("Survived", 4), 3)),
            USUAL.withSearch(Search.ahc()).withPrior(CREW_CHILD, 40),
            USUAL.withSearch(Search.ahc(300)),
            BHC.withScore(Score.bdeu(300)),
            BHC.withScore(Score.penalised(2.5)),
            BHC.withScore(Score.aic()).withLambda(0.5).withUnobserved(Unobserved.KEEP),
            BHC.withStart(Start.from(Network.parse("[Sex][Class|Sex][Survived|Class:Sex]"))),
            BHC.withOrderSearch(
                    OrderSearch.best().withFirst("Age").withLast("Class").withTiers(List.of(List.of("Survived")))),
            BHC.withStagesAcrossVariables(true),
            BHC.withShape(Shape.defaults().withImpossible(CREW_CHILD).withSkipLogic(false)),
            BHC.withShape(Shape.defaults().withOnlyObserved(true)),
            BHC.withShape(
                    Shape.defaults().withApart("Survived", "Sex").withApart("Age", Map.of("Class", List.of("2nd")))));

    @Test
    void aModelsRecordFindsItAgainWhateverTheOrderOfTheColumns() {
        Dataset shuffled = DATA.select(List.of("Survived", "Age", "Class", "Sex"));
        List<StagedTree> models =
                LEARNERS.stream().map(learner -> learner.learn(DATA)).toList();
        for (StagedTree model : models) {
            StagedTree again = Learner.of(model).learn(shuffled);
            assertThat(again.fit()).isEqualTo(model.fit());
            assertThat(Comparison.of(again, model).isEqual()).isTrue();
        }
        assertThat(models.stream().map(StagedTree::fit)).doesNotHaveDuplicates();
    }

    /** A new option fails here until a learner above uses it, and then until it is recorded. */
    @Test
    void everyOptionIsRecorded() {
        Set<String> notChoices = Set.of("threads", "listener", "columns", "prepared", "resampled", "refitsShrunk");
        requireRecorded(Options.class, notChoices, options -> options);
        requireRecorded(Shape.class, Set.of("found"), options -> options.shape);
        requireRecorded(
                OrderSearch.class,
                Set.of(),
                options -> Objects.requireNonNullElse(options.orderSearch, OrderSearch.auto()));
    }

    @Test
    void whatNoRecordCanHoldIsRefused() {
        Map<String, StagedTree> models = Map.of(
                "a score",
                        BHC.withScore(stage -> stage.logLikelihood() - stage.df())
                                .learn(DATA),
                "a search",
                        USUAL.withSearch(Search.of("bhc", new BackwardMerging()))
                                .learn(DATA),
                "a distance",
                        USUAL.withSearch(Search.closestMerging((p, q) -> 0, 1)).learn(DATA),
                "a starting model", BHC.fit(BHC.learn(DATA), DATA),
                "edited", Editor.of(BHC.learn(DATA)).join("Sex", "1", "2").model(),
                "not learnt", StagedTree.full(DATA.variables()));
        models.forEach(
                (reason, model) -> assertThatThrownBy(() -> Learner.of(model)).hasMessageContaining(reason));
    }

    private static void requireRecorded(Class<?> holder, Set<String> exempt, Function<Options, Object> part) {
        Stream.of(holder.getDeclaredFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers()) && !exempt.contains(field.getName()))
                .forEach(field -> {
                    Function<Learner, Boolean> isUsual =
                            learner -> String.valueOf(read(field, part.apply(learner.options())))
                                    .equals(String.valueOf(read(field, part.apply(USUAL.options()))));
                    List<Learner> users = LEARNERS.stream()
                            .filter(learner -> !isUsual.apply(learner))
                            .toList();
                    assertThat(users).as("learners that set " + field).isNotEmpty();
                    assertThat(isUsual.apply(Learner.of(users.get(0).learn(DATA))))
                            .as("the record lacks " + field)
                            .isFalse();
                });
    }

    private static @Nullable Object read(Field field, Object holder) {
        try {
            field.setAccessible(true);
            return field.get(holder);
        } catch (IllegalAccessException e) {
            throw new LinkageError(field.toString(), e);
        }
    }
}
