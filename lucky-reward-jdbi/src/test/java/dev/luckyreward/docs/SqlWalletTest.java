package dev.luckyreward.docs;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.contract.WalletContract;
import dev.luckyreward.jdbi.TestDatabase;
import dev.luckyreward.payout.Wallet;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;

/** The wallet that hosts copy keeps the contract on each database. */
class SqlWalletTest {
    @Nested
    class OnPostgres extends OnDatabase {
        OnPostgres() {
            super(TestDatabase.POSTGRESQL);
        }
    }

    @Nested
    class OnMySql extends OnDatabase {
        OnMySql() {
            super(TestDatabase.MYSQL);
        }
    }

    @Nested
    class OnSqlite extends OnDatabase {
        OnSqlite() {
            super(TestDatabase.SQLITE);
        }
    }

    abstract static class OnDatabase extends WalletContract {
        private final HikariDataSource pool;
        private final Jdbi sql;

        OnDatabase(TestDatabase database) {
            pool = database.freshPool();
            sql = Jdbi.create(pool);
            sql.useHandle(handle -> SqlWallet.TABLES.forEach(handle::execute));
        }

        @AfterEach
        void closePool() {
            pool.close();
        }

        @Override
        protected Wallet wallet() {
            return new SqlWallet(pool);
        }

        @Override
        protected void give(long uid, long amount) {
            sql.useHandle(handle -> handle.execute("INSERT INTO wallet VALUES (?, ?, ?)", uid, asset(), amount));
        }

        @Override
        protected long balance(long uid) {
            return sql.withHandle(handle -> handle.select("SELECT balance FROM wallet WHERE uid = ?", uid)
                    .mapTo(Long.class)
                    .one());
        }
    }
}
