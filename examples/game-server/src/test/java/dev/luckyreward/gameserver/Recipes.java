package dev.luckyreward.gameserver;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;

/** A small campaign of each kind, for the tests of the player's side. A test can add to one before it builds it. */
final class Recipes {
    private static final ZoneId UTC = ZoneId.of("UTC");

    private Recipes() {}

    static Prize prize(String id, long weight, Reward reward, String name, String icon) {
        return Prize.of(id, weight, reward).display("name", name).display("icon", icon);
    }

    /** Two spins a day, a bonus on every second, and a second wheel to choose. */
    static Campaign.Builder daily() {
        return Campaign.builder("daily")
                .dailySpins(2, UTC, LocalTime.MIDNIGHT)
                .wheel(prize("p1", 3, Reward.asset("coin", 50), "Purse", "👛"), Prize.of("p2", 1, Reward.nothing()))
                .wheel(Wheel.named("gold", prize("p1", 1, Reward.asset("coin", 500), "Treasure", "💰")))
                .milestone(Milestone.every(2, Reward.asset("gem", 20)));
    }

    /** The chest gives 60 of 100 points, and a spin gives 20, then 10. */
    static Campaign.Builder stages() {
        return Campaign.builder("stages")
                .cycle(Cycle.perPlayer(Duration.ofDays(3)))
                .dailySpins(3, UTC, LocalTime.MIDNIGHT)
                .target(100, Reward.asset("coupon", 1))
                .chest(prize("c1", 1, Reward.progress(60), "Head start", "🚀"))
                .wheel(prize("p1", 1, Reward.progress(20), "Big step", "👟"))
                .wheel(Wheel.named("close", prize("p1", 1, Reward.progress(10), "Small step", "🐾"))
                        .fromAmount(80));
    }

    static Campaign.Builder banner() {
        return Campaign.builder("banner")
                .wheel(
                        prize("hero", 1, Reward.asset("hero", 1), "Fire Queen", "🔥"),
                        prize("other", 1, Reward.asset("other", 1), "Old Knight", "🐴"),
                        prize("common", 98, Reward.asset("dust", 15), "Stardust", "✨"))
                .pity(Pity.of("hero", "other").named("five").guaranteedAt(90).featured("hero"));
    }

    /** One of the files that the server publishes. */
    static Campaign file(String id) {
        return CampaignFolder.recipes().stream()
                .filter(it -> it.id().equals(id))
                .findAny()
                .orElseThrow();
    }

    /** Three prizes in a box that is never refilled. */
    static Campaign.Builder box() {
        return Campaign.builder("box")
                .refillSpins(1, Duration.ofHours(4), 5)
                .wheel(
                        prize("pack", 1, Reward.bundle(Reward.asset("gem", 5), Reward.asset("coin", 100)), "Gift", "🎁")
                                .copies(1),
                        prize("coins", 1, Reward.asset("coin", 50), "Purse", "👛")
                                .copies(2));
    }
}
