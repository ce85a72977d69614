/** The floret command: one thin class per verb. */
@NullMarked
package dev.floret.cli;

import org.jspecify.annotations.NullMarked;
