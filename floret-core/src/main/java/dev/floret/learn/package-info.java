/**
 * Learning a staged tree from data: a {@link Learner}, and the choices that it takes.
 *
 * <p>{@link Reestimation} is public only for the editor.
 */
@NullMarked
package dev.floret.learn;

import org.jspecify.annotations.NullMarked;
