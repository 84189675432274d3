package dev.luckyreward.internal.checks;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Tier;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.StoredText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** Collects what is wrong with a campaign. The limits keep every product and sum in the rules inside a long. */
public final class Mistakes {
    static final long MAX_AMOUNT = 1_000_000_000_000_000L;
    static final long MAX_SPINS = 1_000_000;
    private static final int MAX_PARTS = 16;

    /**
     * One mistake.
     *
     * @param subject the very {@code Prize}, {@code Wheel}, {@code Pity}, {@code Milestone} or {@code Campaign} that has it
     * @param setting the builder's name for the setting of that subject, or empty
     */
    public record Mistake(Object subject, String setting, String message) {}

    private final List<Mistake> found;
    private final Object subject;

    Mistakes(Campaign campaign) {
        this(new ArrayList<>(), campaign);
    }

    private Mistakes(List<Mistake> found, Object subject) {
        this.found = found;
        this.subject = subject;
    }

    /** Adds to the same list, about another subject. */
    Mistakes of(Object other) {
        return new Mistakes(found, other);
    }

    List<Mistake> list() {
        return found;
    }

    void require(boolean holds, String setting, Supplier<String> otherwise) {
        if (!holds) {
            found.add(new Mistake(subject, setting, otherwise.get()));
        }
    }

    void range(String setting, String what, long value, long min, long max) {
        require(
                value >= min && value <= max,
                setting,
                () -> what + " must be from " + min + " to " + max + ", not " + value);
    }

    void name(String setting, String what, String name) {
        text(setting, () -> StoredText.checkName(what, name));
    }

    void text(String setting, Runnable check) {
        try {
            check.run();
        } catch (IllegalArgumentException e) {
            found.add(new Mistake(subject, setting, String.valueOf(e.getMessage())));
        }
    }

    void reward(String owner, Reward reward) {
        require(
                reward.parts().size() <= MAX_PARTS,
                "assets",
                () -> owner + " has a bundle of more than " + MAX_PARTS + " parts");
        Set<String> seen = new HashSet<>();
        for (Reward part : reward.parts()) {
            String setting = part.kind() == Reward.Kind.ASSET
                    ? "assets"
                    : part.kind().name().toLowerCase(Locale.ROOT);
            String what = "the " + (part.kind() == Reward.Kind.ASSET ? "amount" : setting) + " of " + owner;
            require(
                    seen.add(setting + part.asset()),
                    setting,
                    () -> owner + " has " + (part.asset().isEmpty() ? setting : "'" + part.asset() + "'")
                            + " twice in its bundle");
            require(
                    part.min() <= part.max(),
                    setting,
                    () -> owner + " has a reversed range, " + part.min() + " to " + part.max());
            LongStream.of(part.min(), part.max())
                    .distinct()
                    .forEach(amount -> range(
                            setting,
                            what,
                            amount,
                            part.kind() == Reward.Kind.PROGRESS ? 0 : 1,
                            part.kind() == Reward.Kind.SPINS ? MAX_SPINS : MAX_AMOUNT));
            if (part.kind() == Reward.Kind.ASSET) {
                name(setting, "the asset of " + owner, part.asset());
            }
        }
    }

    static String named(Prize prize) {
        return "prize '" + prize.id() + "'";
    }

    static String named(Tier tier) {
        return "tier '" + tier.id() + "'";
    }

    static String named(Wheel wheel) {
        return wheel.name().isEmpty() ? "the wheel" : "wheel '" + wheel.name() + "'";
    }
}
