package dev.luckyreward.internal.checks;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Tier;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.StoredText;
import dev.luckyreward.internal.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Collects what is wrong with a campaign. */
public final class Mistakes {
    static final long MAX_AMOUNT = Settings.MAX_AMOUNT;

    /**
     * One mistake.
     *
     * @param subject the very {@code Prize}, {@code Wheel}, {@code Pity}, {@code Milestone} or {@code Campaign} that has it
     * @param setting the key of that subject's setting, or empty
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
                () -> what + " must be " + (max == Long.MAX_VALUE ? "at least " + min : "from " + min + " to " + max)
                        + ", not " + value);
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

    static String named(Prize prize) {
        return Settings.PRIZE.nameOf(prize);
    }

    static String named(Tier tier) {
        return Settings.TIER.nameOf(tier);
    }

    static String named(Wheel wheel) {
        return Settings.WHEEL.nameOf(wheel);
    }
}
