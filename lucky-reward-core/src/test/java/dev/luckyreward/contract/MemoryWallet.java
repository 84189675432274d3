package dev.luckyreward.contract;

import dev.luckyreward.payout.Charge;
import dev.luckyreward.payout.Wallet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A wallet for tests, whose next calls a test can disturb. */
public final class MemoryWallet implements Wallet {
    /** Takes the place of one call. */
    public interface Around {
        boolean call(Charge charge) throws Exception;
    }

    /** Every charge that a debit was asked for, repeats included. */
    public final Queue<Charge> debits = new ConcurrentLinkedQueue<>();

    public final Queue<Around> nextDebits = new ConcurrentLinkedQueue<>();
    public final Queue<Around> nextRefunds = new ConcurrentLinkedQueue<>();

    private final Map<List<Object>, Long> balances = new HashMap<>();
    private final Set<String> taken = new HashSet<>();
    private final Set<String> refunded = new HashSet<>();

    public synchronized MemoryWallet give(long uid, String asset, long amount) {
        balances.merge(List.of(uid, asset), amount, Long::sum);
        return this;
    }

    public synchronized long balance(long uid, String asset) {
        return balances.getOrDefault(List.of(uid, asset), 0L);
    }

    @Override
    public boolean debit(Charge charge) throws Exception {
        debits.add(charge);
        Around next = nextDebits.poll();
        return next == null ? take(charge) : next.call(charge);
    }

    @Override
    public boolean refund(Charge charge) throws Exception {
        Around next = nextRefunds.poll();
        return next == null ? giveBack(charge) : next.call(charge);
    }

    /** The next debit takes the money, and then fails. */
    public void loseNextReply() {
        nextDebits.add(charge -> {
            take(charge);
            throw new IllegalStateException("The reply was lost");
        });
    }

    /** The next debit takes the money, and returns only after the action. */
    public void duringNextDebit(Runnable action) {
        nextDebits.add(charge -> {
            boolean paid = take(charge);
            action.run();
            return paid;
        });
    }

    /** An undisturbed debit. */
    public synchronized boolean take(Charge charge) {
        if (refunded.contains(charge.key())) {
            return false;
        }
        if (balance(charge.uid(), charge.asset()) >= charge.amount() && taken.add(charge.key())) {
            give(charge.uid(), charge.asset(), -charge.amount());
        }
        return wasTaken(charge);
    }

    /** An undisturbed refund. */
    public synchronized boolean giveBack(Charge charge) {
        if (refunded.add(charge.key()) && wasTaken(charge)) {
            give(charge.uid(), charge.asset(), charge.amount());
        }
        return wasTaken(charge);
    }

    public synchronized boolean wasTaken(Charge charge) {
        return taken.contains(charge.key());
    }
}
