package dev.luckyreward.internal.result;

import dev.luckyreward.SpinResult;
import dev.luckyreward.campaign.Reward;
import org.jspecify.annotations.Nullable;

/** The fields of a {@link SpinResult}. */
public record SpinWin(
        String spinId,
        String prizeId,
        Reward reward,
        long spinAvailable,
        long myAmount,
        long cycleId,
        @Nullable Reward targetReward,
        boolean isDuplicate)
        implements SpinResult {}
