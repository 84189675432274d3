package dev.luckyreward.contract;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.luckyreward.payout.Wallet;
import org.junit.jupiter.api.Test;

class MemoryWalletContractTest extends WalletContract {
    private final MemoryWallet wallet = new MemoryWallet();

    @Override
    protected Wallet wallet() {
        return wallet;
    }

    @Override
    protected void give(long uid, long amount) {
        wallet.give(uid, asset(), amount);
    }

    @Override
    protected long balance(long uid) {
        return wallet.balance(uid, asset());
    }

    @Test
    void aWalletThatForgetsARefundWithNothingToGiveBackFailsTheContract() {
        wallet.nextRefunds.add(wallet::wasTaken);

        assertThatExceptionOfType(AssertionError.class).isThrownBy(this::aDebitThatArrivesAfterItsRefundTakesNothing);
    }
}
