package dev.luckyreward.jdbi.internal.shards;

import dev.luckyreward.SetupException;
import dev.luckyreward.jdbi.internal.dialect.Dialect;
import dev.luckyreward.jdbi.internal.schema.Schema;
import dev.luckyreward.jdbi.internal.session.ConnectionSource;
import dev.luckyreward.jdbi.internal.session.Database;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/** What start-up does with each database behind the engine: it migrates them, and checks that they fit together. */
public final class ShardSchemas {
    private static final String COLUMNS_AND_INDEXES = """
            SELECT CONCAT('the column ', table_name, '.', column_name, ' ', column_type, ' ', COALESCE(collation_name, ''))
            FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name IN (<tables>)
            UNION ALL
            SELECT CONCAT(IF(non_unique, 'the index ', 'the unique index '), index_name, ' on ', table_name, '.', column_name)
            FROM information_schema.statistics WHERE table_schema = DATABASE() AND table_name IN (<tables>)""";

    private static final String SOME_PLAYERS = "SELECT uid FROM lucky_reward_player LIMIT 1000";

    private ShardSchemas() {}

    /** Gives every database all tables. A database uses those that the rules give it. */
    public static void migrate(ShardingSphere engine)
            throws SQLException, InterruptedException, ReflectiveOperationException {

        for (String name : Layout.of(engine).dataSources()) {
            requireMySql(
                    name, Database.on(ConnectionSource.of(engine.pool(name))).dialect());
            Schema.migrate(engine.pool(name));
        }
    }

    /** The dialect of each data source, or a {@link SetupException} that names one that does not fit. */
    static Map<String, Dialect> check(ShardingSphere engine, Layout layout) throws SQLException {
        Map<String, Dialect> dialects = new HashMap<>();
        for (String name : layout.dataSources()) {
            try {
                dialects.put(
                        name,
                        Schema.requireCurrent(ConnectionSource.of(engine.pool(name)))
                                .dialect());
            } catch (SetupException e) {
                throw new SetupException("Data source '" + name + "': " + e.getMessage(), e);
            }
            requireMySql(name, Objects.requireNonNull(dialects.get(name)));
        }
        requireDistinct(engine, layout.dataSources(), UUID.randomUUID().toString());
        Map<String, SortedSet<String>> schemas = new LinkedHashMap<>();
        for (String name : layout.dataSources()) {
            try (Handle handle = Jdbi.open(engine.pool(name))) {
                handle.begin();
                requireOwnPlayers(name, handle, layout);
                if (layout.shards().contains(name)) {
                    schemas.put(name, describe(handle));
                } else {
                    requireNoRowsOfShards(name, handle);
                }
                handle.rollback();
            }
        }
        schemas.forEach((name, schema) -> schemas.forEach((other, its) -> requireAll(name, schema, other, its)));

        return dialects;
    }

    private static void requireMySql(String name, Dialect dialect) {
        if (!dialect.folder().equals("mysql")) {
            throw new SetupException("lucky-reward does not support ShardingSphere over " + dialect.folder()
                    + ", which data source '" + name + "' is. Use MySQL");
        }
    }

    /** Each takes a named lock that is its database's own, while those before it hold theirs. */
    private static void requireDistinct(ShardingSphere engine, List<String> names, String nonce) {
        if (names.isEmpty()) {
            return;
        }
        String lockName = "SHA2(CONCAT(?, DATABASE()), 224)";
        try (Handle handle = Jdbi.open(engine.pool(names.get(0)))) {
            handle.begin();
            try {
                if (handle.select("SELECT GET_LOCK(" + lockName + ", 0)", nonce)
                                .mapTo(int.class)
                                .one()
                        != 1) {
                    throw new SetupException("Data source '" + names.get(0) + "' leads to the same database as another."
                            + " To keep the shared tables on a shard, give that shard's name in their rules");
                }
                requireDistinct(engine, names.subList(1, names.size()), nonce);
            } finally {
                handle.execute("DO RELEASE_LOCK(" + lockName + ")", nonce);
                handle.rollback();
            }
        }
    }

    private static SortedSet<String> describe(Handle handle) {
        return handle.createQuery(COLUMNS_AND_INDEXES)
                .bindList("tables", Layout.onShards())
                .mapTo(String.class)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static void requireAll(String name, Set<String> schema, String other, Set<String> otherSchema) {
        for (String part : schema) {
            if (!otherSchema.contains(part)) {
                throw new SetupException("The shards' schemas differ: '" + name + "' has " + part.strip() + ", and '"
                        + other + "' does not");
            }
        }
    }

    /** They would be missing from every report, and a payout among them would never be delivered. */
    private static void requireNoRowsOfShards(String name, Handle handle) {
        for (String table : Layout.onShards()) {
            if (handle.createQuery("SELECT 1 FROM " + table + " LIMIT 1")
                    .mapTo(int.class)
                    .findOne()
                    .isPresent()) {
                throw new SetupException("Data source '" + name + "' has rows in " + table
                        + ", but is no shard. Move them to the shards");
            }
        }
    }

    /** A player whose rows were left behind by a change of the rules would start again from nothing. */
    private static void requireOwnPlayers(String name, Handle handle, Layout layout) {
        for (long uid : handle.createQuery(SOME_PLAYERS).mapTo(long.class).list()) {
            String shard = layout.route().apply(uid);
            if (!shard.equals(name)) {
                throw new SetupException("Data source '" + name + "' has rows of a player whom the rules send to '"
                        + shard + "'. Move each player's rows to that player's shard, and delete them elsewhere");
            }
        }
    }
}
