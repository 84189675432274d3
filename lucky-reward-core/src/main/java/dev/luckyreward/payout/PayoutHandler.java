package dev.luckyreward.payout;

/** The host's wallet. It is called from several threads, outside any transaction of the library. */
@FunctionalInterface
public interface PayoutHandler {

    /**
     * Credits the payout. The same one can come again, even while this call runs, so store {@link Payout#key()} under a
     * unique constraint in the commit that credits it, and return normally if it is already there.
     *
     * @throws Exception to have it sent again after a back-off
     */
    void pay(Payout payout) throws Exception;
}
