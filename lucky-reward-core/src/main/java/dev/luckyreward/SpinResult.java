package dev.luckyreward;

import dev.luckyreward.campaign.Reward;
import org.jspecify.annotations.Nullable;

/**
 * A win that is durably stored.
 *
 * @param spinId the id that the server made for it
 * @param prizeId the prize given
 * @param reward what was won, with a range settled to one amount
 * @param spinAvailable the spins left
 * @param myAmount the progress in the cycle
 * @param cycleId the cycle
 * @param targetReward the target's reward if this spin completed the cycle, and otherwise null
 * @param isDuplicate always false; clients of the original service expect the field
 */
public record SpinResult(
        String spinId,
        String prizeId,
        Reward reward,
        long spinAvailable,
        long myAmount,
        long cycleId,
        @Nullable Reward targetReward,
        boolean isDuplicate) {}
