package dev.luckyreward;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.luckyreward.FaultyRepository.Fault;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class AsyncTest extends EngineFixture {
    private final SpinEngine engine = playing();
    private final AsyncSpinEngine async = engine.async();

    @Test
    void aCallReturnsBeforeTheStoreAnswersAndCompletesWithTheLockFree() {
        CompletableFuture<Boolean> gate = holdUpdates();

        CompletableFuture<SpinResult> spin = async.spin(UID, "test").toCompletableFuture();
        CompletableFuture<Boolean> lockWasFree = spin.thenApply(won -> lockIsFree());

        assertThat(spin).isNotDone();
        gate.complete(true);
        assertThat(lockWasFree.join()).isTrue();
        assertStoredOnce(engine, spin.join());
    }

    @Test
    void neitherACallbackNorTheListenerRunsOnTheThreadOfTheStore() throws InterruptedException {
        BlockingQueue<Thread> threads = new LinkedBlockingQueue<>();
        SpinListener listener = new SpinListener() {
            @Override
            public void committed(int batchSize) {
                threads.add(Thread.currentThread());
            }
        };
        CompletableFuture<Boolean> gate = holdReplies();
        CompletionStage<Boolean> callback = builder()
                .listener(listener)
                .build()
                .async()
                .spin(UID, "test")
                .thenApply(won -> threads.add(Thread.currentThread()));

        gate.complete(true);

        assertThat(List.of(threads.take(), threads.take()))
                .extracting(Thread::getName)
                .containsOnly("lucky-reward-callback");
        assertThat(callback).succeedsWithin(Duration.ofSeconds(30));
    }

    @Test
    void cancellingBeforeTheCommitPreventsItAndFreesTheLock() {
        CompletableFuture<Boolean> gate = holdUpdates();
        CompletableFuture<SpinResult> spin = async.spin(UID, "test").toCompletableFuture();

        assertThat(spin.cancel(true)).isTrue();

        assertThat(lockIsFree()).isTrue();
        gate.complete(true);
        assertUnspent(engine);
    }

    @Test
    void cancellingOnceTheCommitHasBegunChangesNothing() {
        CompletableFuture<Boolean> gate = holdReplies();
        CompletableFuture<SpinResult> spin = async.spin(UID, "test").toCompletableFuture();

        assertThat(spin.cancel(true)).isFalse();

        gate.complete(true);
        assertStoredOnce(engine, spin.join());
    }

    @Test
    void aCallThatTimesOutIsNeverCommittedLater() {
        AsyncSpinEngine hasty = builder().deadline(SHORT).build().async();
        CompletableFuture<Boolean> gate = holdUpdates();

        assertThat(failureOf(hasty.spin(UID, "test"))).isInstanceOf(UnavailableException.class);

        assertThat(lockIsFree()).isTrue();
        gate.complete(true);
        assertUnspent(engine);
    }

    @Test
    void aCommitThatOutlastsTheDeadlineIsUnknownWithItsSpinId() {
        AsyncSpinEngine hasty =
                builder().deadline(Duration.ofSeconds(1)).build().async();
        CompletableFuture<Boolean> gate = holdReplies();

        Throwable fault = failureOf(hasty.spin(UID, "test"));

        gate.complete(true);
        assertThat(fault)
                .isInstanceOfSatisfying(
                        OutcomeUnknownException.class,
                        unknown -> assertThat(unknown.spinIds())
                                .containsExactly(engine.records(UID, 1).get(0).spinId()));
    }

    @Test
    void aLockThatIsNeverReleasedDoesNotHoldBackAWin() {
        lock = (uid, call) -> CompletableFuture.completedFuture(Optional.of(CompletableFuture::new));

        assertStoredOnce(
                engine,
                builder()
                        .deadline(Duration.ofSeconds(1))
                        .build()
                        .async()
                        .spin(UID, "test")
                        .toCompletableFuture()
                        .join());
    }

    @Test
    void aLostReplyIsLookedInto() {
        repository.next(Fault.REPLY_LOST);

        assertStoredOnce(engine, async.spin(UID, "test").toCompletableFuture().join());
    }

    @Test
    void everyCallAnswersAsItsBlockingFormDoes() {
        assertThat(failureOf(async.openChest(UID, "test"))).isInstanceOf(SpinRejectedException.class);
        assertThat(resultOf(async.grant(UID, Grant.kept("order", 3)))).isEqualTo(GrantOutcome.APPLIED);
        assertThat(resultOf(async.spin(UID, "test", 6))).hasSize(6);
        assertThat(resultOf(async.revoke(UID, "order"))).isEqualTo(new Revocation(2, 1));
        assertThat(resultOf(async.status(UID))).isEqualTo(engine.status(UID));
        assertThat(resultOf(async.odds(UID))).isEqualTo(engine.odds(UID));
        assertThat(resultOf(async.chestOdds(UID))).isEqualTo(engine.chestOdds(UID));
        List<SpinRecord> records = resultOf(async.records(UID, 9));
        assertThat(resultOf(async.records(UID, 9, records.get(0).cursor()))).isEqualTo(records.subList(1, 7));
        assertThatIllegalArgumentException().isThrownBy(() -> async.spin(UID, "test", 0));
    }

    private static <T> T resultOf(CompletionStage<T> stage) {
        return stage.toCompletableFuture().join();
    }

    private static Throwable failureOf(CompletionStage<?> stage) {
        return resultOf(stage.handle((result, failure) -> failure));
    }
}
