package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.SpinEngine;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.LongStream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;

/** PostgreSQL, after a DBA has partitioned the tables that grow with play. */
class PartitionedContractTest extends JdbiRepositoryContract {
    private static final int PARTITIONS = 4;

    PartitionedContractTest() {
        super(TestDatabase.POSTGRESQL);
    }

    @Override
    void afterMigration(String url) {
        try (Handle sql = Jdbi.open(url)) {
            for (String name : List.of("player", "spin_record", "ledger", "payout", "grant_key")) {
                String table = "lucky_reward_" + name;
                sql.execute("ALTER TABLE " + table + " RENAME TO whole");
                sql.execute("CREATE TABLE " + table + " (LIKE whole INCLUDING ALL) PARTITION BY HASH ("
                        + (name.equals("grant_key") ? "key_hash" : "uid") + ")");
                sql.execute("DROP TABLE whole");
                for (int part = 0; part < PARTITIONS; part++) {
                    sql.execute("CREATE TABLE " + table + "_" + part + " PARTITION OF " + table
                            + " FOR VALUES WITH (MODULUS " + PARTITIONS + ", REMAINDER " + part + ")");
                }
            }
        }
    }

    /** In new tables, rows of the two campaigns get the same {@code ctid} in different partitions. */
    @Test
    void deletingACampaignLeavesEveryRowOfAnother() {
        try (HikariDataSource pool = TestDatabase.POSTGRESQL.freshPool()) {
            LuckyRewardSchema.migrate(pool);
            afterMigration(pool.getJdbcUrl());
            try (JdbiSpinRepository repository = JdbiSpinRepository.create(pool);
                    Handle sql = Jdbi.open(pool.getJdbcUrl())) {
                Instant end = Instant.now().minus(Duration.ofDays(1));
                AtomicReference<Instant> now = new AtomicReference<>(end.minusSeconds(60));
                LuckyReward events = LuckyReward.builder(repository, Rig.NO_LOCK)
                        .clock(now::get)
                        .deadline(Caller.PATIENCE)
                        .build();
                SpinEngine old = events.publish(Rig.campaign("old").endsAt(end).build());
                SpinEngine live = events.publish(Rig.campaign("live").build());
                Rig.seat(old, LongStream.rangeClosed(1, 10).toArray());
                Rig.seat(live, LongStream.rangeClosed(11, 50).toArray());

                now.set(Instant.now());
                events.deleteWithKeptSpins("old");

                assertThat(sql.select("SELECT COUNT(*) FROM lucky_reward_spin_record")
                                .mapTo(int.class)
                                .one())
                        .isEqualTo(40);
                assertThat(live.operator().reconcile().players()).isEqualTo(40);
                assertThat(live.operator().reconcile().discrepancies()).isEmpty();
            }
        }
    }
}
