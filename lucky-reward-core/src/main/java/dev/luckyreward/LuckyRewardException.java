package dev.luckyreward;

import org.jspecify.annotations.Nullable;

/** The root of every refusal and fault. Bad arguments get {@link IllegalArgumentException} instead. */
public abstract sealed class LuckyRewardException extends RuntimeException
        permits SpinRejectedException,
                ConflictException,
                UnavailableException,
                OutcomeUnknownException,
                SetupException {
    private static final long serialVersionUID = 1;

    LuckyRewardException(String message, @Nullable Throwable cause, boolean withStackTrace) {
        super(message, cause, true, withStackTrace);
    }

    /** Whether the call may have changed something. If false, it did not, and never will. */
    public boolean mayHaveWritten() {
        return false;
    }
}
