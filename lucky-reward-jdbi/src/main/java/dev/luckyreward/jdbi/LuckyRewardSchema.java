package dev.luckyreward.jdbi;

import dev.luckyreward.SetupException;
import dev.luckyreward.jdbi.internal.schema.Schema;
import dev.luckyreward.jdbi.internal.session.ConnectionSource;
import dev.luckyreward.jdbi.internal.shards.ShardSchemas;
import dev.luckyreward.jdbi.internal.shards.ShardingSphere;
import java.util.Optional;
import javax.sql.DataSource;

/**
 * The library's tables. Their numbered SQL files are in this jar under {@code dev/luckyreward/jdbi/schema}, and can as
 * well be applied by hand.
 */
public final class LuckyRewardSchema {
    private LuckyRewardSchema() {}

    /**
     * Applies the files that are missing, with Flyway, under a history table of its own. The host's tables and Flyway
     * history are left alone. Several nodes may call it at once. It needs two connections. On ShardingSphere
     * it migrates each database that the rules name for the library's tables.
     *
     * @throws SetupException if the database is not a supported one, Flyway is not on the class path, or a file fails
     */
    public static void migrate(DataSource dataSource) {
        Schema.onOwnThread(() -> {
            Optional<ShardingSphere> engine = ShardingSphere.behind(ConnectionSource.of(dataSource));
            if (engine.isPresent()) {
                ShardSchemas.migrate(engine.get());
            } else {
                Schema.migrate(dataSource);
            }
            return dataSource;
        });
    }
}
