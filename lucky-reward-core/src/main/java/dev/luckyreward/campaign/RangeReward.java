package dev.luckyreward.campaign;

import java.util.Objects;

/** A reward whose amount is drawn. */
record RangeReward(Reward.Kind kind, String asset, long min, long max) implements Reward {
    RangeReward {
        Objects.requireNonNull(asset, "asset");
    }

    static Reward of(Kind kind, String asset, long min, long max) {
        return min == max ? new FixedReward(kind, asset, min) : new RangeReward(kind, asset, min, max);
    }

    @Override
    public long amount() {
        throw new IllegalStateException("A range has no single amount");
    }
}
