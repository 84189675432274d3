package dev.luckyreward.internal.result;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinResult;
import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Reward;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fields of a {@link SpinResult}. */
public record SpinWin(
        String spinId,
        int version,
        String wheel,
        String prizeId,
        Reward reward,
        boolean converted,
        List<String> payoutKeys,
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
                record.draw().version(),
                record.draw().wheel(),
                record.prizeId(),
                record.reward(),
                record.draw().availability() == Availability.CONVERTED,
                record.payoutKeys(),
                record.balance(),
                record.myAmount(),
                record.cycleId(),
                record.targetReward(),
                record.draw().milestoneReward(),
                false);
    }
}
