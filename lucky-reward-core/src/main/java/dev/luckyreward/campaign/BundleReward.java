package dev.luckyreward.campaign;

import java.util.List;

/** Two or more rewards that come together. The kind is a component so that JSON shows it. */
record BundleReward(Reward.Kind kind, List<Reward> parts) implements Reward {
    @Override
    public String asset() {
        return "";
    }

    @Override
    public long min() {
        return 0;
    }

    @Override
    public long max() {
        return 0;
    }

    @Override
    public long amount() {
        throw new IllegalStateException("A bundle has no single amount; see parts()");
    }
}
