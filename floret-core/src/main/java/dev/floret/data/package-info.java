/** Categorical data, held as distinct rows with weights. */
@NullMarked
package dev.floret.data;

import org.jspecify.annotations.NullMarked;
