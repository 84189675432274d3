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
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerState;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Stages, wheels that the host names, boxes, and several pity rules. */
interface WheelCases {
    @Test
    default void aStageTakesOverAtItsAmountEvenWithinACall(Rig rig) {
        SpinEngine engine = rig.playing(
                rig.campaign()
                        .wheel(Wheel.named("late", Prize.of("step", 1, Reward.progress(1)))
                                .fromAmount(120)),
                9);

        assertThat(engine.spin(UID, WEB, 3))
                .extracting(SpinResult::wheel, SpinResult::myAmount)
                .containsExactly(tuple("", 110L), tuple("", 120L), tuple("late", 121L));

        assertThat(List.of(
                        engine.status(UID).stage(),
                        engine.odds(UID).wheel(),
                        engine.records(UID, 1).get(0).draw().wheel()))
                .containsOnly("late");
        assertRefused(Reason.UNKNOWN_WHEEL, () -> engine.wheel("late").spin(UID, WEB));
    }

    @Test
    default void aStageBySpinsStartsAnewWithTheCycle(Rig rig) {
        SpinEngine engine =
                rig.playing(rig.campaign().wheel(Wheel.named("late", GEMS).afterSpins(2)), 9);

        assertThat(prizeIds(engine.spin(UID, WEB, 3))).containsExactly("step", "step", "gems");

        rig.advance(CYCLE);
        assertThat(engine.odds(UID).wheel()).isEmpty();
        engine.openChest(UID, WEB);
        assertThat(engine.spin(UID, WEB).prizeId()).isEqualTo("step");
    }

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
    default void aBoxRefillsWhenEmptyWhenItsTopPrizeIsWonOrWithTheCycle(Rig rig) {
        Function<String, Wheel> box = name -> Wheel.named(name, GEMS.copies(1), STEP.copies(2));
        SpinEngine engine = rig.playing(
                rig.campaign()
                        .wheel(box.apply("empty").refillWhenEmpty())
                        .wheel(box.apply("top").refillWhenWon("gems"))
                        .wheel(box.apply("cycle").refillWithCycle()),
                200);

        List<String> won = prizeIds(engine.wheel("empty").spin(UID, WEB, 30));
        IntStream.range(0, 10)
                .forEach(round ->
                        assertThat(won.subList(3 * round, 3 * round + 3)).containsOnlyOnce("gems"));
        assertThat(String.join("", prizeIds(engine.wheel("top").spin(UID, WEB, 100))))
                .doesNotContain("step".repeat(3))
                .contains("gems".repeat(2));
        assertThat(engine.wheel("cycle").spin(UID, WEB, 9)).hasSize(3);
        rig.advance(CYCLE);
        engine.openChest(UID, WEB);
        assertThat(engine.wheel("cycle").spin(UID, WEB, 9)).hasSize(3);
    }

    @Test
    default void aHigherRuleTakesASharedGuaranteeAndIsAMissForTheLowerUnlessItResetsIt(Rig rig) {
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
    default void aCountWithinACallStartsAnewInEach(Rig rig) {
        SpinEngine engine = rig.playing(
                rig.campaign()
                        .wheel(STEP, Prize.of("rare", 0, CROWN))
                        .pity(Pity.of("rare").guaranteedAt(10).withinCall()),
                40);

        assertThat(prizeIds(engine.spin(UID, WEB, 9))).containsOnly("step");
        assertThat(prizeIds(engine.spin(UID, WEB, 9))).containsOnly("step");
        assertThat(prizeIds(engine.spin(UID, WEB, 10)).indexOf("rare")).isEqualTo(9);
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
