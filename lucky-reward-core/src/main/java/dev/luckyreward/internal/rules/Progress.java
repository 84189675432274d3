package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Target;
import org.jspecify.annotations.Nullable;

/** How far a player has come in a cycle, and towards which target. Play and forecasts both go by it. */
public record Progress(long myAmount, @Nullable Target target) {

    /** The part of a prize's reward that {@link #after} counts, which may be a range or nothing. */
    public static Reward partOf(Reward reward) {
        for (Reward part : reward.parts()) {
            if (part.kind() == Reward.Kind.PROGRESS) {
                return part;
            }
        }
        return Reward.nothing();
    }

    /** The progress after a prize has given this reward, whose ranges are settled. */
    public Progress after(Reward won) {
        return new Progress(Math.addExact(myAmount, partOf(won).amount()), target);
    }

    /** Whether the target is reached, which ends the cycle's play. */
    public boolean isComplete() {
        return target != null && myAmount >= target.amount();
    }
}
