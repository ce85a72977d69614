package dev.floret.edit;

import dev.floret.data.FloretException;

/** An edit needs the rows, and the editor was given none. */
public final class NeedsDataException extends FloretException {
    public NeedsDataException(String edit) {
        super(edit + " needs the data, which a model does not hold");
    }
}
