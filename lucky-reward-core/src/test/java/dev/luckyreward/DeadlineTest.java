package dev.luckyreward;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.luckyreward.FaultyRepository.Fault;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 50, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DeadlineTest extends EngineFixture {
    private record Ending(Object outcome, boolean interrupted) {}

    private final SpinEngine engine = playing();
    private final SpinEngine hasty = builder().deadline(SHORT).build();

    @Test
    void aSpinThatTimedOutInAQueueIsNeverCommittedLater() {
        CompletableFuture<Boolean> gate = holdUpdates();

        assertNothingWritten(() -> hasty.spin(UID, "test"));
        assertThat(lockIsFree()).isTrue();
        gate.complete(true);

        assertUnspent(engine);
    }

    @Test
    void aGrantThatTimedOutInAQueueIsNeverCommittedLater() {
        CompletableFuture<Boolean> gate = holdUpdates();

        assertNothingWritten(() -> hasty.grant(UID, Grant.kept("order", 1)));
        gate.complete(true);

        assertUnspent(engine);
    }

    @Test
    void aLockThatComesAfterTheDeadlineIsGivenBackUnused() {
        CompletableFuture<Boolean> gate = new CompletableFuture<>();
        lock = (uid, call) -> realLock.tryAcquire(uid, call).thenCombine(gate, (lease, open) -> lease);

        assertNothingWritten(() -> hasty.spin(UID, "test"));
        gate.complete(true);

        assertThat(lockIsFree()).isTrue();
        assertUnspent(engine);
    }

    @Test
    void aSpinInterruptedInAQueueIsNeverCommittedLater() {
        CompletableFuture<Boolean> gate = holdUpdates();
        Background<Ending> spin = Background.start(this::spin).waiting();

        spin.thread().interrupt();
        Ending ending = spin.get();
        gate.complete(true);

        assertThat(ending.outcome())
                .isInstanceOf(UnavailableException.class)
                .asString()
                .contains("interrupted");
        assertThat(ending.interrupted()).isTrue();
        assertThat(lockIsFree()).isTrue();
        assertUnspent(engine);
    }

    @Test
    void aSpinInterruptedDuringItsCommitStillReturnsItsWin() {
        CompletableFuture<Boolean> gate = holdReplies();
        Background<Ending> spin = Background.start(this::spin).waiting();

        spin.thread().interrupt();
        Background.eventually("the interrupt is taken", () -> !spin.thread().isInterrupted());
        gate.complete(true);

        assertThat(spin.get().interrupted()).isTrue();
        assertStoredOnce(engine, (SpinResult) spin.get().outcome());
    }

    @Test
    void anInterruptDoesNotCutShortTheSearchForALostWin() {
        repository.next(Fault.REPLY_LOST);

        Ending ending = Background.start(() -> {
                    Thread.currentThread().interrupt();
                    return spin();
                })
                .get();

        assertThat(ending.interrupted()).isTrue();
        assertStoredOnce(engine, (SpinResult) ending.outcome());
    }

    @ParameterizedTest
    @ValueSource(strings = {"PT0S", "PT-1S", "PT60.001S"})
    void aDeadlineMustBePositiveAndAMinuteAtMost(Duration deadline) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder().deadline(deadline))
                .withMessageContaining("deadline");
    }

    private Ending spin() {
        try {
            return new Ending(engine.spin(UID, "test"), Thread.interrupted());
        } catch (LuckyRewardException e) {
            return new Ending(e, Thread.interrupted());
        }
    }

    @Test
    void anotherReadOfTheCampaignTakesOverFromOneThatFallsSilent() {
        SpinEngine patient = builder().deadline(Duration.ofSeconds(10)).build();
        repository.silenceNextCampaignRead();
        now = now.plusSeconds(1);

        assertStoredOnce(patient, patient.spin(UID, "test"));
    }
}
