package dev.luckyreward.internal.memory;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.internal.memory.InMemoryTables.History;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.CampaignStore;
import dev.luckyreward.port.OpeningBalance;
import dev.luckyreward.port.PayoutClaim;
import dev.luckyreward.port.PayoutStore;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.PlayerView;
import dev.luckyreward.port.SpinRepository;
import dev.luckyreward.port.StockLevel;
import dev.luckyreward.port.TextIdStore;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The reference adapter: each call runs at once, on the caller's thread, under one lock. */
public final class InMemoryRepository implements SpinRepository {
    private final InMemoryTables.Database database = new InMemoryTables.Database();
    private final TextIdStore textIds = new InMemoryTextIds();
    private final InstantSource historyClock;

    public InMemoryRepository(InstantSource historyClock) {
        this.historyClock = historyClock;
    }

    @Override
    public CompletableFuture<Integer> update(String campaignId, long uid, Decision decision, Call call) {
        return database.write(campaignId, call, tables -> {
            decision.decide(new View(tables, tables.history(uid))).ifPresent(tables::apply);
            return 1;
        });
    }

    @Override
    public CompletableFuture<PlayerState> player(String campaignId, long uid, Call call) {
        return database.read(campaignId, tables -> tables.history(uid).state);
    }

    @Override
    public CompletableFuture<List<SpinRecord>> records(
            String campaignId, long uid, long beforeSequence, int limit, Call call) {
        return database.read(
                campaignId,
                tables -> tables.history(uid).records.headMap(beforeSequence, false).descendingMap().values().stream()
                        .limit(limit)
                        .toList());
    }

    @Override
    public CampaignStore campaigns() {
        return new InMemoryCampaigns(database, historyClock);
    }

    @Override
    public PayoutStore payouts() {
        return new InMemoryPayouts(database);
    }

    @Override
    public Optional<TextIdStore> textIds() {
        return Optional.of(textIds);
    }

    @Override
    public BookStore books() {
        return new InMemoryBooks(database);
    }

    private record View(InMemoryTables tables, History history) implements PlayerView {
        @Override
        public PlayerState player() {
            return history.state;
        }

        @Override
        public Map<String, Long> dormantCounts() {
            return history.dormantCounts;
        }

        @Override
        public OpeningBalance opening() {
            return history.opening;
        }

        @Override
        public StockLevel stock(String prizeId) {
            return Objects.requireNonNull(tables.stock.get(prizeId), prizeId);
        }

        @Override
        public List<SpinRecord> records(long firstSequence, long lastSequence) {
            return List.copyOf(history.records
                    .subMap(firstSequence, true, lastSequence, true)
                    .values());
        }

        @Override
        public List<LedgerEntry> entries(String keyHash) {
            return List.copyOf(history.entriesByKey.getOrDefault(keyHash, List.of()));
        }

        @Override
        public List<LedgerEntry> revokes() {
            return ofKinds(LedgerEntry.Kind.REVOKE);
        }

        @Override
        public List<LedgerEntry> countsSet() {
            return ofKinds(LedgerEntry.Kind.IMPORT, LedgerEntry.Kind.SET_COUNT);
        }

        @Override
        public Optional<PayoutClaim> payout(String key) {
            return Optional.ofNullable(history.payouts.get(key))
                    .map(payout ->
                            new PayoutClaim(payout, payout.dueAt(), tables.unsettledClaims.getOrDefault(key, 0)));
        }

        private List<LedgerEntry> ofKinds(LedgerEntry.Kind... kinds) {
            return history.entries.values().stream()
                    .filter(entry -> List.of(kinds).contains(entry.kind()))
                    .toList();
        }

        @Override
        public boolean isClaimed(String keyHash) {
            return tables.claimedKeys.contains(keyHash);
        }
    }
}
