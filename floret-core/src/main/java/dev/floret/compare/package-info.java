/** What a model's stages say about dependence, and how two models differ. */
@NullMarked
package dev.floret.compare;

import org.jspecify.annotations.NullMarked;
