package dev.luckyreward.campaign;

import java.util.Objects;

/** A reward of one amount. */
record FixedReward(Reward.Kind kind, String asset, long amount) implements Reward {
    FixedReward {
        Objects.requireNonNull(asset, "asset");
    }

    @Override
    public long min() {
        return amount;
    }

    @Override
    public long max() {
        return amount;
    }
}
