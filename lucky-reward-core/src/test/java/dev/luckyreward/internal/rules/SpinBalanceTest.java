package dev.luckyreward.internal.rules;

import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.assertSpins;
import static dev.luckyreward.contract.Checks.prizeIds;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.MILLI;
import static dev.luckyreward.contract.Rig.NEXT_RESET;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.STEP;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.Rollover;
import dev.luckyreward.SetupException;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.contract.Rig;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The daily allowance, free spins that refill, and spins that are won. */
@ExtendWith(Rig.InMemory.class)
class SpinBalanceTest {
    private static final Duration HOUR = Duration.ofHours(1);

    @Test
    void theAllowanceLapsesAtTheResetAndNeverPilesUp(Rig rig) {
        SpinEngine engine = rig.playing(rig.daily(3), 0);
        rig.setTime(NEXT_RESET.minus(MILLI));
        assertThat(engine.spin(UID, WEB).spinAvailable()).isEqualTo(2);

        rig.setTime(NEXT_RESET);
        assertSpins(engine, 3, 0, 0, 0);
        assertThat(engine.status(UID).nextDailyReset()).isEqualTo(NEXT_RESET.plus(DAY));
        rig.advance(DAY);

        assertThat(engine.spin(UID, WEB).spinAvailable()).isEqualTo(2);
        assertThat(engine.records(UID, 1).get(0).rollover()).isEqualTo(new Rollover(2, 0, 3));
    }

    @Test
    void aNewCycleDoesNotRefillTheAllowance(Rig rig) {
        SpinEngine engine = rig.playing(rig.daily(3).cycle(Cycle.perPlayer(Duration.ofHours(1))), 0);
        engine.spin(UID, WEB, 2);
        rig.advance(Duration.ofHours(1));

        assertThat(engine.openChest(UID, WEB).spinAvailable()).isEqualTo(1);
    }

    @Test
    void aResetTimeThatComesTwiceGivesOneAllowance(Rig rig) {
        ZoneId newYork = ZoneId.of("America/New_York");
        LocalTime reset = LocalTime.of(1, 30);
        Instant firstTime = Instant.parse("2026-11-01T05:30:00Z");
        rig.setTime(firstTime.minus(MILLI));
        SpinEngine engine = rig.playing(rig.campaign().dailySpins(1, newYork, reset), 0);
        engine.spin(UID, WEB);

        rig.setTime(firstTime);
        assertThat(engine.spin(UID, WEB).spinAvailable()).isZero();
        for (int minutes : new int[] {29, 30, 59, 60, 61, 25 * 60 - 1}) {
            rig.setTime(firstTime.plus(Duration.ofMinutes(minutes)));
            assertRefused(Reason.NO_SPINS, () -> engine.spin(UID, WEB));
        }

        rig.setTime(firstTime.plus(Duration.ofHours(25)));
        assertSpins(engine, 1, 0, 0, 0);
    }

    @Test
    void freeSpinsComeBackOneAtATimeUpToTheirMaximum(Rig rig) {
        Duration interval = Duration.ofHours(4);
        SpinEngine engine =
                rig.start(Campaign.builder(rig.id).refillSpins(1, interval, 3).wheel(STEP));
        assertThat(engine.status(UID).nextRefill()).isNull();

        engine.spin(UID, WEB, 2);
        rig.advance(HOUR);
        engine.spin(UID, WEB);

        rig.setTime(START.plus(interval).minus(MILLI));
        assertRefused(Reason.NO_SPINS, () -> engine.spin(UID, WEB));
        assertThat(engine.status(UID).nextRefill()).isEqualTo(START.plus(interval));
        rig.advance(HOUR);
        engine.revoke(UID, "writes the row");
        assertSpins(engine, 1, 0, 0, 0);
        assertThat(engine.status(UID).nextRefill()).isEqualTo(START.plus(interval.multipliedBy(2)));
        rig.advance(DAY);
        assertSpins(engine, 3, 0, 0, 0);
        engine.spin(UID, WEB);
        assertThat(engine.status(UID).nextRefill()).isEqualTo(rig.now().plus(interval));
        assertThatThrownBy(() -> engine.operator()
                        .publish(Campaign.builder(rig.id).version(2).wheel(STEP).build()))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("refillSpins");
    }

    @Test
    void aWonSpinIsKeptOnlyIfAKeptSpinPaidForIt(Rig rig) {
        Campaign.Builder everySecondWins = rig.daily(2)
                .wheel(STEP, Prize.of("again", 0, Reward.spins(1)))
                .pity(Pity.of("again").guaranteedAt(2));
        SpinEngine engine = rig.playing(everySecondWins, 5);

        assertThat(prizeIds(engine.spin(UID, WEB, 2))).containsExactly("step", "again");
        assertSpins(engine, 0, 1, 5, 0);
        assertThat(prizeIds(engine.spin(UID, WEB, 2))).containsExactly("step", "again");
        assertSpins(engine, 0, 0, 5, 0);
    }
}
