package dev.luckyreward.campaign;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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

    /** A campaign with any mix of rules, whose weights are small enough to try every roll. */
    public static Campaign.Builder random(Random random) {
        boolean hasCycle = random.nextInt(4) > 0;
        List<Prize> prizes = table("w", hasCycle, random);
        Campaign.Builder builder =
                Campaign.builder("wheel").version(random.nextInt(1, 100)).wheel(prizes);
        boolean refills = random.nextInt(3) == 0;
        builder.dailySpins(
                refills ? 0 : random.nextInt(5), zone(random), LocalTime.ofSecondOfDay(random.nextInt(86_400)));
        if (refills) {
            builder.refillSpins(random.nextInt(1, 3), Duration.ofMinutes(random.nextInt(1, 999)), random.nextInt(5));
        }
        if (hasCycle) {
            builder.cycle(cycle(random));
            switch (random.nextInt(3)) {
                case 0 -> builder.withoutChest();
                case 1 -> builder.chest(table("c", true, random));
                default -> {}
            }
        }
        pity(prizes, random).forEach(builder::pity);
        if (random.nextBoolean()) {
            Wheel other = Wheel.named(
                    name(random),
                    Stream.concat(
                                    prizes.stream(),
                                    table("x", hasCycle, random).stream()
                                            .limit(2)
                                            .filter(prize -> !prize.limited()))
                            .toList());
            builder.wheel(random.nextBoolean() ? other : other.afterSpins(random.nextInt(1, 5)));
        }
        if (random.nextBoolean()) {
            builder.wheel(box(hasCycle, random));
        }
        if (random.nextBoolean()) {
            builder.milestone(
                    new Milestone(random.nextInt(1, 4), random.nextBoolean(), Reward.asset(name(random), 1, 2)));
        }
        if (random.nextBoolean()) {
            builder.target(
                    random.nextLong(1_000_000, 1L << 49),
                    Reward.bundle(
                            Reward.asset(name(random), random.nextInt(1, 100)),
                            random.nextBoolean() ? Reward.nothing() : Reward.asset("coin", 2)));
        }
        if (random.nextBoolean()) {
            builder.grantCap(name(random), random.nextInt(10));
        }
        return builder;
    }

    private static Wheel box(boolean hasCycle, Random random) {
        Wheel box = Wheel.named(
                "box",
                IntStream.range(0, random.nextInt(1, 4))
                        .mapToObj(i -> Prize.of("b" + i, random.nextInt(1, 3), reward(random))
                                .copies(random.nextInt(1, 3)))
                        .toList());
        return switch (random.nextInt(4)) {
            case 0 -> box.refillWhenEmpty();
            case 1 -> box.refillWhenWon("b0");
            case 2 -> hasCycle ? box.refillWithCycle() : box;
            default -> box;
        };
    }

    private static List<Prize> table(String prefix, boolean hasCycle, Random random) {
        List<Prize> prizes = new ArrayList<>(List.of(blank(prefix, random.nextInt(1, 3))));
        for (int i = random.nextInt(4); i > 0; i--) {
            Prize prize = Prize.of(prefix + i + name(random), random.nextInt(3), reward(random));
            List<Prize> unlimited =
                    prizes.stream().filter(other -> other.fallback() == null).toList();
            String fallback = unlimited.get(random.nextInt(unlimited.size())).id();
            prizes.add(
                    switch (random.nextInt(10)) {
                        case 3 -> prize.stockPerDay(2).releasedEvenly().fallback(fallback);
                        case 4 -> (hasCycle ? prize.capPerCycle(1) : prize.capPerDay(1)).fallback(fallback);
                        case 5 -> prize.display("name", name(random)).display(name(random), "1e3");
                        case 0 -> prize.stock(random.nextInt(3)).fallback(fallback);
                        case 1 -> prize.stockPerDay(random.nextInt(3)).fallback(fallback);
                        case 2 -> prize.capPerPlayer(random.nextInt(3)).fallback(fallback);
                        default -> prize;
                    });
        }
        Collections.shuffle(prizes, random);
        return prizes;
    }

    private static List<Pity> pity(List<Prize> prizes, Random random) {
        List<String> ids = new ArrayList<>(prizes.stream().map(Prize::id).toList());
        Collections.shuffle(ids, random);
        List<Pity> rules = new ArrayList<>();
        while (!ids.isEmpty() && random.nextInt(4) > 0) {
            List<String> group = ids.subList(0, random.nextInt(1, Math.min(ids.size(), 2) + 1));
            Pity pity = rules.isEmpty() ? Pity.of(group) : Pity.of(group).named("rule " + rules.size());
            pity = random.nextBoolean() ? pity : pity.guaranteedAt(random.nextInt(4, 8));
            // A step finer than a basis point gives the first roll a hundred times as many values, so it is rare.
            pity = random.nextBoolean()
                    ? pity
                    : pity.rampFrom(random.nextInt(1, 3), random.nextInt(40) == 0 ? 1_234.5 : random.nextInt(1, 2_000));
            pity = random.nextInt(3) > 0 ? pity : pity.rampFrom(4, random.nextInt(1, 4_000));
            pity = random.nextInt(3) > 0 ? pity : pity.featured(group.get(0));
            pity = random.nextInt(4) > 0 ? pity : pity.withinCall();
            rules.add(rules.isEmpty() || random.nextBoolean() ? pity : pity.resetBy(Pity.DEFAULT_NAME));
            group.clear();
        }
        return rules;
    }

    private static Reward reward(Random random) {
        return switch (random.nextInt(4)) {
            case 2 -> Reward.bundle(Reward.asset(name(random), 1, 3), Reward.asset("coin", 5), Reward.progress(1));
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

    /** A draw from the unnamed wheel that depended on no count but the misses. */
    public static Draw draw(
            int version,
            long misses,
            List<Long> rolls,
            String drawn,
            Availability availability,
            String given,
            Reward reward) {
        return Draw.of(version, "", misses, Map.of(), List.of(), rolls, drawn, availability, given, reward, null);
    }
}
