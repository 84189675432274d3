package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertConflict;
import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.assertSpins;
import static dev.luckyreward.contract.Rig.CROWN;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static dev.luckyreward.contract.Waiting.together;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.Grant;
import dev.luckyreward.Revocation;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRecord.PaidWith;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.SpinResult;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Buying spins and spending them in one call. */
interface PurchaseCases {
    @Test
    default void aPurchaseSpendsOnlyItsOwnSpinsAndARepeatGivesTheSameResults(Rig rig) {
        SpinEngine engine = rig.playing(rig.daily(3).wheel(Prize.of("range", 1, Reward.progress(1, 1_000_000_000))), 4);

        List<SpinResult> won = engine.buyAndSpin(UID, WEB, 10, "order");

        assertThat(engine.records(UID, 10)).extracting(SpinRecord::paidWith).containsOnly(PaidWith.BOUGHT);
        assertSpins(engine, 3, 0, 4, 0);
        engine.buyAndSpin(UID, WEB, 1, "next");
        engine.operator().pause();
        assertThat(engine.buyAndSpin(UID, "another source", 10, "order"))
                .hasSize(10)
                .isEqualTo(won);
        assertThat(engine.revoke(UID, "order")).isEqualTo(new Revocation(0, 10));
        assertThat(engine.revoke(UID, "stake-42")).isEqualTo(new Revocation(4, 0));
        assertThat(engine.buyAndSpin(UID, WEB, 10, "order"))
                .as("after its refund")
                .isEqualTo(won);
        assertThat(engine.records(UID, 99)).hasSize(12);
    }

    @Test
    default void aKeyServesOnePurchaseOfOnePlayer(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign().wheel(Wheel.named("vip", GEMS)), 2);
        rig.join(engine, UID + 1, 0);
        engine.buyAndSpin(UID, WEB, 2, "order");
        engine.revoke(UID, "refunded");

        assertConflict("2 bought spins", () -> engine.buyAndSpin(UID, WEB, 3, "order"));
        assertConflict("2 bought spins", () -> engine.wheel("vip").buyAndSpin(UID, WEB, 2, "order"));
        assertConflict("2 bought spins", () -> engine.grant(UID, Grant.kept("order", 2)));
        assertConflict("2 kept spins", () -> engine.buyAndSpin(UID, WEB, 2, "stake-42"));
        assertConflict("another player", () -> engine.buyAndSpin(UID + 1, WEB, 2, "order"));
        assertRefused(Reason.ORDER_REVOKED, () -> engine.buyAndSpin(UID, WEB, 2, "refunded"));
    }

    @Test
    default void boughtSpinsThatTheCycleHasNoRoomForAreKeptAndCanBeRefunded(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign().target(120, CROWN), 4);

        List<SpinResult> won = engine.buyAndSpin(UID, WEB, 5, "order");

        assertThat(won).hasSize(2);
        assertSpins(engine, 0, 0, 7, 0);
        rig.advance(CYCLE);
        engine.openChest(UID, WEB);
        engine.buyAndSpin(UID, WEB, 1, "next");
        assertThat(engine.buyAndSpin(UID, WEB, 5, "order")).isEqualTo(won);
        assertThat(engine.revoke(UID, "order")).isEqualTo(new Revocation(3, 2));
        assertSpins(engine, 0, 0, 4, 0);
    }

    @Test
    default void oneOrderSentToTwoNodesAtOnceIsSpunOnce(Rig rig) {
        List<SpinEngine> nodes = rig.twoNodes(
                Campaign.builder(rig.id).wheel(Prize.of("range", 1, Reward.progress(1, 1_000_000_000))),
                Rig.ADMITS_EVERYONE);

        List<List<SpinResult>> answers =
                together(8, thread -> nodes.get(thread % 2).buyAndSpin(UID, WEB, 3, "order"));

        assertThat(Set.copyOf(answers)).hasSize(1);
        assertThat(nodes.get(0).records(UID, 99)).hasSize(3);
    }
}
