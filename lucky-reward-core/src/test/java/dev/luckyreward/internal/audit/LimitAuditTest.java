package dev.luckyreward.internal.audit;

import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.MISS;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinResult;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.contract.Gate;
import dev.luckyreward.contract.Rig;
import dev.luckyreward.contract.Waiting;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerState;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What reconciliation makes of caps and refills. */
@ExtendWith(Rig.InMemory.class)
class LimitAuditTest {
    @Test
    void aLostCountForACapIsReportedAndSoIsTheWinThatItLetsThrough(Rig rig) {
        assertLostCountIsReported(rig, GEMS.capPerPlayer(1));
    }

    @Test
    void aLostCountForADailyCapIsReported(Rig rig) {
        assertLostCountIsReported(rig, GEMS.capPerDay(1));
    }

    @Test
    void aLostCountForACyclesCapIsReported(Rig rig) {
        assertLostCountIsReported(rig, GEMS.capPerCycle(1));
    }

    @Test
    void aPrizeThatWasWithheldBeforeItsCapIsReported(Rig rig) {
        SpinEngine engine = rig.playing(rig.daily(9).wheel(GEMS.capPerPlayer(1).fallback("miss"), MISS), 0);

        setCounts(rig, UID, Map.of("w:gems", 1L));
        assertThat(problems(engine, UID)).singleElement().asString().contains("counts 1 wins of 'gems'");

        assertThat(engine.spin(UID, WEB).prizeId()).isEqualTo("miss");
        assertThat(problems(engine, UID)).singleElement().asString().contains("was denied 'gems'");
    }

    @Test
    void aUniquePrizeThatCouldComeAgainIsReported(Rig rig) {
        SpinEngine engine = rig.playing(rig.daily(9).wheel(GEMS.unique().fallback("miss"), MISS), 0);
        engine.spin(UID, WEB);
        setCounts(rig, UID, Map.of("s:", 1L));

        assertThat(engine.spin(UID, WEB).prizeId()).isEqualTo("gems");
        assertThat(problems(engine, UID)).singleElement().asString().contains("a unique prize that the player had won");
    }

    @Test
    void aConversionThatCameTooSoonOrTooLateIsReported(Rig rig) {
        SpinEngine engine = rig.playing(rig.daily(9).wheel(GEMS.convertAfter(1).convertTo(Rig.CROWN)), 0);
        rig.join(engine, UID + 1, 0);
        engine.spin(UID + 1, WEB);
        setCounts(rig, UID, Map.of("w:gems", 1L));
        setCounts(rig, UID + 1, Map.of("s:", 1L));

        engine.spin(UID, WEB);
        engine.spin(UID + 1, WEB);

        assertThat(problems(engine, UID)).singleElement().asString().contains("converted 'gems' after 0 wins");
        assertThat(problems(engine, UID + 1)).singleElement().asString().contains("did not convert 'gems' after 1");
    }

    @Test
    void aFreeSpinThatHadNotComeBackIsReported(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign().refillSpins(1, DAY, 1), 0);
        engine.spin(UID, WEB);

        setCounts(rig, UID, Map.of());
        assertThat(problems(engine, UID)).singleElement().asString().contains("r:since=");

        engine.spin(UID, WEB);
        assertThat(problems(engine, UID)).singleElement().asString().contains("a free spin that had not come back");
    }

    @Test
    void aWinOnANodeThatHasNotSeenACapLiftedRaisesNoAlarm(Rig rig) {
        Campaign.Builder capped = rig.daily(9).wheel(GEMS.capPerPlayer(1).fallback("miss"), MISS);
        SpinEngine engine = rig.playing(capped, 0);
        Gate gate = new Gate(rig.repository());
        SpinEngine behind = rig.node(capped, gate, Rig.ADMITS_EVERYONE).build();
        CompletableFuture<SpinResult> late = gate.hold(() -> behind.spin(UID, WEB));
        engine.operator().publish(rig.daily(9).version(2).wheel(GEMS).build());
        engine.spin(UID, WEB);
        gate.open();

        assertThat(Waiting.done(late).prizeId()).isEqualTo("gems");
        assertThat(engine.operator().reconcile().discrepancies()).isEmpty();
    }

    private static void assertLostCountIsReported(Rig rig, Prize capped) {
        SpinEngine engine = rig.playing(rig.daily(9).wheel(capped.fallback("miss"), MISS), 0);
        engine.spin(UID, WEB);

        setCounts(rig, UID, Map.of("s:", 1L));
        assertThat(problems(engine, UID)).singleElement().asString().contains("counts 0 wins of 'gems'");

        assertThat(engine.spin(UID, WEB).prizeId()).isEqualTo("gems");
        assertThat(problems(engine, UID)).singleElement().asString().contains("won 'gems' past its cap of 1");
    }

    private static void setCounts(Rig rig, long uid, Map<String, Long> counts) {
        PlayerState was = rig.stored(uid);
        rig.write(Change.of(new PlayerState(
                uid, was.sequence(), was.seenAt(), was.day(), was.spins(), was.cycle(), counts, "", false)));
    }

    private static List<String> problems(SpinEngine engine, long uid) {
        return engine.operator().reconcile().discrepancies().stream()
                .filter(off -> off.uid() == uid)
                .map(Reconciliation.Discrepancy::problem)
                .toList();
    }
}
