package dev.luckyreward.internal.checks;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.InvalidCampaignException;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.internal.rules.Draws;
import dev.luckyreward.internal.settings.Settings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Everything that {@link Campaign.Builder#build()} refuses. The campaign's own settings are checked against each other here. */
public final class CampaignChecks {
    private static final Pattern ID = Pattern.compile("[A-Za-z0-9._-]{1,64}");
    /** A version's outline has room for the ids of this many. */
    private static final int MAX_MILESTONES = 200;

    private static final int MAX_MILESTONE_RANGES = 100;
    private static final int MAX_REFUSALS = 100;

    private CampaignChecks() {}

    /** Throws {@link InvalidCampaignException} if the campaign has any mistake. */
    public static void require(Campaign campaign) {
        List<String> found =
                mistakes(campaign).stream().map(Mistakes.Mistake::message).toList();
        if (!found.isEmpty()) {
            throw new InvalidCampaignException("Campaign '" + campaign.id() + "'", found);
        }
    }

    /** The mistakes, as reasons not to store a new version that {@code build()} may never have seen. */
    public static List<String> refusals(Campaign campaign) {
        String name = "Version " + campaign.version() + " of campaign '" + campaign.id() + "': ";
        return mistakes(campaign).stream()
                .limit(MAX_REFUSALS)
                .map(mistake -> name + mistake.message())
                .toList();
    }

    public static List<Mistakes.Mistake> mistakes(Campaign campaign) {
        Mistakes mistakes = new Mistakes();
        new BoundChecks(Settings.CAMPAIGN, campaign, "", mistakes).check();
        settings(campaign, mistakes);
        rewards(campaign, mistakes);
        new WheelChecks(campaign, mistakes).check();
        new StageChecks(campaign, mistakes).check();
        new BannerChecks(campaign, mistakes).check();
        new PityChecks(campaign, mistakes).check();
        // Only a campaign that is otherwise sound can be drawn from.
        if (mistakes.list().isEmpty()) {
            Draws draws = Draws.of(campaign);
            new UniqueChecks(campaign, mistakes).tables(draws);
            new ExtraSpinCheck(draws, mistakes).check();
        }
        return mistakes.list();
    }

    /** Whether the text can be a stored campaign's id. */
    public static boolean isId(String text) {
        return ID.matcher(text).matches();
    }

    private static void settings(Campaign campaign, Mistakes mistakes) {
        if (campaign.id().matches("\\.+")) {
            mistakes.add(campaign, "id", "the id must not be only dots, which a URL or a path would drop");
        }
        if (!campaign.startsAt()
                .orElse(Instant.EPOCH)
                .isBefore(campaign.endsAt().orElse(Instant.MAX))) {
            mistakes.add(campaign, "endsAt", "it must start before it ends");
        }
        if (campaign.chest().isPresent() && campaign.cycle().isEmpty()) {
            mistakes.add(campaign, "chest", "a chest needs a cycle");
        } else if (campaign.chest().isPresent() && !campaign.hasChest()) {
            mistakes.add(campaign, "chest", "it has prizes for a chest, and also withoutChest");
        }
        if (campaign.refill().isPresent() && campaign.dailySpins() != 0) {
            mistakes.add(
                    campaign,
                    "refillSpins",
                    "free spins come either from dailySpins or from refillSpins, not from both");
        }
    }

    private static void rewards(Campaign campaign, Mistakes mistakes) {
        campaign.target().ifPresent(target -> {
            List<Reward> parts = target.reward().parts();
            if (parts.isEmpty()
                    || parts.stream().anyMatch(part -> part.kind() != Reward.Kind.ASSET || part.min() != part.max())) {
                mistakes.add(
                        target, "assets", "the target's reward must be an asset, or a bundle of assets, with no range");
            }
        });
        List<Milestone> milestones = new ArrayList<>(campaign.milestones());
        campaign.wheels().forEach(wheel -> milestones.addAll(wheel.milestones()));
        mistakes.range(campaign, "wheels", "the number of milestones in all", milestones.size(), 0, MAX_MILESTONES);
        long ranges = 0;
        for (Milestone milestone : milestones) {
            String name = Settings.MILESTONE.nameOf(milestone);
            List<Reward> parts = milestone.reward().parts();
            if (parts.isEmpty()) {
                mistakes.add(milestone, "", name + " gives nothing");
            } else if (parts.stream().anyMatch(part -> part.kind() == Reward.Kind.PROGRESS)) {
                mistakes.add(milestone, "progress", name + " cannot give progress, which could end the cycle");
            }
            ranges += parts.stream().filter(part -> part.min() < part.max()).count();
        }
        mistakes.range(campaign, "milestones", "the number of ranges in milestones", ranges, 0, MAX_MILESTONE_RANGES);
    }
}
