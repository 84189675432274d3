package dev.luckyreward.benchmark;

import com.zaxxer.hikari.HikariDataSource;
import java.security.SecureRandom;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.params.SetParams;

/**
 * The baseline: the same wheel as a good engineer writes it by hand, in plain JDBC on three narrow tables. It sends no
 * statement that a visit does not need. Like the library, it keeps spin ids unique, and makes them sort by time.
 */
final class Lean implements Side {
    private static final String RELEASE =
            "if redis.call('get',KEYS[1])==ARGV[1] then return redis.call('del',KEYS[1]) end return 0";
    private static final String PLAYER =
            "SELECT spins, my_amount, seq, cycle_ends_at FROM lean_player WHERE uid = ? AND campaign = ?";
    private static final String LOCKED_PLAYER = PLAYER + " FOR UPDATE";
    private static final int OUTBOX_BATCH = 200;
    /** Always as long as a full batch, so that it is prepared once. */
    private static final String DELETE_PAID =
            "DELETE FROM lean_outbox WHERE id IN (" + String.join(",", Collections.nCopies(OUTBOX_BATCH, "?")) + ")";

    private record Player(long spins, long myAmount, long sequence, long cycleEndsAt) {}

    private record Win(long sequence, String spinId, String prizeId, long amount, long at) {}

    private record Payout(long id, long uid, String asset, long amount) {}

    private interface Work<T> {
        T on(Connection connection) throws SQLException;
    }

    private interface Mapper<T> {
        T map(ResultSet row) throws SQLException;
    }

    private final HikariDataSource pool;
    private final boolean postgres;
    private final UnifiedJedis redis;
    private final String release;
    private final SetParams ifAbsent = SetParams.setParams().nx().ex(5);
    private final SecureRandom random = new SecureRandom();
    private final long firstUid;
    private final Options options;
    private final Tally tally = new Tally();
    private final Semaphore wins = new Semaphore(0);
    private CompletableFuture<?> draining = CompletableFuture.completedFuture(true);
    private volatile boolean closed;

    Lean(Servers servers, Options options) throws SQLException {
        this.pool = servers.newPool();
        this.postgres = servers.postgres;
        this.redis = servers.redis;
        this.release = redis.scriptLoad(RELEASE);
        this.firstUid = servers.reserveUids();
        this.options = options;
        try (Connection connection = pool.getConnection()) {
            update(
                    connection,
                    "CREATE TABLE lean_player (uid BIGINT, campaign INT, spins BIGINT NOT NULL,"
                            + " my_amount BIGINT NOT NULL, seq BIGINT NOT NULL, cycle_ends_at BIGINT NOT NULL,"
                            + " PRIMARY KEY (uid, campaign))" + (postgres ? " WITH (fillfactor = 70)" : ""));
            update(
                    connection,
                    "CREATE TABLE lean_record (uid BIGINT, campaign INT, seq BIGINT,"
                            + " spin_id VARCHAR(80) NOT NULL, prize_id VARCHAR(64) NOT NULL, amount BIGINT NOT NULL,"
                            + " spun_at BIGINT NOT NULL, PRIMARY KEY (uid, campaign, seq), UNIQUE (uid, spin_id))");
            update(
                    connection,
                    "CREATE TABLE lean_outbox (id " + (postgres ? "BIGSERIAL" : "BIGINT AUTO_INCREMENT")
                            + " PRIMARY KEY, uid BIGINT NOT NULL, asset VARCHAR(64) NOT NULL, amount BIGINT NOT NULL)");
        }
        transaction(this::seed);
    }

    private boolean seed(Connection connection) throws SQLException {
        long now = System.currentTimeMillis();
        long cycleEnd = now + Duration.ofDays(30).toMillis();
        int history = options.history();
        try (PreparedStatement players =
                        connection.prepareStatement("INSERT INTO lean_player VALUES (?, ?, ?, ?, ?, ?)");
                PreparedStatement records =
                        connection.prepareStatement("INSERT INTO lean_record VALUES (?, ?, ?, ?, ?, ?, ?)")) {
            for (int player = 0; player < options.players(); player++) {
                long uid = firstUid + player;
                bind(players, uid, campaign(player), SEEDED_SPINS - history, 10L * history, history, cycleEnd)
                        .addBatch();
                for (int sequence = 1; sequence <= history; sequence++) {
                    bind(records, uid, campaign(player), sequence, spinId(uid), "step", 10, now)
                            .addBatch();
                }
                if (player % 500 == 0 || player == options.players() - 1) {
                    players.executeBatch();
                    records.executeBatch();
                }
            }
        }
        return true;
    }

