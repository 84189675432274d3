package dev.luckyreward.jdbi.internal.commit;

import java.util.HashSet;
import java.util.Set;

/**
 * Says which campaign may use {@link Route#WAITS_FOR_STOCK}. Waiting for the lock is the fair way to share stock between
 * nodes, but a second campaign in that queue would wait for the first one's stock too.
 */
final class StockTurn {
    private final Set<PendingUpdate> admitted = new HashSet<>();
    private String campaignId = "";

    /** Whether the queue is in use, by this campaign. */
    synchronized boolean belongsTo(String campaign) {
        return !admitted.isEmpty() && campaignId.equals(campaign);
    }

    /** Admits the update, unless another campaign has the turn. It keeps the turn until all its updates have ended. */
    @SuppressWarnings("FutureReturnValueIgnored")
    synchronized boolean admit(PendingUpdate update) {
        if (!admitted.isEmpty() && !campaignId.equals(update.campaignId)) {
            return false;
        }
        campaignId = update.campaignId;
        if (admitted.add(update)) {
            update.result().whenComplete((batchSize, failure) -> leave(update));
        }
        return true;
    }

    private synchronized void leave(PendingUpdate update) {
        admitted.remove(update);
    }
}
