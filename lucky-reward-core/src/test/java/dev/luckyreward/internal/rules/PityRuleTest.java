package dev.luckyreward.internal.rules;

import static dev.luckyreward.contract.Checks.prizeIds;
import static dev.luckyreward.contract.Rig.CROWN;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.MISS;
import static dev.luckyreward.contract.Rig.STEP;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.contract.Relay;
import dev.luckyreward.contract.Rig;
import dev.luckyreward.port.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Pity, with a jackpot that has no weight, so that only pity wins it. */
@ExtendWith(Rig.InMemory.class)
class PityRuleTest {
    private static final Prize PHONE = Prize.of("phone", 1, Reward.asset("phone", 1));
    private static final Prize JACKPOT = Prize.of("jackpot", 0, CROWN);

    @Test
    void aGuaranteeThatCannotBeWonLeavesTheBaseOddsAndIsDueOnceItCan(Rig rig) {
        Prize jackpot = Prize.of("jackpot", 0, CROWN).fallback("miss");
        Pity pity = Pity.of("jackpot").guaranteedAt(2);
        SpinEngine engine = rig.playing(
                rig.campaign()
                        .wheel(STEP, MISS, jackpot.capPerPlayer(1).stock(2))
                        .pity(pity),
                20);
        for (long other = 1; other <= 2; other++) {
            rig.join(engine, other, 9);
        }

        assertThat(prizeIds(engine.spin(UID, WEB, 5)))
                .as("capped")
                .containsExactly("step", "jackpot", "step", "step", "step");
        assertThat(engine.odds(UID).chance("step")).isEqualTo(Chance.of(1, 1));
        engine.spin(1, WEB, 2);
        assertThat(prizeIds(engine.spin(2, WEB, 4))).as("sold out").containsOnly("step");
        assertThat(engine.odds(2).chance("step")).isEqualTo(Chance.of(1, 1));
        assertThat(engine.odds(2).misses()).isEqualTo(4);

        engine.operator()
                .publish(rig.campaign()
                        .version(2)
                        .wheel(STEP, MISS, jackpot.capPerPlayer(2).stock(4))
                        .pity(pity)
                        .build());

        assertThat(engine.odds(2).chance("jackpot")).isEqualTo(Chance.of(1, 1));
        assertThat(engine.spin(2, WEB).prizeId()).isEqualTo("jackpot");
        assertThat(engine.spin(UID, WEB).prizeId()).isEqualTo("jackpot");
    }

    @Test
    void aRaisedChanceGoesToTheCoveredPrizesThatCanStillBeWon(Rig rig) {
        Campaign.Builder campaign = rig.campaign()
                .wheel(STEP, MISS, Prize.of("gone", 2, CROWN).stock(0).fallback("miss"), PHONE)
                .pity(Pity.of("gone", "phone").rampFrom(1, 2_500));
        SpinEngine engine = rig.playing(campaign, 40);

        Odds odds = engine.odds(UID);

        assertThat(Stream.of("phone", "gone", "miss", "step").map(odds::chance))
                .containsExactly(Chance.of(1, 2), Chance.of(0, 1), Chance.of(1, 3), Chance.of(1, 6));
        assertThat(String.join(" ", prizeIds(engine.spin(UID, WEB, 40)))).doesNotContainPattern("((miss|step) ?){3}");
    }

    @Test
    void aPityCountBelongsToItsRuleWhateverPrizesItCovers(Rig rig) {
        BiFunction<Integer, String, Campaign.Builder> covering = (version, prizeId) -> rig.campaign()
                .version(version)
                .wheel(STEP, Prize.of("a", 0, CROWN), Prize.of("b", 0, CROWN))
                .pity(Pity.of(prizeId).guaranteedAt(90));
        SpinEngine engine = rig.playing(covering.apply(1, "a"), 90);
        engine.spin(UID, WEB, 3);

        engine.operator().publish(covering.apply(2, "b").build());
        assertThat(engine.odds(UID).misses()).isEqualTo(3);
        engine.spin(UID, WEB, 80);
        engine.operator().publish(covering.apply(3, "a").build());

        assertThat(engine.odds(UID).misses()).isEqualTo(83);
        assertThat(prizeIds(engine.spin(UID, WEB, 7)).indexOf("a")).isEqualTo(6);
    }

    @Test
    void aDecisionThatRunsAgainRollsTheSame(Rig rig) {
        Campaign.Builder campaign = rig.campaign().wheel(Prize.of("range", 1, Reward.progress(1, 1_000_000_000)));
        SpinEngine engine = rig.playing(campaign, 9);
        List<SpinRecord> firstTry = new CopyOnWriteArrayList<>();
        Relay repeating = new Relay(rig.store) {
            @Override
            public CompletableFuture<Integer> update(String campaignId, long uid, Decision decision, Call call) {
                return super.update(
                        campaignId,
                        uid,
                        view -> {
                            firstTry.addAll(decision.decide(view).orElseThrow().records());
                            return decision.decide(view);
                        },
                        call);
            }
        };

        rig.node(campaign, repeating, rig.lock).build().spin(UID, WEB, 9);

        assertThat(engine.records(UID, 9)).hasSameElementsAs(firstTry);
    }

    @Test
    void pityLastsAcrossCyclesAndIgnoresAChestTable(Rig rig) {
        SpinEngine engine = rig.playing(guaranteedAt(rig, 3), 9);
        engine.spin(UID, WEB);
        rig.advance(CYCLE);
        engine.openChest(UID, WEB);

        assertThat(prizeIds(engine.spin(UID, WEB, 5))).containsExactly("step", "jackpot", "step", "step", "jackpot");
    }

