package dev.luckyreward.example.spring;

import dev.luckyreward.payout.Charge;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutHandler;
import dev.luckyreward.payout.Wallet;
import java.util.function.BooleanSupplier;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/** The players' gems. A payout, a debit or a refund can come more than once, and counts once. */
@Service
class GemWallet implements PayoutHandler, Wallet {
    static final String GEM = "gem";

    private final JdbcClient sql;
    private final TransactionTemplate transaction;

    GemWallet(JdbcClient sql, TransactionTemplate transaction) {
        this.sql = sql;
        this.transaction = transaction;
    }

    @Override
    public void pay(Payout payout) {
        requireGems(payout.asset());
        once(
                () -> {
                    sql.sql("INSERT INTO wallet_credit (payout_key, uid, gems) VALUES (?, ?, ?)")
                            .params(payout.key(), payout.uid(), payout.amount())
                            .update();
                    credit(payout.uid(), payout.amount());
                },
                () -> exists("wallet_credit WHERE payout_key = ?", payout.key()));
    }

    @Override
    public boolean debit(Charge charge) {
        requireGems(charge.asset());
        once(
                () -> {
                    insert(charge, false);
                    if (add(charge.uid(), -charge.amount())) {
                        sql.sql("UPDATE wallet_charge SET taken = TRUE WHERE charge_key = ?")
                                .param(charge.key())
                                .update();
                    }
                },
                () -> isCharge(charge, "TRUE"));
        return isCharge(charge, "taken AND NOT refunded");
    }

    @Override
    public boolean refund(Charge charge) {
        // If the debit has yet to come, this row keeps it out.
        once(() -> insert(charge, true), () -> isCharge(charge, "TRUE"));
        transaction.executeWithoutResult(status -> {
            int marked = sql.sql(
                            "UPDATE wallet_charge SET refunded = TRUE WHERE charge_key = ? AND taken AND NOT refunded")
                    .param(charge.key())
                    .update();
            if (marked == 1) {
                credit(charge.uid(), charge.amount());
            }
        });
        return isCharge(charge, "taken");
    }

    long gems(long uid) {
        return sql.sql("SELECT gems FROM account WHERE uid = ?")
                .param(uid)
                .query(Long.class)
                .single();
    }

    /** Runs a transaction that begins by inserting its key. SQLite gives no DuplicateKeyException, so the table is asked. */
    private void once(Runnable work, BooleanSupplier isRepeat) {
        try {
            transaction.executeWithoutResult(status -> work.run());
        } catch (DataAccessException e) {
            if (!isRepeat.getAsBoolean()) {
                throw e;
            }
        }
    }

    private void insert(Charge charge, boolean refunded) {
        sql.sql("INSERT INTO wallet_charge (charge_key, taken, refunded) VALUES (?, FALSE, ?)")
                .params(charge.key(), refunded)
                .update();
    }

    private void credit(long uid, long gems) {
        if (!add(uid, gems)) {
            throw new IllegalStateException("The player has no account");
        }
    }

    private boolean add(long uid, long gems) {
        return sql.sql("UPDATE account SET gems = gems + ? WHERE uid = ? AND gems + ? >= 0")
                        .params(gems, uid, gems)
                        .update()
                == 1;
    }

    private boolean isCharge(Charge charge, String condition) {
        return exists("wallet_charge WHERE charge_key = ? AND " + condition, charge.key());
    }

    private boolean exists(String rows, String key) {
        return sql.sql("SELECT 1 FROM " + rows)
                .param(key)
                .query(Integer.class)
                .optional()
                .isPresent();
    }

    private static void requireGems(String asset) {
        if (!asset.equals(GEM)) {
            throw new IllegalStateException("The wallet holds no asset named " + asset);
        }
    }
}
