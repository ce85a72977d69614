/** Values that were not recorded, and what a model expects them to be. */
@NullMarked
package dev.floret.gaps;

import org.jspecify.annotations.NullMarked;
