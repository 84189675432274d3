package dev.luckyreward.books;

/**
 * What purchases have moved in the host's wallet, in one asset. An order counts once it is drawn or refunded.
 *
 * @param charged all that debits took
 * @param refunded what was given back, because its order was not drawn
 */
public record Payments(long charged, long refunded) {
    /** What paid for spins. */
    public long kept() {
        return charged - refunded;
    }

    /** The sum of both. */
    public Payments plus(Payments other) {
        return new Payments(Math.addExact(charged, other.charged), Math.addExact(refunded, other.refunded));
    }
}
