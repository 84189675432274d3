package dev.luckyreward.internal.forecast;

import static java.util.stream.Collectors.joining;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.forecast.MergedPrizes.Ownership;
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
    private final Language words;
    private final RuleSentences sentences;
    private final StringBuilder page = new StringBuilder();

    private Disclosure(Draws draws, Locale locale) {
        this.draws = draws;
        this.campaign = draws.campaign();
        this.words = new Language(locale);
        this.sentences = new RuleSentences(campaign, words);
    }

    public static String of(Draws draws, Locale locale) {
        return new Disclosure(draws, locale).write();
    }

    private String write() {
        page.append(words.say("title", campaign.version())).append('\n');
        draws.wheels().forEach(this::wheel);
        if (campaign.wheels().size() > 1) {
            say("wheel.shared");
        }
        if (campaign.chest().isPresent()) {
            say("chest.title");
            table(draws.chest(), "column.chance", Map.of());
            sentences.unique(draws.chest()).forEach(this::paragraph);
        } else if (campaign.hasChest()) {
            say(campaign.wheels().size() > 1 ? "chest.fromFirstStage" : "chest.fromWheel");
        }
        campaign.milestones().forEach(milestone -> paragraph(sentences.milestone(milestone)));
        campaign.target().ifPresent(target -> say("target", target.amount(), sentences.reward(target.reward())));
        campaign.day().ifPresent(day -> say("day", day.time(), RuleSentences.name(day.zone())));
        campaign.cycle().ifPresent(cycle -> paragraph(sentences.cycle(cycle)));
        campaign.startsAt().ifPresent(start -> say("starts", sentences.time(start)));
        campaign.endsAt().ifPresent(end -> say("ends", sentences.time(end)));
        Stream<Reward> rewards = Stream.concat(
                campaign.prizes().stream().map(Prize::reward),
                campaign.wheels().stream()
                        .flatMap(wheel -> campaign.milestones(wheel).stream())
                        .map(Milestone::reward));
        if (rewards.flatMap(reward -> reward.parts().stream()).anyMatch(part -> part.min() < part.max())) {
            say("ranges");
        }
        say("chance");
        say("rounded");
        say("hash", campaign.hash());
        return page.toString();
    }

    private void wheel(DrawTable table) {
        Wheel wheel = table.wheel();
        if (campaign.wheels().size() > 1) {
            paragraph(sentences.selection(wheel));
        }
        Map<String, LongRunRates> runs = new LinkedHashMap<>();
        runs.put(words.say("column.longRun"), LongRunRates.of(draws, table, 1, Set.of(), "", Ownership.IGNORED));
        table.pity().stream()
                .filter(Pity::countsWithinCall)
                .map(rule -> Objects.requireNonNullElse(rule.guaranteedAt(), 10))
                .distinct()
                .forEach(size -> runs.put(
                        words.say("column.longRunInCalls", size),
                        LongRunRates.of(draws, table, size, Set.of(), "", Ownership.IGNORED)));
        table(table, wheel.isBox() ? "column.box" : "column.base", runs);
        runs.values().stream()
                .filter(run -> run.simulatedSpins() > 0)
                .findAny()
                .ifPresent(run -> say(
                        "table.simulated",
                        String.format(Locale.ROOT, "%,d", run.simulatedSpins()),
                        String.format(Locale.ROOT, "%.2f", 50 / Math.sqrt((double) run.simulatedSpins()))));
        if (wheel.prizes().stream().anyMatch(Prize::limited)) {
            say("table.untilLimit");
        }
        sentences.unique(table).forEach(this::paragraph);
        if (wheel.isBox()) {
            paragraph(sentences.box(wheel));
        }
        sentences.pity(table).forEach(this::paragraph);
        sentences.banner(wheel).forEach(this::paragraph);
    }

    private void table(DrawTable table, String chanceKey, Map<String, LongRunRates> runs) {
        Odds odds = DrawOdds.base(table.wheel());
        String titles =
                runs.keySet().stream().map(title -> " | " + title).collect(joining("", words.say(chanceKey), ""));
        String aligned = "---:|".repeat(1 + runs.size());
        boolean tiered = !odds.tiers().isEmpty();
        if (tiered) {
            paragraph("| " + words.say("column.tier") + " | " + titles + " |\n|---|" + aligned);
            table.tiers()
                    .prizeIds()
                    .forEach((id, prizeIds) ->
                            row(sentences.tier(id, table), figures(odds.tierChance(id), prizeIds, runs)));
            say("table.tiers");
        }
        paragraph("| " + words.say("column.prize") + (tiered ? " | " + words.say("column.tier") : "") + " | "
                + words.say("column.reward") + " | " + titles + " | " + words.say("column.limits") + " |\n|"
                + "---|".repeat(tiered ? 3 : 2) + aligned + "---|");
        for (Odds.Line line : odds.prizes()) {
            Prize prize = line.prize();
            row(
                    words.name(prize) + (tiered ? " | " + sentences.tier(prize.tier(), table) : ""),
                    sentences.reward(prize.reward()),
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

    private void say(String key, Object... arguments) {
        paragraph(words.say(key, arguments));
    }

    private void paragraph(String text) {
        page.append('\n').append(text).append('\n');
    }
}
