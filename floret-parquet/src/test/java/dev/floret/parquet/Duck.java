package dev.floret.parquet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Writes the result of a query with DuckDB's own writers. */
final class Duck {
    private Duck() {}

    static Path parquet(String query, Path file) {
        return write(query, file, "FORMAT parquet, ROW_GROUP_SIZE 4096");
    }

    static Path csv(String query, Path file) {
        return write(query, file, "FORMAT csv");
    }

    static Path write(String query, Path target, String options) {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            Files.createDirectories(target.getParent());
            Path plain = target.resolveSibling("draft");
            statement.execute(
                    "COPY (" + query + ") TO '" + plain.toString().replace("'", "''") + "' (" + options + ")");
            return Files.move(plain, target);
        } catch (SQLException | IOException e) {
            throw new IllegalStateException(e);
        }
    }
}
