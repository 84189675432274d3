package dev.luckyreward.upgrade;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/** The campaigns in the stored databases, exactly as release 0.1.0 was given them. */
final class Campaigns010 {
    static final Instant START = Instant.parse("2026-03-02T00:00:00Z");
    /** When the databases were dumped. */
    static final Instant NOW = Instant.parse("2026-03-04T06:00:00Z");
    /** When version 4 of "spring" takes effect. */
    static final Instant SCHEDULED = Instant.parse("2099-01-01T00:00:00Z");

    private static final Prize PHONE = Prize.of("phone", 100, Reward.asset("phone", 1));

    /** Pity moves from the ticket to the crown and back. The phone has no stock in version 1. */
    static final List<Campaign> SPRING = List.of(
            spring(1, PHONE, Pity.of("ticket").guaranteedAt(8).rampFrom(6, 2_000))
                    .build(),
            spring(2, PHONE.stock(3).fallback("gems"), Pity.of("crown").guaranteedAt(4))
                    .build(),
            spring(
                            3,
                            PHONE.stock(3).fallback("gems"),
                            Pity.of("ticket").guaranteedAt(8).rampFrom(6, 2_000))
                    .build(),
            spring(4, PHONE.stock(3).fallback("gems"), Pity.of("gems", "crown").guaranteedAt(20))
                    .effectiveAt(SCHEDULED)
                    .build());

    /** Version 2 was scheduled, and never comes because version 3 took effect at once. The campaign is paused. */
    static final List<Campaign> WEEKLY = List.of(
            weekly(1, 90).build(),
            weekly(2, 80).effectiveAt(Instant.parse("2026-03-09T00:00:00Z")).build(),
            weekly(3, 70).build());

    private Campaigns010() {}

    private static Campaign.Builder spring(int version, Prize phone, Pity pity) {
        return Campaign.builder("spring")
                .version(version)
                .cycle(Cycle.perPlayer(Duration.ofDays(3)))
                .dailySpins(2, ZoneId.of("Asia/Seoul"), LocalTime.of(5, 0))
                .target(1_000, Reward.asset("优惠券", 1))
                .grantCap("초대", 1)
                .chest(Prize.of("opening", 3, Reward.progress(100, 200)), Prize.of("leap", 1, Reward.progress(990)))
                .wheel(
                        Prize.of("step", 450, Reward.progress(10, 30)),
                        Prize.of("꽝", 150, Reward.nothing()),
                        Prize.of("gems", 150, Reward.asset("gem💎", 5)),
                        Prize.of("again", 50, Reward.spins(1)),
                        phone,
                        Prize.of("crown", 50, Reward.asset("crown", 1)).stock(1).fallback("gems"),
                        Prize.of("ticket", 50, Reward.asset("ticket", 1))
                                .capPerPlayer(1)
                                .fallback("gems"))
                .pity(pity);
    }

    private static Campaign.Builder weekly(int version, long dustWeight) {
        return Campaign.builder("weekly")
                .version(version)
                .startsAt(START)
                .endsAt(Instant.parse("2026-04-01T00:00:00Z"))
                .cycle(Cycle.weekly(DayOfWeek.TUESDAY, ZoneOffset.UTC, LocalTime.MIDNIGHT))
                .dailySpins(0, ZoneOffset.UTC, LocalTime.MIDNIGHT)
                .wheel(
                        Prize.of("dust", dustWeight, Reward.nothing()),
                        Prize.of("pet", 6, Reward.asset("pet", 1))
                                .stockPerDay(1)
                                .fallback("dust"),
                        Prize.of("skin", 4, Reward.asset("skin", 1)))
                .pity(Pity.of("pet", "skin").guaranteedAt(4));
    }
}
