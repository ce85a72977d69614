package dev.floret.learn.run;

import dev.floret.data.Dataset;
import dev.floret.model.StagedTree;

/** A model, and the rows that it was learnt from with their gaps as it fills them in. */
public record Learnt(StagedTree model, Dataset completed) {}
