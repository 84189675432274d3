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
 * @param orderKey the key of the order that bought it; empty if none did, or if a release before 0.3.0 drew it
 * @param payment on the first record of a {@linkplain SpinEngine#purchase purchase}, what the whole order cost; else null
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
        List<String> payoutKeys,
        String orderKey,
        @Nullable Payment payment) {

    /** Copies the keys. */
    public SpinRecord {
        payoutKeys = List.copyOf(payoutKeys);
    }

    /**
     * What the wallet was charged for an order.
     *
     * @param asset what it took
     * @param amount how much; 0 if the spins were free
     * @param spins how many spins that bought
     */
    public record Payment(String asset, long amount, int spins) {}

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
