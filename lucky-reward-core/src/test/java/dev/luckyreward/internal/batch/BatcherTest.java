package dev.luckyreward.internal.batch;

import static dev.luckyreward.Background.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.UnavailableException;
import dev.luckyreward.port.Call;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 50, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BatcherTest {
    private static final int CAPACITY = 10_000;
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private record Task(int number, Call call, CompletableFuture<Integer> result) implements Batcher.Job {
        @Override
        public int rows() {
            return Math.max(1, -number);
        }
    }

    private final List<List<Integer>> batches = new CopyOnWriteArrayList<>();
    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
    private final CountDownLatch gate = new CountDownLatch(1);
    private volatile Consumer<Task> server = task -> task.result().complete(task.number());
    private final AtomicInteger startsToFail = new AtomicInteger();
    private Batcher<Task> batcher = new Batcher<>("test", 1, 3, (batch, self) -> serve(batch));

    @AfterEach
    void close() {
        gate.countDown();
        batcher.close();
    }

    @Test
    void aLoneJobIsServedAloneAndThoseThatArriveMeanwhileShareBatchesInOrder() {
        occupy();
        List<Task> tasks = submit(5);

        gate.countDown();

        assertThat(tasks.get(4).result().join()).isEqualTo(5);
        assertThat(batches).containsExactly(List.of(0), List.of(1, 2, 3), List.of(4, 5));
    }

    @Test
    void aBusyThreadHoldsUpNobodyWhileAnotherMayStart() {
        batcher = new Batcher<>("test", 2, 3, (batch, self) -> serve(batch));
        occupy();

        assertThat(submit(1).get(0).result().join()).isEqualTo(1);
        assertThat(threads).hasSize(2).allMatch(Thread::isDaemon);
    }

    @Test
    void aBatchIsFilledByRowsAndAJobThatIsTooLargeGoesAlone() {
        occupy();
        IntStream.of(-2, 1, -2, -2, -7).forEach(rowsIfNegative -> submit(rowsIfNegative, Duration.ofMinutes(1)));
        Task last = submit(1).get(0);

        gate.countDown();
        last.result().join();

        assertThat(batches)
                .containsExactly(List.of(0), List.of(-2, 1), List.of(-2), List.of(-2), List.of(-7), List.of(1));
    }

    @Test
    void anOfferIsRefusedWhileThereIsStillRoomForWorkThatWasAdmitted() {
        occupy();
        submit(CAPACITY - 1_000);
        Task offered = new Task(1, Call.within(Duration.ofMinutes(1)), new CompletableFuture<>());

        batcher.offer(offered);

        assertRefused(offered, "overloaded");
        assertThat(submit(1).get(0).result()).isNotDone();
    }

    @Test
    void aFullQueueRefusesAtOnceAndRecovers() {
        occupy();
        List<Task> tasks = submit(CAPACITY + 1);

        assertRefused(tasks.get(CAPACITY), "overloaded");
        assertThat(tasks.get(CAPACITY - 1).result()).isNotDone();
        gate.countDown();

        assertThat(tasks.get(CAPACITY - 1).result().join()).isEqualTo(CAPACITY);
        assertThat(submit(1).get(0).result().join()).isEqualTo(1);
    }

    @Test
    void aJobWhoseCallerHasGoneIsNeverServed() {
        occupy();
        Task late = submit(9, Duration.ZERO);
        Task next = submit(1).get(0);

        gate.countDown();

        assertThat(next.result().join()).isEqualTo(1);
        assertRefused(late, "in time");
        assertThat(batches).containsExactly(List.of(0), List.of(1));
    }

    @Test
    void aServerThatThrowsFailsItsBatchAndGoesOn() {
        server = task -> task.result().complete(10 / (task.number() - 1));

        assertThatThrownBy(submit(1).get(0).result()::join).hasCauseInstanceOf(ArithmeticException.class);
        assertThat(submit(2, Duration.ofMinutes(1)).result().join()).isEqualTo(10);
    }

    @Test
    void aRetriedJobComesBackAfterItsPause() {
        gate.countDown();
        Duration pause = Duration.ofMillis(50);
        server = task -> {
            if (batches.size() == 1) {
                batcher.retry(task, pause);
            } else {
                task.result().complete(batches.size());
            }
        };
        long start = System.nanoTime();

        assertThat(submit(1).get(0).result().join()).isEqualTo(2);
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(pause);
    }

    @Test
    void aPausedJobHoldsNoThreadAndIsAnsweredOnClosing() {
        server = task -> {
            if (task.number() == 1) {
                batcher.retry(task, Duration.ofHours(1));
            } else {
                task.result().complete(task.number());
            }
        };
        List<Task> tasks = submit(2);

        assertThat(tasks.get(1).result().join()).isEqualTo(2);
        assertThat(tasks.get(0).result()).isNotDone();
        batcher.close();

        eventually("the paused job is answered", tasks.get(0).result()::isDone);
        assertRefused(tasks.get(0), "closed");
    }

    @Test
    void closingAnswersEveryJobRefusesNewOnesAndLeavesNoThread() {
        occupy();
        List<Task> tasks = submit(5);

        gate.countDown();
        batcher.close();

        assertThat(tasks).allMatch(task -> task.result().isDone());
        assertThat(threads).noneMatch(Thread::isAlive);
        assertRefused(submit(1).get(0), "closed");
    }

    @Test
    void closingInterruptsAStuckServerAndRefusesThoseBehindIt() {
        Task stuck = occupy();
        Task behind = submit(1).get(0);

        batcher.close();

        assertRefused(behind, "closed");
        assertThat(stuck.result()).isCompletedExceptionally();
        assertThat(threads).noneMatch(Thread::isAlive);
    }

    @Test
    void itsThreadsInheritNothingFromTheCaller() {
        InheritableThreadLocal<Integer> transaction = new InheritableThreadLocal<>();
        transaction.set(1);
        server = task -> task.result().complete(transaction.get());

        assertThat(submit(1).get(0).result().join()).isNull();
        transaction.remove();
    }

    @Test
    void aJobForWhichNoThreadStartsIsRefusedAndTheNextIsServed() {
        batcher = shortOfThreads(1);
        startsToFail.set(1);

        assertRefused(submit(7, Duration.ofMinutes(1)), "could not start a thread");

        assertThat(submit(1).get(0).result()).succeedsWithin(PATIENCE);
        assertThat(batches).containsExactly(List.of(1));
    }

    @Test
    void aSecondThreadThatDoesNotStartIsTriedAgainByTheNextJob() {
        batcher = shortOfThreads(2);
        occupy();
        startsToFail.set(1);

        List<Task> tasks = submit(2);

        assertThat(tasks).allSatisfy(task -> assertThat(task.result()).succeedsWithin(PATIENCE));
        assertThat(startsToFail).hasValue(0);
    }

    @Test
    void aThreadThatCannotStartAHelperServesTheWholeQueueItself() {
        batcher = shortOfThreads(2);
        occupy();
        startsToFail.set(Integer.MAX_VALUE);
        List<Task> tasks = submit(8);

        gate.countDown();

        assertThat(tasks).allSatisfy(task -> assertThat(task.result()).succeedsWithin(PATIENCE));
        assertThat(threads).hasSize(1);
    }

    @Test
    void aRetryForWhichNoThreadStartsIsRefused() {
        batcher = shortOfThreads(1);
        startsToFail.set(1);
        Task task = new Task(1, Call.within(Duration.ofMinutes(1)), new CompletableFuture<>());

        batcher.retry(task, Duration.ZERO);

        assertRefused(task, "could not start a thread");
    }

    /** Its threads fail to start as they do in a process that is at its limit, while startsToFail lasts. */
    private Batcher<Task> shortOfThreads(int maxThreads) {
        return new Batcher<>("test", maxThreads, 3, (batch, self) -> serve(batch), work -> new Thread(work) {
            @Override
            public synchronized void start() {
                if (startsToFail.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
                    throw new InternalError("unable to create native thread");
                }
                super.start();
            }
        });
    }

    /** Job 0 holds its thread until the gate opens. */
    private void serve(List<Task> batch) {
        threads.add(Thread.currentThread());
        batches.add(batch.stream().map(Task::number).toList());
        try {
            if (batch.get(0).number() == 0) {
                gate.await();
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
        batch.forEach(server);
    }

    private Task occupy() {
        Task task = submit(0, Duration.ofMinutes(1));
        eventually("a thread is busy", () -> !batches.isEmpty());
        return task;
    }

    private List<Task> submit(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(number -> submit(number, Duration.ofMinutes(1)))
                .toList();
    }

    private Task submit(int number, Duration deadline) {
        Task task = new Task(number, Call.within(deadline), new CompletableFuture<>());
        batcher.submit(task);
        return task;
    }

    private static void assertRefused(Task task, String because) {
        assertThatThrownBy(() -> task.result().getNow(null))
                .hasCauseInstanceOf(UnavailableException.class)
                .hasMessageContaining(because);
    }
}
