package dev.luckyreward.upgrade;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/** The campaigns in the stored databases, exactly as release 0.2.0 was given them. */
final class Campaigns020 {
    /** A Monday. */
    static final Instant START = Instant.parse("2026-06-01T00:00:00Z");
    /** When the databases were dumped. */
    static final Instant NOW = Instant.parse("2026-06-03T06:00:00Z");
    /** When version 4 of "banner" would have taken effect, had it not been withdrawn. */
    static final Instant WITHDRAWN = Instant.parse("2026-07-01T00:00:00Z");
    /** When version 5 of "banner" takes effect. */
    static final Instant SCHEDULED = Instant.parse("2099-01-01T00:00:00Z");

    private static final ZoneId SEOUL = ZoneId.of("Asia/Seoul");
    private static final LocalTime RESET = LocalTime.of(5, 0);

    /** Version 1 has no milestone. Version 2 has one at the fourth spin, which version 3 moves to the sixth. */
    static final List<Campaign> BANNER = List.of(
            banner(1).build(),
            bannerWithMilestones(2, 4).build(),
            bannerWithMilestones(3, 6).build(),
            bannerWithMilestones(4, 6).effectiveAt(WITHDRAWN).build(),
            bannerWithMilestones(5, 6).effectiveAt(SCHEDULED).build());

    /** Each has one limit, and falls back on "miss". The last has no cap in version 1. */
    static final List<Prize> LIMITED = List.of(
            limited("per-player").capPerPlayer(2),
            limited("per-day").capPerDay(2),
            limited("per-cycle").capPerCycle(2),
            limited("stock").stock(3),
            limited("daily-stock").stockPerDay(2),
            limited("late-cap").capPerPlayer(2));

    static final List<Campaign> LIMITS = List.of(
            limitsWithWheel(1, Prize.of("late-cap", 1, Reward.asset("late-cap", 1))),
            limitsWithWheel(2, LIMITED.get(5)));

    /** Version 2 ends a happy hour: spins come back more slowly, and to a lower maximum. */
    static final List<Campaign> BOXES = List.of(boxes(1, Duration.ofHours(1), 6), boxes(2, Duration.ofHours(8), 4));

    static final List<Campaign> INVITE = List.of(Campaign.builder("invite")
            .cycle(Cycle.perPlayer(Duration.ofHours(36)))
            .dailySpins(2, SEOUL, RESET)
            .target(100, Reward.bundle(Reward.asset("coupon", 1), Reward.asset("gem💎", 5)))
            .grantCap("초대", 2)
            .chest(Prize.of("opening", 1, Reward.progress(70)))
            .wheel(Prize.of("step", 1, Reward.progress(10)))
            .wheel(Wheel.named("close", Prize.of("step", 1, Reward.progress(5))).fromAmount(90))
            .build());

    /** Version 1 has no stage. The campaign is paused. */
    static final List<Campaign> STAGES = List.of(
            Campaign.builder("stages").wheel(blank("usual")).build(),
            Campaign.builder("stages")
                    .version(2)
                    .wheel(Prize.of("gift", 1, Reward.asset("gift", 1)))
                    .wheel(Wheel.named("early", blank("usual")).afterSpins(1))
                    .wheel(Wheel.named("late", blank("loyal")).afterSpins(3))
                    .build());

    /** Longer than the part of a reward that a version's tag keeps. */
    static final Reward LONG_REWARD = Reward.bundle(Reward.asset("💎".repeat(30), 1), Reward.asset("왕관".repeat(15), 2));

    /** Version 1 has ids that look like the names of settings. Version 2 drops all of it. */
    static final List<Campaign> NAMES = List.of(
            Campaign.builder("names")
                    .wheel(blank("miss"), blank("copies:x[0]"), blank("Milestone.repeats"), blank("100%_'\\"))
                    .wheel(Wheel.named(
                            "pity[0]",
                            blank("wheel2.a:b]").copies(1),
                            blank("💎").copies(1)))
                    .pity(Pity.of("100%_'\\", "Milestone.repeats")
                            .named("a.b:c")
                            .featured("Milestone.repeats")
                            .guaranteedAt(9))
                    .milestone(Milestone.at(1, LONG_REWARD))
                    .milestone(Milestone.at(1, Reward.spins(1)))
                    .build(),
            Campaign.builder("names").version(2).wheel(blank("miss")).build());

    private Campaigns020() {}

    static Prize blank(String id) {
        return Prize.of(id, 1, Reward.nothing());
    }

    /** Without its wheel. */
    static Campaign.Builder limits(int version) {
        return Campaign.builder("limits")
                .version(version)
                .cycle(Cycle.weekly(DayOfWeek.MONDAY, SEOUL, RESET))
                .withoutChest()
                .dailySpins(2, SEOUL, RESET);
    }

    private static Campaign limitsWithWheel(int version, Prize lateCap) {
        return limits(version)
                .wheel(
                        LIMITED.get(0),
                        LIMITED.get(1),
                        LIMITED.get(2),
                        LIMITED.get(3),
                        LIMITED.get(4),
                        lateCap,
                        limited("even").stockPerDay(8).releasedEvenly(),
                        limited("badge").capPerPlayer(1),
                        Prize.of("miss", 12, Reward.nothing()))
                .pity(Pity.of("badge").guaranteedAt(30).rampFrom(2, 100))
                .build();
    }

    private static Prize limited(String id) {
        return Prize.of(id, 1, Reward.asset(id, 1)).fallback("miss");
    }

    private static Campaign.Builder banner(int version) {
        Prize hero = Prize.of("hero", 1, Reward.asset("hero", 1)).display("name", "勇者 'Ünal' & co=1");
        Prize rare = Prize.of("rare", 8, Reward.asset("dust", 10, 20));
        return Campaign.builder("banner")
                .version(version)
                .wheel(hero, blank("other"), rare, blank("shard"), Prize.of("common", 89, Reward.nothing()))
                .wheel(Wheel.named("vip", hero, blank("other"), rare, Prize.of("common", 40, Reward.nothing())))
                .pity(Pity.of("hero", "other")
                        .named("five")
                        .guaranteedAt(8)
                        .rampFrom(5, 600)
                        .rampFrom(7, 1_250.5)
                        .featured("hero"))
                .pity(Pity.of("rare").guaranteedAt(5).resetBy("five"))
                .pity(Pity.of("shard").named("call").guaranteedAt(3).withinCall());
    }

    private static Campaign.Builder bannerWithMilestones(int version, int frameAt) {
        return banner(version)
                .milestone(Milestone.at(frameAt, Reward.bundle(Reward.asset("frame", 1), Reward.asset("dust", 1, 9))))
                .milestone(Milestone.every(5, Reward.spins(1)));
    }

    private static Campaign boxes(int version, Duration refillEvery, int refillMax) {
        return Campaign.builder("boxes")
                .version(version)
                .cycle(Cycle.daily(ZoneOffset.UTC, LocalTime.MIDNIGHT))
                .withoutChest()
                .refillSpins(1, refillEvery, refillMax)
                .wheel(Wheel.of(blank("red").copies(1), blank("blue").copies(2)).refillWithCycle())
                .wheel(Wheel.named("once", blank("gold").copies(1), blank("tin").copies(2)))
                .wheel(Wheel.named(
                                "until", blank("skin").copies(1), blank("coin").copies(3))
                        .refillWhenWon("skin"))
                .wheel(Wheel.named(
                                "round", blank("sun").copies(1), blank("moon").copies(1))
                        .refillWhenEmpty())
                .build();
    }
}
