package dev.luckyreward.example.spring;

import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutHandler;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/** The players' gems. A payout can be delivered more than once, and is credited once. */
@Service
class Wallet implements PayoutHandler {
    static final String GEM = "gem";

    /** The player cannot afford a purchase. */
    static final class NotEnoughGemsException extends RuntimeException {
        private static final long serialVersionUID = 1;

        NotEnoughGemsException(long price) {
            super("This costs " + price + " gems");
        }
    }

    private final JdbcClient sql;
    private final TransactionTemplate transaction;

    Wallet(JdbcClient sql, TransactionTemplate transaction) {
        this.sql = sql;
        this.transaction = transaction;
    }

    @Override
    public void pay(Payout payout) {
        if (!payout.asset().equals(GEM)) {
            throw new IllegalStateException("The wallet holds no asset named " + payout.asset());
        }
        try {
            transaction.executeWithoutResult(status -> credit(payout));
        } catch (DataAccessException e) {
            // Spring gives no DuplicateKeyException for SQLite, so the table is asked whether this was a repeat.
            if (!isCredited(payout)) {
                throw e;
            }
        }
    }

    /** Takes the gems as part of the caller's transaction. */
    void debit(long uid, long gems) {
        int debited = sql.sql("UPDATE account SET gems = gems - ? WHERE uid = ? AND gems >= ?")
                .params(gems, uid, gems)
                .update();
        if (debited == 0) {
            throw new NotEnoughGemsException(gems);
        }
    }

    long gems(long uid) {
        return sql.sql("SELECT gems FROM account WHERE uid = ?")
                .param(uid)
                .query(Long.class)
                .single();
    }

    private void credit(Payout payout) {
        sql.sql("INSERT INTO wallet_credit (payout_key, uid, gems) VALUES (?, ?, ?)")
                .params(payout.key(), payout.uid(), payout.amount())
                .update();
        int credited = sql.sql("UPDATE account SET gems = gems + ? WHERE uid = ?")
                .params(payout.amount(), payout.uid())
                .update();
        if (credited == 0) {
            throw new IllegalStateException("The winner has no account");
        }
    }

    private boolean isCredited(Payout payout) {
        return sql.sql("SELECT 1 FROM wallet_credit WHERE payout_key = ?")
                .param(payout.key())
                .query(Integer.class)
                .optional()
                .isPresent();
    }
}
