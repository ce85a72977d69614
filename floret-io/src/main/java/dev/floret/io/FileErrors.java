package dev.floret.io;

import dev.floret.data.FloretException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Puts a failure of the file system into words. */
public final class FileErrors {
    private FileErrors() {}

    /** The error for a failure to "read" or "write" a file. */
    public static FloretException of(String action, Object file, IOException cause) {
        String reason = cause instanceof FileSystemException failure ? failure.getReason() : cause.getMessage();
        if (cause instanceof NoSuchFileException) {
            reason = "no such file";
        } else if (cause instanceof AccessDeniedException) {
            reason = "permission denied";
        }
        return new FloretException("cannot " + action + " " + file + (reason == null ? "" : ": " + reason), cause);
    }
}
