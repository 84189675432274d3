package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.assertSpins;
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
import static org.assertj.core.api.Assertions.tuple;

import dev.luckyreward.Grant;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.SpinResult;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerState;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Stages, wheels that the host names, boxes, and several pity rules. */
interface WheelCases {
    @Test
    default void wheelsThatTheHostNamesShareSpinsPityAndStock(Rig rig) {
        Prize hero = Prize.of("hero", 0, CROWN).stock(1).fallback("miss");
        SpinEngine engine = rig.start(Campaign.builder(rig.id)
                .wheel(Wheel.named("a", STEP, hero, MISS))
                .wheel(Wheel.named("b", GEMS, hero, MISS))
                .wheel(Wheel.named("plain", STEP))
                .pity(Pity.of("hero").guaranteedAt(3)));
        engine.grant(UID, Grant.kept("stake", 20));

        engine.wheel("a").spin(UID, WEB, 2);
        engine.wheel("plain").spin(UID, WEB, 5);

        assertThat(engine.wheel("b").odds(UID).pity()).containsExactly(new Odds.PityCount("pity", 2, 1L, false, false));
        assertThat(engine.wheel("b").spin(UID, WEB))
                .extracting(SpinResult::prizeId, SpinResult::spinAvailable)
                .containsExactly("hero", 12L);
        assertThat(prizeIds(engine.wheel("a").spin(UID, WEB, 4))).containsOnly("step");
        assertThat(engine.operator().stock()).hasSize(1);
        assertRefused(Reason.UNKNOWN_WHEEL, () -> engine.spin(UID, WEB));
        assertRefused(Reason.UNKNOWN_WHEEL, () -> engine.wheel("c").odds(UID));
        assertThatThrownBy(() -> engine.wheel("c").spin(UID, WEB)).hasMessageContainingAll("'c'", "[a, b, plain]");
        assertSpins(engine, 0, 0, 8, 0);
    }

    @Test
    default void aBoxOfEightIsEmptyAfterEightSpinsAndANinthCostsNothing(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign().wheel(GEMS.copies(1), STEP.copies(7)), 20);
        assertThat(engine.odds(UID).prizes())
                .extracting(Odds.Line::chance, Odds.Line::copiesLeft)
                .containsExactly(tuple(Chance.of(1, 8), 1L), tuple(Chance.of(7, 8), 7L));

        assertThat(prizeIds(engine.spin(UID, WEB, 10))).hasSize(8).containsOnlyOnce("gems");

        assertRefused(Reason.BOX_EMPTY, () -> engine.spin(UID, WEB));
        assertSpins(engine, 0, 0, 12, 0);
        assertThat(engine.odds(UID).prizes()).extracting(Odds.Line::chance).containsOnly(Chance.NEVER);
        rig.advance(CYCLE);
        engine.openChest(UID, WEB);
        assertRefused(Reason.BOX_EMPTY, () -> engine.spin(UID, WEB));
    }

    @Test
    default void aWinThatIsNotFeaturedMakesTheNextOneFeatured(Rig rig) {
        SpinEngine engine = rig.playing(
                rig.campaign()
                        .wheel(Prize.of("hero", 0, CROWN), Prize.of("other", 1, CROWN))
                        .pity(Pity.of("hero", "other").featured("hero")),
                9);

        assertThat(prizeIds(engine.spin(UID, WEB, 3))).containsExactly("other", "hero", "other");

        assertThat(engine.odds(UID).pity()).containsExactly(new Odds.PityCount("pity", 0, 1L, false, true));
        assertThat(engine.odds(UID).chance("hero")).isEqualTo(Chance.of(1, 1));
    }

    @Test
    default void reconcileNoticesACountThatWasChangedBeforeOrAfterASpin(Rig rig) {
        SpinEngine engine = rig.playing(
                rig.campaign()
                        .wheel(STEP, Prize.of("rare", 0, CROWN))
                        .pity(Pity.of("rare").guaranteedAt(10)),
                9);
        engine.spin(UID, WEB, 2);
        PlayerState was = rig.stored(UID);

        rig.write(Change.of(new PlayerState(
                UID,
                was.sequence(),
                was.seenAt(),
                was.day(),
                was.spins(),
                was.cycle(),
                Map.of("p:pity", 9L),
                "",
                false)));

        assertThat(engine.operator().reconcile().discrepancies())
                .singleElement()
                .asString()
                .contains("p:pity=9", "p:pity=2");
        String spinId = engine.spin(UID, WEB).spinId();
        assertThat(engine.operator().reconcile().discrepancies())
                .singleElement()
                .asString()
                .contains(spinId, "counts");
    }
}
