package dev.luckyreward.port;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.internal.memory.InMemoryRepository;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Stores players, and commits what core decides about them. It holds no rule.
 *
 * <p>No method of this port or its parts may block: each queues the work and returns. The engine enforces the deadline,
 * and turns any failure into a fault. One repository serves any number of campaigns and engines.
 */
public interface SpinRepository {

    /** A repository for one JVM and for tests. It forgets everything with the process. */
    static SpinRepository inMemory() {
        return new InMemoryRepository();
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

    /**
     * Whether there is room for a new update, which core asks before it takes the player's lock. This is the place to
     * shed overload: it comes before any roll, so a refusal cannot favour one prize over another.
     *
     * @param hasKey whether its decision will have a {@link Decision#keyHash()}
     */
    default boolean admits(String campaignId, long uid, boolean hasKey, Call call) {
        return true;
    }

    /** The player as last committed, or {@link PlayerState#blank} if unknown. Takes no lock. */
    CompletableFuture<PlayerState> player(String campaignId, long uid, Call call);

    /** The stock levels that the filter picks, as last committed. Takes no lock. */
    CompletableFuture<List<StockLevel>> stock(String campaignId, StockFilter filter, Call call);

    /** The player's newest records with a sequence below the given one, newest first. */
    CompletableFuture<List<SpinRecord>> records(String campaignId, long uid, long beforeSequence, int limit, Call call);

    /** Where campaign versions are kept. */
    CampaignStore campaigns();

    /** Where payouts wait. */
    PayoutStore payouts();

    /** Reports and erasure. */
    BookStore books();

    /** Core's part of an update. */
    @FunctionalInterface
    interface Decision {
        /** The change to commit, if any. A refusal is thrown. */
        Optional<Change> decide(PlayerView view);

        /** A guess at a prize whose stock it will ask for, so that an adapter can lock many at once. It may be wrong. */
        default Optional<String> expectedStock() {
            return Optional.empty();
        }

        /** The {@link KeyHash} that it is sure to look up, so that an adapter can queue those apart and ask for many at once. */
        default Optional<String> keyHash() {
            return Optional.empty();
        }

        /** About how many records it will write, and at least 1, for an adapter that sizes its batches. */
        default int rows() {
            return 1;
        }
    }
}
