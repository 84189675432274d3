package dev.luckyreward.internal.checks;

import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Tier;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.settings.Settings;
import java.util.ArrayList;
import java.util.List;

/** Collects what is wrong with a campaign. */
public final class Mistakes {
    /**
     * One mistake.
     *
     * @param subject the very {@code Prize}, {@code Wheel}, {@code Pity}, {@code Milestone} or {@code Campaign} that has it
     * @param setting the key of that subject's setting, or empty
     */
    public record Mistake(Object subject, String setting, String message) {}

    private final List<Mistake> found = new ArrayList<>();

    List<Mistake> list() {
        return found;
    }

    void add(Object subject, String setting, String message) {
        found.add(new Mistake(subject, setting, message));
    }

    void range(Object subject, String setting, String what, long value, long min, long max) {
        if (value < min || value > max) {
            String bounds = max == Long.MAX_VALUE ? "at least " + min : "from " + min + " to " + max;
            add(subject, setting, what + " must be " + bounds + ", not " + value);
        }
    }

    static String named(Prize prize) {
        return Settings.PRIZE.nameOf(prize);
    }

    static String named(Pity rule) {
        return Settings.PITY.nameOf(rule);
    }

    static String named(Tier tier) {
        return Settings.TIER.nameOf(tier);
    }

    static String named(Wheel wheel) {
        return Settings.WHEEL.nameOf(wheel);
    }
}
