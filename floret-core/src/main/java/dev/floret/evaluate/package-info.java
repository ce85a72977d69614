/** Compares ways of learning on rows that they have not seen. */
@NullMarked
package dev.floret.evaluate;

import org.jspecify.annotations.NullMarked;
