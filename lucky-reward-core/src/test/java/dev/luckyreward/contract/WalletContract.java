package dev.luckyreward.contract;

import static dev.luckyreward.contract.Waiting.together;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.payout.Charge;
import dev.luckyreward.payout.Wallet;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * What every {@link Wallet} must do. To check yours, depend on the test-jar of {@code lucky-reward-core}, JUnit Jupiter
 * and AssertJ, and extend this class. Each test has a player of its own, so the wallet needs no cleaning between them.
 */
public abstract class WalletContract {
    private static final int ROUNDS = 40;
    private static final int THREADS = 6;

    private final long uid = ThreadLocalRandom.current().nextLong(1, Integer.MAX_VALUE - 1);

    /** For subclasses. */
    protected WalletContract() {}

    /** The wallet under test. */
    protected abstract Wallet wallet();

    /** Gives a new player, whose text id is {@code "player-" + uid}, this balance in {@link #asset()}. */
    protected abstract void give(long uid, long amount) throws Exception;

    /** The player's balance in {@link #asset()}. */
    protected abstract long balance(long uid) throws Exception;

    /** An asset that the wallet holds. */
    protected String asset() {
        return "gem";
    }

    @BeforeEach
    void startWithAHundred() throws Exception {
        give(uid, 100);
    }

    @Test
    void aDebitTakesItsAmountOnceEvenIfThatWasAllThePlayerHad() throws Exception {
        Charge charge = charge(100);

        assertThat(List.of(wallet().debit(charge), wallet().debit(charge))).containsOnly(true);
        assertThat(balance(uid)).isZero();
    }

    @Test
    void tooLittleIsDeclinedAndItsRefundGivesNothing() throws Exception {
        Charge charge = charge(101);

        assertThat(List.of(wallet().debit(charge), wallet().debit(charge), wallet().refund(charge)))
                .containsOnly(false);
        assertThat(balance(uid)).isEqualTo(100);
    }

    @Test
    void aPlayerWhomTheWalletDoesNotKnowIsDeclined() throws Exception {
        Charge charge = charge(uid + 1, 1);

        assertThat(List.of(wallet().debit(charge), wallet().refund(charge))).containsOnly(false);
    }

    @Test
    void aRefundGivesBackOnceAndSaysSoEachTime() throws Exception {
        Charge charge = charge(30);
        wallet().debit(charge);

        assertThat(List.of(wallet().refund(charge), wallet().refund(charge))).containsOnly(true);
        assertThat(wallet().debit(charge)).as("a debit after its refund").isFalse();
        assertThat(balance(uid)).isEqualTo(100);
    }

    @Test
    void aDebitThatArrivesAfterItsRefundTakesNothing() throws Exception {
        Charge charge = charge(30);

        assertThat(List.of(wallet().refund(charge), wallet().debit(charge), wallet().refund(charge)))
                .containsOnly(false);
        assertThat(balance(uid)).isEqualTo(100);
    }

    @Test
    void anOrderThatWasRefundedCanBeChargedUnderANewKey() throws Exception {
        Charge first = charge(30);
        wallet().debit(first);
        wallet().refund(first);

        assertThat(wallet().debit(charge(30))).isTrue();
        assertThat(balance(uid)).isEqualTo(70);
    }

    @Test
    void oneDebitSentManyTimesAtOnceTakesOnce() throws Exception {
        for (int round = 0; round < ROUNDS; round++) {
            Charge charge = charge(1);
            assertThat(together(THREADS, thread -> answered(() -> wallet().debit(charge))))
                    .containsOnly(true);
        }
        assertThat(balance(uid)).isEqualTo(100 - ROUNDS);
    }

    @Test
    void debitsAtOnceNeverOverdraw() throws Exception {
        List<Boolean> taken = together(THREADS, thread -> {
            Charge charge = charge(40);
            return answered(() -> wallet().debit(charge));
        });

        assertThat(taken).filteredOn(yes -> yes).hasSize(2);
        assertThat(balance(uid)).isEqualTo(20);
    }

    @Test
    void debitsThatRaceTheirRefundsLeaveTheBalanceAsItWas() throws Exception {
        for (int round = 0; round < ROUNDS; round++) {
            Charge charge = charge(1);
            List<Boolean> answers = together(
                    THREADS, thread -> answered(() -> thread < 2 ? wallet().debit(charge) : wallet().refund(charge)));

            boolean wasTaken = wallet().refund(charge);
            assertThat(answers.subList(2, THREADS)).as("the refunds").containsOnly(wasTaken);
            assertThat(wasTaken || !answers.contains(true))
                    .as("no debit claims what no refund found")
                    .isTrue();
            assertThat(balance(uid)).isEqualTo(100);
        }
    }

    private Charge charge(long amount) {
        return charge(uid, amount);
    }

    /** All are for one order. */
    private Charge charge(long player, long amount) {
        String key = UUID.randomUUID().toString().replace("-", "");
        return new Charge(key, "contract", player, "player-" + player, "order-" + player, asset(), amount);
    }

    /** A wallet may fail a call that collides with another, and is then asked again. */
    private static boolean answered(Callable<Boolean> call) {
        for (int triesLeft = 20; ; triesLeft--) {
            try {
                return call.call();
            } catch (Exception e) {
                if (triesLeft == 0) {
                    throw new AssertionError("The wallet keeps failing", e);
                }
            }
        }
    }
}
