package dev.luckyreward;

import dev.luckyreward.campaign.Reward;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A win that is durably stored. */
public interface SpinResult {
    /** The id that the server made for it. */
    String spinId();

    /** The version of the campaign that drew. */
    int version();

    /** The name of the wheel; empty for the unnamed wheel and for a chest's table. */
    String wheel();

    /** The prize given. */
    String prizeId();

    /** What was won, with a range settled to one amount. */
    Reward reward();

    /** Whether the player had all copies of the prize, so that {@link #reward()} is what it converts to. */
    boolean converted();

    /** The key of the payout for each asset won: those of the prize, then of the milestones, then of the target. */
    List<String> payoutKeys();

    /** The spins left. */
    long spinAvailable();

    /** The progress in the cycle. */
    long myAmount();

    /** The cycle. */
    long cycleId();

    /** The target's reward if this spin completed the cycle, and otherwise null. */
    @Nullable
    Reward targetReward();

    /** What the milestones that this spin reached gave, or null if it reached none. */
    @Nullable
    Reward milestoneReward();

    /** Always false; clients of the original service expect the field. */
    boolean isDuplicate();
}
