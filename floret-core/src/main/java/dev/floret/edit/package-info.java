/** Models made or changed without a search: edited by hand, or drawn at random. */
@NullMarked
package dev.floret.edit;

import org.jspecify.annotations.NullMarked;
