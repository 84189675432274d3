package dev.luckyreward.internal.result;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinResult;
import dev.luckyreward.campaign.Reward;
import org.jspecify.annotations.Nullable;

/** The fields of a {@link SpinResult}. */
public record SpinWin(
        String spinId,
        String wheel,
        String prizeId,
        Reward reward,
        long spinAvailable,
        long myAmount,
        long cycleId,
        @Nullable Reward targetReward,
        @Nullable Reward milestoneReward,
        boolean isDuplicate)
        implements SpinResult {
    /** No spins wait for a chest while a cycle is played, so all that the record's player held were available. */
    public static SpinResult of(SpinRecord record) {
        return new SpinWin(
                record.spinId(),
                record.draw().wheel(),
                record.prizeId(),
                record.reward(),
                record.balance(),
                record.myAmount(),
                record.cycleId(),
                record.targetReward(),
                record.draw().milestoneReward(),
                false);
    }
}
