package dev.floret.bench;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/** Runs one statement in DuckDB, with the other arguments as its parameters, for bench/parquet. */
public final class Sql {
    private Sql() {}

    public static void main(String[] arguments) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                PreparedStatement statement = connection.prepareStatement(arguments[0])) {
            for (int i = 1; i < arguments.length; i++) {
                statement.setString(i, arguments[i]);
            }
            statement.execute();
        }
    }
}
