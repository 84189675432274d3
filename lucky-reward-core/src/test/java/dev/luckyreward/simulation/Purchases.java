package dev.luckyreward.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.FaultyRepository.Fault;
import dev.luckyreward.Operator;
import dev.luckyreward.Order;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.books.Payments;
import dev.luckyreward.contract.MemoryWallet;
import dev.luckyreward.payout.Charge;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.simulation.Verdict.Failure;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.Collectors;

/**
 * Purchases under trouble. One that meets none must go exactly as the model says. Whatever happens, the wallet has lost
 * only the model's price of the orders that were drawn, and the charges of those that are still open.
 */
final class Purchases {
    private static final String ASSET = "gem";
    private static final long PLENTY = 1_000_000_000;

    private enum Trouble {
        DEBIT_DECLINED(Reason.INSUFFICIENT_FUNDS),
        DEBIT_LATE(Failure.OUTCOME_UNKNOWN),
        DEBIT_REPLY_LOST(Failure.OUTCOME_UNKNOWN),

        FAULT_AT_OPENING(Failure.OUTCOME_UNKNOWN, Failure.UNAVAILABLE),
        FAULT_AFTER_DEBIT(Failure.OUTCOME_UNKNOWN);

        @SuppressWarnings("ImmutableEnumChecker")
        private final List<Object> outcomes;

        Trouble(Object... outcomes) {
            this.outcomes = List.of(outcomes);
        }
    }

    private final Cluster cluster;
    private final MemoryWallet wallet;
    private final Model model;
    private final Random random;
    private final Tally tally;
    private final LongFunction<List<SpinRecord>> unchecked;
    private final List<Charge> lateDebits = new ArrayList<>();
    private final Map<Long, Set<String>> openByUid = new HashMap<>();

    Purchases(Cluster cluster, Model model, Random random, Tally tally, LongFunction<List<SpinRecord>> unchecked) {
        this.cluster = cluster;
        this.wallet = cluster.wallet;
        this.model = model;
        this.random = random;
        this.tally = tally;
        this.unchecked = unchecked;
    }

    Object purchase(SpinEngine engine, Instant now, long uid, Model.Tap tap) {
        if (openByUid.putIfAbsent(uid, Set.of()) == null) {
            wallet.give(uid, ASSET, PLENTY);
        }

        Trouble trouble =
                random.nextBoolean() ? List.of(Trouble.values()).get(random.nextInt(Trouble.values().length)) : null;
        if (trouble != null) {
            cause(trouble);
        }
        Object outcome = Verdict.outcomeOf(() -> engine.purchase(
                uid, Simulation.SOURCE, Order.of(tap.orderKey(), tap.count()).payWith(ASSET)));
        cluster.repository.next(Fault.NONE);
        wallet.nextDebits.clear();

        if (trouble != null && trouble.outcomes.contains(outcome)) {
            tally.fault(trouble.name());
        } else {
            assertThat(outcome)
                    .isEqualTo(model.play(uid, now, tap, unchecked.apply(uid), ASSET)
                            .answer()
                            .get());
        }
        if (!lateDebits.isEmpty() && random.nextInt(4) == 0) {
            wallet.take(lateDebits.remove(0));
        }
        checkMoney(uid);
        return outcome;
    }

    private void cause(Trouble trouble) {
        Fault fault = List.of(Fault.values()).get(random.nextInt(1, Fault.values().length));
        switch (trouble) {
            case DEBIT_DECLINED -> wallet.nextDebits.add(wallet::wasTaken);
            case DEBIT_LATE ->
                wallet.nextDebits.add(charge -> {
                    lateDebits.add(charge);
                    throw new IOException("The debit timed out");
                });
            case DEBIT_REPLY_LOST -> wallet.loseNextReply();

            case FAULT_AT_OPENING -> cluster.repository.next(fault);
            case FAULT_AFTER_DEBIT -> wallet.duringNextDebit(() -> cluster.repository.next(fault));
        }
    }

    /** How many orders wait for a dispatcher. */
    int open() {
        return openByUid.values().stream().mapToInt(Set::size).sum();
    }

    /** After a dispatcher has run, none may be open. */
    void checkAllSettled() {
        for (long uid : List.copyOf(openByUid.keySet())) {
            if (!openByUid.get(uid).isEmpty()) {
                checkMoney(uid);
            }
        }
        assertThat(open()).isZero();
    }

    private void checkMoney(long uid) {
        Set<String> open = cluster.payoutEngine.operator().exportPlayer(uid).payouts().stream()
                .filter(payout -> payout.cause() == Payout.Cause.ORDER)
                .map(Payout::key)
                .collect(Collectors.toSet());
        openByUid.put(uid, open);
        long spent = model.wins.paidByUid.getOrDefault(uid, 0L);
        long held = taken().stream()
                .filter(charge -> open.contains(charge.key()))
                .mapToLong(Charge::amount)
                .sum();
        assertThat(PLENTY - wallet.balance(uid, ASSET))
                .as("what the wallet has lost")
                .isBetween(spent, spent + held);
    }

    private List<Charge> taken() {
        return wallet.debits.stream().distinct().filter(wallet::wasTaken).toList();
    }

    void checkBooks(Operator operator) {
        lateDebits.forEach(wallet::take);
        List.copyOf(openByUid.keySet()).forEach(this::checkMoney);
        assertThat(open()).isZero();
        long charged = taken().stream().mapToLong(Charge::amount).sum();
        long spent = model.wins.paidByUid.values().stream().reduce(0L, Long::sum);
        assertThat(operator.reconcile().payments().getOrDefault(ASSET, new Payments(0, 0)))
                .isEqualTo(new Payments(charged, charged - spent));
    }
}
