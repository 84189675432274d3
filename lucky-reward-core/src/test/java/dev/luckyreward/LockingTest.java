package dev.luckyreward;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.FaultyRepository.Fault;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.port.SpinLock;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class LockingTest extends EngineFixture {
    private final SpinEngine engine = playing();

    @Test
    void aSecondTapIsRefusedWithoutTouchingTheRepository() {
        CompletableFuture<Boolean> gate = holdUpdates();
        Background<SpinResult> first =
                Background.start(() -> engine.spin(UID, "test")).waiting();
        // A cached campaign this old would have to be read again.
        now = now.plusSeconds(2);
        int calls = repository.calls();

        for (Runnable tap : List.<Runnable>of(() -> engine.spin(UID, "test"), () -> engine.openChest(UID, "test"))) {
            assertThatExceptionOfType(SpinRejectedException.class)
                    .isThrownBy(tap::run)
                    .withMessage("Spin is in progress, please try again")
                    .matches(refusal -> refusal.reason() == Reason.SPIN_IN_PROGRESS && !refusal.mayHaveWritten());
        }

        assertThat(repository.calls()).isEqualTo(calls);
        assertThat(lockIsFree()).isFalse();
        gate.complete(true);
        assertStoredOnce(engine, first.get());
    }

    static Stream<SpinLock> brokenLocks() {
        return Stream.of(
                (uid, call) -> CompletableFuture.failedFuture(new IOException("Redis is down")), (uid, call) -> {
                    throw new IllegalStateException("Redis is down");
                });
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("brokenLocks")
    void aLockThatFailsIsAFaultAndNotASpinInProgress(SpinLock broken) {
        lock = broken;

        assertThatExceptionOfType(UnavailableException.class)
                .isThrownBy(() -> engine.spin(UID, "test"))
                .withMessageContaining("Redis is down");

        assertUnspent(engine);
    }

    static Stream<SpinLock> locksThatAreDown() {
        return Stream.concat(brokenLocks(), Stream.of((uid, call) -> new CompletableFuture<>()));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("locksThatAreDown")
    void whileTheLockIsDownEveryRepeatedKeyGetsItsAnswerAndNoNewOrderIsSpun(SpinLock down) {
        List<SpinResult> bought = engine.buyAndSpin(UID, "test", 3, "order");
        engine.grant(UID, Grant.kept("gift", 2));
        Revocation refund = engine.revoke(UID, "gift");
        SpinEngine hasty = builder().deadline(Duration.ofSeconds(2)).build();
        lock = down;

        assertThat(hasty.buyAndSpin(UID, "test", 3, "order")).isEqualTo(bought);
        assertThat(hasty.grant(UID, Grant.kept("gift", 2))).isEqualTo(GrantOutcome.REVOKED);
        assertThat(hasty.revoke(UID, "gift")).isEqualTo(refund);
        assertThatExceptionOfType(ConflictException.class).isThrownBy(() -> hasty.buyAndSpin(UID, "test", 4, "order"));
        assertNothingWritten(() -> hasty.buyAndSpin(UID, "test", 3, "new order"));

        assertThat(engine.records(UID, 9)).hasSize(4);
    }

    @Test
    void aLockThatIsGrantedAfterAnOrderHasStoppedWaitingIsReleased() {
        List<SpinResult> bought = engine.buyAndSpin(UID, "test", 3, "order");
        CompletableFuture<Optional<SpinLock.Lease>> late = new CompletableFuture<>();
        CompletableFuture<Boolean> released = new CompletableFuture<>();
        lock = (uid, call) -> late;

        assertThat(builder().deadline(Duration.ofSeconds(2)).build().buyAndSpin(UID, "test", 3, "order"))
                .isEqualTo(bought);
        late.complete(Optional.of(() -> CompletableFuture.completedFuture(released.complete(true))));

        assertThat(released).isDone();
    }

    static Stream<SpinLock.Lease> brokenLeases() {
        return Stream.of(() -> CompletableFuture.failedFuture(new IOException("Redis is down")), () -> {
            throw new IllegalStateException("Redis is down");
        });
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("brokenLeases")
    void aFailedReleaseNeverHidesAWin(SpinLock.Lease broken) {
        lock = (uid, call) -> CompletableFuture.completedFuture(Optional.of(broken));

        assertStoredOnce(engine, engine.spin(UID, "test"));
    }

    @Test
    void aReleaseThatNeverAnswersNeverHidesAWin() {
        lock = (uid, call) -> CompletableFuture.completedFuture(Optional.of(CompletableFuture::new));
        SpinEngine hasty = builder().deadline(Duration.ofSeconds(2)).build();

        assertStoredOnce(engine, hasty.spin(UID, "test"));
    }

    @ParameterizedTest
    @EnumSource
    void theLockIsReleasedOnceWhateverBecomesOfTheCommit(Fault fault) {
        AtomicInteger releases = new AtomicInteger();
        lock = (uid, call) -> CompletableFuture.completedFuture(
                Optional.of(() -> CompletableFuture.completedFuture(releases.incrementAndGet())));
        repository.next(fault);

        if (fault == Fault.STORE_DOWN || fault == Fault.COMMIT_LOST) {
            assertNothingWritten(() -> engine.spin(UID, "test"));
        } else {
            assertStoredOnce(engine, engine.spin(UID, "test"));
        }

        assertThat(releases).hasValue(1);
    }

    @Test
    void theLockIsReleasedAfterARefusalAndAfterARepositoryThatThrows() {
        assertThatThrownBy(() -> engine.spin(UID, "test", 6)).isInstanceOf(SpinRejectedException.class);
        assertThat(lockIsFree()).isTrue();

        repository.around(update -> {
            throw new IllegalStateException("A bug in an adapter");
        });
        assertNothingWritten(() -> engine.spin(UID, "test"));
        assertThat(lockIsFree()).isTrue();
    }

    @Test
    void aCallWaitsForItsReleaseSoThatTheNextTapIsNotRefused() {
        CompletableFuture<Boolean> released = new CompletableFuture<>();
        lock = (uid, call) -> CompletableFuture.completedFuture(Optional.of(() -> released));

        Background<SpinResult> spin =
                Background.start(() -> engine.spin(UID, "test")).waiting();

        assertThat(spin.result()).isNotDone();
        released.complete(true);
        assertStoredOnce(engine, spin.get());
    }

    @Test
    void grantsAndReadsNeedNoLock() {
        lock = (uid, call) -> CompletableFuture.completedFuture(Optional.empty());

        assertThat(engine.grant(UID, Grant.kept("order", 2))).isEqualTo(GrantOutcome.APPLIED);
        assertThat(engine.revoke(UID, "order")).isEqualTo(new Revocation(2, 0));
        assertUnspent(engine);
    }
}
