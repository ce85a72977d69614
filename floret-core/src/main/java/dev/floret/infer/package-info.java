/** Answers from a model. */
@NullMarked
package dev.floret.infer;

import org.jspecify.annotations.NullMarked;
