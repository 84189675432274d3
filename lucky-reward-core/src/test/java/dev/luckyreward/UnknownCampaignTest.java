package dev.luckyreward;

import static dev.luckyreward.contract.Checks.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.SpinRejectedException.Reason;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Campaign ids that come from a URL. */
class UnknownCampaignTest extends EngineFixture {
    private final AtomicInteger lockAttempts = new AtomicInteger();
    private final LuckyReward node = LuckyReward.builder(repository, (uid, call) -> {
                lockAttempts.incrementAndGet();
                return lock.tryAcquire(uid, call);
            })
            .clock(() -> now)
            .deadline(Duration.ofMinutes(1))
            .build();

    @Test
    void anyNumberOfMadeUpIdsCostTheStoreOnlyAFewReadsASecondAndNeverReachTheLock() {
        long start = System.nanoTime();

        for (int i = 0; i < 20_000; i++) {
            String id = "made-up-" + i;
            assertRefused(Reason.UNKNOWN_CAMPAIGN, () -> node.engine(id));
            AsyncSpinEngine async = node.asyncEngine(id);
            assertThat(List.of(async.spin(UID, "test"), async.status(UID), async.records(UID, 1)))
                    .allMatch(stage -> refusal(stage) == Reason.UNKNOWN_CAMPAIGN);
        }

        long quarterSeconds = Duration.ofNanos(System.nanoTime() - start).toMillis() / 250;
        assertThat((long) repository.calls()).isLessThanOrEqualTo(12 + quarterSeconds);
        assertThat(lockAttempts).hasValue(0);
    }

    @Test
    void aCampaignThatAnotherNodePublishesAmidMadeUpIdsIsFoundWithinASecond() throws InterruptedException {
        for (int i = 0; i < 100; i++) {
            assertRefused(Reason.UNKNOWN_CAMPAIGN, () -> node.engine(CAMPAIGN.id()));
        }

        playing();
        Thread.sleep(300);
        for (int i = 0; i < 100; i++) {
            assertRefused(Reason.UNKNOWN_CAMPAIGN, () -> node.engine("made-up"));
        }

        assertUnspent(node.engine(CAMPAIGN.id()));
    }

    @Test
    void theAsyncFormReturnsWhileTheStoreIsStillAskedAndACancelledCallIsNeverMade() {
        SpinEngine elsewhere = playing();
        CompletableFuture<Boolean> gate = repository.holdListings();

        CompletableFuture<SpinResult> cancelled =
                node.asyncEngine(CAMPAIGN.id()).spin(UID, "test").toCompletableFuture();
        CompletableFuture<SpinResult> spin =
                node.asyncEngine(CAMPAIGN.id()).spin(UID, "test").toCompletableFuture();
        CompletableFuture<PlayerStatus> madeUp =
                node.asyncEngine("made-up").status(UID).toCompletableFuture();

        assertThat(List.of(cancelled, spin, madeUp)).noneMatch(CompletableFuture::isDone);
        assertThat(cancelled.cancel(false)).isTrue();
        gate.complete(true);
        assertStoredOnce(elsewhere, spin.join());
        assertThat(refusal(madeUp)).isEqualTo(Reason.UNKNOWN_CAMPAIGN);
    }

    @Test
    void textThatCannotBeAnIdIsRefusedUnreadAndIsNotRepeated() {
        CompletionStage<PlayerStatus> status = node.asyncEngine("<script>").status(UID);

        assertThat(status.handle((answer, failure) -> failure.getMessage()))
                .succeedsWithin(Duration.ofMinutes(1))
                .asString()
                .contains("no such campaign")
                .doesNotContain("script");
        assertThat(repository.calls()).isZero();
    }

    private static Reason refusal(CompletionStage<?> stage) {
        return stage.handle((answer, failure) -> ((SpinRejectedException) failure).reason())
                .toCompletableFuture()
                .join();
    }
}
