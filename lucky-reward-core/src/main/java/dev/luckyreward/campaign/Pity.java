package dev.luckyreward.campaign;

import java.util.ArrayList;
import java.util.List;

/**
 * Raises the chance of a prize, or of a group of prizes, for a player who keeps missing it. Spins are numbered from 1
 * since the player last won one of them. Start from {@link #of}.
 *
 * @param prizeIds the wheel prizes covered, which share the raised chance by their weights
 * @param guaranteedAt the spin that is certain, or 0 for none
 * @param rampFrom the first spin with a raised chance, or 0 for none
 * @param rampBasisPoints how much the chance rises with each spin, in hundredths of a percentage point
 */
public record Pity(List<String> prizeIds, int guaranteedAt, int rampFrom, int rampBasisPoints) {
    static final int CERTAIN = 10_000;

    /** Prefer {@link #of}. */
    public Pity {
        prizeIds = List.copyOf(prizeIds);
    }

    /** A rule for these prizes. Give it a guarantee, a ramp or both. */
    public static Pity of(String prizeId, String... others) {
        List<String> ids = new ArrayList<>(List.of(others));
        ids.add(0, prizeId);
        return new Pity(ids, 0, 0, 0);
    }

    /** This rule, with the given spin certain. */
    public Pity guaranteedAt(int spin) {
        return new Pity(prizeIds, positive("guaranteedAt", spin), rampFrom, rampBasisPoints);
    }

    /** This rule, with the chance one step higher on the given spin, two on the next, and so on. */
    public Pity rampFrom(int spin, int basisPoints) {
        return new Pity(prizeIds, guaranteedAt, positive("rampFrom", spin), basisPoints);
    }

    private int positive(String part, int spin) {
        if (spin < 1) {
            throw new IllegalArgumentException("Pity for " + prizeIds + ": " + part + " must be at least 1");
        }
        return spin;
    }

    /** The basis points added to the group's chance on the spin that follows this many misses. */
    long boost(long misses) {
        long spin = misses + 1;
        if (guaranteedAt > 0 && spin >= guaranteedAt) {
            return CERTAIN;
        }
        long steps = Math.min(Math.max(0, spin - rampFrom + 1), CERTAIN);
        return Math.min(steps * rampBasisPoints, CERTAIN);
    }
}