    @Test
    void aChestThatDrawsFromTheWheelCounts(Rig rig) {
        SpinEngine engine = rig.playing(guaranteedAt(rig, 2).chest(List.of()), 1);

        assertThat(engine.spin(UID, WEB).prizeId()).isEqualTo("jackpot");
    }

    @Test
    void theOddsRiseOneStepASpinFromTheRampsFirstSpin(Rig rig) {
        SpinEngine engine = rig.playing(guaranteedAt(rig, 90), 99);
        engine.spin(UID, WEB, 72);
        List<Chance> chances = new ArrayList<>();

        for (int step = 0; step < 3; step++) {
            engine.operator()
                    .publish(rig.campaign()
                            .version(2 + 2 * step)
                            .wheel(STEP, JACKPOT)
                            .pity(Pity.of("jackpot").rampFrom(74, 600))
                            .build());
            Odds odds = engine.odds(UID);
            assertThat(odds.misses()).isEqualTo(72 + step);
            chances.addAll(List.of(odds.chance("jackpot"), odds.chance("step")));
            engine.operator()
                    .publish(guaranteedAt(rig, 90).version(3 + 2 * step).build());
            engine.spin(UID, WEB);
        }

        assertThat(chances).extracting(Chance::asDouble).containsExactly(0.0, 1.0, 0.06, 0.94, 0.12, 0.88);
    }

    @Test
    void aPrizeThatJoinsTheGroupSharesItsCountAndAnyMemberResetsIt(Rig rig) {
        SpinEngine engine = rig.playing(guaranteedAt(rig, 4), 9);
        engine.spin(UID, WEB, 2);
        engine.operator()
                .publish(rig.campaign()
                        .version(2)
                        .wheel(STEP, JACKPOT, MISS)
                        .pity(Pity.of("miss", "jackpot").guaranteedAt(4))
                        .build());
        engine.spin(UID, WEB);

        assertThat(engine.odds(UID).chance("miss")).isEqualTo(Chance.of(1, 2));
        assertThat(engine.spin(UID, WEB).prizeId()).isIn("miss", "jackpot");
        assertThat(engine.odds(UID).misses()).isZero();
    }

    @Test
    void aVersionWithoutTheRuleLeavesItsCountAlone(Rig rig) {
        SpinEngine engine = rig.playing(guaranteedAt(rig, 4), 9);
        engine.spin(UID, WEB, 3);
        engine.operator()
                .publish(rig.campaign()
                        .version(2)
                        .wheel(Prize.of("jackpot", 1, CROWN))
                        .build());

        engine.spin(UID, WEB);

        engine.operator().publish(guaranteedAt(rig, 4).version(3).build());
        assertThat(engine.odds(UID).misses()).isEqualTo(3);
    }

    @Test
    void theOddsSayThatAGuaranteeHoldsOnlyWithinOneCall(Rig rig) {
        SpinEngine engine = rig.playing(
                rig.campaign()
                        .wheel(Rig.STEP, Prize.of("rare", 0, Rig.CROWN))
                        .pity(Pity.of("rare").guaranteedAt(3).withinCall()),
                9);
        engine.spin(UID, WEB, 2);
        engine.spin(UID, WEB, 2);

        assertThat(engine.odds(UID).pity())
                .containsExactly(new Odds.PityCount("pity", 0, 3L, /* withinCall= */ true, /* featuredNext= */ false));
        assertThat(engine.spin(UID, WEB, 3).get(2).prizeId()).isEqualTo("rare");
    }

    @Test
    void aHigherRuleTakesASharedGuaranteeAndIsAMissForTheLowerUnlessItResetsIt(Rig rig) {
        Function<Pity, Campaign.Builder> with = low -> rig.campaign()
                .wheel(STEP, Prize.of("five", 0, CROWN), Prize.of("four", 0, CROWN))
                .pity(Pity.of("five").named("five").guaranteedAt(4))
                .pity(low.named("four").guaranteedAt(2));
        SpinEngine engine = rig.playing(with.apply(Pity.of("four")), 20);

        assertThat(prizeIds(engine.spin(UID, WEB, 5))).containsExactly("step", "four", "step", "five", "four");

        assertThat(engine.odds(UID).pity())
                .containsExactly(
                        new Odds.PityCount("five", 1, 3L, false, false),
                        new Odds.PityCount("four", 0, 2L, false, false));
        engine.operator()
                .publish(with.apply(Pity.of("four").resetBy("five")).version(2).build());
        assertThat(prizeIds(engine.spin(UID, WEB, 5))).containsExactly("step", "four", "five", "step", "four");
    }

    @Test
    void aCountWithinACallStartsAnewInEach(Rig rig) {
        SpinEngine engine = rig.playing(
                rig.campaign()
                        .wheel(STEP, Prize.of("rare", 0, CROWN))
                        .pity(Pity.of("rare").guaranteedAt(10).withinCall()),
                40);

        assertThat(prizeIds(engine.spin(UID, WEB, 9))).containsOnly("step");
        assertThat(prizeIds(engine.spin(UID, WEB, 9))).containsOnly("step");
        assertThat(prizeIds(engine.spin(UID, WEB, 10)).indexOf("rare")).isEqualTo(9);
    }

    private static Campaign.Builder guaranteedAt(Rig rig, int spin) {
        return rig.campaign().wheel(STEP, JACKPOT).pity(Pity.of("jackpot").guaranteedAt(spin));
    }
}
