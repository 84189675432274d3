package dev.luckyreward;

import dev.luckyreward.internal.engine.NotLoaded;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.CampaignStore;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PayoutStore;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.SpinRepository;
import dev.luckyreward.port.StockLevel;
import dev.luckyreward.port.TextIdStore;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Any repository, with faults in its updates and an error in its clock on demand. */
public final class FaultyRepository implements SpinRepository {
    /** What befalls one update. The last two need a commit, so they spare a decision that writes nothing. */
    public enum Fault {
        NONE,
        /** The store cannot be reached. */
        STORE_DOWN,
        /** The transaction is rolled back, and the decision runs again. */
        RERUN,
        /** The commit is sent and never arrives. */
        COMMIT_LOST,
        /** The commit arrives, and its reply does not. */
        REPLY_LOST
    }

    private final SpinRepository store;
    private final Queue<Fault> script = new ConcurrentLinkedQueue<>();
    private final AtomicInteger calls = new AtomicInteger();
    private volatile Fault afterScript = Fault.NONE;
    private volatile boolean campaignReadsFail;
    private final AtomicBoolean nextCampaignReadIsSilent = new AtomicBoolean();
    private volatile CompletableFuture<Boolean> listings = CompletableFuture.completedFuture(true);
    private volatile CompletableFuture<Boolean> playerReads = CompletableFuture.completedFuture(true);
    private volatile Duration clockError = Duration.ZERO;
    private volatile Function<Supplier<CompletableFuture<Integer>>, CompletableFuture<Integer>> around = Supplier::get;
    private volatile UnaryOperator<Decision> deciding = UnaryOperator.identity();

    private volatile UnaryOperator<List<HistoryEntry>> restamping = UnaryOperator.identity();

    public FaultyRepository(SpinRepository store) {
        this.store = store;
    }

    /** Sets the fault of the next update, and of no other. */
    public void next(Fault fault) {
        next(fault, Fault.NONE);
    }

    /** Sets the fault of the next update, and that of every later one. */
    public void next(Fault fault, Fault later) {
        script.clear();
        script.add(fault);
        afterScript = later;
    }

    /** Lets a test delay each update, or change its reply. */
    void around(Function<Supplier<CompletableFuture<Integer>>, CompletableFuture<Integer>> wrapper) {
        around = wrapper;
    }

    /** Lets a test stand between the store and each decision. */
    void deciding(UnaryOperator<Decision> wrapper) {
        deciding = wrapper;
    }

    /** Lets a test that sets the time put it on the entries of a campaign's history. */
    public void restamping(UnaryOperator<List<HistoryEntry>> change) {
        restamping = change;
    }

    void silenceNextCampaignRead() {
        nextCampaignReadIsSilent.set(true);
    }

    /** Makes listings of the campaigns wait until the gate is completed. */
    CompletableFuture<Boolean> holdListings() {
        listings = new CompletableFuture<>();
        return listings;
    }

    /** Makes reads of players wait until the gate is completed. */
    CompletableFuture<Boolean> holdPlayerReads() {
        playerReads = new CompletableFuture<>();
        return playerReads;
    }

    void failCampaignReads() {
        campaignReadsFail = true;
    }

    void clockError(Duration error) {
        clockError = error;
    }

    /** How often a player or the campaign has been read or updated. */
    int calls() {
        return calls.get();
    }

    @Override
    public CompletableFuture<Integer> update(String campaignId, long uid, Decision decision, Call call) {
        calls.incrementAndGet();
        Fault fault = Objects.requireNonNullElse(script.poll(), afterScript);
        if (fault == Fault.STORE_DOWN) {
            return CompletableFuture.failedFuture(new IOException("The store is down"));
        }
        AtomicBoolean writes = new AtomicBoolean();
        Decision wrapped = deciding.apply(decision);
        Decision watched = view -> {
            try {
                if (fault == Fault.RERUN) {
                    wrapped.decide(view);
                }
                Optional<Change> change = wrapped.decide(view);
                writes.set(change.isPresent());
                return fault == Fault.COMMIT_LOST ? Optional.empty() : change;
            } catch (NotLoaded e) {
                // The engine loads the version and updates again, and the fault is meant for that.
                script.add(fault);
                throw e;
            }
        };
        if (fault == Fault.NONE || fault == Fault.RERUN) {
            return around.apply(() -> store.update(campaignId, uid, watched, call));
        }
        return store.update(campaignId, uid, watched, Call.within(call.remaining()))
                .thenCompose(size -> writes.get() && call.beginCommit()
                        ? CompletableFuture.failedFuture(new IOException("The connection broke"))
                        : CompletableFuture.completedFuture(size));
    }

