package dev.luckyreward;

import dev.luckyreward.port.Call;
import dev.luckyreward.port.CampaignStore;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the catalog less than a second old, with no thread of its own. A call that finds it ageing starts a read and
 * goes on; a call that finds it too old waits for that read. Each read also tells the store's time.
 */
final class CatalogCache {
    private static final long REFRESH_MILLIS = 400;
    private static final long STALE_MILLIS = 900;
    private static final long TAKEOVER_MILLIS = 300;
    private static final Duration MAX_SKEW = Duration.ofMinutes(1);

    /** Age counts from the start of a read, and the store's time from its end: the cautious choice for each. */
    private record Reading(Catalog catalog, long startNanos, Instant startTime, long endNanos, Instant storeTime) {}

    private final CampaignStore store;
    private final Duration deadline;
    private final boolean checksClock;
    private @Nullable CompletableFuture<Catalog> underWay;
    private volatile Reading latest;

    CatalogCache(String campaignId, CampaignStore store, Duration deadline, boolean checksClock) {
        this.store = store;
        this.deadline = deadline;
        this.checksClock = checksClock;
        long now = System.nanoTime();
        this.latest = new Reading(Catalog.empty(campaignId), now, Instant.EPOCH, now, Instant.EPOCH);
    }

    CompletableFuture<Catalog> forReading(Instant now) {
        Reading reading = latest;
        // The engine's clock counts too, so that a test that moves it by a second sees what a second would show.
        long age = Math.max(
                (System.nanoTime() - reading.startNanos()) / 1_000_000,
                Math.abs(now.toEpochMilli() - reading.startTime().toEpochMilli()));
        if (age < REFRESH_MILLIS) {
            return CompletableFuture.completedFuture(reading.catalog());
        }
        CompletableFuture<Catalog> fresh = sharedRead(now);
        return age < STALE_MILLIS ? CompletableFuture.completedFuture(reading.catalog()) : fresh;
    }

    /** Also refuses a system clock that is far from the store's: one write from it would lapse a player's cycle. */
    CompletableFuture<Catalog> forWriting(Instant now) {
        long nowNanos = System.nanoTime();
        return forReading(now).thenApply(catalog -> {
            Reading reading = latest;
            Instant storeNow = reading.storeTime().plusNanos(nowNanos - reading.endNanos());
            if (checksClock && Duration.between(storeNow, now).abs().compareTo(MAX_SKEW) > 0) {
                throw new SetupException("This node's clock says " + now + " and the database's " + storeNow
                        + ". It writes nothing until they are within a minute of each other");
            }
            return catalog;
        });
    }

    private synchronized CompletableFuture<Catalog> sharedRead(Instant now) {
        if (underWay == null || underWay.isDone()) {
            underWay = new CompletableFuture<>();
            readUntilAnswered(underWay, now, Call.within(deadline), TAKEOVER_MILLIS);
        }
        return underWay;
    }

    /** Every call on the node waits for this read, so if its connection falls silent another joins in. The first to end answers. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private void readUntilAnswered(CompletableFuture<Catalog> answer, Instant now, Call refresh, long patienceMillis) {
        if (answer.isDone()) {
            return;
        }
        if (!refresh.isWanted()) {
            answer.completeExceptionally(new TimeoutException("The campaign could not be read before the deadline"));
            return;
        }
        CompletableFuture.completedFuture(now)
                .thenCompose(time -> read(time, Call.within(refresh.remaining())))
                .whenComplete((catalog, failure) -> {
                    if (failure == null) {
                        answer.complete(catalog);
                    } else {
                        answer.completeExceptionally(failure);
                    }
                });
        if (!answer.isDone()) {
            CompletableFuture.delayedExecutor(
                            Math.min(patienceMillis, refresh.remaining().toMillis() + 1),
                            TimeUnit.MILLISECONDS,
                            Runnable::run)
                    .execute(() -> readUntilAnswered(answer, now, refresh, 2 * patienceMillis));
        }
    }

    /** The catalog as last read, however long ago. */
    Catalog latest() {
        return latest.catalog();
    }

    /** Reads now, whatever the age. */
    CompletableFuture<Catalog> read(Instant now, Call call) {
        long start = System.nanoTime();
        Catalog known = latest.catalog();
        return store.read(known.campaignId(), known.versions().keySet(), call)
                .thenApply(stored ->
                        keep(new Reading(known.with(stored), start, now, System.nanoTime(), stored.storeTime())));
    }

    /** Reads can overtake each other; the one that started last wins. */
    private synchronized Catalog keep(Reading reading) {
        if (reading.startNanos() - latest.startNanos() >= 0) {
            latest = reading;
        }
        return latest.catalog();
    }
}
