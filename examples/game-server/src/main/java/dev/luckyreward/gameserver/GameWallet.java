package dev.luckyreward.gameserver;

import dev.luckyreward.payout.Charge;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.Wallet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.core.statement.SqlStatements;
import org.jdbi.v3.core.statement.StatementException;
import org.jdbi.v3.core.statement.StatementExceptions;

/**
 * The host's own wallet: a row for each payout and each charge, under its key, so that a repeat changes nothing. A
 * balance is what was credited less what was charged and not refunded.
 */
final class GameWallet implements Wallet {
    private static final List<String> TABLES = List.of("""
            wallet_credit (
                uid BIGINT NOT NULL,
                payout_key VARCHAR(32) NOT NULL,
                asset VARCHAR(64) NOT NULL,
                amount BIGINT NOT NULL,
                PRIMARY KEY (uid, payout_key))""", """
            wallet_charge (
                uid BIGINT NOT NULL,
                charge_key VARCHAR(32) NOT NULL,
                asset VARCHAR(64) NOT NULL,
                amount BIGINT NOT NULL,
                refunded INT NOT NULL,
                PRIMARY KEY (uid, charge_key))""", "wallet_owner (uid BIGINT NOT NULL PRIMARY KEY)");

    record Balance(String asset, long amount) {}

    private record Charged(long amount, boolean refunded) {}

    private final Jdbi jdbi;

    private GameWallet(Jdbi jdbi) {
        this.jdbi = jdbi;
    }

    static GameWallet create(DataSource pool) {
        Jdbi jdbi = Jdbi.create(pool);
        jdbi.getConfig(SqlStatements.class).setQueryTimeout(3);
        // Jdbi would otherwise put the bound values into its exceptions, and so into the log.
        jdbi.getConfig(StatementExceptions.class).setMessageRendering(StatementExceptions.MessageRendering.NONE);
        jdbi.useHandle(handle -> TABLES.forEach(table -> handle.execute("CREATE TABLE IF NOT EXISTS " + table)));
        return new GameWallet(jdbi);
    }

    void credit(Payout payout) {
        credit(payout.uid(), payout.key(), payout.asset(), payout.amount());
    }

    void credit(long uid, String key, String asset, long amount) {
        insertOnce(
                handle -> handle.select("SELECT 1 FROM wallet_credit WHERE uid = ? AND payout_key = ?", uid, key),
                "INSERT INTO wallet_credit (uid, payout_key, asset, amount) VALUES (?, ?, ?, ?)",
                uid,
                key,
                asset,
                amount);
    }

    List<Balance> balances(long uid) {
        return jdbi.withHandle(handle -> balances(handle, uid));
    }

    @Override
    public boolean debit(Charge charge) {
        return locked(charge, (handle, earlier) -> {
            if (earlier.isPresent()) {
                return !earlier.get().refunded();
            }
            boolean enough = balances(handle, charge.uid()).stream()
                    .anyMatch(held -> held.asset().equals(charge.asset()) && held.amount() >= charge.amount());
            if (enough) {
                book(handle, charge, charge.amount(), 0);
            }
            return enough;
        });
    }

    @Override
    public boolean refund(Charge charge) {
        return locked(charge, (handle, earlier) -> {
            if (earlier.isEmpty()) {
                // The debit may still be on its way, and this row turns it down.
                book(handle, charge, 0, 1);
                return false;
            }
            handle.execute(
                    "UPDATE wallet_charge SET refunded = 1 WHERE uid = ? AND charge_key = ?",
                    charge.uid(),
                    charge.key());
            return earlier.get().amount() > 0;
        });
    }

    /** Runs the work in a transaction that holds the player's row, with what the charge's key has done before. */
    private boolean locked(Charge charge, BiPredicate<Handle, Optional<Charged>> work) {
        long uid = charge.uid();
        insertOnce(
                handle -> handle.select("SELECT 1 FROM wallet_owner WHERE uid = ?", uid),
                "INSERT INTO wallet_owner (uid) VALUES (?)",
                uid);
        return jdbi.inTransaction(handle -> {
            handle.execute("UPDATE wallet_owner SET uid = uid WHERE uid = ?", uid);
            return work.test(
                    handle,
                    handle.select(
                                    "SELECT amount, refunded FROM wallet_charge WHERE uid = ? AND charge_key = ?",
                                    uid,
                                    charge.key())
                            .map((row, context) -> new Charged(row.getLong(1), row.getInt(2) == 1))
                            .findOne());
        });
    }

    private static void book(Handle handle, Charge charge, long amount, int refunded) {
        handle.execute(
                "INSERT INTO wallet_charge (uid, charge_key, asset, amount, refunded) VALUES (?, ?, ?, ?, ?)",
                charge.uid(),
                charge.key(),
                charge.asset(),
                amount,
                refunded);
    }

    /** The sum is made here, because MySQL would take assets that differ only in case for one. */
    private static List<Balance> balances(Handle handle, long uid) {
        Map<String, Long> sums = new TreeMap<>();
        handle.select("""
                        SELECT asset, amount FROM wallet_credit WHERE uid = ?
                        UNION ALL SELECT asset, -amount FROM wallet_charge WHERE uid = ? AND refunded = 0""", uid, uid)
                .map((row, context) -> new Balance(row.getString(1), row.getLong(2)))
                .forEach(row -> sums.merge(row.asset(), row.amount(), Long::sum));
        return sums.entrySet().stream()
                .map(sum -> new Balance(sum.getKey(), sum.getValue()))
                .toList();
    }

    private void insertOnce(Function<Handle, Query> existing, String insert, Object... values) {
        jdbi.useHandle(handle -> {
            try {
                handle.execute(insert, values);
            } catch (StatementException e) {
                // Each database has its own error for a repeated key. Looking for the row works on all of them.
                if (existing.apply(handle).mapTo(Integer.class).findOne().isEmpty()) {
                    throw e;
                }
            }
        });
    }
}
