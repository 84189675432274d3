package dev.luckyreward.simulation;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** The wheels, pity rules and milestones of one simulated version. */
record RandomWheels(Random random, int version, boolean hasCycle) {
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
        builder.wheel(prizes);
        List<Prize> richer = Stream.concat(prizes.stream(), Stream.of(Prize.of("extra", 5, Reward.asset("gem", 2))))
                .toList();
        switch (random.nextInt(3)) {
            case 0 -> builder.wheel(Wheel.named("late", richer).fromAmount(random.nextInt(1, 40)));
            case 1 -> builder.wheel(Wheel.named("late", richer).afterSpins(random.nextInt(1, 9)));
            default -> {}
        }
        if (!oneIn(4)) {
            builder.wheel(Wheel.named("vip", richer));
        }
        builder.wheel(box());
        pity(builder);
        if (oneIn(2)) {
            builder.milestone(Milestone.at(random.nextInt(1, 6), Reward.asset("gem", 10, 12)))
                    .milestone(Milestone.every(
                            random.nextInt(4, 7), Reward.bundle(Reward.asset("coin", 1), Reward.spins(1))));
        }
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

    private void pity(Campaign.Builder builder) {
        Pity top = (oneIn(3) ? Pity.of("rare", "pack") : Pity.of("jackpot", "pack"))
                .guaranteedAt(random.nextInt(5, 12))
                .rampFrom(3, 500);
        top = oneIn(2) ? top : top.rampFrom(5, 12.5);
        builder.pity(oneIn(2) ? top : top.featured(top.prizeIds().get(0)));
        if (!oneIn(3)) {
            Pity low = Pity.of("daily", "gems").named("low");
            low = oneIn(4) ? low : low.guaranteedAt(random.nextInt(2, 5));
            low = oneIn(3) ? low.withinCall() : low;
            builder.pity(oneIn(2) ? low : low.resetBy(Pity.DEFAULT_NAME));
        }
    }

    private boolean oneIn(int cases) {
        return random.nextInt(cases) == 0;
    }
}
