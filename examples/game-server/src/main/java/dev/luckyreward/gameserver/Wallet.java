package dev.luckyreward.gameserver;

import dev.luckyreward.payout.Payout;
import java.util.List;
import javax.sql.DataSource;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.statement.SqlStatements;
import org.jdbi.v3.core.statement.StatementException;
import org.jdbi.v3.core.statement.StatementExceptions;

/** The host's own wallet: a row for each payout, under the payout's key, so that a second delivery adds nothing. */
final class Wallet {
    record Balance(String asset, long amount) {}

    private final Jdbi jdbi;

    private Wallet(Jdbi jdbi) {
        this.jdbi = jdbi;
    }

    static Wallet create(DataSource pool) {
        Jdbi jdbi = Jdbi.create(pool);
        jdbi.getConfig(SqlStatements.class).setQueryTimeout(3);
        // Jdbi would otherwise put the bound values into its exceptions, and so into the log.
        jdbi.getConfig(StatementExceptions.class).setMessageRendering(StatementExceptions.MessageRendering.NONE);
        jdbi.useHandle(handle -> handle.execute("""
                CREATE TABLE IF NOT EXISTS wallet_credit (
                    uid BIGINT NOT NULL,
                    payout_key VARCHAR(32) NOT NULL,
                    asset VARCHAR(64) NOT NULL,
                    amount BIGINT NOT NULL,
                    PRIMARY KEY (uid, payout_key))"""));
        return new Wallet(jdbi);
    }

    void credit(Payout payout) {
        try {
            jdbi.useHandle(handle -> handle.execute(
                    "INSERT INTO wallet_credit (uid, payout_key, asset, amount) VALUES (?, ?, ?, ?)",
                    payout.uid(),
                    payout.key(),
                    payout.asset(),
                    payout.amount()));
        } catch (StatementException e) {
            // Each database has its own error for a repeated key. Looking for the row works on all of them.
            if (!isCredited(payout)) {
                throw e;
            }
        }
    }

    List<Balance> balances(long uid) {
        return jdbi.withHandle(handle -> handle.select(
                        "SELECT asset, SUM(amount) FROM wallet_credit WHERE uid = ? GROUP BY asset ORDER BY asset", uid)
                .map((row, context) -> new Balance(row.getString(1), row.getLong(2)))
                .list());
    }

    private boolean isCredited(Payout payout) {
        return jdbi.withHandle(handle -> handle.select(
                        "SELECT 1 FROM wallet_credit WHERE uid = ? AND payout_key = ?", payout.uid(), payout.key())
                .mapTo(Integer.class)
                .findOne()
                .isPresent());
    }
}
