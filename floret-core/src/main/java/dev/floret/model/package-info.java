/**
 * Staged trees: their event trees, cells, stages and probabilities.
 *
 * <p>Start from {@link StagedTree} and its {@link Stage}s, {@link ChainEventGraph}, {@link Network} and {@link
 * WrittenTree}, which work in names. Beneath them, {@link EventTree}, {@link Branching}, {@link Cells}, {@link
 * StageMap} and {@link Stratum} work in integers, for code that builds or walks a model.
 *
 * <p>{@link Blanks}, {@link PositionTable}, {@link Priors}, {@link Settings} and {@link Unfolding} are public only for
 * Floret's other packages.
 */
@NullMarked
package dev.floret.model;

import org.jspecify.annotations.NullMarked;
