/**
 * Values that were not recorded, and what a model expects them to be.
 *
 * <p>Users choose among {@link Gaps}; {@link Expectation} is public only for the learner and the bootstrap.
 */
@NullMarked
package dev.floret.gaps;

import org.jspecify.annotations.NullMarked;
