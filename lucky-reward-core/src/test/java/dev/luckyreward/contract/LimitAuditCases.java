package dev.luckyreward.contract;

import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.MISS;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinResult;
import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.StockLevel;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** What reconciliation makes of caps, stock and refills. */
interface LimitAuditCases {
    @Test
    default void aLostCountForACapIsReportedAndSoIsTheWinThatItLetsThrough(Rig rig) {
        assertLostCountIsReported(rig, GEMS.capPerPlayer(1));
    }

    @Test
    default void aLostCountForADailyCapIsReported(Rig rig) {
        assertLostCountIsReported(rig, GEMS.capPerDay(1));
    }

    @Test
    default void aLostCountForACyclesCapIsReported(Rig rig) {
        assertLostCountIsReported(rig, GEMS.capPerCycle(1));
    }

    private static void assertLostCountIsReported(Rig rig, Prize capped) {
        SpinEngine engine = rig.playing(rig.daily(9).wheel(capped.fallback("miss"), MISS), 0);
        engine.spin(UID, WEB);

        setCounts(rig, UID, Map.of());
        assertThat(problems(engine, UID)).singleElement().asString().contains("counts 0 wins of 'gems'");

        assertThat(engine.spin(UID, WEB).prizeId()).isEqualTo("gems");
        assertThat(problems(engine, UID)).singleElement().asString().contains("won 'gems' past its cap of 1");
    }

    @Test
    default void aPrizeThatWasWithheldBeforeItsCapIsReported(Rig rig) {
        SpinEngine engine = rig.playing(rig.daily(9).wheel(GEMS.capPerPlayer(1).fallback("miss"), MISS), 0);

        setCounts(rig, UID, Map.of("w:gems", 1L));
        assertThat(problems(engine, UID)).singleElement().asString().contains("counts 1 wins of 'gems'");

        assertThat(engine.spin(UID, WEB).prizeId()).isEqualTo("miss");
        assertThat(problems(engine, UID)).singleElement().asString().contains("was denied 'gems'");
    }

    @Test
    default void aFreeSpinThatHadNotComeBackIsReported(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign().refillSpins(1, DAY, 1), 0);
        engine.spin(UID, WEB);

        setCounts(rig, UID, Map.of());
        assertThat(problems(engine, UID)).singleElement().asString().contains("r:spent=1");

        engine.spin(UID, WEB);
        assertThat(problems(engine, UID)).singleElement().asString().contains("a free spin that had not come back");
    }

    @Test
    default void winsPastAStockAreReportedEvenIfItsRowCountsThemAll(Rig rig) {
        assertThat(oversold(rig, GEMS.stock(2)))
                .containsExactly("the stock of 'gems' is 2 in version 1, but was won 3 times");
    }

    @Test
    default void winsPastADailyStockAreReportedEvenIfItsRowCountsThemAll(Rig rig) {
        assertThat(oversold(rig, GEMS.stockPerDay(2)))
                .containsExactly("the stock of 'gems' is 2 in version 1, but was won 3 times on day 20260302");
    }

    @Test
    default void loweredLimitsImportsAndErasuresRaiseNoAlarm(Rig rig) {
        Prize gems = GEMS.fallback("miss");
        SpinEngine engine = rig.playing(rig.daily(9).wheel(gems.stock(9).stockPerDay(9), MISS), 0);
        engine.operator().importPlayer(UID + 1, PlayerImport.withKeptSpins(0).cycle(7, START, 0, 0));
        engine.spin(UID, WEB, 3);
        engine.spin(UID + 1, WEB, 2);
        Prize lowered = gems.stock(7).stockPerDay(1).capPerDay(1).capPerCycle(3).capPerPlayer(3);
        engine.operator().publish(rig.daily(9).version(2).wheel(lowered, MISS).build());
        assertThat(engine.spin(UID + 1, WEB).prizeId()).isEqualTo("miss");
        rig.advance(DAY);
        assertThat(engine.spin(UID, WEB).prizeId()).isEqualTo("miss");
        assertThat(engine.spin(UID + 1, WEB).prizeId()).isEqualTo("gems");
        rig.dispatcher(engine.payouts(payout -> {})).drain();
        engine.operator().erase(UID);

        assertThat(engine.operator().reconcile().discrepancies()).isEmpty();
    }

    @Test
    default void aWinOnANodeThatHasNotSeenACapLiftedRaisesNoAlarm(Rig rig) {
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

    /** Sells a stock of two three times, by setting its row back in between and right again afterwards. */
    private static List<String> oversold(Rig rig, Prize stocked) {
        SpinEngine engine = rig.playing(rig.daily(9).wheel(stocked.fallback("miss"), MISS), 0);
        engine.spin(UID, WEB);
        setWon(rig, 0);
        engine.spin(UID, WEB, 2);
        setWon(rig, 3);
        return problems(engine, 0);
    }

    private static void setWon(Rig rig, long won) {
        rig.writeStock(new StockLevel("gems", won, 20260302, won));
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
