package dev.luckyreward.campaign;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What a prize gives. Amounts are in the host's smallest unit, such as cents. {@link Campaign.Builder#build()} checks
 * them, naming the prize.
 */
public sealed interface Reward permits FixedReward, RangeReward, BundleReward {
    /** What the amount of a reward counts. */
    enum Kind {
        /** Adds to {@code myAmount}. */
        PROGRESS,
        /** Is owed to the player through a payout. */
        ASSET,
        /** Adds spins. */
        SPINS,
        /** Gives nothing. */
        NOTHING,
        /** Gives each of its {@link Reward#parts()}, and has no amount of its own. */
        BUNDLE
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

    /** Owes the player a uniformly drawn amount of an asset, both ends included. */
    static Reward asset(String asset, long min, long max) {
        return RangeReward.of(Kind.ASSET, asset, min, max);
    }

    /** Gives cycle spins, or kept spins if a kept or bought spin paid for the win. */
    static Reward spins(long count) {
        return new FixedReward(Kind.SPINS, "", count);
    }

    /** Gives a uniformly drawn number of spins, both ends included. */
    static Reward spins(long min, long max) {
        return RangeReward.of(Kind.SPINS, "", min, max);
    }

    /** Gives all of these. Each range in it is drawn by itself. */
    static Reward bundle(Reward... rewards) {
        return bundle(List.of(rewards));
    }

    /** Gives all of these. Its parts are in order of kind and asset, and a bundle of one is that reward. */
    static Reward bundle(List<Reward> rewards) {
        List<Reward> parts = rewards.stream()
                .flatMap(reward -> reward.parts().stream())
                .sorted(Comparator.comparing(Reward::kind).thenComparing(part -> part.asset()))
                .toList();
        return parts.size() > 1 ? new BundleReward(Kind.BUNDLE, parts) : parts.isEmpty() ? nothing() : parts.get(0);
    }

    /** Gives nothing. */
    static Reward nothing() {
        return new FixedReward(Kind.NOTHING, "", 0);
    }

    /** What the amount counts. */
    Kind kind();

    /** The host's name for the asset; empty for the other kinds. */
    String asset();

    /** The least amount; 0 for a bundle. */
    long min();

    /** The greatest amount, which is included; 0 for a bundle. */
    long max();

    /**
     * The amount of a reward that is fixed, as every won reward is.
     *
     * @throws IllegalStateException for a range or a bundle
     */
    long amount();

    /** The same kind of reward, of this amount. */
    default Reward withAmount(long amount) {
        return new FixedReward(kind(), asset(), amount);
    }

    /** The parts of a bundle. Any other reward is its own only part, except nothing, which has none. */
    default List<Reward> parts() {
        return kind() == Kind.NOTHING ? List.of() : List.of(this);
    }

    /** The amounts of the parts of this kind together, in a reward that has no range. */
    default long amountOf(Kind wanted) {
        long sum = 0;
        for (Reward part : parts()) {
            sum += part.kind() == wanted ? part.amount() : 0;
        }
        return sum;
    }

    /** A few words for a person, such as {@code 5 gem}. */
    default String describe() {
        String amount = min() == max() ? Long.toString(min()) : min() + " to " + max();
        return switch (kind()) {
            case PROGRESS -> amount + " progress";
            case ASSET -> amount + " " + asset();
            case SPINS -> amount + (max() == 1 ? " spin" : " spins");
            case NOTHING -> "nothing";
            case BUNDLE -> parts().stream().map(Reward::describe).collect(Collectors.joining(" + "));
        };
    }
}
