package dev.luckyreward.jdbi.internal.commit;

/** The queues of {@link GroupCommit}. Work that could hold up other updates has a queue of its own. */
enum Route {
    /** Most updates. One thread decides and writes while the other waits for the disk; more only shrink the batches. */
    ORDINARY(2, 256),
    /** Draws that expect a stocked prize. One thread serves them, so that they do not compete for the stock rows. */
    EXPECTS_STOCK(1, 256),
    /** Draws whose stock is locked elsewhere. Only this queue waits for that lock, for one campaign at a time. */
    WAITS_FOR_STOCK(1, 256),
    /**
     * Updates that may make queries of their own. A refund makes up to three and a grant with a new key none, so the
     * speed of one batch says little of the next, and a batch is kept small enough for the worst.
     */
    LOOKS_UP(1, 32),
    /** Updates whose batch waited for a lock in vain. Each gets a transaction to itself. */
    ALONE(2, 1);

    final int threads;
    final int maxRows;

    Route(int threads, int maxRows) {
        this.threads = threads;
        this.maxRows = maxRows;
    }
}
