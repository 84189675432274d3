package dev.luckyreward.port;

import dev.luckyreward.SpinRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The least that runs spins: it implements no optional method. It keeps each campaign as a log of its changes. */
final class MinimalStore implements SpinRepository, CampaignStore {
    private final Map<String, Log> logs = new HashMap<>();

    private record Log(List<NewVersion> versions, List<Change> changes, Map<String, StockLevel> stock) {}

    private record View(Log log, long uid) implements PlayerView {
        @Override
        public PlayerState player() {
            return own().map(Change::player).reduce(PlayerState.blank(uid), (older, newer) -> newer);
        }

        @Override
        public StockLevel stock(String prizeId) {
            return log.stock().get(prizeId);
        }

        @Override
        public List<SpinRecord> records(long firstSequence, long lastSequence) {
            return own().flatMap(change -> change.records().stream())
                    .filter(record -> record.sequence() >= firstSequence && record.sequence() <= lastSequence)
                    .toList();
        }

        private Stream<Change> own() {
            return log.changes().stream().filter(change -> change.player().uid() == uid);
        }
    }

    @Override
    public synchronized CompletableFuture<Integer> update(String campaignId, long uid, Decision decision, Call call) {
        Log log = log(campaignId);
        Optional<Change> decided = decision.decide(new View(log, uid));
        if (decided.isPresent()) {
            if (!call.beginCommit()) {
                return CompletableFuture.failedFuture(new IllegalStateException("The caller gave up"));
            }
            log.changes().add(decided.get());
            decided.get().stock().forEach(level -> log.stock().put(level.prizeId(), level));
        }
        return CompletableFuture.completedFuture(1);
    }

    @Override
    public synchronized CompletableFuture<PlayerState> player(String campaignId, long uid, Call call) {
        return CompletableFuture.completedFuture(new View(log(campaignId), uid).player());
    }

    @Override
    public CampaignStore campaigns() {
        return this;
    }

    @Override
    public synchronized CompletableFuture<Stored> read(
            String campaignId, long knownRevision, @Nullable Set<String> prizeIds, Call call) {
        Log log = log(campaignId);
        List<Version> versions = log.versions().stream()
                .map(version -> new Version(version.number(), version.outline(), false))
                .toList();
        List<StockLevel> stock = List.copyOf(log.stock().values());
        return CompletableFuture.completedFuture(
                new Stored(campaignId, versions.size(), versions, false, false, stock, Instant.now()));
    }

    @Override
    public synchronized CompletableFuture<?> definitions(
            Map<String, Integer> versionByCampaign, BiConsumer<String, Map<String, String>> sink, Call call) {
        versionByCampaign.forEach((campaignId, number) -> log(campaignId).versions().stream()
                .filter(version -> version.number() == number)
                .forEach(version -> sink.accept(campaignId, version.definition())));
        return CompletableFuture.completedFuture(true);
    }

    @Override
    public synchronized CompletableFuture<Boolean> publish(
            String campaignId, long revision, NewVersion version, String by, Call call) {
        Log log = log(campaignId);
        boolean unchanged = log.versions().size() == revision;
        if (unchanged) {
            log.versions().add(version);
            version.stockedPrizeIds().forEach(id -> log.stock().putIfAbsent(id, new StockLevel(id, 0, 0, 0)));
        }
        return CompletableFuture.completedFuture(unchanged);
    }

    synchronized List<Change> changes(String campaignId) {
        return List.copyOf(log(campaignId).changes());
    }

    private Log log(String campaignId) {
        return logs.computeIfAbsent(campaignId, id -> new Log(new ArrayList<>(), new ArrayList<>(), new HashMap<>()));
    }
}
