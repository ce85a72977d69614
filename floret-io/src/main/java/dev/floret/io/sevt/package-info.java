/** Models for the R package stagedtrees. */
@NullMarked
package dev.floret.io.sevt;

import org.jspecify.annotations.NullMarked;
