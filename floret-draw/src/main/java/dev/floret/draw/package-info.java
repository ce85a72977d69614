/** Pictures of models. Start from {@link dev.floret.draw.Plot}. */
@NullMarked
package dev.floret.draw;

import org.jspecify.annotations.NullMarked;
