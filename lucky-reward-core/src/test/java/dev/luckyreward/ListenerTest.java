package dev.luckyreward;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.FaultyRepository.Fault;
import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.campaign.Campaigns;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutDispatcher;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListenerTest extends EngineFixture implements SpinListener {
    private final List<String> events = new CopyOnWriteArrayList<>();
    private volatile Duration lastLatency = Duration.ZERO;
    private volatile boolean throwing;

    @Override
    public void callEnded(Operation operation, String outcome, Duration latency) {
        lastLatency = latency;
        hear(operation + " " + outcome);
    }

    @Override
    public void committed(int batchSize) {
        hear("batch of " + batchSize);
    }

    @Override
    public void payoutAttempted(Payout payout, Duration lag) {
        hear(payout.state() + " after " + lag);
    }

    private void hear(String event) {
        events.add(event);
        if (throwing) {
            throw new NoClassDefFoundError("A metrics library is missing");
        }
    }

    @Test
    void itHearsEachCallWithTheSizeOfItsBatch() {
        SpinEngine engine = builder().listener(this).build();
        repository.around(update -> update.get().thenApply(size -> 7));

        engine.operator().importPlayer(UID, PlayerImport.withKeptSpins(1));
        engine.openChest(UID, "test");
        engine.spin(UID, "test", 2);
        engine.grant(UID, Grant.kept("order", 1));
        engine.revoke(UID, "order");

        assertThat(events)
                .containsExactly(
                        "batch of 7",
                        "IMPORT OK",
                        "batch of 7",
                        "OPEN_CHEST OK",
                        "batch of 7",
                        "SPIN OK",
                        "batch of 7",
                        "GRANT OK",
                        "batch of 7",
                        "REVOKE OK");
    }

    @Test
    void itHearsOfReadsAndLearnsEachCallsCampaign() {
        LuckyReward node = LuckyReward.builder(repository, lock)
                .deadline(Duration.ofMinutes(1))
                .listener(tracer("a"))
                .build();
        SpinEngine engine = node.publish(CAMPAIGN);

        engine.status(UID);
        engine.records(UID, 1);
        engine.odds(UID);
        engine.chestOdds(UID);
        engine.quote(UID, 1);
        assertThatThrownBy(
                () -> node.asyncEngine("none").status(UID).toCompletableFuture().join());

        String id = CAMPAIGN.id();
        assertThat(events)
                .filteredOn(event -> event.contains(" ended "))
                .containsExactly(
                        "a ended " + id + " STATUS OK",
                        "a ended " + id + " RECORDS OK",
                        "a ended " + id + " ODDS OK",
                        "a ended " + id + " ODDS OK",
                        "a ended " + id + " QUOTE OK",
                        "a ended none STATUS UNKNOWN_CAMPAIGN");
    }

    @Test
    void itIsToldOnTheCallersThreadBeforeAnyWorkAndHearsEachEndOnce() {
        AsyncSpinEngine engine = builder().listener(tracer("a")).build().async();
        String started = "a started on " + Thread.currentThread().getName();
        lock = (uid, call) -> {
            events.add("lock");
            return realLock.tryAcquire(uid, call);
        };
        CompletableFuture<Boolean> gate = holdReplies();

        CompletableFuture<SpinResult> chest = engine.openChest(UID, "test").toCompletableFuture();
        assertThat(events).containsExactly(started, "lock");
        gate.complete(true);
        chest.join();

        assertThat(events).containsExactly(started, "lock", "a ended " + CAMPAIGN.id() + " OPEN_CHEST OK");
    }

    @Test
    void severalListenersNestAndOneThatThrowsAtEitherEndSilencesNoOther() {
        SpinListener brokenAtStart = new SpinListener() {
            @Override
            public Ending callStarted(String campaignId, Operation operation) {
                throw new IllegalStateException("Broken on purpose");
            }
        };
        SpinEngine engine = builder()
                .listener(tracer("a"))
                .listener(brokenAtStart)
                .listener(tracer("b"))
                .build();
        throwing = true;

        assertThat(engine.openChest(UID, "test").prizeId()).isEqualTo("opening");

        assertThat(events).map(event -> event.substring(0, 5)).containsExactly("a sta", "b sta", "b end", "a end");
    }

    private SpinListener tracer(String name) {
        return new SpinListener() {
            @Override
            public Ending callStarted(String campaignId, Operation operation) {
                events.add(name + " started on " + Thread.currentThread().getName());
                return (outcome, latency) -> hear(name + " ended " + campaignId + " " + operation + " " + outcome);
            }
        };
    }

    @Test
    void itHearsEachKindOfRefusalAndFaultByName() {
        SpinEngine engine = builder().listener(this).build();
        Runnable spin = () -> engine.spin(UID, "test");

        assertThatThrownBy(spin::run);
        repository.next(Fault.STORE_DOWN);
        assertThatThrownBy(spin::run);
        repository.next(Fault.REPLY_LOST);
        assertThatThrownBy(() -> engine.grant(UID, Grant.kept("order", 1)));
        assertThatThrownBy(() -> engine.revoke(7, "order"));
        repository.clockError(Duration.ofDays(1));
        assertThatThrownBy(() -> builder(CAMPAIGN).listener(this).build().openChest(UID, "test"));
        lock = (uid, call) -> CompletableFuture.completedFuture(Optional.empty());
        assertThatThrownBy(spin::run);

        assertThat(events)
                .containsExactly(
                        "SPIN CHEST_NOT_OPENED",
                        "SPIN UNAVAILABLE",
                        "GRANT OUTCOME_UNKNOWN",
                        "REVOKE CONFLICT",
                        "OPEN_CHEST SETUP",
                        "SPIN SPIN_IN_PROGRESS");
    }

    @Test
    void latencyIsTheRealTimeThatTheCallTook() {
        SpinEngine engine = builder().listener(this).deadline(SHORT).build();
        repository.around(update -> new CompletableFuture<>());
        long start = System.nanoTime();

        assertNothingWritten(() -> engine.openChest(UID, "test"));

        assertThat(lastLatency).isBetween(SHORT, Duration.ofNanos(System.nanoTime() - start));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void winsRefusalsAndPayoutsAreTheSameWhetherOrNotItThrows(boolean throwsEveryTime) {
        throwing = throwsEveryTime;
        SpinEngine engine = builder(Campaigns.wheel(Prize.of("gems", 1, Reward.asset("gem", 5)))
                        .build())
                .clock(() -> now)
                .listener(this)
                .build();

        assertThat(engine.openChest(UID, "test").prizeId()).isEqualTo("gems");
        assertThatThrownBy(() -> engine.spin(UID, "test")).isInstanceOf(SpinRejectedException.class);
        now = now.plusSeconds(90);
        try (PayoutDispatcher dispatcher = engine.payouts(payout -> {}).build()) {
            assertThat(dispatcher.drain()).isEqualTo(1);
        }

        assertThat(events).containsExactly("batch of 1", "OPEN_CHEST OK", "SPIN NO_SPINS", "PAID after PT1M30S");
    }
}
