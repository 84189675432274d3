package dev.luckyreward.campaign;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields of a {@link Pity}. */
record PitySettings(
        String name,
        List<String> prizeIds,
        @Nullable String tier,
        @Nullable Integer guaranteedAt,
        List<Slope> ramp,
        List<String> featured,
        List<String> resetBy,
        boolean countsWithinCall)
        implements Pity {
    PitySettings {
        Objects.requireNonNull(name, "name");
        prizeIds = List.copyOf(prizeIds);
        ramp = List.copyOf(ramp);
    }

    @Override
    public Pity named(String ruleName) {
        return new PitySettings(ruleName, prizeIds, tier, guaranteedAt, ramp, featured, resetBy, countsWithinCall);
    }

    @Override
    public Pity guaranteedAt(int spin) {
        return new PitySettings(name, prizeIds, tier, spin, ramp, featured, resetBy, countsWithinCall);
    }

    @Override
    public Pity rampFrom(int spin, double basisPoints) {
        List<Slope> slopes = new ArrayList<>(ramp);
        slopes.add(new Slope(spin, BigDecimal.valueOf(basisPoints)));
        return new PitySettings(name, prizeIds, tier, guaranteedAt, slopes, featured, resetBy, countsWithinCall);
    }

    @Override
    public Pity featured(String prizeId, String... others) {
        return new PitySettings(name, prizeIds, tier, guaranteedAt, ramp, list(prizeId, others), resetBy, countsWithinCall);
    }

    @Override
    public Pity resetBy(String ruleName, String... others) {
        return new PitySettings(name, prizeIds, tier, guaranteedAt, ramp, featured, list(ruleName, others), countsWithinCall);
    }

    @Override
    public Pity withinCall() {
        return new PitySettings(name, prizeIds, tier, guaranteedAt, ramp, featured, resetBy, true);
    }

    Pity covering(List<String> ids) {
        return new PitySettings(name, ids, tier, guaranteedAt, ramp, featured, resetBy, countsWithinCall);
    }

    static List<String> list(String first, String[] others) {
        return Stream.concat(Stream.of(first), Stream.of(others)).toList();
    }
}
