package dev.luckyreward.internal.engine;

import dev.luckyreward.SetupException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * Refuses a system clock that is far from the store's, since one that is far ahead would lapse players' spins for good.
 * Any other clock is believed.
 */
final class ClockCheck {
    private static final Duration MAX_SKEW = Duration.ofMinutes(1);
    private static final long MAX_AGE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private record Sample(Instant storeTime, long nanoTime) {}

    private final boolean isSystemClock;
    private volatile Sample latest = new Sample(Instant.EPOCH, System.nanoTime() - MAX_AGE_NANOS);

    ClockCheck(InstantSource clock) {
        this.isSystemClock = clock.withZone(ZoneOffset.UTC).equals(Clock.systemUTC());
    }

    boolean needsStoreTime() {
        return isSystemClock && System.nanoTime() - latest.nanoTime() >= MAX_AGE_NANOS;
    }

    void storeSaid(Instant storeTime) {
        latest = new Sample(storeTime, System.nanoTime());
    }

    /** The store's time in place of a system clock's, since every node that writes is within a minute of that. */
    Instant agreed(Instant now) {
        return agreed(now, System.nanoTime());
    }

    /** Checks a time that the clock gave at this {@link System#nanoTime()}. */
    void require(Instant now, long nanoTime) {
        problem(now, nanoTime).ifPresent(skew -> {
            throw new SetupException(skew);
        });
    }

    Optional<String> problem(Instant now, long nanoTime) {
        Instant agreed = agreed(now, nanoTime);
        return Duration.between(agreed, now).abs().compareTo(MAX_SKEW) <= 0
                ? Optional.empty()
                : Optional.of("This node's clock says " + now + " and the database's " + agreed
                        + ". It writes nothing until they are within a minute of each other");
    }

    private Instant agreed(Instant now, long nanoTime) {
        Sample sample = latest;
        return isSystemClock
                ? sample.storeTime().plusNanos(nanoTime - sample.nanoTime()).truncatedTo(ChronoUnit.MILLIS)
                : now;
    }
}
