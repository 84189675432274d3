package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.prizeIds;
import static dev.luckyreward.contract.Rig.CROWN;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.MISS;
import static dev.luckyreward.contract.Rig.STEP;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.books.StockLeft;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.port.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** Pity, with a jackpot that has no weight, so that only pity wins it. */
interface PityCases {
    Prize JACKPOT = Prize.of("jackpot", 0, CROWN);

    @Test
    default void aGuaranteeAtNinetyThatIsWonAtTwentyComesNextAtAHundredAndTen(Rig rig) {
        SpinEngine engine = rig.playing(guaranteedAt(rig, 90), 200);
        engine.spin(UID, WEB, 19);
        engine.operator()
                .publish(guaranteedAt(rig, 90)
                        .version(2)
                        .wheel(Prize.of("jackpot", 1, CROWN))
                        .build());
        assertThat(engine.spin(UID, WEB).prizeId()).isEqualTo("jackpot");
        engine.operator().publish(guaranteedAt(rig, 90).version(3).build());

        assertThat(prizeIds(engine.spin(UID, WEB, 89))).containsOnly("step");

        assertThat(engine.odds(UID).chance("jackpot")).isEqualTo(Chance.of(1, 1));
        assertThat(prizeIds(engine.spin(UID, WEB, 2))).containsExactly("jackpot", "step");
        assertThat(engine.records(UID, 2))
                .extracting(record -> record.draw().misses())
                .containsExactly(0L, 89L);
    }

    @Test
    default void aSpinThatIsRolledBackCountsForNothing(Rig rig) {
        Campaign.Builder campaign = guaranteedAt(rig, 2).wheel(GEMS.stock(9).fallback("miss"), MISS, JACKPOT);
        SpinEngine engine = rig.playing(campaign, 9);
        PlayerExport before = engine.operator().exportPlayer(UID);
        Relay rollingBack = new Relay(rig.store) {
            @Override
            public CompletableFuture<Integer> update(String campaignId, long uid, Decision decision, Call call) {
                return super.update(
                        campaignId,
                        uid,
                        view -> {
                            throw new IllegalStateException("Failed after deciding "
                                    + decision.decide(view).isPresent());
                        },
                        call);
            }
        };
        SpinEngine unlucky = rig.node(campaign, rollingBack, rig.lock).build();

        assertThatThrownBy(() -> unlucky.spin(UID, WEB))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContaining("after deciding true");

        assertThat(engine.operator().exportPlayer(UID)).isEqualTo(before);
        assertThat(engine.operator().stock()).containsExactly(new StockLeft("gems", 0, 9L, null));
        assertThat(prizeIds(engine.spin(UID, WEB, 2))).containsExactly("gems", "jackpot");
    }

    @Test
    default void aDecisionThatRunsAgainRollsTheSame(Rig rig) {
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
    default void pityLastsAcrossCyclesAndIgnoresAChestTable(Rig rig) {
        SpinEngine engine = rig.playing(guaranteedAt(rig, 3), 9);
        engine.spin(UID, WEB);
        rig.advance(CYCLE);
        engine.openChest(UID, WEB);

        assertThat(prizeIds(engine.spin(UID, WEB, 5))).containsExactly("step", "jackpot", "step", "step", "jackpot");
    }

    @Test
    default void aChestThatDrawsFromTheWheelCounts(Rig rig) {
        SpinEngine engine = rig.playing(guaranteedAt(rig, 2).chest(List.of()), 1);

        assertThat(engine.spin(UID, WEB).prizeId()).isEqualTo("jackpot");
    }

    @Test
    default void theOddsRiseOneStepASpinFromTheRampsFirstSpin(Rig rig) {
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
    default void aPrizeThatJoinsTheGroupSharesItsCountAndAnyMemberResetsIt(Rig rig) {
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
    default void aVersionWithoutTheRuleLeavesItsCountAlone(Rig rig) {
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
    default void theOddsSayThatAGuaranteeHoldsOnlyWithinOneCall(Rig rig) {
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

    private static Campaign.Builder guaranteedAt(Rig rig, int spin) {
        return rig.campaign().wheel(STEP, JACKPOT).pity(Pity.of("jackpot").guaranteedAt(spin));
    }
}
