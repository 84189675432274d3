package dev.luckyreward;

/** The call contradicts what is stored, such as a grant key used for another player. Repeating it will not help. */
public final class ConflictException extends LuckyRewardException {
    private static final long serialVersionUID = 1;

    /** A conflict with this explanation. */
    public ConflictException(String message) {
        super(message, null, true);
    }
}
