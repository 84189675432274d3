package dev.luckyreward.simulation;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Price;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Tier;
import dev.luckyreward.campaign.Wheel;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** The wheels, pity rules and milestones of one simulated version. */
record RandomWheels(
        Random random, int version, Instant now, boolean hasCycle, boolean mayCountWithinCall, boolean nests) {
    void addTo(Campaign.Builder builder) {
        Prize again =
                Prize.of("again", 1, Reward.spins(1, random.nextInt(1, 3))).fallback("miss");
        Prize daily = Prize.of("daily", 2, Reward.asset("ticket", 1))
                .stockPerDay(random.nextInt(4))
                .fallback("miss");
        List<Prize> prizes = List.of(
                Prize.of("step", random.nextInt(3, 9), Reward.progress(1, 20)),
                version > 3 && oneIn(10) ? again.stock(5) : again,
                Prize.of("gems", random.nextInt(3), Reward.asset("gem", version)),
                Prize.of("jackpot", random.nextInt(2), Reward.asset("coin", 50))
                        .stock(3L * version)
                        .fallback("gems"),
                oneIn(2) ? daily.releasedEvenly() : daily,
                capped(Prize.of("rare", 2, Reward.progress(25)).fallback("step")),
                Prize.of(
                        "pack",
                        1,
                        Reward.bundle(Reward.asset("gem", 1, 3), Reward.progress(2), Reward.asset("coin", 4))),
                Prize.of("miss", 1, Reward.nothing()));
        boolean tiered = oneIn(2);
        builder.wheel(wheel("", prizes, tiered));
        List<Prize> richer = Stream.concat(prizes.stream(), Stream.of(Prize.of("extra", 5, Reward.asset("gem", 2))))
                .toList();
        switch (random.nextInt(3)) {
            case 0 -> builder.wheel(wheel("late", richer, tiered).fromAmount(random.nextInt(1, 40)));
            case 1 -> stagesBySpins(builder, wheel("late", richer, tiered));
            default -> {}
        }
        if (!oneIn(4)) {
            builder.wheel(banner(wheel("vip", richer, tiered)));
        }
        builder.wheel(banner(wheel("rerun", richer, tiered)));
        builder.wheel(box());
        builder.wheel(ModelAlbum.random(random));
        pity(builder, tiered);
        if (oneIn(2)) {
            builder.milestone(Milestone.at(random.nextInt(1, 6), Reward.asset("gem", 10, 12)))
                    .milestone(Milestone.every(
                            random.nextInt(4, 7), Reward.bundle(Reward.asset("coin", 1), Reward.spins(1))));
        }
    }

    /** The tier "top" lies in "high", beside a prize. A rule by prizes can reach into several tiers. */
    private Wheel wheel(String name, List<Prize> prizes, boolean tiered) {
        if (!tiered) {
            return Wheel.named(name, prizes);
        }
        Map<String, String> tierByPrize =
                Map.of("jackpot", "top", "rare", "top", "pack", "high", "gems", "middle", "daily", "middle");
        return Wheel.named(
                        name,
                        prizes.stream()
                                .map(prize -> prize.tier(tierByPrize.getOrDefault(prize.id(), "low")))
                                .toList())
                .tiers(
                        Tier.percent("high", random.nextInt(50, 250) / 10.0),
                        Tier.of("top", random.nextInt(1, 4)).in("high"),
                        Tier.of("middle", Chance.of(1, random.nextInt(4, 9))),
                        Tier.rest("low"));
    }

    /** It always has a price, so its spins are counted whatever else comes and goes. */
    private Wheel banner(Wheel plain) {
        Price gems = Price.of("gem", random.nextInt(20));
        gems = switch (random.nextInt(3)) {
            case 0 -> gems.forSpins(2, 25).forSpins(3, 30);
            case 1 -> gems.risesBy(2).fromSpin(random.nextInt(2, 9), 40);
            default -> gems;
        };
        Wheel wheel = plain.price(oneIn(2) ? gems : gems.firstOfDay(random.nextInt(3)));
        wheel = oneIn(2) ? wheel : wheel.price(Price.of("ticket", 1));
        wheel = oneIn(5) ? wheel.startsAt(now.plus(Duration.ofHours(random.nextInt(6)))) : wheel;
        wheel = oneIn(3) ? wheel.endsAt(now.plus(Duration.ofHours(random.nextInt(6, 30)))) : wheel;
        wheel = nests ? wheel.pity(Pity.of("pack").named("near").rampFrom(random.nextInt(2, 5), 3_000)) : wheel;
        wheel = oneIn(3) ? wheel : wheel.pity(Pity.of("extra").guaranteedAt(random.nextInt(2, 5)));
        wheel = oneIn(3) ? wheel : wheel.milestone(Milestone.at(random.nextInt(1, 6), Reward.asset("spark", 1)));
        return oneIn(2) ? wheel : wheel.milestone(Milestone.every(random.nextInt(6, 9), Reward.asset("shard", 1, 2)));
    }

    /** Now and then a box comes before the last stage, with a copy for each spin between them. */
    private void stagesBySpins(Campaign.Builder builder, Wheel last) {
        int start = random.nextInt(1, 9);
        if (start > 2 && oneIn(2)) {
            Wheel box = Wheel.named(
                    "middle",
                    Prize.of("token", 1, Reward.progress(3)).copies(random.nextInt(1, 3)),
                    Prize.of("dust", 1, Reward.asset("gem", 1)).copies(1));
            builder.wheel((hasCycle && oneIn(2) ? box.refillWithCycle() : box).afterSpins(start - 2));
        }
        builder.wheel(last.afterSpins(start));
    }

    private Prize capped(Prize prize) {
        Prize capped = oneIn(2) ? prize : prize.capPerPlayer(random.nextInt(12));
        capped = oneIn(2) ? capped : capped.capPerDay(random.nextInt(1, 3));
        return hasCycle && oneIn(2) ? capped.capPerCycle(random.nextInt(1, 4)) : capped;
    }

    private Wheel box() {
        Wheel box = Wheel.named(
                "box",
                Prize.of("top", 1, Reward.asset("coin", 9)).copies(1),
                Prize.of("filler", 2, Reward.progress(1)).copies(random.nextInt(1, 5)));
        box = hasCycle && oneIn(2) ? box.refillWithCycle() : box;
        return switch (random.nextInt(3)) {
            case 0 -> box.refillWhenEmpty();
            case 1 -> box.refillWhenWon("top");
            default -> box;
        };
    }

    private void pity(Campaign.Builder builder, boolean tiered) {
        String featured = oneIn(3) ? "rare" : "jackpot";
        boolean byTier = tiered && oneIn(2);
        Pity top = (byTier ? Pity.ofTier("high") : Pity.of(featured, "pack"))
                .guaranteedAt(random.nextInt(5, 12))
                .rampFrom(3, 500);
        top = oneIn(2) ? top : top.rampFrom(5, 12.5);
        if (nests) {
            rulesWithin(builder, featured);
        }
        builder.pity(oneIn(2) ? top : top.featured(featured).featuredAfter(random.nextInt(1, 3)));
        if (!oneIn(3)) {
            Pity low = Pity.of("daily", "gems").named("low");
            low = oneIn(4) ? low : low.guaranteedAt(random.nextInt(2, 5));
            low = mayCountWithinCall && !oneIn(8) ? low.withinCall() : low;
            builder.pity(oneIn(2) ? low : low.resetBy(Pity.DEFAULT_NAME));
        }
    }

    /** They are in every version of a campaign or in none, since one that took another's place would be refused. */
    private void rulesWithin(Campaign.Builder builder, String featured) {
        builder.pity(Pity.of("gems").named("lucky").rampFrom(random.nextInt(2, 6), 1_500));
        builder.pity(Pity.of("pack")
                .named("first")
                .guaranteedAt(random.nextInt(3, 12))
                .once());
        Pity path = Pity.of(featured, "pack")
                .named("path")
                .featuredAfter(random.nextInt(3))
                .featuredFrom(random.nextInt(2, 20));
        path = oneIn(2) ? path : path.rampFrom(2, 2_000);
        builder.pity(
                oneIn(3)
                        ? path.featured(featured)
                        : path.featured(featured, "pack").playerChooses());
    }

    private boolean oneIn(int cases) {
        return random.nextInt(cases) == 0;
    }
}
