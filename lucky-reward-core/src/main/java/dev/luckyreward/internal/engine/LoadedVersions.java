package dev.luckyreward.internal.engine;

import dev.luckyreward.SetupException;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.internal.rules.Draws;
import dev.luckyreward.internal.rules.Outline;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.CampaignStore;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The few versions of one campaign that this node holds in full. Callers who want the same one share one read. */
final class LoadedVersions {
    private static final int MAX_KEPT = 8;

    /** A load outlasts the caller who began it, so that a large version on a cold JVM still arrives. */
    static final Duration LOAD_DEADLINE = Duration.ofSeconds(30);

    /** A read that has taken this long may have a silent connection, so the next caller begins another. */
    private static final long TAKEOVER_NANOS = Duration.ofSeconds(2).toNanos();

    private static final class Entry {
        /** The supplier throws if this node cannot understand the version. */
        final CompletableFuture<Supplier<Draws>> loaded = new CompletableFuture<>();

        long readSinceNanos;
        volatile long lastUsed;
    }

    private final String campaignId;
    private final CampaignStore store;
    private final Map<Integer, Entry> entries = new ConcurrentHashMap<>();

    /** Serves as the time of use, which so changes too rarely for spins to contend over it. */
    private final AtomicLong loads = new AtomicLong();

    LoadedVersions(String campaignId, CampaignStore store) {
        this.campaignId = campaignId;
        this.store = store;
    }

    /** Never blocks: it throws {@link NotLoaded} instead. */
    Draws get(Outline version) {
        Entry entry = entries.get(version.number());
        if (entry == null || !entry.loaded.isDone() || entry.loaded.isCompletedExceptionally()) {
            throw new NotLoaded(() -> load(version));
        }
        if (entry.lastUsed != loads.get()) {
            entry.lastUsed = loads.get();
        }
        return entry.loaded.join().get();
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    CompletableFuture<Supplier<Draws>> load(Outline version) {
        Entry entry;
        synchronized (this) {
            Entry known = entries.get(version.number());
            entry = known == null || known.loaded.isCompletedExceptionally() ? add(version.number()) : known;
            entry.lastUsed = loads.get();
            if (entry.equals(known)
                    && (entry.loaded.isDone() || System.nanoTime() - entry.readSinceNanos < TAKEOVER_NANOS)) {
                return entry.loaded;
            }
            entry.readSinceNanos = System.nanoTime();
        }
        AtomicReference<@Nullable Map<String, String>> definition = new AtomicReference<>();
        CompletableFuture.completedFuture(Call.within(LOAD_DEADLINE))
                .thenCompose(call -> store.definitions(
                        Map.of(campaignId, version.number()), (id, found) -> definition.set(found), call))
                .thenApply(done -> read(version, definition.get()))
                .whenComplete((draws, failure) -> {
                    if (failure == null) {
                        entry.loaded.complete(draws);
                    } else {
                        entry.loaded.completeExceptionally(failure);
                    }
                });
        return entry.loaded;
    }

    void clear() {
        entries.clear();
    }

    private Entry add(int number) {
        if (entries.size() >= MAX_KEPT) {
            entries.entrySet().stream()
                    .min(Comparator.comparingLong(kept -> kept.getValue().lastUsed))
                    .ifPresent(oldest -> entries.remove(oldest.getKey()));
        }
        loads.incrementAndGet();
        Entry entry = new Entry();
        entries.put(number, entry);
        return entry;
    }

    private Supplier<Draws> read(Outline version, @Nullable Map<String, String> definition) {
        if (definition == null) {
            throw CampaignDirectory.unknown(campaignId);
        }
        try {
            Draws draws =
                    Draws.of(Campaign.fromDefinition(campaignId, version.number(), definition), version.milestoneIds());
            return () -> draws;
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            String problem = "This node cannot understand version " + version.number() + " of the campaign: "
                    + e.getMessage() + ". Upgrade lucky-reward here, or publish a higher version that it understands";
            return () -> {
                throw new SetupException(problem);
            };
        }
    }
}
