package dev.luckyreward.port;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.internal.memory.InMemoryRepository;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/**
 * Stores players, and commits what core decides about them. It holds no rule.
 *
 * <p>No method of this port or its parts may block: each queues the work and returns. The engine enforces the deadline,
 * and turns any failure into a fault. One repository serves any number of campaigns and engines.
 *
 * <p>The abstract methods here, in {@link CampaignStore} and in {@link PlayerView} are enough to run spins. The others are
 * optional: a call that needs one which has no working default throws a {@code SetupException} that names it.
 */
public interface SpinRepository {

    /** A repository for one JVM and for tests. It forgets everything with the process. */
    static SpinRepository inMemory() {
        return new InMemoryRepository(InstantSource.system());
    }

    /**
     * Loads the player, lets core decide, and commits the change whole.
     *
     * <ul>
     *   <li>Updates of one player are serial, across nodes. A change decided on a state that another commit has since
     *       written, even to the same values, must never commit.
     *   <li>Ask {@link Call#beginCommit()} before committing a change, and call {@link Call#rolledBack()} only when
     *       certain that it did not commit.
     *   <li>The decision may run again after a rollback, and may share its transaction with those of other players.
     * </ul>
     *
     * @return how many updates shared the transaction, once the change is durable; or the decision's own exception
     */
    CompletableFuture<Integer> update(String campaignId, long uid, Decision decision, Call call);

    /** The player as last committed, or {@link PlayerState#blank} if unknown. Takes no lock. */
    CompletableFuture<PlayerState> player(String campaignId, long uid, Call call);

    /** Where campaign versions are kept. */
    CampaignStore campaigns();

    /**
     * Whether there is room for a new update, which core asks before it takes the player's lock. This is the place to
     * shed overload: it comes before any roll, so a refusal cannot favour one prize over another.
     *
     * @param hasKey whether it is a grant, a refund or a purchase
     */
    default boolean admits(String campaignId, long uid, boolean hasKey, Call call) {
        return true;
    }

    /** The stock levels that are wanted, as last committed, for a player's odds. Takes no lock. */
    default CompletableFuture<List<StockLevel>> stock(String campaignId, Predicate<StockLevel> wanted, Call call) {
        return campaigns()
                .read(campaignId, 0, null, call)
                .thenApply(stored -> stored.stock().stream().filter(wanted).toList());
    }

    /** The player's newest records with a sequence below the given one, newest first. */
    default CompletableFuture<List<SpinRecord>> records(
            String campaignId, long uid, long beforeSequence, int limit, Call call) {
        return Unsupported.failed("SpinRepository.records");
    }

    /**
     * Tries the store for a health check, and changes nothing.
     *
     * @return the time by the store's own clock; or a failure, which is a {@code SetupException} if the schema is at fault
     */
    default CompletableFuture<Instant> check(Call call) {
        return campaigns().read("health", 0, Set.of(), call).thenApply(CampaignStore.Stored::storeTime);
    }

    /** Delivers the payouts that {@link #update} has stored. */
    default PayoutStore payouts() {
        throw Unsupported.fault("SpinRepository.payouts");
    }

    /** Reports, erasure and deletion. */
    default BookStore books() {
        throw Unsupported.fault("SpinRepository.books");
    }

    /** The uids of accounts that are known by text; empty if this store keeps none. */
    default Optional<TextIdStore> textIds() {
        return Optional.empty();
    }

    /** Core's part of an update. */
    @FunctionalInterface
    interface Decision {
        /** The change to commit, if any. A refusal is thrown. */
        Optional<Change> decide(PlayerView view);
    }
}
