package dev.luckyreward.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.Operator;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutBacklog;
import dev.luckyreward.payout.PayoutDispatcher;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/** A host's wallet that fails now and then, beside the model's list of what is owed. */
final class Wallet {
    private static final int MAX_ATTEMPTS = 3;

    private record Debt(long uid, long sequence, Payout.Cause cause, String asset, long amount) {
        static Debt of(Payout payout) {
            return new Debt(payout.uid(), payout.sequence(), payout.cause(), payout.asset(), payout.amount());
        }
    }

    private enum Mood {
        PAYS,
        FAILS,
        CREDITS_THEN_FAILS
    }

    final Map<String, Long> owedByAsset = new TreeMap<>();
    final Map<String, Long> cancelledByAsset = new TreeMap<>();
    final Set<String> recordedKeys = new HashSet<>();
    private final Map<Debt, Instant> everOwed = new LinkedHashMap<>();
    private final Map<Debt, Integer> pending = new LinkedHashMap<>();
    private final Set<Debt> cancelled = new HashSet<>();
    private final Set<Debt> tried = new HashSet<>();
    private final List<Debt> parked = new ArrayList<>();
    private final Map<Debt, Mood> moods = new ConcurrentHashMap<>();
    private final Queue<Debt> attempted = new ConcurrentLinkedQueue<>();
    private final Map<String, Debt> creditedByKey = new ConcurrentHashMap<>();

    void owe(SpinRecord record, Payout.Cause cause, Reward reward) {
        Debt debt = new Debt(record.uid(), record.sequence(), cause, reward.asset(), reward.amount());
        everOwed.put(debt, record.at());
        pending.put(debt, 0);
        owedByAsset.merge(debt.asset(), debt.amount(), Long::sum);
    }

    boolean owes(Payout payout) {
        return pending.containsKey(Debt.of(payout)) || parked.contains(Debt.of(payout));
    }

    boolean hasTried(Payout payout) {
        return tried.contains(Debt.of(payout));
    }

    /** The host takes back what a failed attempt may have credited. */
    void cancel(Payout payout) {
        Debt debt = Debt.of(payout);
        pending.remove(debt);
        parked.remove(debt);
        cancelled.add(debt);
        recordedKeys.remove(payout.key());
        creditedByKey.remove(payout.key());
        cancelledByAsset.merge(debt.asset(), debt.amount(), Long::sum);
    }

    boolean owes(long uid) {
        return Stream.concat(pending.keySet().stream(), parked.stream()).anyMatch(debt -> debt.uid() == uid);
    }

    boolean owes(long uid, long sequence) {
        return Stream.concat(pending.keySet().stream(), parked.stream())
                .anyMatch(debt -> debt.uid() == uid && debt.sequence() == sequence);
    }

    Map<String, Long> owedSince(Instant from) {
        Map<String, Long> owed = new TreeMap<>();
        everOwed.forEach((debt, at) -> {
            if (!at.isBefore(from)) {
                owed.merge(debt.asset(), debt.amount(), Long::sum);
            }
        });
        return owed;
    }

    PayoutDispatcher dispatcher(SpinEngine engine, boolean inBatches) {
        return (inBatches ? engine.payoutsInBatches(5, this::payAll) : engine.payouts(this::pay))
                .maxAttempts(MAX_ATTEMPTS)
                .build();
    }

    /** One transaction, which any bad payout rolls back. So each debt still gets one attempt that counts. */
    private void payAll(List<Payout> batch) throws IOException {
        if (batch.size() > 1
                && batch.stream().anyMatch(payout -> moods.getOrDefault(Debt.of(payout), Mood.PAYS) != Mood.PAYS)) {
            throw new IOException("The wallet failed");
        }
        for (Payout payout : batch) {
            pay(payout);
        }
    }

    private void pay(Payout payout) throws IOException {
        Debt debt = Debt.of(payout);
        attempted.add(debt);
        Mood mood = moods.getOrDefault(debt, Mood.PAYS);
        if (mood != Mood.FAILS) {
            creditedByKey.putIfAbsent(payout.key(), debt);
        }
        if (mood != Mood.PAYS) {
            throw new IOException("The wallet failed");
        }
    }

    /** Each debt's fate is drawn beforehand, so the order in which the dispatcher's threads run cannot matter. */
    void drain(PayoutDispatcher dispatcher, Random random, Tally tally, int openOrders) {
        List<Debt> due = List.copyOf(pending.keySet());
        due.forEach(debt ->
                moods.put(debt, random.nextInt(10) < 3 ? List.of(Mood.values()).get(random.nextInt(1, 3)) : Mood.PAYS));
        attempted.clear();
        int paid = dispatcher.drain() - openOrders;
        assertThat(attempted).containsExactlyInAnyOrderElementsOf(due);
        for (Debt debt : due) {
            Mood mood = moods.remove(debt);
            if (mood == Mood.PAYS) {
                pending.remove(debt);
                paid--;
                continue;
            }
            tally.fault("WALLET_" + mood);
            tried.add(debt);
            if (pending.merge(debt, 1, Integer::sum) == MAX_ATTEMPTS) {
                pending.remove(debt);
                parked.add(debt);
            }
        }
        assertThat(paid).as("payouts reported as paid that were not").isZero();
    }

    void redrive(Operator operator) {
        assertThat(operator.redriveAll()).isEqualTo(parked.size());
        parked.forEach(debt -> pending.put(debt, 0));
        parked.clear();
    }

    void checkBacklog(Operator operator, int openOrders) {
        PayoutBacklog backlog = operator.payoutBacklog();
        assertThat(backlog.pending()).isEqualTo(pending.size() + openOrders);
        assertThat(backlog.parked()).isEqualTo(parked.size());
    }

    /** A debt that came under two keys would be credited twice. */
    void checkEachDebtWasCreditedOnce() {
        assertThat(Set.copyOf(creditedByKey.keySet())).isEqualTo(recordedKeys);
        Set<Debt> toPay = new HashSet<>(everOwed.keySet());
        toPay.removeAll(cancelled);
        assertThat(creditedByKey.values()).hasSize(toPay.size());
        assertThat(Set.copyOf(creditedByKey.values())).isEqualTo(toPay);
    }
}
