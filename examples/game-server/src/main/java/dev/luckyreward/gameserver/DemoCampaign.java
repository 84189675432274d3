package dev.luckyreward.gameserver;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;

/** A campaign in code, which the paths that name no campaign serve. After any change here, raise the version: a stored one never changes. */
final class DemoCampaign {
    private DemoCampaign() {}

    static Campaign create() {
        return Campaign.builder("demo")
                .version(1)
                .cycle(Cycle.perPlayer(Duration.ofDays(7)))
                .dailySpins(3, ZoneId.of("UTC"), LocalTime.MIDNIGHT)
                // The best chest and three leaps make 9,700, so everyone gets to play a first day's spins.
                .target(10_000, Reward.asset("gem", 500))
                .chest(
                        Prize.of("head-start", 9, Reward.progress(6_000, 6_500)),
                        Prize.of("flying-start", 1, Reward.progress(7_000)))
                .wheel(
                        Prize.of("jackpot", 2, Reward.asset("gem", 200)),
                        Prize.of("step", 28, Reward.progress(200)),
                        Prize.of("coins", 17, Reward.asset("coin", 100)),
                        Prize.of("leap", 7, Reward.progress(900)),
                        Prize.of("crown", 3, Reward.asset("crown", 1))
                                .stock(100)
                                .fallback("coins"),
                        Prize.of("again", 8, Reward.spins(1)),
                        Prize.of("gems", 15, Reward.asset("gem", 5)),
                        Prize.of("stride", 20, Reward.progress(400, 600)))
                .pity(Pity.of("jackpot").rampFrom(20, 500).guaranteedAt(30))
                .build();
    }
}
