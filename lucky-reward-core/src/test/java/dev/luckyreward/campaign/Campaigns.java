package dev.luckyreward.campaign;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Campaigns for tests. */
public final class Campaigns {
    private static final List<String> AWKWARD_NAMES = List.of("gem", "two words", "奖品", "a:b", "wheel[0]", "🎁", "x=y");

    private Campaigns() {}

    /** A campaign that lacks nothing but what the test adds. */
    public static Campaign.Builder wheel(Prize... prizes) {
        return Campaign.builder("wheel")
                .cycle(Cycle.perPlayer(Duration.ofDays(3)))
                .wheel(prizes);
    }

    public static Prize blank(String id, long weight) {
        return Prize.of(id, weight, Reward.nothing());
    }

    /** A campaign with any mix of settings, whose weights are small enough to try every roll. */
    public static Campaign.Builder random(Random random) {
        List<Prize> prizes = table("w", random);
        Campaign.Builder builder = Campaign.builder("wheel")
                .version(random.nextInt(1, 100))
                .cycle(cycle(random))
                .dailySpins(random.nextInt(5), zone(random), LocalTime.ofSecondOfDay(random.nextInt(86_400)))
                .wheel(prizes);
        if (random.nextInt(4) > 0) {
            builder.pity(pity(prizes, random));
        }
        if (random.nextBoolean()) {
            builder.chest(table("c", random));
        }
        if (random.nextBoolean()) {
            builder.target(random.nextLong(1_000_000, 1L << 49), Reward.asset(name(random), random.nextInt(1, 100)));
        }
        if (random.nextBoolean()) {
            builder.grantCap(name(random), random.nextInt(10));
        }
        return builder;
    }

    private static List<Prize> table(String prefix, Random random) {
        List<Prize> prizes = new ArrayList<>(List.of(blank(prefix, random.nextInt(1, 3))));
        for (int i = random.nextInt(4); i > 0; i--) {
            Prize prize = Prize.of(prefix + i + name(random), random.nextInt(3), reward(random));
            List<Prize> unlimited =
                    prizes.stream().filter(other -> other.fallback() == null).toList();
            String fallback = unlimited.get(random.nextInt(unlimited.size())).id();
            prizes.add(
                    switch (random.nextInt(6)) {
                        case 0 -> prize.stock(random.nextInt(3)).fallback(fallback);
                        case 1 -> prize.stockPerDay(random.nextInt(3)).fallback(fallback);
                        case 2 -> prize.capPerPlayer(random.nextInt(3)).fallback(fallback);
                        default -> prize;
                    });
        }
        Collections.shuffle(prizes, random);
        return prizes;
    }

    private static Pity pity(List<Prize> prizes, Random random) {
        List<String> ids = new ArrayList<>(prizes.stream().map(Prize::id).toList());
        Collections.shuffle(ids, random);
        Pity pity = Pity.of(ids.subList(0, random.nextInt(1, Math.min(ids.size(), 2) + 1)));
        int parts = random.nextInt(3);
        pity = parts == 0 ? pity : pity.guaranteedAt(random.nextInt(4, 10));
        return parts == 1 ? pity : pity.rampFrom(random.nextInt(1, 5), random.nextInt(1, 2_000));
    }

    private static Reward reward(Random random) {
        return switch (random.nextInt(3)) {
            case 0 -> Reward.progress(random.nextInt(3), random.nextInt(2, 5));
            case 1 -> Reward.asset(name(random), random.nextInt(1, 100));
            default -> Reward.nothing();
        };
    }

    private static Cycle cycle(Random random) {
        LocalTime time = LocalTime.ofSecondOfDay(random.nextInt(86_400));
        return switch (random.nextInt(4)) {
            case 0 -> Cycle.perPlayer(Duration.ofMillis(random.nextLong(1, 1L << 40)));
            case 1 -> Cycle.daily(zone(random), time);
            case 2 -> Cycle.weekly(DayOfWeek.of(random.nextInt(1, 8)), zone(random), time);
            default -> Cycle.monthly(zone(random), time);
        };
    }

    private static ZoneId zone(Random random) {
        return ZoneId.of(List.of("Z", "UTC", "+05:45", "Asia/Shanghai", "America/New_York")
                .get(random.nextInt(5)));
    }

    private static String name(Random random) {
        return AWKWARD_NAMES.get(random.nextInt(AWKWARD_NAMES.size()));
    }
}
