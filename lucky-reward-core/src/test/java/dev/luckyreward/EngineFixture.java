package dev.luckyreward;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Campaigns;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** An engine on the in-memory adapters, behind ports that a test can make fail. Its player has five spins a day. */
abstract class EngineFixture {
    static final long UID = 42;
    static final Instant NOON = Instant.parse("2026-06-01T12:00:00Z");
    /** For tests in which the deadline must pass. Setting up is left to an engine with a long one. */
    static final Duration SHORT = Duration.ofMillis(300);

    static final Campaign CAMPAIGN = Campaigns.wheel(
                    Prize.of("gems", 1, Reward.asset("gem", 5)), Prize.of("step", 1, Reward.progress(1, 1_000_000)))
            .chest(Prize.of("opening", 1, Reward.progress(1, 1_000_000)))
            .dailySpins(5, ZoneOffset.UTC, LocalTime.MIDNIGHT)
            .build();

    final SpinRepository store = SpinRepository.inMemory();
    final FaultyRepository repository = new FaultyRepository(store);
    final SpinLock realLock = SpinLock.inProcess(Duration.ofHours(1));
    volatile SpinLock lock = realLock;
    volatile Instant now = NOON;

    SpinEngine.Builder builder(Campaign campaign) {
        return SpinEngine.builder(campaign, repository, (uid, call) -> lock.tryAcquire(uid, call))
                .deadline(Duration.ofMinutes(1));
    }

    SpinEngine.Builder builder() {
        return builder(CAMPAIGN).clock(() -> now);
    }

    /** An engine whose player has opened the chest. */
    SpinEngine playing() {
        SpinEngine engine = builder().build();
        engine.openChest(UID, "test");
        return engine;
    }

    /** Makes updates wait, before the store sees them, until the gate is completed. */
    CompletableFuture<Boolean> holdUpdates() {
        CompletableFuture<Boolean> gate = new CompletableFuture<>();
        repository.around(update -> gate.thenCompose(open -> update.get()));
        return gate;
    }

    /** Makes the replies to updates wait, after the commit, until the gate is completed. */
    CompletableFuture<Boolean> holdReplies() {
        CompletableFuture<Boolean> gate = new CompletableFuture<>();
        repository.around(update -> update.get().thenCombine(gate, (size, open) -> size));
        return gate;
    }

    /** Collects every change that is decided from now on, committed or not. */
    List<Change> decisions() {
        List<Change> changes = new CopyOnWriteArrayList<>();
        repository.deciding(decision -> view -> {
            Optional<Change> change = decision.decide(view);
            change.ifPresent(changes::add);
            return change;
        });
        return changes;
    }

    boolean lockIsFree() {
        Optional<SpinLock.Lease> lease =
                realLock.tryAcquire(UID, Call.within(Duration.ofMinutes(1))).join();
        lease.ifPresent(held -> held.release().join());
        return lease.isPresent();
    }

    static void assertUnspent(SpinEngine engine) {
        assertThat(engine.status(UID).spinAvailable()).isEqualTo(5);
        assertThat(engine.records(UID, 10)).extracting(SpinRecord::paidWith).containsExactly(SpinRecord.PaidWith.CHEST);
    }

    static void assertStoredOnce(SpinEngine engine, SpinResult won) {
        assertThat(engine.status(UID).spinAvailable()).isEqualTo(4);
        List<SpinRecord> records = engine.records(UID, 10);
        assertThat(records).hasSize(2);
        assertThat(records.get(0).spinId()).isEqualTo(won.spinId());
        assertThat(records.get(0).reward()).isEqualTo(won.reward());
    }

    static void assertNothingWritten(Runnable call) {
        assertThatExceptionOfType(UnavailableException.class)
                .isThrownBy(call::run)
                .matches(fault -> !fault.mayHaveWritten());
    }
}
