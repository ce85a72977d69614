/**
 * Answers from a model: start from {@link Query}, {@link Predictor}, {@link Scorer}, {@link Sampler}, {@link
 * Intervals}, {@link Intervention} or {@link Effects}. The other public types are their questions and results, except
 * {@link Recount}, which is public only for the bootstrap.
 */
@NullMarked
package dev.floret.infer;

import org.jspecify.annotations.NullMarked;
