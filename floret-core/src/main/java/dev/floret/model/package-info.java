/** Staged trees: their event trees, cells, stages and probabilities. */
@NullMarked
package dev.floret.model;

import org.jspecify.annotations.NullMarked;
