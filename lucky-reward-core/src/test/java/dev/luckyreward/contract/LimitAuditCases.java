package dev.luckyreward.contract;

import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.MISS;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.port.StockLevel;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What reconciliation makes of caps, stock and refills. */
interface LimitAuditCases {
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

    /** Sells a stock of two three times, by setting its row back in between and right again afterwards. */
    private static List<String> oversold(Rig rig, Prize stocked) {
        SpinEngine engine = rig.playing(rig.daily(9).wheel(stocked.fallback("miss"), MISS), 0);
        engine.spin(UID, WEB);
        setWon(rig, 0);
        // On shards a lowered level takes effect a moment later.
        Waiting.eventually("the level is lowered", () -> {
            engine.status(UID);
            return engine.operator().stock().get(0).won() == 0;
        });
        engine.spin(UID, WEB, 2);
        setWon(rig, 3);
        return problems(engine, 0);
    }

    private static void setWon(Rig rig, long won) {
        rig.writeStock(new StockLevel("gems", won, 20260302, won));
    }

    private static List<String> problems(SpinEngine engine, long uid) {
        return engine.operator().reconcile().discrepancies().stream()
                .filter(off -> off.uid() == uid)
                .map(Reconciliation.Discrepancy::problem)
                .toList();
    }
}
