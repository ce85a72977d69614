package dev.floret.io.table;

import dev.floret.data.FloretException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** The bytes of a table, with a look ahead that tells which kind of file they are. */
final class Input extends PushbackInputStream {
    static final int SAMPLE_SIZE = 1 << 18;

    private static final String GZIP = "\u001f\u008b";
    private static final String ZIP = "PK\u0003\u0004";
    private static final String OLD_EXCEL = "\u00d0\u00cf\u0011\u00e0";
    private static final String PARQUET = "PAR1\u0015";

    private final String name;
    private final boolean owned;

    private Input(InputStream bytes, String name, boolean owned) {
        super(bytes, SAMPLE_SIZE);
        this.name = name;
        this.owned = owned;
    }

    static Input of(Path file) {
        try {
            return new Input(Files.newInputStream(file), file.toString(), true);
        } catch (IOException e) {
            throw failure(file.toString(), e);
        }
    }

    static Input borrow(InputStream bytes, String name) {
        return new Input(bytes, name, false);
    }

    String name() {
        return name;
    }

    RowSource rows(Options options) throws IOException {
        if (startsWith(GZIP)) {
            return new Input(new GZIPInputStream(this, 1 << 16), name, true).rows(options);
        }
        if (startsWith(ZIP)) {
            return SheetSource.open(this, options.sheet);
        }
        if (startsWith(OLD_EXCEL)) {
            throw new FloretException(
                    name + ": this is an xls or password-protected workbook; save it as plain xlsx or CSV");
        }
        if (startsWith(PARQUET)) {
            throw new FloretException(name + ": this is a Parquet file; export it as CSV");
        }
        if (options.sheet != null) {
            throw new FloretException(name + ": --sheet applies only to xlsx workbooks, and this is text");
        }
        return new TextSource(this, options);
    }

    byte[] peek(int length) throws IOException {
        byte[] ahead = readNBytes(length);
        unread(ahead);
        return ahead;
    }

    /** Never 0, because {@link GZIPInputStream} would take a pause between members on a pipe for the end. */
    @Override
    public int available() {
        return 1;
    }

    @Override
    public synchronized void close() {
        try {
            if (owned) {
                super.close();
            }
        } catch (IOException e) {
            throw failure(name, e);
        }
    }

    static FloretException failure(String place, IOException e) {
        return new FloretException(place + ": " + cause(e), e);
    }

    private static String cause(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "no such file";
        }
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (e instanceof EOFException || e instanceof ZipException) {
            return "the compressed data is cut short or damaged";
        }
        return "cannot be read: " + e.getMessage();
    }

    private boolean startsWith(String magic) throws IOException {
        return new String(peek(magic.length()), StandardCharsets.ISO_8859_1).equals(magic);
    }
}
