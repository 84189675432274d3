package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.payout.PayoutDispatcher;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HostColumnsTest {
    private static final List<String> REWRITTEN =
            List.of("lucky_reward_player", "lucky_reward_stock", "lucky_reward_payout", "lucky_reward_campaign");

    @ParameterizedTest
    @EnumSource
    void aColumnThatTheHostAddedKeepsItsValueThroughEveryWrite(TestDatabase database) {
        String url = SharedSchema.migrated(database.freshUrl());
        REWRITTEN.forEach(table -> SharedSchema.execute(url, "ALTER TABLE " + table + " ADD note INT DEFAULT 0"));
        try (Rig rig = new Rig(url, config -> {})) {
            SpinEngine engine = Rig.engine(rig.repository, Rig.stockedCampaign("stocked", 9), Caller.PATIENCE);
            Rig.seat(engine, 1, 2);
            engine.spin(1, "test");
            REWRITTEN.forEach(table -> rig.sql.execute("UPDATE " + table + " SET note = 7"));

            engine.spin(2, "test");
            try (PayoutDispatcher dispatcher = engine.payouts(payout -> {
                        if (payout.uid() == 1) {
                            throw new IllegalStateException("down");
                        }
                    })
                    .build()) {
                assertThat(dispatcher.drain()).isOne();
            }
            engine.operator().erase(2);
            engine.operator()
                    .publish(Rig.stockedCampaign("stocked", 20).version(2).build());
            engine.operator().pause();

            assertThat(REWRITTEN)
                    .allSatisfy(table -> assertThat(rig.sql
                                    .select("SELECT note FROM " + table)
                                    .mapTo(int.class)
                                    .list())
                            .as(table)
                            .containsOnly(7));
        }
    }
}
