/** Works out a tree's shape: where variables are skipped, and which edges do not exist. */
@NullMarked
package dev.floret.shape;

import org.jspecify.annotations.NullMarked;
