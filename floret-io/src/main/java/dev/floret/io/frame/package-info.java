/** Data frames of Python and R: columns to learn from, and results as tidy columns. */
@NullMarked
package dev.floret.io.frame;

import org.jspecify.annotations.NullMarked;
