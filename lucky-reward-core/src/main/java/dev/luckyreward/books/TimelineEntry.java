package dev.luckyreward.books;

import java.time.Instant;

/**
 * One line of the answer to "where did my spin go".
 *
 * @param sequence the step of the player's history; several lines can share one
 * @param at when it was booked, which for a lapse or an allowance is the player's next action
 * @param kind what happened
 * @param spins the change in the player's spins
 * @param balance all spins held afterwards, including those that wait for the next chest
 * @param reference the spin id, grant key or payout key; empty if there is none
 * @param detail a few words for a person; may quote the host's own text
 */
public record TimelineEntry(
        long sequence, Instant at, Kind kind, long spins, long balance, String reference, String detail) {

    /** What a line records. */
    public enum Kind {
        /** The day's spins came. */
        ALLOWANCE,
        /** Spins ran out unused. */
        LAPSE,
        /** The chest was opened. */
        CHEST,
        /** A spin was spent. */
        SPEND,
        /** A draw won spins. */
        SPINS_WON,
        /** A draw or the target won an asset. */
        PAYOUT,
        /** The host granted spins. */
        GRANT,
        /** Spins were bought, to be spent in the same call. */
        PURCHASE,
        /** A cap turned a grant away. */
        CAPPED,
        /** The host took a grant back. */
        REVOKE,
        /** The wallet gave back the charge of an order that was not drawn. */
        REFUND,
        /** Spins and counts came from another service. */
        IMPORT,
        /** The player chose a featured prize. */
        CHOICE,
        /** An operator cancelled a payout. */
        CANCEL,
        /** An operator set a count. */
        SET_COUNT,
        /** An operator ended or shortened the cycle. */
        END_CYCLE,
        /** This step and those before it were purged. */
        PURGED
    }
}
