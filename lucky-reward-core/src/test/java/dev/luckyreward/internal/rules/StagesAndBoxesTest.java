package dev.luckyreward.internal.rules;

import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.prizeIds;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.STEP;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.SpinResult;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.contract.Rig;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Stages and boxes. */
@ExtendWith(Rig.InMemory.class)
class StagesAndBoxesTest {
    @Test
    void aStageTakesOverAtItsAmountEvenWithinACall(Rig rig) {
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
    void aStageBySpinsStartsAnewWithTheCycle(Rig rig) {
        SpinEngine engine =
                rig.playing(rig.campaign().wheel(Wheel.named("late", GEMS).afterSpins(2)), 9);

        assertThat(prizeIds(engine.spin(UID, WEB, 3))).containsExactly("step", "step", "gems");

        rig.advance(CYCLE);
        assertThat(engine.odds(UID).wheel()).isEmpty();
        engine.openChest(UID, WEB);
        assertThat(engine.spin(UID, WEB).prizeId()).isEqualTo("step");
    }

    @Test
    void aBoxRefillsWhenEmptyWhenItsTopPrizeIsWonOrWithTheCycle(Rig rig) {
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
}
