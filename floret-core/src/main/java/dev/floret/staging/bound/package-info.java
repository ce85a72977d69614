/** Cheap upper bounds on the gains of many pairs at once, so that a search works out only those that could be best. */
@NullMarked
package dev.floret.staging.bound;

import org.jspecify.annotations.NullMarked;
