package dev.floret.spark;

import org.apache.spark.ml.param.LongParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;
import org.apache.spark.ml.param.StringArrayParam;

/**
 * The params that an estimator hands on to its model.
 *
 * @param <S> the stage, which setters return
 */
public interface StagedTreeParams<S> extends Params {
    /** Sets a param, and returns this stage. */
    <T> S withParam(Param<T> param, T value);

    default Param<String> targetCol() {
        return new Param<>(this, "targetCol", "the variable to learn for and predict; by default, the last");
    }

    default Param<String> predictionCol() {
        return new Param<>(this, "predictionCol", "the output column of the likeliest level; empty for none");
    }

    default Param<String> probabilityCol() {
        return new Param<>(this, "probabilityCol", "the output column of each level's probability; empty for none");
    }

    default Param<String> flagsCol() {
        return new Param<>(
                this, "flagsCol", "the output column of impossible, unknown and standardError; empty for none");
    }

    default StringArrayParam missingValues() {
        return new StringArrayParam(
                this, "missingValues", "the values that mean not recorded, besides null, NaN and a blank");
    }

    default StringArrayParam skippedValues() {
        return new StringArrayParam(this, "skippedValues", "the values that mean does not apply");
    }

    default LongParam seed() {
        return new LongParam(this, "seed", "the seed of anything drawn at random");
    }

    default S setTargetCol(String value) {
        return withParam(targetCol(), value);
    }

    default S setPredictionCol(String value) {
        return withParam(predictionCol(), value);
    }

    default S setProbabilityCol(String value) {
        return withParam(probabilityCol(), value);
    }

    default S setFlagsCol(String value) {
        return withParam(flagsCol(), value);
    }

    default S setMissingValues(String... value) {
        return withParam(missingValues(), value);
    }

    default S setSkippedValues(String... value) {
        return withParam(skippedValues(), value);
    }

    default S setSeed(long value) {
        return withParam(seed(), value);
    }
}
