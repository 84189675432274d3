package dev.luckyreward.campaign;

import java.util.Objects;

/**
 * A reward for making a number of spins, which comes on top of that spin's prize. Spins are counted within the cycle,
 * or for good in a campaign that has none. The chest is not counted.
 *
 * @param spin the spin that earns it, counting from 1
 * @param repeats whether every multiple of that spin earns it too
 * @param reward assets or spins
 */
public record Milestone(long spin, boolean repeats, Reward reward) {
    /** Prefer {@link #at} and {@link #every}. */
    public Milestone {
        Objects.requireNonNull(reward, "reward");
    }

    /** A reward on this spin alone. */
    public static Milestone at(long spin, Reward reward) {
        return new Milestone(spin, false, reward);
    }

    /** A reward on every multiple of this many spins. */
    public static Milestone every(long spins, Reward reward) {
        return new Milestone(spins, true, reward);
    }

    /** Whether the spin with this number earns it. */
    public boolean isEarnedBy(long number) {
        return repeats ? number % spin == 0 : number == spin;
    }
}
