/**
 * Categorical data, held as distinct rows with weights: a {@link Dataset} of {@link Variable}s.
 *
 * <p>{@link Names} and {@link Memory} are public only for Floret's other packages.
 */
@NullMarked
package dev.floret.data;

import org.jspecify.annotations.NullMarked;
