/** A model as a web page: one file that works offline, or a page that the library answers. */
@NullMarked
package dev.floret.report;

import org.jspecify.annotations.NullMarked;
