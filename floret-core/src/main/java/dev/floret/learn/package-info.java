/** Learning a staged tree from data. */
@NullMarked
package dev.floret.learn;

import org.jspecify.annotations.NullMarked;
