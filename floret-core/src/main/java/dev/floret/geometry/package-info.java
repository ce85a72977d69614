/** Staged trees as exponential families, after Görgen, Leonelli and Marigliano (2022). */
@NullMarked
package dev.floret.geometry;

import org.jspecify.annotations.NullMarked;
