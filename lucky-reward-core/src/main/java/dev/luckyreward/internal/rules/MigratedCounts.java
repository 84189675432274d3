package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Pity;
import dev.luckyreward.port.PlayerState;
import java.time.Instant;
import java.util.List;
import java.util.Objects;

/** Reads a player's counts, and finishes what a migration could not do to them in SQL. The next write stores the result. */
public final class MigratedCounts {
    private static final Counter RECOUNTED = new Counter(Counter.Kind.SPINS_RECOUNTED, "");

    private MigratedCounts() {}

    public static Counters of(PlayerState stored, CampaignVersions versions) {
        Counters counts = Counters.of(stored.counters());
        if (counts.get(RECOUNTED) > 0) {
            counts.set(Milestones.PAID_UP_TO, counts.get(Counter.SPINS_MADE));
            counts.set(Counter.SPINS_MADE, counts.get(RECOUNTED));
            counts.set(RECOUNTED, 0);
        }
        if (counts.has(Counter.Kind.MISSES_BY_PRIZE)) {
            // The one rule there was had the least of the counts of its prizes.
            pityPrizes(versions, stored.seenAt()).stream()
                    .map(id -> stored.counters().get(new Counter(Counter.Kind.MISSES_BY_PRIZE, id).storedName()))
                    .filter(Objects::nonNull)
                    .min(Long::compare)
                    .ifPresent(misses -> counts.set(new Counter(Counter.Kind.MISSES, Pity.DEFAULT_NAME), misses));
            counts.clear(Counter.Kind.MISSES_BY_PRIZE);
        }
        return counts;
    }

    /** The prizes that pity last covered under schema version 1. */
    private static List<String> pityPrizes(CampaignVersions versions, Instant lastWrite) {
        for (Outline version : versions.schedule().all().descendingMap().values()) {
            if (version.hadPityByPrize()
                    && !version.effectiveAt().isAfter(Outline.later(version.publishedAt(), lastWrite))) {
                return versions.loader().apply(version).campaign().pity().get(0).prizeIds();
            }
        }
        return List.of();
    }
}
