package dev.luckyreward.payout;

/**
 * One attempt to pay for an order. An order whose charge was declined or refunded gets a new one when it is tried again.
 *
 * @param key unique everywhere, and free of the uid: 32 random hex digits
 * @param campaignId the campaign in which the spins are bought
 * @param uid the player
 * @param textId the player's {@linkplain dev.luckyreward.LuckyReward#uid(String) text id}; empty for a numeric uid, and
 *     in the refund of a player who has been erased
 * @param orderKey the host's id for the order
 * @param asset what to take
 * @param amount how much, in minor units; at least 1
 */
public record Charge(
        String key, String campaignId, long uid, String textId, String orderKey, String asset, long amount) {
    /** The same charge with this text id. */
    public Charge withTextId(String other) {
        return new Charge(key, campaignId, uid, other, orderKey, asset, amount);
    }
}
