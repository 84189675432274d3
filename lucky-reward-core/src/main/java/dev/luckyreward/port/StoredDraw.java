package dev.luckyreward.port;

import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.Reward;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of a {@link Draw}, from which an adapter makes one that equals the one it stored. */
public record StoredDraw(
        int version,
        String wheel,
        long misses,
        Map<String, Long> counts,
        List<String> passedOver,
        List<Long> rolls,
        String drawnPrizeId,
        Availability availability,
        String prizeId,
        Reward reward,
        @Nullable Reward milestoneReward)
        implements Draw {
    /** Copies the collections. */
    public StoredDraw {
        counts = Map.copyOf(counts);
        passedOver = List.copyOf(passedOver);
        rolls = List.copyOf(rolls);
    }

    /** A won reward that is no bundle, from its {@link Reward#kind()}, {@link Reward#asset()} and {@link Reward#amount()}. */
    public static Reward reward(Reward.Kind kind, String asset, long amount) {
        return switch (kind) {
            case PROGRESS -> Reward.progress(amount);
            case ASSET -> Reward.asset(asset, amount);
            case SPINS -> Reward.spins(amount);
            case NOTHING, BUNDLE -> Reward.nothing();
        };
    }
}
