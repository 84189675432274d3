package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.Health;
import dev.luckyreward.Health.Part;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.jdbi.internal.session.SchemaVersion;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.redis.JedisSpinLock;
import dev.luckyreward.redis.TestRedis;
import java.sql.SQLException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import redis.clients.jedis.RedisClient;

class HealthTest {
    private static LuckyReward node(Rig rig, SpinLock lock) {
        return LuckyReward.builder(rig.repository, lock)
                .deadline(Caller.PATIENCE)
                .build();
    }

    private static void assertOnly(Part part, String cause, Health health) {
        assertThat(health.problems()).containsOnlyKeys(part);
        assertThat(health.problems().get(part)).contains(cause);
    }

    @ParameterizedTest
    @EnumSource
    void aSchemaIsNamedForAsLongAsItIsNewerOlderOrShortOfATable(TestDatabase database) {
        try (Rig rig = new Rig(SharedSchema.migrated(database.freshUrl()), config -> {})) {
            LuckyReward node = node(rig, Rig.NO_LOCK);
            int next = SchemaVersion.KNOWN + 1;
            assertThat(node.health().problems()).isEmpty();

            rig.sql.execute("INSERT INTO lucky_reward_schema (version, needs_version) VALUES (?, ?)", next, next);
            assertOnly(Part.SCHEMA, "Upgrade this node", node.health());
            rig.sql.execute("DELETE FROM lucky_reward_schema WHERE version = ?", next);

            rig.sql.execute("UPDATE lucky_reward_schema SET version = -version WHERE version > 1");
            assertOnly(Part.SCHEMA, "LuckyRewardSchema.migrate", node.health());
            rig.sql.execute("UPDATE lucky_reward_schema SET version = ABS(version)");

            for (String table : new String[] {"lucky_reward_spin_record", "lucky_reward_schema"}) {
                rig.sql.execute("ALTER TABLE " + table + " RENAME TO hidden");
                assertOnly(Part.SCHEMA, table, node.health());
                rig.sql.execute("ALTER TABLE hidden RENAME TO " + table);
            }
            assertThat(node.health().problems()).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aDatabaseThatCannotBeReachedIsNamed(TestDatabase database) {
        try (Rig rig = new Rig(database)) {
            rig.pool.close();

            assertOnly(Part.DATABASE, "closed", node(rig, Rig.NO_LOCK).health());
        }
    }

    @Test
    void aDatabaseThatCanOnlyBeReadIsNamed() throws SQLException {
        try (Rig rig = new Rig(SharedSchema.migrated(TestDatabase.POSTGRESQL.freshUrl()), config -> {})) {
            String name = rig.sql.getConnection().getCatalog();
            rig.sql.execute("ALTER DATABASE " + name + " SET default_transaction_read_only = on");
            rig.wire.awaitEveryConnection();
            rig.pool.getHikariPoolMXBean().softEvictConnections();

            assertOnly(Part.DATABASE, "read-only", node(rig, Rig.NO_LOCK).health());
        }
    }

    @Test
    void whenEverySpinFailsForWantOfRedisTheLockIsNamed() {
        RedisClient redis = RedisClient.create(TestRedis.uri());
        try (redis;
                Rig rig = new Rig(TestDatabase.SQLITE);
                JedisSpinLock lock = JedisSpinLock.create(redis, rig.campaignId, Duration.ofSeconds(90))) {
            LuckyReward node = node(rig, lock);
            rig.seat(1);
            assertThat(node.health().problems()).isEmpty();
            assertThat(redis.keys(rig.campaignId + "*")).isEmpty();

            redis.close();

            assertThatThrownBy(() -> node.engine(rig.campaignId).spin(1, "test"))
                    .isInstanceOf(UnavailableException.class);
            assertOnly(Part.LOCK, "pool", node.health());
        }
    }
}
