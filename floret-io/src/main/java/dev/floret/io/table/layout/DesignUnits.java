package dev.floret.io.table.layout;

import dev.floret.data.check.Names;
import dev.floret.io.table.row.RawRow;
import org.jspecify.annotations.Nullable;

/** Reads the stratum and the cluster of each row. */
public record DesignUnits(Header header, ColumnRoles roles, ReadOptions options) {
    public boolean areDeclared() {
        return roles.strataCell() != ColumnRoles.NONE || roles.clusterCell() != ColumnRoles.NONE;
    }

    public boolean areRecordedIn(RawRow row) {
        return !lacks(row, roles.strataCell()) && !lacks(row, roles.clusterCell());
    }

    /** Empty if there are no strata. */
    public String stratum(RawRow row) {
        return roles.strataCell() == ColumnRoles.NONE ? "" : unit(row, roles.strataCell(), "stratum");
    }

    public @Nullable String cluster(RawRow row) {
        return roles.clusterCell() == ColumnRoles.NONE ? null : unit(row, roles.clusterCell(), "cluster");
    }

    private boolean lacks(RawRow row, int cell) {
        return cell != ColumnRoles.NONE
                && (row.isBlank(cell) || (row.text(cell).equals("NA") && options.isMissing("NA")));
    }

    private String unit(RawRow row, int cell, String kind) {
        if (lacks(row, cell)) {
            throw row.error("every row needs a " + kind + ", but this one has none in "
                    + Names.quote(header.names().get(cell)));
        }
        return row.text(cell);
    }
}
