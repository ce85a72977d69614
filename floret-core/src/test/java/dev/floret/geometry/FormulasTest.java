package dev.floret.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.floret.geometry.Formulas.Constraint;
import dev.floret.model.WrittenTree;
import dev.floret.model.WrittenTree.Vertex;
import org.junit.jupiter.api.Test;

/** Equation numbers are those of Görgen, Leonelli and Marigliano (2022). */
class FormulasTest {
    @Test
    void theSaturatedTreeGivesEquations7To9() {
        Formulas formulas = formulas("1234567", Notation.TEXT);
        assertThat(formulas.naturalParameters())
                .containsExactly(
                        "eta1 = log(theta1 (1 - theta2) (1 - theta5) / ((1 - theta1) (1 - theta3) (1 - theta7)))",
                        "eta2 = log(theta2 (1 - theta4) / ((1 - theta2) (1 - theta5)))",
                        "eta3 = log(theta3 (1 - theta6) / ((1 - theta3) (1 - theta7)))",
                        "eta4 = log(theta4 / (1 - theta4))",
                        "eta5 = log(theta5 / (1 - theta5))",
                        "eta6 = log(theta6 / (1 - theta6))",
                        "eta7 = log(theta7 / (1 - theta7))");
        assertThat(formulas.psi()).isEqualTo("psi = -log((1 - theta1) (1 - theta3) (1 - theta7))");
        assertThat(formulas.constraints()).isEmpty();
    }

    @Test
    void theColliderGivesEquation19() {
        assertThat(formulas("1223456", Notation.TEXT).constraints())
                .singleElement()
                .satisfies(constraint -> {
                    assertThat(constraint.equation())
                            .isEqualTo("eta2 + log(xi4 + 1) + log(xi7 + 1) = eta3 + log(xi5 + 1) + log(xi6 + 1)");
                    assertThat(constraint.linear()).isFalse();
                });
    }

    @Test
    void figure1bHasLinearConstraints() {
        assertThat(formulas("1223434", Notation.TEXT).constraints())
                .allMatch(Constraint::linear)
                .extracting(Constraint::equation)
                .containsExactly("eta2 = eta3", "eta4 = eta6", "eta5 = eta7");
    }

    @Test
    void latexHasFractionsAndPowers() {
        Formulas twoTosses = formulas("111", Notation.LATEX);
        assertThat(twoTosses.naturalParameters().get(0))
                .isEqualTo("\\eta_{1} = \\log\\left(\\frac{\\theta_{1}}{(1 - \\theta_{1})}\\right)");
        assertThat(twoTosses.psi()).isEqualTo("\\psi = -\\log((1 - \\theta_{1})^{2})");
        assertThat(twoTosses.polynomials().get(0).equation())
                .isEqualTo("t_{1} = w_{1,1}^{2} + 2 w_{1,1} w_{1,2} + w_{1,2}^{2}");
    }

    @Test
    void theDownwardEdgeCanBeChosen() {
        Geometry star =
                Geometry.of(WrittenTree.of(Vertex.of("s", "a", "b", "c")).graph());
        Formulas formulas = star.withDownward("s", "a").formulas(Notation.TEXT);
        assertThat(formulas.naturalParameters().get(0)).isEqualTo("eta1_2 = log(theta1_2 / (1 - theta1_2 - theta1_3))");
        assertThat(formulas.psiInNatural()).isEqualTo("psi = log(xi1_2 + xi1_3 + 1)");
        assertThatThrownBy(() -> star.withDownward("d")).hasMessageContaining("unknown label: 'd'");
    }

    @Test
    void outputsTooLargeToPrintAreRefused() {
        assertThatThrownBy(() -> formulas("1".repeat(1023), Notation.TEXT))
                .hasMessage("the tree has 1023 natural parameters, and the limit for formulas is 1000");
        assertThatThrownBy(() -> formulas("1".repeat(511), Notation.TEXT).polynomials())
                .hasMessageContaining("512 leaves");
    }

    private static Formulas formulas(String stages, Notation notation) {
        return Geometry.of(Trees.binary(stages).graph()).formulas(notation);
    }
}
