package dev.luckyreward;

import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.internal.Cursor;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stored chest or spin, which is also its own ledger entry.
 *
 * @param uid the player
 * @param sequence its place in the player's history, from 1
 * @param spinId the id that the server made for it
 * @param cycleId the cycle
 * @param source the caller's channel tag
 * @param at when it was made
 * @param paidWith the kind of spin spent
 * @param draw the version, the rolls and what was won
 * @param myAmount the progress afterwards
 * @param targetReward the target's reward if this spin completed the cycle, and otherwise null
 * @param balance all spins that the player held afterwards
 * @param rollover what lapsed and what allowance came just before
 * @param payoutKeys the key of the payout for each asset won: those of the prize, then of the milestones, then of the target
 */
public record SpinRecord(
        long uid,
        long sequence,
        String spinId,
        long cycleId,
        String source,
        Instant at,
        PaidWith paidWith,
        Draw draw,
        long myAmount,
        @Nullable Reward targetReward,
        long balance,
        Rollover rollover,
        List<String> payoutKeys) {

    /** Copies the keys. */
    public SpinRecord {
        payoutKeys = List.copyOf(payoutKeys);
    }

    /** What a draw cost. */
    public enum PaidWith {
        /** Nothing: it was the chest's automatic spin. */
        CHEST,
        /** A free spin: of the day's allowance, or one that refills. */
        DAILY,
        /** A cycle spin. */
        CYCLE,
        /** A kept spin. */
        KEPT,
        /** A spin that was bought in the same call. */
        BOUGHT
    }

    /** The prize given. */
    public String prizeId() {
        return draw.prizeId();
    }

    /** What was won. */
    public Reward reward() {
        return draw.reward();
    }

    /** Pass this to {@link SpinEngine#records(long, int, String)} for the records older than this one. */
    public String cursor() {
        return Cursor.of(uid, sequence);
    }

    /** The spins that its prize and its milestones gave. */
    public long spinsWon() {
        Reward milestones = draw.milestoneReward();
        return reward().amountOf(Reward.Kind.SPINS) + (milestones == null ? 0 : milestones.amountOf(Reward.Kind.SPINS));
    }
}
