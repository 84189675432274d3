package dev.luckyreward.example.spring;

import dev.luckyreward.contract.WalletContract;
import dev.luckyreward.payout.Wallet;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.jdbc.core.simple.JdbcClient;

@ExtendWith(SharedHost.class)
class GemWalletContractTest extends WalletContract {
    private final Host host;

    GemWalletContractTest(Host host) {
        this.host = host;
    }

    @Override
    protected Wallet wallet() {
        return host.bean(Wallet.class);
    }

    @Override
    protected void give(long uid, long amount) {
        host.bean(JdbcClient.class)
                .sql("INSERT INTO account VALUES (?, ?, ?)")
                .params(uid, "player-" + uid, amount)
                .update();
    }

    @Override
    protected long balance(long uid) {
        return host.bean(GemWallet.class).gems(uid);
    }
}
