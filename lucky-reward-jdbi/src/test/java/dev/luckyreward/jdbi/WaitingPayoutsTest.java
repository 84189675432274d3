package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.jdbi.internal.table.PayoutRow;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.port.Call;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The work of delivering must not grow with the payouts that are not due. */
class WaitingPayoutsTest {
    private static final int DOUBLINGS = 15;

    @Test
    void onMySqlNoQueryOfTheDispatcherReadsThePayoutsThatWaitForARetry() {
        try (Rig rig = new Rig(TestDatabase.MYSQL)) {
            SpinEngine engine = rig.builder(Rig.stockedCampaign(rig.campaignId + "-paid", 9))
                    .build();
            Rig.seat(engine, 1);
            try (PayoutDispatcher dispatcher = engine.payouts(payout -> {}).build()) {
                engine.spin(1, "test");
                try (PayoutDispatcher failing = engine.payouts(payout -> {
                            throw new IllegalStateException("down");
                        })
                        .backoff(Duration.ofDays(1), Duration.ofDays(1))
                        .build()) {
                    assertThat(failing.drain()).isZero();
                }
                for (int i = 0; i < DOUBLINGS; i++) {
                    rig.sql.execute(
                            OpenTransaction.copy(
                                    PayoutRow.TABLE, Map.of("uid", "uid + " + (1L << i)), "WHERE campaign = ?"),
                            rig.campaignId + "-paid");
                }
                long before = rowsRead(rig);

                engine.spin(1, "test");
                assertThat(rig.repository
                                .payouts()
                                .earliestDue(Instant.EPOCH, Instant.now(), Call.within(Caller.PATIENCE))
                                .join())
                        .containsKey(rig.campaignId + "-paid");
                assertThat(dispatcher.drain()).isOne();
                assertThat(engine.operator().parkedPayouts(10)).isEmpty();
                assertThat(engine.operator().redriveAll()).isZero();

                assertThat(rowsRead(rig) - before).isLessThan((1L << DOUBLINGS) / 2);
                assertThat(rig.sql.execute(
                                "DELETE FROM lucky_reward_payout WHERE campaign = ?", rig.campaignId + "-paid"))
                        .isEqualTo(1 << DOUBLINGS);
            }
        }
    }

    private static long rowsRead(Rig rig) {
        return rig.sql
                .select("SHOW GLOBAL STATUS LIKE 'Handler_read%'")
                .map((row, context) -> row.getLong(2))
                .reduce(0L, Long::sum);
    }
}
