package dev.luckyreward.internal.engine;

import dev.luckyreward.internal.rules.CampaignVersions;
import dev.luckyreward.internal.rules.Draws;
import dev.luckyreward.internal.rules.Outline;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.CampaignStore;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps this node's copy of a campaign's versions less than a second old, with no polling. A call that finds the copy
 * 0.4 s old starts a read and goes on with the copy. A call that finds it 0.9 s old waits for that read. Each read also
 * gives the store's time, for the check on the node's clock.
 *
 * <p>Of the stock, it reads only the prizes that draws have asked about since the last read. Any other counts as in
 * stock, which costs its draw a lock and changes no outcome.
 */
public final class VersionCache {
    private static final long REFRESH_MILLIS = 400;
    private static final long STALE_MILLIS = 900;
    private static final long TAKEOVER_MILLIS = 300;

    /** One read. Its age counts from when it started, so that a slow read never seems fresher than it is. */
    private record Reading(CampaignVersions versions, long startNanos, Instant startTime) {}

    private final CampaignStore store;
    private final LoadedVersions loaded;
    private final Duration deadline;
    private final ClockCheck clockCheck;
    private @Nullable CompletableFuture<CampaignVersions> underWay;
    private final Set<String> drawnPrizeIds = ConcurrentHashMap.newKeySet();
    private volatile Reading latest;

    VersionCache(String campaignId, CampaignStore store, Duration deadline, ClockCheck clockCheck) {
        this.store = store;
        this.loaded = new LoadedVersions(campaignId, store);
        this.deadline = deadline;
        this.clockCheck = clockCheck;
        long stale = System.nanoTime() - STALE_MILLIS * 1_000_000;
        this.latest = new Reading(CampaignVersions.empty(campaignId).withLoader(loaded::get), stale, Instant.EPOCH);
    }

    boolean isDeleted() {
        return latest().deleted();
    }

    boolean isPlayable() {
        return !isDeleted() && !latest().schedule().all().isEmpty();
    }

    /** For an operator, who may also look at a campaign that is partly deleted. */
    public CompletableFuture<CampaignVersions> forReading(Instant now) {
        Reading reading = latest;
        // The engine's clock counts too, so that a test that moves it by a second sees what a second would show.
        long age = Math.max(
                (System.nanoTime() - reading.startNanos()) / 1_000_000,
                Math.abs(now.toEpochMilli() - reading.startTime().toEpochMilli()));
        if (age < REFRESH_MILLIS) {
            return CompletableFuture.completedFuture(reading.versions());
        }
        CompletableFuture<CampaignVersions> fresh = sharedRead(now);
        return age < STALE_MILLIS ? CompletableFuture.completedFuture(reading.versions()) : fresh;
    }

    /** For a player's call, which is refused from the moment that the campaign is marked as deleted. */
    CompletableFuture<CampaignVersions> forPlaying(Instant now) {
        return forReading(now).thenApply(versions -> {
            if (isDeleted()) {
                throw CampaignDirectory.unknown(versions.campaignId());
            }
            return versions;
        });
    }

    /** Also checks the node's clock. */
    CompletableFuture<CampaignVersions> forWriting(Instant now) {
        long nowNanos = System.nanoTime();
        return forPlaying(now).thenApply(versions -> {
            clockCheck.require(now, nowNanos);
            return versions;
        });
    }

    /** Runs the work, and again each time that it stops for something which this node has yet to read. */
    <T> CompletableFuture<T> loadingAsNeeded(Supplier<CompletableFuture<T>> work) {
        return work.get()
                .exceptionallyCompose(failure -> Blocking.unwrap(failure) instanceof NotLoaded needed
                        ? needed.load.get().thenCompose(done -> loadingAsNeeded(work))
                        : CompletableFuture.failedFuture(failure));
    }

    /** Blocks if the version is not loaded. */
    Supplier<Draws> await(Outline version) {
        return Blocking.await(LoadedVersions.LOAD_DEADLINE, call -> loaded.load(version));
    }

    private synchronized CompletableFuture<CampaignVersions> sharedRead(Instant now) {
        if (underWay == null || underWay.isDone()) {
            underWay = new CompletableFuture<>();
            readUntilAnswered(underWay, now, Call.within(deadline), TAKEOVER_MILLIS);
        }
        return underWay;
    }

    /** Every call on the node waits for this read, so if its connection falls silent another joins in. The first to end answers. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private void readUntilAnswered(
            CompletableFuture<CampaignVersions> answer, Instant now, Call refresh, long patienceMillis) {
        if (answer.isDone()) {
            return;
        }
        if (!refresh.isWanted()) {
            answer.completeExceptionally(new TimeoutException("The campaign could not be read before the deadline"));
            return;
        }
        CompletableFuture.completedFuture(now)
                .thenCompose(time -> refresh(time, Call.within(refresh.remaining())))
                .whenComplete((versions, failure) -> {
                    if (failure == null) {
                        answer.complete(versions);
                    } else {
                        answer.completeExceptionally(failure);
                    }
                });
        if (!answer.isDone()) {
            Threads.after(
                    Duration.ofMillis(
                            Math.min(patienceMillis, refresh.remaining().toMillis() + 1)),
                    () -> readUntilAnswered(answer, now, refresh, 2 * patienceMillis));
        }
    }

    /** The versions as last read, however long ago. */
    public CampaignVersions latest() {
        return latest.versions();
    }

    /** Reads now, whatever the age, and with the level of every stocked prize. */
    CompletableFuture<CampaignVersions> read(Instant now, Call call) {
        return read(latest(), now, null, call);
    }

    private CompletableFuture<CampaignVersions> refresh(Instant now, Call call) {
        Set<String> prizeIds = Set.copyOf(drawnPrizeIds);
        drawnPrizeIds.removeAll(prizeIds);
        return read(latest(), now, prizeIds, call).thenApply(read -> latest.versions());
    }

    /** Gives the newest versions with the stock of this very read, since one that overtook it may have read less. */
    private CompletableFuture<CampaignVersions> read(
            CampaignVersions known, Instant now, @Nullable Set<String> prizeIds, Call call) {
        long start = System.nanoTime();
        return store.read(known.campaignId(), known.revision(), prizeIds, call).thenCompose(stored -> {
            if (stored.revision() < known.revision()) {
                // A failover or a restore has lost a change, and a lost version's number may be used again.
                loaded.clear();
                return read(CampaignVersions.empty(known.campaignId()).withLoader(loaded::get), now, prizeIds, call);
            }
            CampaignVersions read = known.with(stored);
            CampaignVersions noting = read.withStock(prizeId -> {
                drawnPrizeIds.add(prizeId);
                return read.stock().apply(prizeId);
            });
            clockCheck.storeSaid(stored.storeTime());
            return CompletableFuture.completedFuture(
                    keep(new Reading(noting, start, now)).withStock(read.stock()));
        });
    }

    /** Reads can overtake each other; the one that started last wins. */
    private synchronized CampaignVersions keep(Reading reading) {
        if (reading.startNanos() - latest.startNanos() >= 0) {
            latest = reading;
        }
        return latest.versions();
    }
}
