package dev.luckyreward.internal.checks;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.rules.DeadEnds;
import dev.luckyreward.internal.rules.DrawTable;
import dev.luckyreward.internal.rules.Draws;
import dev.luckyreward.internal.settings.FileForm;
import dev.luckyreward.internal.settings.Settings;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds what a campaign may do, but a designer rarely means. */
public final class CampaignWarnings {
    private static final Set<String> PRIZE_KEYS = Set.copyOf(Settings.PRIZE.keys());

    private CampaignWarnings() {}

    /**
     * The warnings for one version.
     *
     * @param earlier versions that are stored under lower numbers
     * @param opening when the event begins, if it has no start of its own
     */
    public static List<String> of(Campaign campaign, List<Campaign> earlier, Instant opening) {
        List<String> warnings = new ArrayList<>();
        Instant start = campaign.startsAt().orElse(opening);
        campaign.endsAt()
                .filter(start::isBefore)
                .ifPresent(end -> campaign.cycle().ifPresent(cycle -> longCycle(cycle, start, end, warnings)));
        campaign.target().ifPresent(target -> target(campaign, target.amount(), warnings));
        limitedIds(campaign, earlier, warnings);
        campaign.prizes()
                .forEach(prize -> prize.reward().parts().stream()
                        .filter(part -> PRIZE_KEYS.contains(part.asset()))
                        .forEach(part -> warnings.add(
                                "The assets of " + Mistakes.named(prize) + " include one called '" + part.asset()
                                        + "'. If that is meant as a key of the prize, move it out of 'assets'")));
        campaign.wheels().forEach(wheel -> neverWon(campaign, wheel, warnings));
        campaign.wheels().stream()
                .filter(wheel -> wheel.tiers().size() > 1
                        && new DrawTable(wheel, List.of()).unique().canRunOut())
                .forEach(
                        wheel -> warnings.add(
                                "A tier of " + Mistakes.named(wheel)
                                        + " has only unique prizes and no fallback. A player who has them all cannot spin for the other tiers"));
        return warnings;
    }

    private static void longCycle(Cycle cycle, Instant start, Instant end, List<String> warnings) {
        Duration length = Duration.between(
                cycle instanceof Cycle.Calendar calendar ? calendar.startOf(start) : start, cycle.endAfter(start));
        Duration event = Duration.between(start, end);
        if (length.compareTo(event) > 0) {
            warnings.add("A cycle lasts " + FileForm.text(length) + ", which is longer than the event's "
                    + FileForm.text(event.truncatedTo(ChronoUnit.MINUTES)));
        }
    }

    private static void target(Campaign campaign, long amount, List<String> warnings) {
        List<Prize> chest = campaign.chest()
                .map(Wheel::prizes)
                .orElse(campaign.hasChest() ? Draws.of(campaign).chest().wheel().prizes() : List.of());
        chest.stream()
                .filter(prize -> StageChecks.progress(prize) >= amount)
                .forEach(prize -> warnings.add(
                        "The chest alone can reach the target of " + amount + ", with " + Mistakes.named(prize)));
        if (campaign.wheels().stream()
                .flatMap(wheel -> wheel.prizes().stream())
                .noneMatch(prize -> StageChecks.progress(prize) > 0)) {
            warnings.add(
                    "No prize on a wheel gives progress, so spinning never brings the target of " + amount + " nearer");
        }
    }

    private static void limitedIds(Campaign campaign, List<Campaign> earlier, List<String> warnings) {
        Map<String, Set<String>> spellings = new HashMap<>();
        Stream.concat(earlier.stream(), Stream.of(campaign))
                .flatMap(version -> version.prizes().stream())
                .forEach(prize -> spellings
                        .computeIfAbsent(prize.id().toLowerCase(Locale.ROOT), id -> new TreeSet<>())
                        .add(prize.id()));
        campaign.prizes().stream()
                .filter(Prize::limited)
                .map(Prize::id)
                .distinct()
                .forEach(id -> spellings.getOrDefault(id.toLowerCase(Locale.ROOT), Set.of()).stream()
                        .filter(other -> !other.equals(id))
                        .forEach(other -> warnings.add("Prize '" + id + "' differs from '" + other
                                + "' only by case. It is another prize, so its stock and caps start from nothing")));
    }

    private static void neverWon(Campaign campaign, Wheel wheel, List<String> warnings) {
        wheel.prizes().stream()
                .filter(DeadEnds.canBeWon(wheel, campaign.pity(wheel)).negate())
                .forEach(prize -> warnings.add("No one can win " + Mistakes.named(prize) + " on "
                        + Mistakes.named(wheel)
                        + (prize.weight() == 0 ? ", because its weight is 0" : ", because its tier has no chance")));
    }
}
