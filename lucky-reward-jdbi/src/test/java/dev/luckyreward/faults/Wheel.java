package dev.luckyreward.faults;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;

/** The campaign of every scenario. Every chest owes a payout. */
final class Wheel {
    /** One runs out early. The other lasts, so that its count changes all through the fault. */
    static final Map<String, Long> STOCK = Map.of("sword", 15L, "shield", 100_000L);

    static final String CAPPED = "skin";
    static final int CAP = 1;

    static final Campaign CAMPAIGN = Campaign.builder("wheel")
            .cycle(Cycle.perPlayer(Duration.ofDays(3)))
            .dailySpins(3, ZoneOffset.UTC, LocalTime.MIDNIGHT)
            .chest(Prize.of("welcome", 1, Reward.asset("gem", 10)))
            .wheel(
                    Prize.of("step", 35, Reward.progress(1, 1_000)),
                    Prize.of("gems", 10, Reward.asset("gem", 5)),
                    Prize.of("again", 5, Reward.spins(1)),
                    stocked("sword"),
                    stocked("shield"),
                    Prize.of(CAPPED, 20, Reward.asset("skin", 1))
                            .capPerPlayer(CAP)
                            .fallback("step"))
            .wheel(dev.luckyreward.campaign.Wheel.named(
                    OldHistory.NAME,
                    List.of(
                            Prize.of("badge", 1, Reward.progress(1))
                                    .stock(OldHistory.SPINS)
                                    .fallback("miss"),
                            Prize.of("miss", 0, Reward.nothing()))))
            .build();

    private Wheel() {}

    private static Prize stocked(String id) {
        return Prize.of(id, 15, Reward.asset(id, 1)).stock(STOCK.get(id)).fallback("step");
    }
}