    @Override
    public void status(int player) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            read(connection, PLAYER, player);
        }
    }

    @Override
    public void records(int player) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            query(
                    connection,
                    "SELECT seq, spin_id, prize_id, amount, spun_at FROM lean_record WHERE uid = ? AND campaign = ?"
                            + " ORDER BY seq DESC LIMIT " + PAGE,
                    row -> new Win(row.getLong(1), row.getString(2), row.getString(3), row.getLong(4), row.getLong(5)),
                    firstUid + player,
                    campaign(player));
        }
    }

    @Override
    public void spin(int player) throws SQLException {
        String key = "lean:spin:lock:" + (firstUid + player);
        String token = Long.toHexString(ThreadLocalRandom.current().nextLong());
        if (redis.set(key, token, ifAbsent) == null) {
            throw new IllegalStateException("A spin is in progress");
        }
        try {
            boolean gems = random.nextInt(100) < 30;
            tally.won(transaction(connection -> store(connection, player, gems)));
            if (gems) {
                wins.release();
            }
        } finally {
            redis.evalsha(release, 1, key, token);
        }
    }

    private boolean store(Connection connection, int player, boolean gems) throws SQLException {
        long uid = firstUid + player;
        long now = System.currentTimeMillis();
        Player before = read(connection, LOCKED_PLAYER, player);
        if (before.spins() < 1 || before.cycleEndsAt() <= now) {
            throw new IllegalStateException("No spin is available");
        }
        long sequence = before.sequence() + 1;
        update(
                connection,
                "UPDATE lean_player SET spins = ?, my_amount = ?, seq = ? WHERE uid = ? AND campaign = ?",
                before.spins() - 1,
                before.myAmount() + (gems ? 0 : 10),
                sequence,
                uid,
                campaign(player));
        update(
                connection,
                "INSERT INTO lean_record VALUES (?, ?, ?, ?, ?, ?, ?)",
                uid,
                campaign(player),
                sequence,
                spinId(uid),
                gems ? "gems" : "step",
                gems ? GEMS : 10,
                now);
        if (gems) {
            update(connection, "INSERT INTO lean_outbox (uid, asset, amount) VALUES (?, 'gem', ?)", uid, GEMS);
        }
        return gems;
    }

    private Player read(Connection connection, String sql, int player) throws SQLException {
        Mapper<Player> mapper = row -> new Player(row.getLong(1), row.getLong(2), row.getLong(3), row.getLong(4));
        return query(connection, sql, mapper, firstUid + player, campaign(player))
                .get(0);
    }

    private int campaign(int player) {
        return player % options.campaigns();
    }

    private static String spinId(long uid) {
        return "manual:" + uid + ":1:" + Long.toHexString(System.currentTimeMillis() / 1_000)
                + Long.toHexString(ThreadLocalRandom.current().nextLong());
    }

    @Override
    public void startPayouts() {
        draining = CompletableFuture.runAsync(this::drainUntilClosed, work -> new Thread(work, "lean-outbox").start());
    }

    /** A win wakes it, and it then waits 20 ms for more, so that one transaction pays many. */
    private void drainUntilClosed() {
        try {
            while (!closed) {
                wins.tryAcquire(250, TimeUnit.MILLISECONDS);
                Thread.sleep(20);
                wins.drainPermits();
                int paid;
                do {
                    paid = transaction(this::payBatch);
                } while (paid == OUTBOX_BATCH);
            }
        } catch (SQLException | InterruptedException e) {
            throw new IllegalStateException("The outbox stopped", e);
        }
    }

    private int payBatch(Connection connection) throws SQLException {
        List<Payout> due = query(
                connection,
                "SELECT id, uid, asset, amount FROM lean_outbox ORDER BY id LIMIT " + OUTBOX_BATCH
                        + " FOR UPDATE SKIP LOCKED",
                row -> new Payout(row.getLong(1), row.getLong(2), row.getString(3), row.getLong(4)));
        if (!due.isEmpty()) {
            due.forEach(payout -> tally.pay());
            Object[] ids = new Object[OUTBOX_BATCH];
            for (int i = 0; i < ids.length; i++) {
                ids[i] = due.get(Math.min(i, due.size() - 1)).id();
            }
            update(connection, DELETE_PAID, ids);
        }
        return due.size();
    }

    /** PostgreSQL's driver sends BEGIN with the first statement. MySQL's would spend two round trips on autocommit. */
    private <T> T transaction(Work<T> work) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            if (postgres) {
                connection.setAutoCommit(false);
                T result = work.on(connection);
                connection.commit();
                return result;
            }
            try (var control = connection.createStatement()) {
                control.execute("BEGIN");
                String end = "ROLLBACK";
                try {
                    T result = work.on(connection);
                    end = "COMMIT";
                    return result;
                } finally {
                    control.execute(end);
                }
            }
        }
    }

    private static <T> List<T> query(Connection connection, String sql, Mapper<T> mapper, Object... values)
            throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql);
                ResultSet rows = bind(statement, values).executeQuery()) {
            List<T> mapped = new ArrayList<>();
            while (rows.next()) {
                mapped.add(mapper.map(rows));
            }
            return mapped;
        }
    }

    private static void update(Connection connection, String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, values).executeUpdate();
        }
    }

    private static PreparedStatement bind(PreparedStatement statement, Object... values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        return statement;
    }

    @Override
    public Tally tally() {
        return tally;
    }

    @Override
    public void close() throws SQLException {
        closed = true;
        try (pool;
                Connection connection = pool.getConnection()) {
            draining.join();
            long seeded = (long) options.players() * options.history();
            long records = number(connection, "SELECT COUNT(*) FROM lean_record");
            long spent = options.players() * SEEDED_SPINS - number(connection, "SELECT SUM(spins) FROM lean_player");
            long pending = number(connection, "SELECT COUNT(*) FROM lean_outbox");
            long paid = tally.delivered.sum();
            tally.check("lean", new Tally.Stored(records - seeded, spent - seeded, 0, paid + pending, paid));
        }
    }

    private static long number(Connection connection, String sql) throws SQLException {
        return query(connection, sql, row -> row.getLong(1)).get(0);
    }
}
