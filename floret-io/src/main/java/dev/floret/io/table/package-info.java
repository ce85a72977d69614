/** Reads delimited text and Excel workbooks. Start at {@link dev.floret.io.table.TableReader}. */
@NullMarked
package dev.floret.io.table;

import org.jspecify.annotations.NullMarked;
