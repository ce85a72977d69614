package dev.floret.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.floret.Tables;
import dev.floret.data.Dataset;
import dev.floret.model.Network;
import dev.floret.model.StagedTree;
import org.junit.jupiter.api.Test;

class StartTest {
    // The network that bnlearn 5.1 finds on the Titanic data, and its BIC.
    private static final Network NETWORK = Network.parse("[Class][Sex|Class][Survived|Class:Sex][Age|Class:Survived]");
    private static final double BIC = 10502.279246960241;
    private static final Dataset TITANIC = Tables.titanic();
    private static final Learner FITTER =
            Learner.defaults().withStart(Start.from(NETWORK)).withSearch(Search.none());

    @Test
    void aNetworkIsFittedAsInBnlearn() {
        StagedTree model = FITTER.learn(TITANIC);
        assertThat(model.order()).containsExactly("Class", "Sex", "Survived", "Age");
        assertThat(model.df()).isEqualTo(3 + 4 + 8 + 8);
        assertThat(model.bic()).isCloseTo(BIC, within(1e-6));
    }

    @Test
    void unseenConfigurationsKeepTheirParameters() {
        Start complete = Start.from(Network.parse("[Class][Sex|Class][Age|Class:Sex][Survived|Class:Sex:Age]"));
        assertThat(FITTER.withStart(complete).learn(TITANIC).df()).isEqualTo(31);
    }

    @Test
    void aSearchRefinesANetwork() {
        assertThat(FITTER.withSearch(Search.optimal()).learn(TITANIC).bic()).isLessThan(BIC);
    }

    @Test
    void aChosenOrderMustAgreeWithTheArcs() {
        assertThatThrownBy(() ->
                        FITTER.withOrder("Class", "Sex", "Age", "Survived").learn(TITANIC))
                .hasMessageContaining("against the arc 'Survived' -> 'Age'");
    }

    @Test
    void aModelThatIsANetworkTakesAnyTopologicalOrder() {
        Learner fork = FITTER.withStart(Start.from(Network.parse("[Class][Sex|Class][Age|Class]")));
        StagedTree fitted = fork.learn(TITANIC);
        Learner again = FITTER.withStart(Start.from(fitted));
        StagedTree reordered = again.withOrder("Class", "Age", "Sex").learn(TITANIC);
        assertThat(reordered.order()).containsExactly("Class", "Age", "Sex");
        assertThat(reordered.bic()).isCloseTo(fitted.bic(), within(1e-6));
        assertThatThrownBy(() -> again.withOrder("Age", "Class", "Sex").learn(TITANIC))
                .hasMessageContaining("against the arc 'Class' -> 'Age'");

        Start refined = Start.from(fork.withSearch(Search.optimal()).learn(TITANIC));
        assertThatThrownBy(() -> FITTER.withStart(refined)
                        .withOrder("Class", "Age", "Sex")
                        .learn(TITANIC))
                .hasMessageContaining("is not that of the starting model");
    }
}
