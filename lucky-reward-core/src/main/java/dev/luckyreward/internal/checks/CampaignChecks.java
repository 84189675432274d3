package dev.luckyreward.internal.checks;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.InvalidCampaignException;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.internal.rules.Draws;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;

/** Everything that {@link Campaign.Builder#build()} refuses. The campaign's own settings are checked here. */
public final class CampaignChecks {
    private static final Pattern ID = Pattern.compile("[A-Za-z0-9._-]{1,64}");
    private static final Duration MAX_TIME = Duration.ofDays(36_500);
    private static final Instant LAST_INSTANT = Instant.parse("9999-12-31T23:59:59Z");
    private static final int MAX_MILESTONES = 100;

    private final Campaign campaign;
    private final Mistakes mistakes;

    private CampaignChecks(Campaign campaign) {
        this.campaign = campaign;
        this.mistakes = new Mistakes(campaign);
    }

    /** Throws {@link InvalidCampaignException} if the campaign has any mistake. */
    public static void require(Campaign campaign) {
        List<String> found =
                mistakes(campaign).stream().map(Mistakes.Mistake::message).toList();
        if (!found.isEmpty()) {
            throw new InvalidCampaignException("Campaign '" + campaign.id() + "'", found);
        }
    }

    public static List<Mistakes.Mistake> mistakes(Campaign campaign) {
        CampaignChecks checks = new CampaignChecks(campaign);
        checks.settings();
        checks.freeSpins();
        checks.rewards();
        new WheelChecks(campaign, checks.mistakes).check();
        new StageChecks(campaign, checks.mistakes).check();
        new PityChecks(campaign, checks.mistakes).check();
        // Only a campaign that is otherwise sound can be drawn from.
        if (checks.mistakes.list().isEmpty()) {
            new ExtraSpinCheck(Draws.of(campaign), checks.mistakes).check();
        }
        return checks.mistakes.list();
    }

    /** Whether the text can be a campaign's id. */
    public static boolean isId(String text) {
        return ID.matcher(text).matches();
    }

    private void settings() {
        mistakes.require(isId(campaign.id()), "id", () -> "the id must be 1 to 64 of A-Z, a-z, 0-9, '.', '_' and '-'");
        mistakes.range("version", "the version", campaign.version(), 1, Integer.MAX_VALUE);
        if (campaign.cycle().orElse(null) instanceof Cycle.PerPlayer cycle) {
            duration("cycle", "the cycle", cycle.duration());
        }
        Instant start = campaign.startsAt().orElse(Instant.EPOCH);
        Instant end = campaign.endsAt().orElse(LAST_INSTANT);
        instant("effectiveAt", campaign.effectiveAt());
        instant("startsAt", start);
        instant("endsAt", end);
        mistakes.require(start.isBefore(end), "endsAt", () -> "it must start before it ends");
        mistakes.require(
                campaign.hasChest() || campaign.chest().isEmpty(),
                "chest",
                () -> campaign.cycle().isEmpty()
                        ? "a chest needs a cycle"
                        : "it has prizes for a chest, and also withoutChest");
    }

    private void freeSpins() {
        mistakes.range("dailySpins", "dailySpins", campaign.dailySpins(), 0, Mistakes.MAX_SPINS);
        campaign.refill().ifPresent(refill -> {
            mistakes.require(
                    campaign.dailySpins() == 0,
                    "refillSpins",
                    () -> "free spins come either from dailySpins or from refillSpins, not from both");
            mistakes.range("refillSpins", "the count of refillSpins", refill.spins(), 1, Mistakes.MAX_SPINS);
            mistakes.range("refillSpins", "the maximum of refillSpins", refill.max(), 0, Mistakes.MAX_SPINS);
            duration("refillSpins", "the interval of refillSpins", refill.every());
        });
        campaign.grantCaps().forEach((reason, cap) -> {
            mistakes.name("grantCap", "the grant reason '" + reason + "'", reason);
            mistakes.range("grantCap", "the cap on grants for '" + reason + "'", cap, 0, Integer.MAX_VALUE);
        });
    }

    private void rewards() {
        campaign.target().ifPresent(target -> {
            Mistakes ofTarget = mistakes.of(target);
            List<Reward> parts = target.reward().parts();
            ofTarget.range("amount", "the target", target.amount(), 1, Mistakes.MAX_AMOUNT);
            ofTarget.require(
                    !parts.isEmpty()
                            && parts.stream()
                                    .allMatch(part -> part.kind() == Reward.Kind.ASSET && part.min() == part.max()),
                    "assets",
                    () -> "the target's reward must be an asset, or a bundle of assets, with no range");
            ofTarget.reward("the target's reward", target.reward());
        });
        mistakes.range(
                "milestones", "the number of milestones", campaign.milestones().size(), 0, MAX_MILESTONES);
        mistakes.range(
                "milestones",
                "the number of ranges in milestones",
                campaign.milestones().stream()
                        .flatMap(milestone -> milestone.reward().parts().stream())
                        .filter(part -> part.min() < part.max())
                        .count(),
                0,
                MAX_MILESTONES);
        for (Milestone milestone : campaign.milestones()) {
            Mistakes ofMilestone = mistakes.of(milestone);
            String name = "the milestone at spin " + milestone.spin();
            ofMilestone.range(
                    milestone.repeats() ? "every" : "at",
                    "the spin of a milestone",
                    milestone.spin(),
                    1,
                    Integer.MAX_VALUE);
            ofMilestone.require(!milestone.reward().parts().isEmpty(), "", () -> name + " gives nothing");
            ofMilestone.require(
                    milestone.reward().parts().stream().noneMatch(part -> part.kind() == Reward.Kind.PROGRESS),
                    "progress",
                    () -> name + " cannot give progress, which could end the cycle");
            ofMilestone.reward(name, milestone.reward());
        }
    }

    private void instant(String setting, Instant time) {
        mistakes.require(
                !time.isBefore(Instant.EPOCH) && !time.isAfter(LAST_INSTANT),
                setting,
                () -> time + " is not in the years 1970 to 9999");
    }

    private void duration(String setting, String what, Duration time) {
        mistakes.require(
                time.compareTo(MAX_TIME) <= 0 && time.compareTo(Duration.ofMillis(1)) >= 0,
                setting,
                () -> what + " must last from a millisecond to 100 years, not " + time);
    }
}
