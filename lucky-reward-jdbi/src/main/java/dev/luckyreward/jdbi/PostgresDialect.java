package dev.luckyreward.jdbi;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** PostgreSQL. Every setting is local to its transaction, as a pooler in transaction mode requires. */
final class PostgresDialect implements Dialect {
    /** The last three keep a plan that was cached while the tables were small from scanning them once they are not. */
    private static final List<String> BEFORE_WRITE = List.of(
            "SET TRANSACTION ISOLATION LEVEL READ COMMITTED",
            "SELECT set_config('lock_timeout', '" + LOCK_WAIT + "s', true),"
                    + " set_config('idle_in_transaction_session_timeout', '" + IDLE_LIMIT + "s', true),"
                    + " set_config('application_name', 'lucky-reward write', true),"
                    + " CASE current_setting('synchronous_commit')"
                    + " WHEN 'off' THEN set_config('synchronous_commit', 'on', true) END,"
                    + " set_config('plan_cache_mode', 'force_generic_plan', true),"
                    + " set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true)");

    private final Map<String, String> upserts = new ConcurrentHashMap<>();

    @Override
    public String folder() {
        return "postgresql";
    }

    @Override
    public String now() {
        return "CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)";
    }

    @Override
    public Trouble trouble(SQLException error) {
        return switch (state(error)) {
            case "23505", "40001", "40P01" -> Trouble.CONFLICT;
            case "55P03" -> Trouble.LOCK_TIMEOUT;
            case "42P01" -> Trouble.NO_TABLE;
            default -> Trouble.OTHER;
        };
    }

    @Override
    public List<String> beforeWrite() {
        return BEFORE_WRITE;
    }

    /**
     * A client that falls silent in the middle of a round trip counts as active, and no time-out of the server frees its
     * rows. The name matches nothing but this library's writes, which cannot commit while they wait for input.
     */
    @Override
    public Optional<String> endStalledWrites() {
        return Optional.of("SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                + " WHERE application_name = 'lucky-reward write' AND usename = session_user"
                + " AND datname = current_database() AND state = 'active' AND wait_event = 'ClientRead'"
                + " AND state_change < clock_timestamp() - INTERVAL '" + IDLE_LIMIT + " seconds'");
    }

    @Override
    public boolean pipelines() {
        return true;
    }

    /** After it rejects a statement for its data, its rights or a trigger, the server skips the rest of the trip. */
    @Override
    public boolean provesRollback(SQLException error) {
        return trouble(error) != Trouble.OTHER || state(error).matches("(22|23|42|P0)...");
    }

    @Override
    public Sql forPlayers(String query, String campaignId, List<Long> uids, String suffix) {
        long[] array = uids.stream().mapToLong(Long::longValue).toArray();
        return Sql.of(query + "AND uid = ANY(CAST(? AS BIGINT[]))" + suffix, campaignId, array);
    }

    @Override
    public <T> Sql insert(Table<T> table, String campaignId, List<T> rows) {
        return write(table, campaignId, rows, "");
    }

    @Override
    public <T> Sql overwrite(Table<T> table, String campaignId, List<T> rows) {
        return write(table, campaignId, rows, upserts.computeIfAbsent(table.name, name -> onConflict(table)));
    }

    private static String onConflict(Table<?> table) {
        List<String> key = List.of(table.key.split(",", -1));
        return table.columns.stream()
                .map(Table.Column::name)
                .filter(name -> !key.contains(name))
                .map(name -> name + "=EXCLUDED." + name)
                .collect(Collectors.joining(",", " ON CONFLICT (" + table.key + ") DO UPDATE SET ", ""));
    }

    /** An array for each column gives one text for any number of rows, which the server plans only once. */
    private static <T> Sql write(Table<T> table, String campaignId, List<T> rows, String suffix) {
        if (rows.size() == 1) {
            return table.values("INSERT", campaignId, rows, suffix);
        }
        List<Object> arguments = new ArrayList<>(List.of(campaignId));
        StringBuilder text = new StringBuilder("INSERT").append(table.into()).append("SELECT ?");
        for (Table.Column<T> column : table.columns) {
            if (column.value().apply(rows.get(0)) instanceof Long) {
                long[] numbers = new long[rows.size()];
                Arrays.setAll(numbers, i -> (Long) column.value().apply(rows.get(i)));
                arguments.add(numbers);
                text.append(",unnest(CAST(? AS BIGINT[]))");
            } else {
                String[] texts = new String[rows.size()];
                Arrays.setAll(texts, i -> (String) column.value().apply(rows.get(i)));
                arguments.add(texts);
                text.append(",unnest(CAST(? AS VARCHAR[]))");
            }
        }
        return new Sql(text.append(suffix).toString(), arguments);
    }

    private static String state(SQLException error) {
        return Objects.requireNonNullElse(error.getSQLState(), "");
    }
}
