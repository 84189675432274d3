package dev.luckyreward.internal.forecast;

import static dev.luckyreward.internal.forecast.RuleSentences.name;
import static dev.luckyreward.internal.forecast.RuleSentences.text;
import static dev.luckyreward.internal.forecast.RuleSentences.tier;
import static java.util.stream.Collectors.joining;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.rules.DrawOdds;
import dev.luckyreward.internal.rules.DrawTable;
import dev.luckyreward.internal.rules.Draws;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Writes a campaign's odds as Markdown: a table for each wheel, with the rules that apply to it. */
public final class Disclosure {
    private final Draws draws;
    private final Campaign campaign;
    private final RuleSentences sentences;
    private final StringBuilder page = new StringBuilder();

    private Disclosure(Draws draws) {
        this.draws = draws;
        this.campaign = draws.campaign();
        this.sentences = new RuleSentences(campaign);
    }

    public static String of(Draws draws) {
        return new Disclosure(draws).write();
    }

    private String write() {
        page.append("Wheel odds, version ").append(campaign.version()).append('\n');
        draws.wheels().forEach(this::wheel);
        if (campaign.wheels().size() > 1) {
            paragraph(
                    "All wheels share the player's spins, progress and counts. A prize that is on several wheels has one stock and one cap.");
        }
        if (campaign.chest().isPresent()) {
            paragraph("Chest odds");
            table(draws.chest(), "Chance", Map.of());
        } else if (campaign.hasChest()) {
            paragraph(
                    campaign.wheels().size() > 1
                            ? "The chest draws from the first stage."
                            : "The chest draws from the wheel.");
        }
        campaign.milestones().forEach(milestone -> paragraph(sentences.milestone(milestone)));
        campaign.endsAt().ifPresent(end -> paragraph("The event ends at " + end + "."));
        Stream<Reward> rewards = Stream.concat(
                campaign.prizes().stream().map(Prize::reward),
                campaign.milestones().stream().map(Milestone::reward));
        if (rewards.flatMap(reward -> reward.parts().stream()).anyMatch(part -> part.min() < part.max())) {
            paragraph("Every amount in a range is equally likely.");
        }
        paragraph("Percentages are rounded to the digits shown, so they may not add up to exactly 100%.");
        return page.toString();
    }

    private void wheel(DrawTable table) {
        Wheel wheel = table.wheel();
        if (campaign.wheels().size() > 1) {
            paragraph(sentences.selection(wheel));
        }
        Map<String, LongRunRates> runs = new LinkedHashMap<>();
        runs.put("Long-run rate", LongRunRates.of(draws, table, 1, Set.of()));
        table.pity().stream()
                .filter(Pity::countsWithinCall)
                .map(rule -> Objects.requireNonNullElse(rule.guaranteedAt(), 10))
                .distinct()
                .forEach(size -> runs.put(
                        "Long-run rate, " + size + " at a time", LongRunRates.of(draws, table, size, Set.of())));
        table(table, wheel.isBox() ? "Chance in a full box" : "Base chance", runs);
        runs.values().stream()
                .filter(run -> run.simulatedSpins() > 0)
                .findAny()
                .ifPresent(run -> paragraph(String.format(
                        Locale.ROOT,
                        "Long-run rates are estimated from %,d simulated spins, with a standard error of at most %.2f percentage points.",
                        run.simulatedSpins(),
                        50 / Math.sqrt((double) run.simulatedSpins()))));
        if (wheel.prizes().stream().anyMatch(Prize::limited)) {
            paragraph("The chances and rates hold until a limit is reached.");
        }
        if (wheel.isBox()) {
            paragraph(sentences.box(wheel));
        }
        sentences.pity(table).forEach(this::paragraph);
    }

    private void table(DrawTable table, String chanceTitle, Map<String, LongRunRates> runs) {
        Odds odds = DrawOdds.base(table.wheel());
        String titles = runs.keySet().stream().map(title -> " | " + title).collect(joining("", chanceTitle, ""));
        String aligned = "---:|".repeat(1 + runs.size());
        boolean tiered = !odds.tiers().isEmpty();
        if (tiered) {
            paragraph("| Tier | " + titles + " |\n|---|" + aligned);
            table.tiers()
                    .prizeIds()
                    .forEach((id, prizeIds) -> row(tier(id, table), figures(odds.tierChance(id), prizeIds, runs)));
            paragraph("Every chance is out of all draws. The prizes of a tier share its chance as follows.");
        }
        paragraph("| Prize | " + (tiered ? "Tier | " : "") + "Reward | " + titles + " | Limits |\n|"
                + "---|".repeat(tiered ? 3 : 2) + aligned + "---|");
        for (Odds.Line line : odds.prizes()) {
            Prize prize = line.prize();
            row(
                    name(prize) + (tiered ? " | " + tier(prize.tier(), table) : ""),
                    text(prize.reward().describe()),
                    figures(line.chance(), Set.of(prize.id()), runs),
                    sentences.limits(prize, table));
        }
    }

    private static String figures(Chance chance, Set<String> prizeIds, Map<String, LongRunRates> runs) {
        StringBuilder cells = new StringBuilder(Percent.of(chance));
        for (LongRunRates run : runs.values()) {
            double rate = prizeIds.stream().mapToDouble(run::rate).sum();
            Stream<String> others = run.rates().keySet().stream().filter(id -> !prizeIds.contains(id));
            cells.append(" | ")
                    .append(Percent.of(
                            rate,
                            rate <= 0.5
                                    ? 1 - rate
                                    : others.mapToDouble(run::rate).sum()));
        }
        return cells.toString();
    }

    private void row(String... cells) {
        page.append("| ").append(String.join(" | ", cells)).append(" |\n");
    }

    private void paragraph(String text) {
        page.append('\n').append(text).append('\n');
    }
}
