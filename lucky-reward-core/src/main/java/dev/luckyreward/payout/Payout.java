package dev.luckyreward.payout;

import java.time.Instant;

/**
 * An asset that is owed to a player. It is written in the commit of the spin that won it. Once it is paid, only that
 * spin's record is kept. So a paid payout in an export has 0 attempts, and is due when it was won.
 *
 * @param key the same on every delivery, unique everywhere, and free of the uid: 32 random hex digits
 * @param campaignId the campaign in which it was won
 * @param uid the player
 * @param sequence the sequence of the spin's record
 * @param spinId the id of that spin
 * @param prizeId the prize that the spin gave, also where a milestone or the target is what owes this
 * @param cause what owes it
 * @param part its place among the assets that its cause gave on that spin, from 0
 * @param asset what to credit
 * @param amount how much, in minor units
 * @param wonAt when the spin was made
 * @param state how far delivery has come
 * @param attempts how often it has been tried since it was won or redriven; for a handler, with this try
 * @param dueAt when it may next be claimed; once paid or parked, when that happened
 * @param lastError why the last attempt failed, or empty
 * @param textId the player's newest text id; empty for a numeric uid
 */
public record Payout(
        String key,
        String campaignId,
        long uid,
        long sequence,
        String spinId,
        String prizeId,
        Cause cause,
        int part,
        String asset,
        long amount,
        Instant wonAt,
        State state,
        int attempts,
        Instant dueAt,
        String lastError,
        String textId) {

    /** Why a payout is owed. */
    public enum Cause {
        /** The spin drew an asset. */
        PRIZE,
        /** The spin reached the target. */
        TARGET,
        /** The spin reached a milestone. */
        MILESTONE,
        /**
         * A purchase is under way, and its charge is owed back unless its spins are drawn. The key is the charge's, and the
         * sequence is negative. A dispatcher gives it to {@link Wallet#refund}, and never to a handler.
         */
        ORDER
    }

    /** How far delivery has come. */
    public enum State {
        /** It waits for an attempt, or one is under way. */
        PENDING,
        /** The handler has returned normally. */
        PAID,
        /** It failed too often, and waits for an operator to redrive it. */
        PARKED,
        /** An operator cancelled it. Like a paid one, it is seen only in an export or a timeline. */
        CANCELLED
    }

    /** Whether it has yet to be paid, and is not cancelled. */
    public boolean isOwed() {
        return state == State.PENDING || state == State.PARKED;
    }

    /** The same debt at another point of its delivery. */
    public Payout with(State state, int attempts, Instant dueAt, String lastError) {
        return new Payout(
                key,
                campaignId,
                uid,
                sequence,
                spinId,
                prizeId,
                cause,
                part,
                asset,
                amount,
                wonAt,
                state,
                attempts,
                dueAt,
                lastError,
                textId);
    }

    /** The same debt, with its player's text id. */
    public Payout withTextId(String text) {
        return text.equals(textId)
                ? this
                : new Payout(
                        key,
                        campaignId,
                        uid,
                        sequence,
                        spinId,
                        prizeId,
                        cause,
                        part,
                        asset,
                        amount,
                        wonAt,
                        state,
                        attempts,
                        dueAt,
                        lastError,
                        text);
    }
}
