package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.prizeIds;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.MILLI;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.SpinResult;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Price;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A wheel's own dates, prices, pity and milestones, in a campaign whose pity carries on. */
interface BannerCases {
    Reward SPARK = Reward.asset("spark", 1);

    @Test
    default void aSparkStartsAfreshWithEachBannerWhileTheCampaignsPityCarriesOn(Rig rig) {
        SpinEngine engine = rig.start(gacha(rig, 1, banner("summer").endsAt(START.plus(DAY))));
        assertThat(engine.wheel("summer").buyAndSpin(UID, WEB, 4, "summer"))
                .extracting(SpinResult::milestoneReward)
                .containsExactly(null, null, SPARK, null);

        rig.advance(DAY);
        engine.operator().publish(gacha(rig, 2, banner("autumn")).build());
        Odds odds = engine.wheel("autumn").odds(UID);
        List<SpinResult> autumn = engine.wheel("autumn").buyAndSpin(UID, WEB, 6, "autumn");

        assertThat(odds.wheelSpins()).isZero();
        assertThat(odds.pity())
                .extracting(Odds.PityCount::rule, Odds.PityCount::misses)
                .containsExactly(tuple("autumn/pity", 0L), tuple("pity", 4L));
        assertThat(prizeIds(autumn)).containsExactly("dust", "dust", "dust", "top", "dust", "hero");
        assertThat(autumn).extracting(SpinResult::milestoneReward).containsExactly(null, null, SPARK, null, null, null);
    }

    @Test
    default void aRerunBesideABannerCountsOnlyItsOwnSpins(Rig rig) {
        SpinEngine engine = rig.start(gacha(rig, 1, banner("summer"), banner("rerun")));
        engine.wheel("summer").buyAndSpin(UID, WEB, 2, "summer");

        assertThat(engine.wheel("rerun").buyAndSpin(UID, WEB, 1, "rerun").get(0).milestoneReward())
                .isNull();
        assertThat(engine.wheel("summer").odds(UID))
                .extracting(Odds::wheelSpins, Odds::misses)
                .containsExactly(2L, 2L);
        assertThat(engine.wheel("rerun").odds(UID))
                .extracting(Odds::wheelSpins, Odds::misses)
                .containsExactly(1L, 1L);
        assertThat(engine.wheel("summer").quote(UID, 2).amounts()).isEqualTo(Map.of("gem", 30L + 40));
        assertThat(engine.wheel("rerun").quote(UID, 2).amounts()).isEqualTo(Map.of("gem", 20L + 30));
    }

    @Test
    default void aBannerDrawsOnlyBetweenItsDates(Rig rig) {
        SpinEngine summer = rig.start(gacha(
                        rig, 1, banner("summer").startsAt(START.plus(MILLI)).endsAt(START.plus(DAY))))
                .wheel("summer");

        assertRefused(Reason.WHEEL_CLOSED, () -> summer.buyAndSpin(UID, WEB, 1, "order"));
        rig.advance(MILLI);
        List<SpinResult> won = summer.buyAndSpin(UID, WEB, 1, "order");
        rig.setTime(START.plus(DAY));

        assertRefused(Reason.WHEEL_CLOSED, () -> summer.buyAndSpin(UID, WEB, 1, "late"));
        assertThat(summer.buyAndSpin(UID, WEB, 1, "order")).as("a repeat").isEqualTo(won);
        assertThat(summer.odds(UID).wheelSpins()).isEqualTo(1);
    }

    @Test
    default void droppedBannersLeaveTheRowAndOneThatReturnsHasItsCounts(Rig rig) {
        SpinEngine engine = rig.start(gacha(rig, 1, banner("b1").endsAt(START.plus(DAY))));
        for (int number = 1; number <= 40; number++) {
            engine.operator()
                    .publish(gacha(
                                    rig,
                                    number,
                                    banner("b" + number).endsAt(rig.now().plus(DAY)))
                            .build());
            engine.wheel("b" + number).buyAndSpin(UID, WEB, 4, "order-" + number);
            rig.advance(DAY);
        }
        assertThat(rig.stored(UID).counters()).hasSizeLessThan(10);

        engine.operator().publish(gacha(rig, 41, banner("b1")).build());
        assertThat(engine.wheel("b1").quote(UID, 1).amounts()).isEqualTo(Map.of("gem", 50L));
        assertThat(engine.wheel("b1").buyAndSpin(UID, WEB, 2, "again"))
                .extracting(SpinResult::prizeId, SpinResult::milestoneReward)
                .containsExactly(tuple("dust", null), tuple("hero", null));
    }

    /** The campaign's top prize comes on every eighth spin. */
    private static Campaign.Builder gacha(Rig rig, int version, Wheel... banners) {
        Campaign.Builder builder =
                Campaign.builder(rig.id).version(version).pity(Pity.of("top").guaranteedAt(8));
        Stream.of(banners).forEach(builder::wheel);
        return builder;
    }

    /** A spark at 3 and the hero at 6, for 10 gems, then 20, and so on. */
    private static Wheel banner(String name) {
        return Wheel.named(
                        name,
                        Prize.of("hero", 0, Reward.asset("hero", 1)),
                        Prize.of("top", 0, Reward.asset("top", 1)),
                        Prize.of("dust", 1, Reward.nothing()))
                .price(Price.of("gem", 10).risesBy(10))
                .pity(Pity.of("hero").guaranteedAt(6))
                .milestone(Milestone.at(3, SPARK));
    }
}
