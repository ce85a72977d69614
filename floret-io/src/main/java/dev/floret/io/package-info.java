/** Models in files. */
@NullMarked
package dev.floret.io;

import org.jspecify.annotations.NullMarked;
