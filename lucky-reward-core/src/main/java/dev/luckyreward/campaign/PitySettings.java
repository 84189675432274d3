package dev.luckyreward.campaign;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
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
        int featuredAfter,
        @Nullable Integer featuredFrom,
        boolean isChosenByPlayer,
        List<String> resetBy,
        boolean countsWithinCall,
        boolean isOnce)
        implements Pity {
    PitySettings {
        Objects.requireNonNull(name, "name");
        prizeIds = List.copyOf(prizeIds);
        ramp = List.copyOf(ramp);
        featured = List.copyOf(featured);
        resetBy = List.copyOf(resetBy);
    }

    @Override
    public Pity named(String ruleName) {
        return with(next -> next.name = ruleName);
    }

    @Override
    public Pity guaranteedAt(int spin) {
        return with(next -> next.guaranteedAt = spin);
    }

    @Override
    public Pity rampFrom(int spin, double basisPoints) {
        return with(next -> next.ramp.add(new Slope(spin, BigDecimal.valueOf(basisPoints))));
    }

    @Override
    public Pity featured(List<String> ids) {
        return with(next -> next.featured = ids);
    }

    @Override
    public Pity featuredAfter(int wins) {
        return with(next -> next.featuredAfter = wins);
    }

    @Override
    public Pity featuredFrom(int spin) {
        return with(next -> next.featuredFrom = spin);
    }

    @Override
    public Pity playerChooses() {
        return with(next -> next.playerChooses = true);
    }

    @Override
    public Pity once() {
        return with(next -> next.once = true);
    }

    @Override
    public Pity resetBy(List<String> ruleNames) {
        return with(next -> next.resetBy = ruleNames);
    }

    @Override
    public Pity withinCall() {
        return with(next -> next.withinCall = true);
    }

    Pity covering(List<String> ids) {
        return with(next -> next.prizeIds = ids);
    }

    static List<String> list(String first, String[] others) {
        return Stream.concat(Stream.of(first), Stream.of(others)).toList();
    }

    private Pity with(Consumer<Draft> change) {
        Draft next = new Draft();
        change.accept(next);
        return new PitySettings(
                next.name,
                next.prizeIds,
                tier,
                next.guaranteedAt,
                next.ramp,
                next.featured,
                next.featuredAfter,
                next.featuredFrom,
                next.playerChooses,
                next.resetBy,
                next.withinCall,
                next.once);
    }

    /** A copy of the fields that can be changed. */
    private final class Draft {
        private String name = name();
        private List<String> prizeIds = prizeIds();
        private @Nullable Integer guaranteedAt = guaranteedAt();
        private final List<Slope> ramp = new ArrayList<>(ramp());
        private List<String> featured = featured();
        private int featuredAfter = featuredAfter();
        private @Nullable Integer featuredFrom = featuredFrom();
        private boolean playerChooses = isChosenByPlayer();
        private boolean once = isOnce();
        private List<String> resetBy = resetBy();
        private boolean withinCall = countsWithinCall();
    }
}
