package dev.luckyreward.internal.forecast;

import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.rules.DrawTable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts a campaign's rules into the words of its disclosure. The designer's own text is escaped, so it stays text. */
record RuleSentences(Campaign campaign) {
    private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|&~!#@:$]");
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");

    static String text(String text) {
        return MARKUP.matcher(CONTROL.matcher(text).replaceAll(" ")).replaceAll("\\\\$0");
    }

    /** The prize's display name if it has one, and otherwise its id. */
    static String name(Prize prize) {
        return text(prize.display().getOrDefault("name", prize.id()));
    }

    /** A tier's name, after those of the tiers that hold it. */
    static String tier(@Nullable String tierId, DrawTable table) {
        return table.tiers().path(tierId).stream().map(tier -> text(tier.id())).collect(Collectors.joining(" / "));
    }

    String selection(Wheel wheel) {
        String title = wheel.name().isEmpty() ? "The main wheel" : "Wheel " + text(wheel.name());
        if (wheel.stageStart().isEmpty()) {
            return title + " is used when the game or the player chooses it.";
        }
        long start = wheel.stageStart().getAsLong();
        OptionalLong end = campaign.wheels().stream()
                .flatMapToLong(other -> other.stageStart().stream())
                .filter(other -> other > start)
                .min();
        if (start == 0 && end.isEmpty()) {
            return title + " is used unless another is chosen.";
        }
        if (campaign.wheels().stream().anyMatch(other -> other.afterSpins() != null)) {
            return title + " is used from spin " + (start + 1)
                    + (end.isPresent() ? " to spin " + end.getAsLong() : " on") + ofEachCycle() + ".";
        }
        return title + " is used while the player's progress is "
                + (end.isPresent() ? "from " + start + " to " + (end.getAsLong() - 1) : start + " or more") + ".";
    }

    String limits(Prize prize, DrawTable table) {
        if (prize.copies() != null) {
            return prize.copies() + " in each box";
        }
        if (!prize.limited()) {
            return "none";
        }
        StringJoiner limits = new StringJoiner(", ");
        BiConsumer<@Nullable Long, String> add = (limit, unit) -> {
            if (limit != null) {
                limits.add(limit + unit);
            }
        };
        add.accept(prize.stock(), " in total");
        add.accept(prize.stockPerDay(), prize.hasEvenRelease() ? " a day, released evenly through the day" : " a day");
        add.accept(prize.capPerPlayer(), " per player");
        add.accept(prize.capPerDay(), " per player a day");
        add.accept(prize.capPerCycle(), " per player in each round");
        return limits + "; then " + name(table.given(prize, Availability.SOLD_OUT)) + " instead";
    }

    String box(Wheel wheel) {
        List<String> refills = new ArrayList<>();
        if (wheel.refillsWhenEmpty()) {
            refills.add("when it is empty");
        }
        if (wheel.refillsWhenWon() != null) {
            refills.add("when " + name(wheel.prize(wheel.refillsWhenWon())) + " is won");
        }
        if (wheel.refillsWithCycle()) {
            refills.add("at the start of each round");
        }
        return "Each player has a box of their own. A prize that is won leaves it, and the chances of those left grow in proportion. "
                + (refills.isEmpty() ? "It is not refilled." : "It is refilled " + String.join(", and ", refills) + ".")
                + (wheel.refillsWhenEmpty() || wheel.refillsWhenWon() != null
                        ? ""
                        : " The long-run rate is a prize's share of a whole box.");
    }

    /** A paragraph for each rule of the wheel, then one on how they work together. */
    List<String> pity(DrawTable table) {
        List<String> paragraphs = new ArrayList<>();
        table.pity().forEach(rule -> paragraphs.add(pity(rule, table)));
        if (table.pity().size() > 1) {
            paragraphs.add(
                    "These rules rank in the order shown. Each gets its own chance, or what the rules above it leave if that is less, so a higher rule can take a spin that a lower one guarantees.");
        }
        if (!paragraphs.isEmpty()) {
            paragraphs.add(
                    "Other prizes shrink in proportion. A raised chance goes only to prizes that the player can still win. With none, the base chances apply and the count goes on.");
        }
        return paragraphs;
    }

    String milestone(Milestone milestone) {
        return (milestone.repeats() ? "Every " + milestone.spin() + " spins" : "Spin " + milestone.spin())
                + ofEachCycle() + (milestone.repeats() ? " also give " : " also gives ")
                + text(milestone.reward().describe()) + ".";
    }

    private String pity(Pity rule, DrawTable table) {
        String group = group(rule, table);
        List<String> raises = new ArrayList<>();
        for (Pity.Slope slope : rule.ramp()) {
            BigDecimal points = slope.basisPoints().movePointLeft(2);
            raises.add("the chance rises by "
                    + points.setScale(Math.max(2, points.scale())).toPlainString()
                    + " percentage points a spin from spin " + slope.fromSpin());
        }
        if (rule.guaranteedAt() != null) {
            raises.add("spin " + rule.guaranteedAt() + " is certain to draw it");
        }
        String text = raises.isEmpty()
                ? "The chance of " + group + " does not rise, and lower rules do not shrink it."
                : "Counting spins since the last win of " + group + ": " + String.join(", and ", raises) + ".";
        String resetters = table.pity().stream()
                .filter(higher -> rule.resetBy().contains(higher.name()))
                .map(higher -> group(higher, table))
                .collect(Collectors.joining(" or "));
        return text
                + (resetters.isEmpty() ? "" : " A win of " + resetters + " also restarts this count.")
                + (rule.countsWithinCall()
                        ? " The count covers only spins that are made together, and starts anew each time."
                        : "")
                + (rule.featured().isEmpty()
                        ? ""
                        : " After a win among these that is not " + names(rule.featured(), table)
                                + ", the next one is, if the player can still win it.");
    }

    private String ofEachCycle() {
        return campaign.cycle().isPresent() ? " of each round" : "";
    }

    private static String group(Pity rule, DrawTable table) {
        return rule.tier() != null ? "a prize of tier " + tier(rule.tier(), table) : names(rule.prizeIds(), table);
    }

    private static String names(List<String> prizeIds, DrawTable table) {
        return prizeIds.stream()
                .flatMap(id -> table.prize(id).stream())
                .map(RuleSentences::name)
                .collect(Collectors.joining(" or "));
    }
}
