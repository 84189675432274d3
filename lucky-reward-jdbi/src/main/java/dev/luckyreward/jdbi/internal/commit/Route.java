package dev.luckyreward.jdbi.internal.commit;

/** The queues of {@link GroupCommit}. Work that could hold up other updates has a queue of its own. */
enum Route {
    /** Most updates. One thread decides and writes while the other waits for the disk; more only shrink the batches. */
    ORDINARY(2, 1),
    /** Draws that expect a stocked prize. One thread serves them, so that they do not compete for the stock rows. */
    EXPECTS_STOCK(1, 1),
    /** Draws whose stock is locked elsewhere. Only this queue waits for that lock, for one campaign at a time. */
    WAITS_FOR_STOCK(1, 1),
    /**
     * Updates that may make queries of their own. A refund makes up to three and a grant with a new key none, so the
     * speed of one batch says little of the next, and each counts for the worst.
     */
    LOOKS_UP(1, 8),
    /** Updates whose batch waited for a lock in vain. Each gets a transaction to itself. */
    ALONE(2, Route.BATCH_ROWS);

    static final int BATCH_ROWS = 256;

    final int threads;
    /** The least that an update counts for, of the rows in a batch. */
    final int minRows;

    Route(int threads, int minRows) {
        this.threads = threads;
        this.minRows = minRows;
    }
}
