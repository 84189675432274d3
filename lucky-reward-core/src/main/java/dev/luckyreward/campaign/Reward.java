package dev.luckyreward.campaign;

import java.util.Objects;

/**
 * What a prize gives. Amounts are minor units. {@link Campaign.Builder#build()} checks them, naming the prize.
 *
 * @param kind what the amount counts
 * @param asset the host's name for the asset; empty for the other kinds
 * @param min the least amount
 * @param max the greatest amount, included; equal to {@code min} in a reward that was won
 */
public record Reward(Kind kind, String asset, long min, long max) {

    /** What the amount of a reward counts. */
    public enum Kind {
        /** Adds to {@code myAmount}. */
        PROGRESS,
        /** Is owed to the player through a payout. */
        ASSET,
        /** Adds spins. */
        SPINS,
        /** Gives nothing. */
        NOTHING
    }

    /** Prefer the static factories. */
    public Reward {
        Objects.requireNonNull(kind, "kind");
        Objects.requireNonNull(asset, "asset");
    }

    /** Adds a fixed amount to {@code myAmount}. */
    public static Reward progress(long amount) {
        return progress(amount, amount);
    }

    /** Adds a uniformly drawn amount, both ends included, to {@code myAmount}. */
    public static Reward progress(long min, long max) {
        return new Reward(Kind.PROGRESS, "", min, max);
    }

    /** Owes the player an amount of one of the host's assets. */
    public static Reward asset(String asset, long amount) {
        return new Reward(Kind.ASSET, asset, amount, amount);
    }

    /** Gives cycle spins, or kept spins if a kept spin paid for the win. */
    public static Reward spins(long count) {
        return new Reward(Kind.SPINS, "", count, count);
    }

    /** Gives nothing. */
    public static Reward nothing() {
        return new Reward(Kind.NOTHING, "", 0, 0);
    }

    /**
     * The amount of a reward that is fixed, as every won reward is.
     *
     * @throws IllegalStateException for a range
     */
    public long amount() {
        if (min != max) {
            throw new IllegalStateException("A range has no single amount");
        }
        return min;
    }

    /** The amount if the reward is of this kind, and otherwise 0. */
    public long amountOf(Kind wanted) {
        return kind == wanted ? amount() : 0;
    }

    /** A few words for a person, such as {@code 5 gem}. */
    public String describe() {
        String amount = min == max ? Long.toString(min) : min + " to " + max;
        return switch (kind) {
            case PROGRESS -> amount + " progress";
            case ASSET -> amount + " " + asset;
            case SPINS -> amount + (max == 1 ? " spin" : " spins");
            case NOTHING -> "nothing";
        };
    }
}
