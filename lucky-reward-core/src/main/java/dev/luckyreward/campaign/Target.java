package dev.luckyreward.campaign;

import java.util.Objects;

/**
 * The goal of a cycle.
 *
 * @param amount the {@code myAmount} that completes the cycle
 * @param reward the assets paid for reaching it
 */
public record Target(long amount, Reward reward) {
    /** Made by {@link Campaign.Builder#target}. */
    public Target {
        Objects.requireNonNull(reward, "reward");
    }
}
