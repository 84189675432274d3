package dev.luckyreward.contract;

import dev.luckyreward.port.SpinLock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

class InProcessSpinLockContractTest extends SpinLockContract {
    private final Map<Duration, SpinLock> locks = new HashMap<>();

    /** The object holds the locks, so every node shares it. */
    @Override
    protected SpinLock newLock(Duration ttl) {
        return locks.computeIfAbsent(ttl, SpinLock::inProcess);
    }
}
