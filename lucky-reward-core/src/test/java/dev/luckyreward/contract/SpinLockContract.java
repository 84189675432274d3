package dev.luckyreward.contract;

import static dev.luckyreward.contract.Rig.MILLI;
import static dev.luckyreward.contract.Rig.SECOND;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Waiting.await;
import static dev.luckyreward.contract.Waiting.done;
import static dev.luckyreward.contract.Waiting.eventually;
import static dev.luckyreward.contract.Waiting.together;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.port.Call;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinLock.Lease;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What every {@link SpinLock} must do. To check an adapter, extend this class and implement {@link #newLock}. */
public abstract class SpinLockContract {
    private static final Duration LONG_TTL = Duration.ofMinutes(10);

    private final List<AutoCloseable> opened = new ArrayList<>();

    /** For subclasses. */
    protected SpinLockContract() {}

    /**
     * Returns a lock as another node would make it. Those of one test get the same TTL, of whole seconds, and must
     * exclude each other, but no other test's. One that is {@link AutoCloseable} is closed after the test.
     */
    protected abstract SpinLock newLock(Duration ttl);

    @AfterEach
    final void closeLocks() {
        Waiting.closeAll(opened);
    }

    @Test
    final void aHeldLockTurnsEveryNodeAwayUntilItIsReleased() {
        SpinLock here = node(LONG_TTL);
        SpinLock there = node(LONG_TTL);
        Lease lease = attempt(here, UID).orElseThrow();

        assertThat(attempt(here, UID)).isEmpty();
        assertThat(attempt(there, UID)).isEmpty();
        done(lease.release());

        done(attempt(there, UID).orElseThrow().release());
        assertThat(attempt(here, UID)).isPresent();
    }

    @Test
    final void eachPlayerHasALockOfTheirOwn() {
        SpinLock lock = node(LONG_TTL);
        List<Long> uids = List.of(0L, 1L, -1L, 1L << 32, Long.MIN_VALUE, Long.MAX_VALUE);

        assertThat(uids).allMatch(uid -> attempt(lock, uid).isPresent());
        assertThat(uids).allMatch(uid -> attempt(lock, uid).isEmpty());
    }

    @Test
    final void oneOfManySimultaneousAttemptsWins() {
        List<SpinLock> nodes = List.of(node(LONG_TTL), node(LONG_TTL));

        assertThat(together(32, thread -> attempt(nodes.get(thread % 2), UID).isPresent()))
                .containsOnlyOnce(true);
    }

    @Test
    final void aSecondReleaseLeavesTheNextHolderAlone() {
        SpinLock here = node(LONG_TTL);
        Lease first = attempt(here, UID).orElseThrow();
        done(first.release());
        assertThat(attempt(node(LONG_TTL), UID)).isPresent();

        done(first.release());

        assertThat(attempt(here, UID)).isEmpty();
    }

    @Test
    final void aHolderThatOutlivesTheTtlLosesTheLockAndCannotFreeItsSuccessor() {
        SpinLock here = node(SECOND);
        SpinLock there = node(SECOND);
        AtomicLong uids = new AtomicLong();

        // A round that stalls for a whole TTL proves nothing, since the successor may have expired too.
        eventually("a round ends within the successor's TTL", () -> {
            long uid = uids.incrementAndGet();
            Lease late = attempt(here, uid).orElseThrow();
            AtomicReference<Call> successor = new AtomicReference<>();
            eventually("the first hold expires", () -> {
                successor.set(Call.within(SECOND.minus(MILLI.multipliedBy(50))));
                return attempt(there, uid).isPresent();
            });
            done(late.release());
            boolean freed = attempt(here, uid).isPresent();
            boolean inTime = successor.get().isWanted();
            assertThat(freed && inTime)
                    .as("the late release freed the successor's lock")
                    .isFalse();
            return inTime;
        });
    }

    private SpinLock node(Duration ttl) {
        SpinLock lock = newLock(ttl);
        if (lock instanceof AutoCloseable closeable) {
            opened.add(closeable);
        }
        return lock;
    }

    private static Optional<Lease> attempt(SpinLock lock, long uid) {
        return await(call -> lock.tryAcquire(uid, call));
    }
}
