package dev.luckyreward.campaign;

import java.util.List;
import java.util.stream.Stream;

/**
 * Raises the chance of a prize, or of a group of prizes, for a player who keeps missing it. Spins are numbered from 1
 * since the player last won one of them. Start from {@link #of}; each setting returns a changed copy.
 */
public sealed interface Pity permits PitySettings {
    /** A rule for these prizes. Give it a guarantee, a ramp or both. */
    static Pity of(String prizeId, String... others) {
        return of(Stream.concat(Stream.of(prizeId), Stream.of(others)).toList());
    }

    /** A rule for these prizes. */
    static Pity of(List<String> prizeIds) {
        return new PitySettings(prizeIds, 0, 0, 0);
    }

    /** This rule, with the given spin certain. */
    Pity guaranteedAt(int spin);

    /** The spin that is certain, or 0 for none. */
    int guaranteedAt();

    /** This rule, with the chance one step higher on the given spin, two on the next, and so on. 100 basis points are one percentage point. */
    Pity rampFrom(int spin, int basisPoints);

    /** The first spin with a raised chance, or 0 for none. */
    int rampFrom();

    /** How much the chance rises with each spin, in hundredths of a percentage point. */
    int rampBasisPoints();

    /** The prizes covered, which share the raised chance by their weights. */
    List<String> prizeIds();
}
