package dev.luckyreward.campaign;

/**
 * What a prize gives. Amounts are in the host's smallest unit, such as cents. {@link Campaign.Builder#build()} checks
 * them, naming the prize.
 */
public sealed interface Reward permits FixedReward, RangeReward {
    /** What the amount of a reward counts. */
    enum Kind {
        /** Adds to {@code myAmount}. */
        PROGRESS,
        /** Is owed to the player through a payout. */
        ASSET,
        /** Adds spins. */
        SPINS,
        /** Gives nothing. */
        NOTHING
    }

    /** Adds a fixed amount to {@code myAmount}. */
    static Reward progress(long amount) {
        return progress(amount, amount);
    }

    /** Adds a uniformly drawn amount, both ends included, to {@code myAmount}. */
    static Reward progress(long min, long max) {
        return RangeReward.of(Kind.PROGRESS, "", min, max);
    }

    /** Owes the player an amount of one of the host's assets. */
    static Reward asset(String asset, long amount) {
        return new FixedReward(Kind.ASSET, asset, amount);
    }

    /** Gives cycle spins, or kept spins if a kept spin paid for the win. */
    static Reward spins(long count) {
        return new FixedReward(Kind.SPINS, "", count);
    }

    /** Gives nothing. */
    static Reward nothing() {
        return new FixedReward(Kind.NOTHING, "", 0);
    }

    /** What the amount counts. */
    Kind kind();

    /** The host's name for the asset; empty for the other kinds. */
    String asset();

    /** The least amount. */
    long min();

    /** The greatest amount, which is included. */
    long max();

    /**
     * The amount of a reward that is fixed, as every won reward is.
     *
     * @throws IllegalStateException for a range
     */
    long amount();

    /** The same kind of reward, of this amount. */
    default Reward withAmount(long amount) {
        return new FixedReward(kind(), asset(), amount);
    }

    /** The amount if the reward is of this kind, and otherwise 0. */
    default long amountOf(Kind wanted) {
        return kind() == wanted ? amount() : 0;
    }

    /** A few words for a person, such as {@code 5 gem}. */
    default String describe() {
        String amount = min() == max() ? Long.toString(min()) : min() + " to " + max();
        return switch (kind()) {
            case PROGRESS -> amount + " progress";
            case ASSET -> amount + " " + asset();
            case SPINS -> amount + (max() == 1 ? " spin" : " spins");
            case NOTHING -> "nothing";
        };
    }
}
