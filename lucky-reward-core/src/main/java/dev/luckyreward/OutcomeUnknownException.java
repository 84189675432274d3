package dev.luckyreward;

import java.util.List;

/**
 * A commit was sent, and what became of it could not be found out before the deadline. After a chest or a spin, read
 * {@code records} instead of trying again. Every other call is safe to repeat.
 */
public final class OutcomeUnknownException extends LuckyRewardException {
    private static final long serialVersionUID = 1;

    /** The ids in doubt. */
    private final String[] spinIds;

    /** A commit in doubt, with the ids of the spins in it, if any. */
    public OutcomeUnknownException(List<String> spinIds, Throwable cause) {
        super(
                "The outcome is unknown" + (spinIds.isEmpty() ? "" : " for " + spinIds) + ": " + cause.getMessage(),
                cause,
                true);
        this.spinIds = spinIds.toArray(String[]::new);
    }

    /** The ids under which the spins are stored if they were committed, which is all of them or none. */
    public List<String> spinIds() {
        return List.of(spinIds);
    }

    @Override
    public boolean mayHaveWritten() {
        return true;
    }
}
