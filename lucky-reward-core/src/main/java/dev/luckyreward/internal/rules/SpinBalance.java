package dev.luckyreward.internal.rules;

import dev.luckyreward.Rollover;
import dev.luckyreward.SpinRecord.PaidWith;
import dev.luckyreward.port.PlayerState;

/**
 * A working copy of a player's spins. Each kind is a queue, spent and lapsed from its oldest end; spins that wait for a
 * chest are the newest end of the cycle queue.
 */
public final class SpinBalance {
    private long daily;
    private long cycle;
    private long waiting;
    private long kept;
    private long bought;
    private long cycleReceived;
    private long keptReceived;
    private long lapsedDaily;
    private long lapsedCycle;
    private long allowance;

    SpinBalance(PlayerState.Spins spins) {
        daily = spins.daily();
        cycle = spins.cycle();
        waiting = spins.waiting();
        kept = spins.kept();
        cycleReceived = spins.cycleReceived();
        keptReceived = spins.keptReceived();
    }

    PlayerState.Spins spins() {
        return new PlayerState.Spins(daily, cycle, waiting, kept, cycleReceived, keptReceived);
    }

    long available() {
        return daily + cycle + kept + bought;
    }

    public long held() {
        return available() + waiting;
    }

    long received(boolean isKept) {
        return isKept ? keptReceived : cycleReceived;
    }

    PaidWith spend() {
        if (daily > 0) {
            daily--;
            return PaidWith.DAILY;
        }
        if (cycle > 0) {
            cycle--;
            return PaidWith.CYCLE;
        }
        kept--;
        return PaidWith.KEPT;
    }

    /** Adds bought spins. They stay out of the kept queue, so that spending them touches no earlier grant. */
    void buy(long spins) {
        bought += spins;
    }

    PaidWith spendBought() {
        bought--;
        return PaidWith.BOUGHT;
    }

    /** Turns bought spins that the call could not spend into kept spins. */
    void keepUnspentBought() {
        add(bought, true, true);
        bought = 0;
    }

    /** Cycle spins wait for the next chest unless a cycle is being played. */
    void add(long spins, boolean isKept, boolean playing) {
        if (isKept) {
            keptReceived = Math.addExact(keptReceived, spins);
            kept += spins;
            return;
        }
        cycleReceived = Math.addExact(cycleReceived, spins);
        if (playing) {
            cycle += spins;
        } else {
            waiting += spins;
        }
    }

    /** Takes back what is left of a grant, and returns how much. Spins are spent oldest first, so what is left is all that
     * the player holds beyond the {@code newer} spins received since, up to the size of the grant. */
    long takeBack(long granted, boolean isKept, long newer) {
        long left = Math.max(0, Math.min(granted, (isKept ? kept : cycle + waiting) - newer));
        if (isKept) {
            kept -= left;
        } else if (newer < waiting) {
            waiting -= left;
        } else {
            cycle -= left;
        }
        return left;
    }

    void attachWaiting() {
        cycle += waiting;
        waiting = 0;
    }

    void lapseCycle() {
        lapsedCycle += cycle;
        cycle = 0;
    }

    /** Replaces the day's spins. An allowance that this call has only just added was never stored, so it is not a lapse. */
    void renewDaily(long spins) {
        lapsedDaily += daily - allowance;
        allowance = spins;
        daily = spins;
    }

    /** Changes the free spins to this many, and books only the difference. */
    void adjustDaily(long spins) {
        lapsedDaily += Math.max(0, daily - spins);
        allowance += Math.max(0, spins - daily);
        daily = spins;
    }

    /** Returns what has lapsed and what allowance has come since this was last called, to be stored in the next history row. */
    public Rollover book() {
        Rollover rollover = new Rollover(lapsedDaily, lapsedCycle, allowance);
        lapsedDaily = 0;
        lapsedCycle = 0;
        allowance = 0;
        return rollover;
    }
}