    @Override
    public CompletableFuture<PlayerState> player(String campaignId, long uid, Call call) {
        calls.incrementAndGet();
        return playerReads.thenCompose(open -> store.player(campaignId, uid, call));
    }

    @Override
    public CompletableFuture<List<StockLevel>> stock(String campaignId, Predicate<StockLevel> filter, Call call) {
        calls.incrementAndGet();
        return store.stock(campaignId, filter, call);
    }

    @Override
    public CompletableFuture<List<SpinRecord>> records(
            String campaignId, long uid, long beforeSequence, int limit, Call call) {
        calls.incrementAndGet();
        return store.records(campaignId, uid, beforeSequence, limit, call);
    }

    @Override
    public CampaignStore campaigns() {
        return new Campaigns();
    }

    @Override
    public PayoutStore payouts() {
        return store.payouts();
    }

    @Override
    public Optional<TextIdStore> textIds() {
        return store.textIds();
    }

    @Override
    public BookStore books() {
        return store.books();
    }

    private final class Campaigns implements CampaignStore {
        @Override
        public CompletableFuture<Boolean> publish(
                String campaignId, long revision, NewVersion version, String by, Call call) {
            return store.campaigns().publish(campaignId, revision, version, by, call);
        }

        @Override
        public CompletableFuture<Boolean> withdraw(
                String campaignId, long revision, int version, String by, Call call) {
            return store.campaigns().withdraw(campaignId, revision, version, by, call);
        }

        @Override
        public CompletableFuture<Boolean> markDeleted(String campaignId, long revision, Call call) {
            return store.campaigns().markDeleted(campaignId, revision, call);
        }

        @Override
        public CompletableFuture<Integer> lastTagged(String campaignId, Set<String> tags, int highest, Call call) {
            return store.campaigns().lastTagged(campaignId, tags, highest, call);
        }

        @Override
        public CompletableFuture<List<Stored>> readAll(Set<String> inFull, Call call) {
            return store.campaigns().readAll(inFull, call);
        }

        @Override
        public CompletableFuture<Set<String>> ids(Call call) {
            calls.incrementAndGet();
            return listings.thenCompose(open -> store.campaigns().ids(call));
        }

        @Override
        public CompletableFuture<?> definitions(
                Map<String, Integer> versions, BiConsumer<String, Map<String, String>> sink, Call call) {
            return store.campaigns().definitions(versions, sink, call);
        }

        @Override
        public CompletableFuture<Instant> time(Call call) {
            return store.campaigns().time(call).thenApply(time -> time.plus(clockError));
        }

        @Override
        public CompletableFuture<Stored> read(String campaignId, long knownRevision, Set<String> prizeIds, Call call) {
            calls.incrementAndGet();
            if (nextCampaignReadIsSilent.getAndSet(false)) {
                return new CompletableFuture<>();
            }
            if (campaignReadsFail) {
                return CompletableFuture.failedFuture(new IllegalStateException("The store is down"));
            }
            return store.campaigns()
                    .read(campaignId, knownRevision, prizeIds, call)
                    .thenApply(read -> new Stored(
                            campaignId,
                            read.revision(),
                            read.versions(),
                            read.paused(),
                            read.deleted(),
                            read.stock(),
                            read.storeTime().plus(clockError)));
        }

        @Override
        public CompletableFuture<?> setPaused(String campaignId, boolean paused, String by, Call call) {
            return store.campaigns().setPaused(campaignId, paused, by, call);
        }

        @Override
        public CompletableFuture<List<HistoryEntry>> history(String campaignId, Call call) {
            return store.campaigns().history(campaignId, call).thenApply(restamping);
        }
    }
}
