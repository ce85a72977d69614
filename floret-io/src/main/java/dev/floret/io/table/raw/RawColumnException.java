package dev.floret.io.table.raw;

/** Stops a first reading that has met a column which is not categorical, so that the table can be scanned. */
public final class RawColumnException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public RawColumnException() {
        super(null, null, false, false);
    }
}
