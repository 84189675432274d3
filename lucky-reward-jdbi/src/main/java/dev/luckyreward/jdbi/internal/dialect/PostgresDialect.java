package dev.luckyreward.jdbi.internal.dialect;

import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.jdbi.internal.table.RecordRow;
import dev.luckyreward.jdbi.internal.table.StockRow;
import dev.luckyreward.jdbi.internal.table.Table;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;

/**
 * PostgreSQL. Every setting is a {@code SET LOCAL}, as a pooler in transaction mode requires. RDS Proxy would pin the
 * connection for {@code set_config}, even a local one.
 */
final class PostgresDialect implements Dialect {
    /** The subquery hides an array's length from the planner, which would otherwise plan each batch anew. */
    private static final String NUMBERS = "(SELECT CAST(? AS BIGINT[]))";

    private static final String SELECT_PAGES = "SELECT found.* FROM unnest("
            + String.join(",", NUMBERS, NUMBERS, NUMBERS, NUMBERS)
            + ") AS wanted (its_campaign, its_uid, its_end, its_limit), LATERAL (SELECT " + RecordRow.TABLE.allColumns()
            + " FROM lucky_reward_spin_record WHERE campaign_no = its_campaign AND uid = its_uid AND seq < its_end"
            + " ORDER BY seq DESC LIMIT its_limit) found";

    /**
     * A client that falls silent in the middle of a round trip counts as active, and no time-out of the server frees its
     * rows. Each write says in its {@code application_name} how long its client waits for a round trip. If the server
     * has waited longer than that for one message, the client has dropped the connection, and is not merely slow.
     *
     * <p>The state of another user's session is null, unless this user has the right to see it.
     */
    private static final String END_STALLED_WRITES = """
            SELECT pid, client, silent_ms, CASE WHEN ours THEN pg_terminate_backend(pid) ELSE false END AS ended
            FROM (
                SELECT pid, host(client_addr) AS client, usename = session_user AS ours, state, wait_event,
                    CAST(extract(epoch FROM clock_timestamp() - state_change) * 1000 AS BIGINT) AS silent_ms,
                    CAST(substring(application_name FROM '^lucky-reward write ([0-9]{1,10}) ms$') AS BIGINT) AS limit_ms
                FROM pg_stat_activity WHERE datname = current_database()
            ) sessions
            WHERE limit_ms IS NOT NULL AND (state IS NULL AND NOT ours
                OR state = 'active' AND wait_event = 'ClientRead' AND silent_ms > limit_ms)""";

    private final long hostStatementMillis;
    private final String durable;

    /** Takes the host's own {@code statement_timeout}, which is 0 for none, and its {@code synchronous_commit}. */
    PostgresDialect(long hostStatementMillis, String hostSynchronousCommit) {
        this.hostStatementMillis = hostStatementMillis == 0 ? Long.MAX_VALUE : hostStatementMillis;
        this.durable = "SET LOCAL synchronous_commit = '"
                + (hostSynchronousCommit.equals("off") ? "on" : hostSynchronousCommit) + "'";
    }

    @Override
    public String folder() {
        return "postgresql";
    }

    @Override
    public String flywayArtifacts() {
        return "org.flywaydb:flyway-core and, from Flyway 10 on, org.flywaydb:flyway-database-postgresql";
    }

    /** A {@code ctid} finds a row at once, but in a partitioned table it finds one in every partition. */
    @Override
    public String deleteSome(String table, String condition) {
        return "WITH picked AS (SELECT tableoid, ctid FROM " + table + " WHERE " + condition + " LIMIT :limit)"
                + " DELETE FROM " + table + " WHERE ctid = ANY(ARRAY(SELECT ctid FROM picked))"
                + " AND (tableoid, ctid) IN (SELECT tableoid, ctid FROM picked)";
    }

    @Override
    public String now() {
        return "CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)";
    }

    @Override
    public ErrorKind kindOf(SQLException error) {
        return switch (state(error)) {
            // A duplicate key, the null of onConflict, a failure to serialize, and a deadlock.
            case "23505", "23502", "40001", "40P01" -> ErrorKind.CONFLICT;
            // A wait for a lock, and the limit on a statement's time.
            case "55P03", "57014" -> ErrorKind.TIMEOUT;
            case "25006" -> ErrorKind.READ_ONLY;
            case "42P01" -> ErrorKind.NO_TABLE;
            default -> ErrorKind.OTHER;
        };
    }

    /**
     * After it rejects a statement for its data, its rights, a lock or a trigger, the server skips the rest of the trip.
     * A cancellation proves nothing, since it can come at any moment.
     */
    @Override
    public boolean provesRollback(SQLException error) {
        return state(error).matches("(22|23|42|P0)...|25006|40001|40P01|55P03");
    }

