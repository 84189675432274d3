package dev.luckyreward;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.luckyreward.Health.Part;
import dev.luckyreward.port.SpinLock;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class HealthTest extends EngineFixture {
    private Health health(Duration deadline) {
        return LuckyReward.builder(repository, lock).deadline(deadline).build().health();
    }

    private Health health() {
        return health(Duration.ofMinutes(1));
    }

    @Test
    void aSoundNodeIsUpAfterOneReadAndOneLockThatItGivesBack() {
        List<Long> asked = new CopyOnWriteArrayList<>();
        lock = (uid, call) -> {
            asked.add(uid);
            return realLock.tryAcquire(uid, call);
        };

        assertThat(health().isUp()).isTrue();

        assertThat(repository.calls()).isOne();
        assertThat(asked).hasSize(1);
        lock = (uid, call) -> realLock.tryAcquire(asked.get(0), call);
        assertThat(health().problems()).isEmpty();
    }

    @Test
    void aLockThatFailsThrowsRefusesEveryoneOrCannotBeReleasedIsNamed() {
        SpinLock.Lease stuck = () -> CompletableFuture.failedFuture(new IOException("No release"));

        assertLockProblem((uid, call) -> CompletableFuture.failedFuture(new IOException("No route")), "No route");
        assertLockProblem(
                (uid, call) -> {
                    throw new IllegalStateException();
                },
                "java.lang.IllegalStateException");
        assertLockProblem(
                (uid, call) -> CompletableFuture.completedFuture(Optional.empty()),
                "A lock that no one holds was refused");
        assertLockProblem((uid, call) -> CompletableFuture.completedFuture(Optional.of(stuck)), "No release");
    }

    @Test
    void aStoreThatIsDownIsNamedAndTheClockIsNotBlamed() {
        repository.failCampaignReads();

        assertThat(health().isUp()).isFalse();
        assertThat(health().problems()).containsExactly(entry(Part.DATABASE, "The store is down"));
    }

    @Test
    void aSilentStoreAndASilentLockAreBothNamedAtTheDeadline() {
        repository.silenceNextCampaignRead();
        lock = (uid, call) -> new CompletableFuture<>();

        assertThat(health(SHORT).problems())
                .containsExactly(
                        entry(Part.DATABASE, "No answer came before the deadline"),
                        entry(Part.LOCK, "No answer came before the deadline"));
    }

    @Test
    void aClockIsNamedOnceItIsOverAMinuteFromTheStores() {
        repository.clockError(Duration.ofSeconds(-45));
        assertThat(health().problems()).isEmpty();

        repository.clockError(Duration.ofSeconds(75));
        assertThat(health().problems()).containsOnlyKeys(Part.CLOCK);
    }

    private void assertLockProblem(SpinLock broken, String cause) {
        lock = broken;
        assertThat(health().problems()).containsExactly(entry(Part.LOCK, cause));
    }
}
