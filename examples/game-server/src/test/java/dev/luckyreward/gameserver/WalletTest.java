package dev.luckyreward.gameserver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.jdbi.TestDatabase;
import dev.luckyreward.payout.Payout;
import java.time.Instant;
import java.util.stream.IntStream;
import org.jdbi.v3.core.JdbiException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WalletTest {
    @ParameterizedTest
    @EnumSource
    void aPayoutIsCreditedOnceHoweverOftenItComesAndAFailureIsNotTakenForARepeat(TestDatabase database) {
        try (HikariDataSource pool = database.freshPool()) {
            Wallet wallet = Wallet.create(pool);

            IntStream.range(0, 12).parallel().forEach(i -> wallet.credit(payout("key-" + i % 2, "gem")));

            assertThat(wallet.balances(42)).containsExactly(new Wallet.Balance("gem", 10));
            assertThatThrownBy(() -> wallet.credit(payout("unstorable", null))).isInstanceOf(JdbiException.class);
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
                "");
    }
}
