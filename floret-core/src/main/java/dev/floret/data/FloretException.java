package dev.floret.data;

/** Input that Floret cannot use. The message is one line for the user, and names the cause. */
public class FloretException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public FloretException(String message) {
        super(message);
    }

    public FloretException(String message, Throwable cause) {
        super(message, cause);
    }
}
