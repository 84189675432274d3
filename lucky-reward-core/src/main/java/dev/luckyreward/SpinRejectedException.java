package dev.luckyreward;

/** The rules refuse the call, and nothing was written. It is an answer and not a fault. */
public final class SpinRejectedException extends LuckyRewardException {
    private static final long serialVersionUID = 1;

    /** Why a call is refused, in order of precedence. None depends on a roll. */
    public enum Reason {
        /** Another call holds the player's lock. */
        SPIN_IN_PROGRESS("Spin is in progress, please try again"),
        /** No campaign with this id is stored, or it was deleted. */
        UNKNOWN_CAMPAIGN("There is no such campaign"),
        /** The player was erased from this campaign. */
        PLAYER_ERASED("This player has been erased"),
        /** The key was used, and the history that says what it did has been purged. It can never be used again. */
        KEY_PURGED("This key was used before, and its history has been purged"),
        /** The order was revoked before it came. */
        ORDER_REVOKED("This order has been revoked"),
        /** The version or the price is not the one that the order names, or the price changed while the wallet was asked. */
        OFFER_CHANGED("The offer has changed"),
        /** The campaign has not started, or has ended. */
        CAMPAIGN_CLOSED("The campaign is not running"),
        /** An operator has paused the campaign. */
        CAMPAIGN_PAUSED("The campaign is paused"),
        /** The target was reached; the next chest comes when the cycle ends. */
        CYCLE_COMPLETE("This cycle is complete"),
        /** A spin needs this cycle's chest to be open. */
        CHEST_NOT_OPENED("Open the chest first"),
        /** This cycle's chest is open already, or the campaign has no chest. */
        CHEST_ALREADY_OPENED("The chest is already open"),
        /** The call names a wheel that cannot be chosen, or names none where it must. */
        UNKNOWN_WHEEL("There is no such wheel"),
        /** The prize is not one that a player can choose on this wheel. */
        UNKNOWN_CHOICE("The prize cannot be chosen"),
        /** The wheel has not started, or has ended. */
        WHEEL_CLOSED("The wheel is not running"),
        /** The player's box has no prize left, or fewer than the spins being bought. */
        BOX_EMPTY("The box is empty"),
        /** A tier with no fallback has no unique prize left for the player, or the wheel has fewer than the spins being bought. */
        ALL_OWNED("There is no prize left that the player does not own"),
        /** The player has fewer spins than were asked for. */
        NO_SPINS("Not enough spins"),
        /** The wheel has no price, or none in the asset that the order names. */
        NOT_FOR_SALE("The wheel has no such price"),
        /** The wallet declined the charge. */
        INSUFFICIENT_FUNDS("Not enough to pay for the spins");

        private final String message;

        Reason(String message) {
            this.message = message;
        }
    }

    /** Why the call was refused. */
    private final Reason reason;

    /** A refusal with the reason's own message. */
    public SpinRejectedException(Reason reason) {
        this(reason, reason.message);
    }

    /** A refusal with a message that says more. */
    public SpinRejectedException(Reason reason, String message) {
        super(message, null, true);
        this.reason = reason;
    }

    /** Why the call was refused. */
    public Reason reason() {
        return reason;
    }

    /** Names the reason before the message, which alone is fit for a player. */
    @Override
    @SuppressWarnings("OverrideThrowableToString")
    public String toString() {
        return getClass().getName() + ": " + reason + ": " + getMessage();
    }
}
