package dev.floret.parquet;

import dev.floret.data.FloretException;
import dev.floret.io.table.Frame;
import dev.floret.io.table.ParquetEngine;
import java.nio.file.Path;

/** Reads Parquet with a DuckDB database of its own for each table. */
public final class DuckDbParquet implements ParquetEngine {
    /** For {@link java.util.ServiceLoader}. */
    public DuckDbParquet() {}

    @Override
    public Frame open(Path path, String name) {
        Parts parts = Parts.of(path, name);
        try {
            return ParquetFrame.open(parts);
        } catch (LinkageError e) {
            throw new FloretException(
                    name + ": DuckDB, which reads Parquet, is missing from lib/ or cannot start on this system", e);
        }
    }
}
