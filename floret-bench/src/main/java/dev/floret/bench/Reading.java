package dev.floret.bench;

import dev.floret.io.table.TableReader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Counts the distinct rows of a CSV file once, with Floret or with DuckDB, for bench/beside-duckdb to time. */
public final class Reading {
    private static final String GROUP_BY = "SELECT count(*) FROM (SELECT *, count(*) FROM read_csv(?) GROUP BY ALL)";

    private Reading() {}

    public static void main(String[] arguments) throws SQLException {
        String file = arguments[1];
        System.out.println(
                arguments[0].equals("duckdb")
                        ? withDuckDb(file)
                        : TableReader.defaults().dataset(Path.of(file)).distinctRows());
    }

    private static int withDuckDb(String file) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                PreparedStatement statement = connection.prepareStatement(GROUP_BY)) {
            statement.setString(1, file);
            try (ResultSet result = statement.executeQuery()) {
                result.next();
                return result.getInt(1);
            }
        }
    }
}
