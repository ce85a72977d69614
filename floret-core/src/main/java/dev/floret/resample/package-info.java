/** Learning again on resampled rows: intervals that allow for the search, and how stable the stages are. */
@NullMarked
package dev.floret.resample;

import org.jspecify.annotations.NullMarked;
