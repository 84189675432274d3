package dev.luckyreward.gameserver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.contract.WalletContract;
import dev.luckyreward.jdbi.TestDatabase;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.Wallet;
import java.time.Instant;
import java.util.stream.IntStream;
import org.jdbi.v3.core.JdbiException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GameWalletTest {
    @ParameterizedTest
    @EnumSource
    void aPayoutIsCreditedOnceHoweverOftenItComesAndAFailureIsNotTakenForARepeat(TestDatabase database) {
        try (HikariDataSource pool = database.freshPool()) {
            GameWallet wallet = GameWallet.create(pool);

            IntStream.range(0, 12).parallel().forEach(i -> wallet.credit(payout("key-" + i % 2, "gem")));

            assertThat(wallet.balances(42)).containsExactly(new GameWallet.Balance("gem", 10));
            assertThatThrownBy(() -> wallet.credit(payout("unstorable", null))).isInstanceOf(JdbiException.class);
        }
    }

    @Nested
    @ParameterizedClass
    @EnumSource(TestDatabase.class)
    class AsAPlayersMoney extends WalletContract {
        @AutoClose
        private final HikariDataSource pool;

        private final GameWallet wallet;

        AsAPlayersMoney(TestDatabase database) {
            pool = database.freshPool();
            wallet = GameWallet.create(pool);
        }

        @Override
        protected Wallet wallet() {
            return wallet;
        }

        @Override
        protected void give(long uid, long amount) {
            wallet.credit(uid, "start", asset(), amount);
        }

        @Override
        protected long balance(long uid) {
            return wallet.balances(uid).stream()
                    .mapToLong(GameWallet.Balance::amount)
                    .sum();
        }
    }

    private static Payout payout(String key, String asset) {
        return new Payout(
                key,
                "demo",
                42,
                1,
                "spin",
                "prize",
                Payout.Cause.PRIZE,
                0,
                asset,
                5,
                Instant.EPOCH,
                Payout.State.PENDING,
                1,
                Instant.EPOCH,
                "",
                "");
    }
}
