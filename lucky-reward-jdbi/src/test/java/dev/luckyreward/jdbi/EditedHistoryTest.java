package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.Grant;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.payout.PayoutDispatcher;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A player's old rows are edited by hand, and then fall due for a purge. */
class EditedHistoryTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "spin_record SET source = 'harmless' | 4",
                "spin_record SET payout_keys = '' | 0",
                "spin_record SET paid_with = 'DAILY' | 0",
                "ledger SET spins = 9 | 0"
            })
    void aPurgeKeepsTheStepsThatDoNotAddUp(String edit, long removed) {
        try (HikariDataSource pool = SharedSchema.pool(SharedSchema.url(TestDatabase.POSTGRESQL), config -> {});
                JdbiSpinRepository repository = JdbiSpinRepository.create(pool)) {
            String id = "edited-" + UUID.randomUUID();
            SpinEngine engine = LuckyReward.builder(repository, Rig.NO_LOCK)
                    .deadline(Caller.PATIENCE)
                    .build()
                    .publish(Campaign.builder(id)
                            .wheel(Prize.of("gem", 1, Reward.asset("gem", 1)))
                            .build());
            engine.grant(1, Grant.kept("gift", 3));
            engine.spin(1, "test", 3);
            try (PayoutDispatcher dispatcher = engine.payouts(payout -> {}).build()) {
                assertThat(dispatcher.drain()).isEqualTo(3);
            }
            Jdbi.create(pool).useHandle(sql -> {
                String rows = " WHERE campaign_no = " + InCampaign.number(id);
                sql.execute("UPDATE lucky_reward_spin_record SET spun_at = spun_at - 864000000" + rows);
                sql.execute("UPDATE lucky_reward_ledger SET booked_at = booked_at - 864000000" + rows);
                sql.execute("UPDATE lucky_reward_" + edit + rows);
            });

            assertThat(engine.operator().purgeBefore(Instant.now().minus(Duration.ofDays(3))))
                    .isEqualTo(removed);
        }
    }
}
