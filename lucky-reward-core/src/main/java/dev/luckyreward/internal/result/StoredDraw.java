package dev.luckyreward.internal.result;

import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.Reward;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of a {@link Draw}. */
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

    public StoredDraw {
        counts = Map.copyOf(counts);
        passedOver = List.copyOf(passedOver);
        rolls = List.copyOf(rolls);
    }
}
