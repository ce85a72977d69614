/** JSON values, read with errors that name their place. */
@NullMarked
package dev.floret.io.json;

import org.jspecify.annotations.NullMarked;
