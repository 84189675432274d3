package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.prizeIds;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.MISS;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The row that each spin rewrites does not grow with the versions, and no count is lost for it. */
interface DormantCountCases {
    @Test
    default void theCountsOfPastBannersLeaveTheRowAndComeBackWithARerun(Rig rig) {
        SpinEngine engine = rig.start(season(rig, 1, 1));
        for (int season = 1; season <= 8; season++) {
            engine.operator().publish(season(rig, season, season).build());
            play(engine, "season-" + season);
        }
        assertThat(rig.stored(UID).counters()).hasSizeLessThan(20);
        assertThat(engine.operator().exportPlayer(UID).state().counts()).hasSize(1 + 8 * 12);

        engine.operator().publish(season(rig, 9, 1).build());
        assertRefused(Reason.BOX_EMPTY, () -> engine.wheel("box-1").buyAndSpin(UID, WEB, 1, "empty"));
        assertThat(prizeIds(engine.buyAndSpin(UID, WEB, 3, "rerun"))).containsExactly("miss", "miss", "hero-1");

        engine.operator().publish(season(rig, 10, 2).build());
        assertThat(engine.odds(UID).misses()).isEqualTo(2);
        assertThat(engine.operator().reconcile().discrepancies()).isEmpty();

        engine.operator().erase(UID);
        assertThat(engine.operator().exportPlayer(UID).state().counts()).isEmpty();
    }

    @Test
    default void aCountThatIsSetForARerunIsNotOverwrittenByItsDormantOne(Rig rig) {
        SpinEngine engine = rig.start(season(rig, 1, 1));
        for (int season = 1; season <= 5; season++) {
            engine.operator().publish(season(rig, season, season).build());
            play(engine, "season-" + season);
        }
        engine.operator().publish(season(rig, 6, 1).build());
        assertThat(engine.operator().counts(UID)).containsEntry("pity:rule-1", 2L);

        engine.operator().setCount(UID, "pity:rule-1", 4, "pity", "lost");
        engine.operator().setCount(UID, "copies_won:box-1/1-7", 0, "box", "never delivered");

        assertThat(prizeIds(engine.buyAndSpin(UID, WEB, 1, "rerun"))).containsExactly("hero-1");
        assertThat(prizeIds(engine.wheel("box-1").buyAndSpin(UID, WEB, 1, "again")))
                .containsExactly("1-7");
    }

    @Test
    default void aDormantBoxStillRefillsWithTheCycle(Rig rig) {
        SpinEngine engine = rig.start(inRounds(rig, 1, 1));
        for (int season = 1; season <= 2; season++) {
            engine.operator().publish(inRounds(rig, season, season).build());
            engine.buyAndSpin(UID, WEB, 40, "season-" + season);
        }
        assertThat(rig.stored(UID).counters()).hasSizeLessThan(50);

        engine.operator().publish(inRounds(rig, 3, 1).build());
        assertRefused(Reason.BOX_EMPTY, () -> engine.buyAndSpin(UID, WEB, 1, "same cycle"));
        rig.advance(CYCLE);
        assertThat(engine.buyAndSpin(UID, WEB, 40, "next cycle")).hasSize(40);
    }

    private static void play(SpinEngine engine, String season) {
        engine.wheel(season.replace("season", "box")).buyAndSpin(UID, WEB, 10, season + " box");
        engine.buyAndSpin(UID, WEB, 2, season + " banner");
    }

    /** A box of ten, and a banner with a capped prize and a guarantee at 5, all under the season's own names. */
    private static Campaign.Builder season(Rig rig, int version, int season) {
        return Campaign.builder(rig.id)
                .version(version)
                .wheel(
                        Prize.of("gift-" + season, 1, Reward.progress(1))
                                .capPerPlayer(2)
                                .fallback("miss"),
                        Prize.of("hero-" + season, 0, Reward.progress(9)),
                        MISS)
                .wheel(box(season, 10))
                .pity(Pity.of("hero-" + season).named("rule-" + season).guaranteedAt(5));
    }

    private static Campaign.Builder inRounds(Rig rig, int version, int season) {
        return Campaign.builder(rig.id)
                .version(version)
                .cycle(Cycle.perPlayer(CYCLE))
                .withoutChest()
                .wheel(box(season, 40).afterSpins(0).refillWithCycle());
    }

    private static Wheel box(int season, int size) {
        return Wheel.named(
                "box-" + season,
                IntStream.range(0, size)
                        .mapToObj(n -> Prize.of(season + "-" + n, 1, Reward.progress(1))
                                .copies(1))
                        .toList());
    }
}
