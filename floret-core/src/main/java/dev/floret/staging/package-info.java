/** Scores, and searches that partition cells into stages. Nothing here knows of trees. */
@NullMarked
package dev.floret.staging;

import org.jspecify.annotations.NullMarked;