    @Override
    public List<String> setUpTransaction(Access access, TimeLimit limit) {
        return switch (access) {
            case QUERY -> List.of(limitStatements(limit));
            case SNAPSHOT -> List.of("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ", limitStatements(limit));
            case WRITE -> {
                List<String> settings = new ArrayList<>(List.of("SET TRANSACTION ISOLATION LEVEL READ COMMITTED"));
                settings.addAll(setUpLoneWrite(limit));
                // These keep a plan that was cached while the tables were small from scanning them once they are not.
                settings.add("SET LOCAL plan_cache_mode = 'force_generic_plan'");
                settings.add("SET LOCAL enable_seqscan = 'off'");
                settings.add("SET LOCAL jit = 'off'");
                yield settings;
            }
        };
    }

    @Override
    public List<String> setUpLoneWrite(TimeLimit limit) {
        // The extra half second lets the client give up first, and never leaves less than the idle limit.
        long silence = Math.max(limit.clientMillis() + 500L, TimeLimit.IDLE_SECONDS * 1_000L);
        return List.of(
                limitStatements(limit),
                "SET LOCAL application_name = 'lucky-reward write " + silence + " ms'",
                "SET LOCAL lock_timeout = '" + TimeLimit.LOCK_WAIT_SECONDS + "s'",
                "SET LOCAL idle_in_transaction_session_timeout = '" + TimeLimit.IDLE_SECONDS + "s'",
                durable);
    }

    /** It also ends a wait for a table. */
    private String limitStatements(TimeLimit limit) {
        return "SET LOCAL statement_timeout = " + Math.min(limit.serverMillis(), hostStatementMillis);
    }

    @Override
    public Optional<String> endStalledWrites() {
        return Optional.of(END_STALLED_WRITES);
    }

    @Override
    public boolean pipelines() {
        return true;
    }

    @Override
    public BulkStatement selectStock(String campaignId, List<String> prizeIds) {
        return new BulkStatement(
                "SELECT " + StockRow.TABLE.allColumns()
                        + " FROM lucky_reward_stock WHERE campaign = ? AND prize_id = ANY(CAST(? AS VARCHAR[]))",
                List.of(campaignId, prizeIds.toArray(String[]::new)));
    }

    /** The limit keeps the server to one look-up in the index for each key. */
    @Override
    public <K> BulkStatement selectRows(Table<?> table, String columns, List<InCampaign<K>> keys, String lock) {
        if (keys.size() == 1) {
            return BulkStatement.selectRows(table, columns, keys, lock);
        }
        Object campaigns = array(keys, key -> table.campaign(key.campaignId()));
        Object values = array(keys, InCampaign::value);
        return new BulkStatement(
                "SELECT found.* FROM unnest((SELECT " + mark(campaigns) + "),(SELECT " + mark(values)
                        + ")) AS wanted (its_campaign, its_key), LATERAL (SELECT " + columns + " FROM " + table.name()
                        + " WHERE " + table.campaignColumn() + " = its_campaign AND "
                        + table.key().get(1) + " = its_key LIMIT 1" + lock
                        + ") found",
                List.of(campaigns, values));
    }

    @Override
    public Optional<Function<List<RecordPage>, BulkStatement>> selectPages() {
        return Optional.of(pages -> new BulkStatement(
                SELECT_PAGES,
                List.of(
                        array(pages, page -> InCampaign.number(page.player().campaignId())),
                        array(pages, page -> page.player().value()),
                        array(pages, RecordPage::before),
                        array(pages, page -> (long) page.limit()))));
    }

    /** An array for each column gives one text for any number of rows, which the server plans only once. */
    @Override
    public <T> BulkStatement insert(Table<T> table, List<InCampaign<T>> rows) {
        if (rows.size() == 1) {
            return BulkStatement.insert(table, rows);
        }
        List<Object> arrays = new ArrayList<>();
        arrays.add(array(rows, row -> table.campaign(row.campaignId())));
        table.columns()
                .forEach(column -> arrays.add(array(rows, row -> column.value().apply(row.value()))));
        StringJoiner text = new StringJoiner("),unnest(", table.insertInto() + "SELECT unnest(", ")");
        arrays.forEach(array -> text.add(mark(array)));
        return new BulkStatement(text.toString(), arrays);
    }

    /** The column's values, which are all of one type, as a {@code long[]}, a {@code String[]} or a {@code byte[][]}. */
    private static <T> Object array(List<T> rows, Function<T, Object> column) {
        Object first = column.apply(rows.get(0));
        if (first instanceof Long) {
            long[] numbers = new long[rows.size()];
            Arrays.setAll(numbers, i -> (Long) column.apply(rows.get(i)));
            return numbers;
        }
        Object[] values = first instanceof String ? new String[rows.size()] : new byte[rows.size()][];
        Arrays.setAll(values, i -> i == 0 ? first : column.apply(rows.get(i)));
        return values;
    }

    private static String mark(Object array) {
        return array instanceof long[]
                ? "CAST(? AS BIGINT[])"
                : array instanceof String[] ? "CAST(? AS VARCHAR[])" : "CAST(? AS BYTEA[])";
    }

    private static String state(SQLException error) {
        return Objects.requireNonNullElse(error.getSQLState(), "");
    }
}
