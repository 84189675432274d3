package dev.luckyreward.payout;

/**
 * The host's balances, which pay for a {@linkplain dev.luckyreward.SpinEngine#purchase purchase}. It is called on the
 * library's threads, outside any transaction. Calls for one charge can repeat, overlap and come in any order, from any
 * node, so both methods go by {@link Charge#key()}. Throw whenever the outcome is not certain.
 *
 * <p>To check a wallet, extend {@code WalletContract} from the test-jar of {@code lucky-reward-core}.
 */
public interface Wallet {
    /**
     * Takes the amount from the player, once for each key, and never after the key's {@link #refund}.
     *
     * @return true if this call or an earlier one took it; false if the player has too little, or the key was refunded
     */
    boolean debit(Charge charge) throws Exception;

    /**
     * Gives back what the key's debit took, once, and to the same account. If it took nothing, this keeps any later debit of the key from doing so.
     *
     * @return whether a debit of the key took the amount; the same on every repeat
     */
    boolean refund(Charge charge) throws Exception;
}
