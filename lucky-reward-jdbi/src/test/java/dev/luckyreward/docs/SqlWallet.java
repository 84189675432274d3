package dev.luckyreward.docs;

import dev.luckyreward.payout.Charge;
import dev.luckyreward.payout.Wallet;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import javax.sql.DataSource;

/**
 * A wallet to copy, for PostgreSQL, MySQL, MariaDB and SQLite. Give it a pool of its own, so that a slow wallet holds no
 * connection that a spin needs.
 *
 * <p>Whichever call comes first adds the charge's row, and each moves it from one state to the next in the transaction
 * that moves the money. So a repeat changes nothing, and a debit that comes after its refund finds the charge void.
 */
public final class SqlWallet implements Wallet {
    public static final List<String> TABLES = List.of(
            "CREATE TABLE wallet (uid BIGINT, asset VARCHAR(64), balance BIGINT NOT NULL, PRIMARY KEY (uid, asset))",
            """
            CREATE TABLE wallet_charge (charge_key CHAR(32) PRIMARY KEY, state VARCHAR(8) NOT NULL,
                uid BIGINT NOT NULL, order_key VARCHAR(200) NOT NULL, asset VARCHAR(64) NOT NULL, amount BIGINT NOT NULL)""");

    private static final String ADD_CHARGE =
            "INSERT INTO wallet_charge (charge_key, state, uid, order_key, asset, amount) VALUES (?, 'NEW', ?, ?, ?, ?)";
    private static final String ADD_TO_BALANCE =
            "UPDATE wallet SET balance = balance + ? WHERE uid = ? AND asset = ? AND balance >= ?";

    private final DataSource pool;

    public SqlWallet(DataSource pool) {
        this.pool = pool;
    }

    @Override
    public boolean debit(Charge charge) throws SQLException {
        long amount = charge.amount();
        return "TAKEN".equals(stateAfter(charge, sql -> {
            if (move(sql, charge, "NEW", "TAKEN")
                    && !update(sql, ADD_TO_BALANCE, -amount, charge.uid(), charge.asset(), amount)) {
                move(sql, charge, "TAKEN", "VOID");
            }
        }));
    }

    @Override
    public boolean refund(Charge charge) throws SQLException {
        return "REFUNDED".equals(stateAfter(charge, sql -> {
            if (!move(sql, charge, "NEW", "VOID") && move(sql, charge, "TAKEN", "REFUNDED")) {
                update(sql, ADD_TO_BALANCE, charge.amount(), charge.uid(), charge.asset(), Long.MIN_VALUE);
            }
        }));
    }

    private interface Work {
        void run(Connection sql) throws SQLException;
    }

    /** Does the work in one transaction, in which the charge has a row. */
    private String stateAfter(Charge charge, Work work) throws SQLException {
        try (Connection sql = pool.getConnection()) {
            String unlessStored = sql.getMetaData().getDatabaseProductName().matches("MySQL|MariaDB")
                    ? " ON DUPLICATE KEY UPDATE state = state"
                    : " ON CONFLICT (charge_key) DO UPDATE SET state = wallet_charge.state";
            sql.setAutoCommit(false);
            try (PreparedStatement read =
                    sql.prepareStatement("SELECT state FROM wallet_charge WHERE charge_key = ?")) {
                update(
                        sql,
                        ADD_CHARGE + unlessStored,
                        charge.key(),
                        charge.uid(),
                        charge.orderKey(),
                        charge.asset(),
                        charge.amount());
                work.run(sql);
                read.setString(1, charge.key());
                String state;
                try (ResultSet row = read.executeQuery()) {
                    row.next();
                    state = row.getString(1);
                }
                sql.commit();
                return state;
            } catch (SQLException | RuntimeException e) {
                sql.rollback();
                throw e;
            }
        }
    }

    private static boolean move(Connection sql, Charge charge, String from, String to) throws SQLException {
        return update(
                sql, "UPDATE wallet_charge SET state = ? WHERE charge_key = ? AND state = ?", to, charge.key(), from);
    }

    private static boolean update(Connection sql, String text, Object... values) throws SQLException {
        try (PreparedStatement statement = sql.prepareStatement(text)) {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            return statement.executeUpdate() > 0;
        }
    }
}
