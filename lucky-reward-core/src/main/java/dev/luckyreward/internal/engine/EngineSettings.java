package dev.luckyreward.internal.engine;

import dev.luckyreward.SpinListener;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import java.time.Clock;
import java.time.Duration;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** What all engines of one entry point share. Each setting returns a changed copy. */
public record EngineSettings(
        SpinRepository repository, SpinLock lock, InstantSource clock, Duration deadline, SpinListener listener) {

    public static EngineSettings defaults(SpinRepository repository, SpinLock lock) {
        return new EngineSettings(
                Objects.requireNonNull(repository, "repository"),
                Objects.requireNonNull(lock, "lock"),
                InstantSource.system(),
                Duration.ofSeconds(3),
                new SpinListener() {});
    }

    public EngineSettings withClock(InstantSource other) {
        return new EngineSettings(repository, lock, Objects.requireNonNull(other, "clock"), deadline, listener);
    }

    public EngineSettings withDeadline(Duration other) {
        if (other.isNegative() || other.isZero() || other.compareTo(Duration.ofMinutes(1)) > 0) {
            throw new IllegalArgumentException("The deadline must be positive and a minute at most, not " + other);
        }
        return new EngineSettings(repository, lock, clock, other, listener);
    }

    public EngineSettings withListener(SpinListener other) {
        return new EngineSettings(
                repository, lock, clock, deadline, new GuardedListener(Objects.requireNonNull(other, "listener")));
    }

    /** Whether the clock is the system's, and so is to be compared with the store's. Any other is believed. */
    public boolean checksClock() {
        return clock.withZone(ZoneOffset.UTC).equals(Clock.systemUTC());
    }

    /** Makes the runtime of one campaign, which has read nothing yet. */
    public CampaignRuntime runtime(String campaignId) {
        return new CampaignRuntime(
                campaignId,
                repository,
                new VersionCache(campaignId, repository.campaigns(), deadline, checksClock()),
                PayoutWatch.of(repository),
                clock,
                deadline,
                listener);
    }

    public <T> T await(Function<Call, CompletableFuture<T>> work) {
        Call call = Call.within(deadline);
        return Blocking.await(call, work.apply(call));
    }
}
