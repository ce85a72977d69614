/** The verb explore: a server whose pages turn the user's choices into the other verbs' own arguments, and run them. */
@NullMarked
package dev.floret.cli.explore;

import org.jspecify.annotations.NullMarked;
