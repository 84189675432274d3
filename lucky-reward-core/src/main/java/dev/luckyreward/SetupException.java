package dev.luckyreward;

/** The schema, the campaign's version or the node's clock needs a person. The message says what to do. */
public final class SetupException extends LuckyRewardException {
    private static final long serialVersionUID = 1;

    /** A fault with no underlying exception. */
    public SetupException(String message) {
        super(message, null, true);
    }

    /** A fault with its cause. */
    public SetupException(String message, Throwable cause) {
        super(message, cause, true);
    }
}
