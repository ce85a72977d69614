/** Gives {@link dev.floret.io.table.TableReader} Parquet, by being on the class path. There is nothing to call. */
@NullMarked
package dev.floret.parquet;

import org.jspecify.annotations.NullMarked;
