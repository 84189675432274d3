package dev.luckyreward;

/** The lock or the store failed, was too slow or was overloaded. Nothing was written, so the call can be repeated. */
public final class UnavailableException extends LuckyRewardException {
    private static final long serialVersionUID = 1;

    /** A fault with no underlying exception. */
    public UnavailableException(String message) {
        super(message, null, true);
    }

    /** A fault with its cause. */
    public UnavailableException(String message, Throwable cause) {
        super(message, cause, true);
    }

    private UnavailableException(String message, boolean withStackTrace) {
        super(message, null, withStackTrace);
    }

    /** For an adapter that sheds load. It has no stack trace, since refusing must cost far less than serving. */
    public static UnavailableException overloaded(String what) {
        return new UnavailableException("Nothing was written: " + what + " is overloaded", false);
    }
}
