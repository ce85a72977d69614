package dev.floret.io.table;

import dev.floret.data.Dataset;

/** A table's data, and an account of how it was read. */
public record Table(Dataset data, TableAccount account) {}
