package dev.luckyreward;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.contract.Relay;
import dev.luckyreward.contract.Waiting;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PlayerState;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Hosts are told not to block in a callback, and some will. */
@Timeout(120)
class CallbackThreadsTest extends EngineFixture {
    private static final int CALLBACKS = 3_000;
    private static final int POOL = Math.max(4, Runtime.getRuntime().availableProcessors());

    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
    private final CompletableFuture<Boolean> gate = new CompletableFuture<>();

    /** Its reads take a millisecond, so whoever waits for one really blocks. */
    private final SpinEngine engine = SpinEngine.builder(
                    CAMPAIGN,
                    new Relay(store) {
                        @Override
                        public CompletableFuture<PlayerState> player(String campaignId, long uid, Call call) {
                            return gate.thenComposeAsync(
                                    open -> super.player(campaignId, uid, call),
                                    CompletableFuture.delayedExecutor(1, TimeUnit.MILLISECONDS, Runnable::run));
                        }
                    },
                    lock)
            .deadline(Duration.ofMinutes(1))
            .build();

    private final AsyncSpinEngine async = engine.async();

    @Test
    void callbacksThatMakeBlockingCallsShareAFewThreadsWhichThenEnd() throws InterruptedException {
        inCallbacks(CALLBACKS, engine::status);

        assertThat(threads.size()).isBetween(1, POOL);
        for (Thread thread : threads) {
            thread.join(15_000);
            assertThat(thread.isAlive()).isFalse();
        }
    }

    @Test
    void callbacksThatWaitForTheStagesOfTheirOwnCallsNeverDeadlock() {
        inCallbacks(
                CALLBACKS,
                uid -> CompletableFuture.allOf(status(uid), status(uid)).join());

        assertThat(threads.size()).isBetween(1, 8 * POOL);
    }

    @Test
    void aCallbackCanWaitInAnyWayForOneThatWaitsItself() {
        inCallbacks(200, uid -> {
            Semaphore done = new Semaphore(0);
            var unused = status(uid).thenRun(() -> status(uid).join()).thenRun(done::release);
            done.acquireUninterruptibly();
        });
    }

    @Test
    void callbacksThatWaitForAStageQueuedBehindThemNeverDeadlock() {
        CompletableFuture<Boolean> held = holdReplies();
        CompletableFuture<Long> last = builder()
                .build()
                .async()
                .openChest(UID, "test")
                .thenApply(SpinResult::spinAvailable)
                .toCompletableFuture();

        inCallbacks(200, uid -> {
            if (threads.size() >= POOL) {
                held.complete(true);
            }
            assertThat(last.join()).isEqualTo(5);
        });
    }

    @Test
    void aStageThatEveryThreadWaitsForByOtherMeansIsCompletedAtItsDeadline() {
        CompletableFuture<Boolean> held = holdReplies();
        AsyncSpinEngine other =
                builder().deadline(Duration.ofSeconds(3)).build().async();
        CompletableFuture<Void> last =
                CompletableFuture.allOf(other.openChest(UID, "test").toCompletableFuture());

        inCallbacks(200, uid -> {
            if (threads.size() >= POOL) {
                held.complete(true);
            }
            last.join();
        });
    }

    @Test
    void aCallbackHasTheContextClassLoaderOfItsCallerAndNoIdleThreadKeepsIt() throws IOException {
        Thread caller = Thread.currentThread();
        ClassLoader before = caller.getContextClassLoader();
        try (URLClassLoader webApp = new URLClassLoader(new URL[0])) {
            caller.setContextClassLoader(webApp);
            CompletableFuture<ClassLoader> seen = status(1).handle((status, failure) -> {
                threads.add(Thread.currentThread());
                return Thread.currentThread().getContextClassLoader();
            });
            caller.setContextClassLoader(before);
            gate.complete(true);

            assertThat(seen).succeedsWithin(Duration.ofMinutes(1)).isSameAs(webApp);
            Waiting.eventually(
                    "the thread has dropped the loader",
                    () -> threads.stream().noneMatch(thread -> webApp.equals(thread.getContextClassLoader())));
        } finally {
            caller.setContextClassLoader(before);
        }
    }

    private CompletableFuture<PlayerStatus> status(long uid) {
        return async.status(uid).toCompletableFuture();
    }

    /** All callbacks are attached before any stage completes, so none runs on the test's thread. */
    private void inCallbacks(int count, IntConsumer work) {
        List<CompletableFuture<Void>> callbacks = IntStream.range(0, count)
                .mapToObj(uid -> status(uid).thenRun(() -> {
                    threads.add(Thread.currentThread());
                    work.accept(uid);
                }))
                .toList();
        gate.complete(true);
        assertThat(CompletableFuture.allOf(callbacks.toArray(CompletableFuture<?>[]::new)))
                .succeedsWithin(Duration.ofMinutes(1));
    }
}
