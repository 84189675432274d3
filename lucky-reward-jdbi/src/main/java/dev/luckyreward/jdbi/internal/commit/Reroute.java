package dev.luckyreward.jdbi.internal.commit;

/** Ends a decision that would hold up the rest of its batch, and names the queue in which it belongs. */
final class Reroute extends RuntimeException {
    private static final long serialVersionUID = 1;

    final Route route;

    Reroute(Route route) {
        super(null, null, false, false);
        this.route = route;
    }
}
