package dev.floret.evaluate;

import dev.floret.data.Dataset;
import dev.floret.model.StagedTree;
import java.util.function.Function;

/** A named way to learn a model, such as {@code new Contender("mine", learner::learn)}. */
public record Contender(String name, Function<Dataset, StagedTree> learn) {}
