/** Staged trees in Spark ML. Start at {@link dev.floret.spark.StagedTreeEstimator}. */
@NullMarked
package dev.floret.spark;

import org.jspecify.annotations.NullMarked;
