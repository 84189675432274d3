package dev.luckyreward.campaign;

import java.util.List;

/** The fields of a {@link Pity}. */
record PitySettings(List<String> prizeIds, int guaranteedAt, int rampFrom, int rampBasisPoints) implements Pity {
    PitySettings {
        prizeIds = List.copyOf(prizeIds);
    }

    @Override
    public Pity guaranteedAt(int spin) {
        return new PitySettings(prizeIds, positive("guaranteedAt", spin), rampFrom, rampBasisPoints);
    }

    @Override
    public Pity rampFrom(int spin, int basisPoints) {
        return new PitySettings(prizeIds, guaranteedAt, positive("rampFrom", spin), basisPoints);
    }

    private int positive(String part, int spin) {
        if (spin < 1) {
            throw new IllegalArgumentException("Pity for " + prizeIds + ": " + part + " must be at least 1");
        }
        return spin;
    }
}
