package dev.luckyreward.payout;

import java.util.List;

/** A wallet that credits many payouts in one transaction. It is called from several threads. */
@FunctionalInterface
public interface PayoutBatchHandler {

    /**
     * Credits them all, each once for its key as {@link PayoutHandler#pay} explains.
     *
     * @param payouts one or more payouts of one campaign, in order of uid
     * @throws Exception to have them sent again in smaller batches. Only a payout that fails alone has used an attempt
     */
    void pay(List<Payout> payouts) throws Exception;
}
