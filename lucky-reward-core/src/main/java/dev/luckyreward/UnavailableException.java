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
}
