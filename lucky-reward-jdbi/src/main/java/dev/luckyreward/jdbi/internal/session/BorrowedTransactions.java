package dev.luckyreward.jdbi.internal.session;

import dev.luckyreward.jdbi.internal.dialect.Dialect;
import java.sql.SQLException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.transaction.LocalTransactionHandler;
import org.jdbi.v3.core.transaction.TransactionException;
import org.jdbi.v3.core.transaction.TransactionHandler;

/**
 * Jdbi's transactions on a connection that may run many of them. Unlike Jdbi's default, it leaves autocommit off after
 * each: setting it costs MySQL a round trip, and turning it on after a failed rollback would commit.
 */
final class BorrowedTransactions extends LocalTransactionHandler {
    private final Dialect dialect;
    private boolean open;

    BorrowedTransactions(Dialect dialect) {
        this.dialect = dialect;
    }

    /** Each handle gets an instance of its own. */
    @Override
    public TransactionHandler specialize(Handle handle) {
        return new BorrowedTransactions(dialect);
    }

    @Override
    public boolean isInTransaction(Handle handle) {
        return open;
    }

    /** A transaction counts as open even if this fails, since the driver may have begun one that needs its rollback. */
    @Override
    public void begin(Handle handle) {
        open = true;
        try {
            if (handle.getConnection().getAutoCommit()) {
                handle.getConnection().setAutoCommit(false);
            }
        } catch (SQLException e) {
            throw new TransactionException("The transaction could not begin", e);
        }
    }

    @Override
    public void commit(Handle handle) {
        try {
            handle.getConnection().commit();
            open = false;
        } catch (SQLException e) {
            throw new TransactionException("The commit failed", e);
        }
    }

    @Override
    public void rollback(Handle handle) {
        open = false;
        try {
            dialect.rollback(handle.getConnection());
        } catch (SQLException e) {
            throw new TransactionException("The rollback failed", e);
        }
    }
}
