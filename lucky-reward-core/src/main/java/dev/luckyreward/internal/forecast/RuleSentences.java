package dev.luckyreward.internal.forecast;

import static java.util.stream.Collectors.joining;

import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Price;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.rules.DrawTable;
import dev.luckyreward.internal.settings.FileForm;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a campaign's rules into the words of its disclosure. */
record RuleSentences(Campaign campaign, Language words) {
    /** A tier's name, after those of the tiers that hold it. */
    String tier(@Nullable String tierId, DrawTable table) {
        return table.tiers().path(tierId).stream()
                .map(tier -> words.name(tier.id()))
                .collect(joining(" / "));
    }

    String reward(Reward reward) {
        Object amount =
                reward.min() == reward.max() ? reward.min() : words.say("reward.range", reward.min(), reward.max());
        return switch (reward.kind()) {
            case PROGRESS -> words.say("reward.progress", amount);
            case ASSET -> words.say("reward.asset", amount, words.name(reward.asset()));
            case SPINS -> words.say(amount.equals(1L) ? "reward.oneSpin" : "reward.spins", amount);
            case NOTHING -> words.say("reward.nothing");
            case BUNDLE -> reward.parts().stream().map(this::reward).collect(joining(" + "));
        };
    }

    /** In the campaign's zone, if it has one. */
    String time(Instant instant) {
        ZoneId zone = FileForm.localTime(campaign).map(Cycle.Calendar::zone).orElse(ZoneOffset.UTC);
        return LocalDateTime.ofInstant(instant, zone).toString().replace('T', ' ') + " (" + name(zone) + ")";
    }

    static String name(ZoneId zone) {
        return zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
    }

    String cycle(Cycle cycle) {
        if (cycle instanceof Cycle.Calendar calendar) {
            String key = switch (calendar.unit()) {
                case WEEKS -> "round.weekly";
                case MONTHS -> "round.monthly";
                default -> "round.daily";
            };
            return words.say(key, calendar.time(), name(calendar.zone()), words.name(calendar.firstDay()));
        }
        Duration length = ((Cycle.PerPlayer) cycle).duration().truncatedTo(ChronoUnit.MILLIS);
        List<String> parts = Stream.of(FileForm.text(length).split(" ", -1))
                .map(part -> part.equals("1h")
                        ? words.say("length.oneHour")
                        : words.say("length." + part.replaceAll("\\d", ""), part.replaceAll("\\D", "")))
                .toList();
        return words.say("round.length", sentences(parts));
    }

    String selection(Wheel wheel) {
        String title =
                wheel.name().isEmpty() ? words.say("wheel.main") : words.say("wheel.named", words.name(wheel.name()));
        if (wheel.stageStart().isEmpty()) {
            return words.say("wheel.chosen", title);
        }
        long start = wheel.stageStart().getAsLong();
        OptionalLong end = campaign.wheels().stream()
                .flatMapToLong(other -> other.stageStart().stream())
                .filter(other -> other > start)
                .min();
        if (start == 0 && end.isEmpty()) {
            return words.say("wheel.default", title);
        }
        if (campaign.wheels().stream().anyMatch(other -> other.afterSpins() != null)) {
            return end.isPresent()
                    ? words.say("wheel.spins", title, start + 1, end.getAsLong(), ofEachCycle())
                    : words.say("wheel.fromSpin", title, start + 1, ofEachCycle());
        }
        return end.isPresent()
                ? words.say("wheel.progress", title, start, end.getAsLong() - 1)
                : words.say("wheel.fromProgress", title, start);
    }

    String limits(Prize prize, DrawTable table) {
        if (prize.copies() != null) {
            return words.say("limit.copies", prize.copies());
        }
        if (prize.convertTo() != null && prize.convertAfter() != null) {
            return words.say("limit.converts", prize.convertAfter(), reward(prize.convertTo()));
        }
        if (!prize.limited()) {
            return words.say(prize.isUnique() ? "limit.unique" : "limit.none");
        }
        List<String> limits = new ArrayList<>();
        BiConsumer<@Nullable Long, String> add = (limit, key) -> {
            if (limit != null) {
                limits.add(words.say(key, limit));
            }
        };
        add.accept(prize.stock(), "limit.stock");
        add.accept(prize.stockPerDay(), prize.hasEvenRelease() ? "limit.stockEvenly" : "limit.stockPerDay");
        add.accept(prize.capPerPlayer(), "limit.cap");
        add.accept(prize.capPerDay(), "limit.capPerDay");
        add.accept(prize.capPerCycle(), "limit.capPerRound");
        String then = words.say(
                "limit.then", words.join("join.list", limits), words.name(table.given(prize, Availability.SOLD_OUT)));
        return prize.isUnique() ? words.join("join.list", List.of(words.say("limit.unique"), then)) : then;
    }

    /** How unique prizes leave, then what each tier that can be emptied gives. */
    List<String> unique(DrawTable table) {
        Set<String> paragraphs = new LinkedHashSet<>();
        if (!table.unique().isEmpty()) {
            paragraphs.add(words.say("unique"));
        }
        for (Prize prize : table.unique().inEmptiableTiers()) {
            String where = prize.tier() == null
                    ? words.say("unique.wheel")
                    : words.say("unique.tier", tier(prize.tier(), table));
            Prize fallback = table.unique().fallback(prize);
            paragraphs.add(
                    fallback == null
                            ? words.say("unique.refused", where)
                            : prize.fallback() == null
                                    ? words.say("unique.fallback", where, words.name(fallback))
                                    : words.say("unique.ownFallback", where, words.name(fallback), words.name(prize)));
        }
        return List.copyOf(paragraphs);
    }

    String box(Wheel wheel) {
        List<String> refills = new ArrayList<>();
        if (wheel.refillsWhenEmpty()) {
            refills.add(words.say("box.whenEmpty"));
        }
        if (wheel.refillsWhenWon() != null) {
            refills.add(words.say("box.whenWon", words.name(wheel.prize(wheel.refillsWhenWon()))));
        }
        if (wheel.refillsWithCycle()) {
            refills.add(words.say("box.eachRound"));
        }
        List<String> text = new ArrayList<>(List.of(words.say("box")));
        text.add(
                refills.isEmpty()
                        ? words.say("box.notRefilled")
                        : words.say("box.refilled", words.join("join.and", refills)));
        if (!wheel.refillsWhenEmpty() && wheel.refillsWhenWon() == null) {
            text.add(words.say("box.share"));
        }
        return sentences(text);
    }

    /** A paragraph for each rule of the wheel, then one on how they work together. */
    List<String> pity(DrawTable table) {
        List<String> paragraphs = new ArrayList<>();
        table.pity().forEach(rule -> paragraphs.add(pity(rule, table)));
        if (table.pity().size() > 1) {
            paragraphs.add(words.say("pity.ranks"));
        }
        if (table.pity().stream().anyMatch(table::liesWithinLower)) {
            paragraphs.add(words.say("pity.within"));
        }
        if (!paragraphs.isEmpty()) {
            paragraphs.add(words.say("pity.others"));
        }
        return paragraphs;
    }

    /** A paragraph for each of the wheel's own milestones, prices and dates. */
    List<String> banner(Wheel wheel) {
        List<String> paragraphs = new ArrayList<>();
        wheel.milestones().forEach(own -> paragraphs.add(sentences(List.of(milestone(own), words.say("wheel.own")))));
        wheel.prices().forEach(price -> paragraphs.add(price(price)));
        if (wheel.prices().size() > 1) {
            paragraphs.add(words.say("price.choice"));
        }
        Stream.ofNullable(wheel.startsAt()).forEach(start -> paragraphs.add(words.say("wheel.starts", time(start))));
        Stream.ofNullable(wheel.endsAt()).forEach(end -> paragraphs.add(words.say("wheel.ends", time(end))));
        return paragraphs;
    }

    private String price(Price price) {
        LongFunction<String> cost = amount -> reward(Reward.asset(price.asset(), amount));
        List<String> text = new ArrayList<>(List.of(words.say("price.each", cost.apply(price.amount()))));
        price.forSpins().forEach((spins, amount) -> text.add(words.say("price.pack", spins, cost.apply(amount))));
        Stream.ofNullable(price.risesBy()).forEach(rise -> text.add(words.say("price.rise", cost.apply(rise))));
        price.fromSpin().forEach((spin, amount) -> text.add(words.say("price.from", spin, cost.apply(amount))));
        if (price.changesWithSpins()) {
            text.add(words.say("wheel.own"));
            campaign.cycle().ifPresent(cycle -> text.add(words.say("price.eachRound")));
        }
        Stream.ofNullable(price.firstOfDay()).forEach(first -> text.add(words.say("price.first", cost.apply(first))));
        return sentences(text);
    }

    String milestone(Milestone milestone) {
        return words.say(
                milestone.repeats() ? "milestone.every" : "milestone.at",
                milestone.spin(),
                reward(milestone.reward()),
                ofEachCycle());
    }

    private String pity(Pity rule, DrawTable table) {
        String group = group(rule, table);
        List<String> raises = new ArrayList<>();
        for (Pity.Slope slope : rule.ramp()) {
            BigDecimal points = slope.basisPoints().movePointLeft(2);
            raises.add(words.say(
                    "pity.ramp", points.setScale(Math.max(2, points.scale())).toPlainString(), slope.fromSpin()));
        }
        if (rule.guaranteedAt() != null) {
            raises.add(words.say("pity.certain", rule.guaranteedAt()));
        }
        List<String> text = new ArrayList<>();
        text.add(
                raises.isEmpty()
                        ? words.say(table.liesWithinLower(rule) ? "pity.covers" : "pity.flat", group)
                        : words.say("pity.counting", group, words.join("join.and", raises)));
        List<String> resetters = table.pity().stream()
                .filter(higher -> rule.resetBy().contains(higher.name()))
                .map(higher -> group(higher, table))
                .toList();
        if (!resetters.isEmpty()) {
            text.add(words.say("pity.resetBy", words.join("join.or", resetters)));
        }
        if (!campaign.pity().contains(rule)) {
            text.add(words.say("wheel.own"));
        }
        if (rule.countsWithinCall()) {
            text.add(words.say("pity.withinCall"));
        }
        if (!rule.featured().isEmpty()) {
            text.addAll(featured(rule, table));
        }
        if (rule.isOnce()) {
            text.add(words.say("pity.once"));
        }
        return sentences(text);
    }

    private List<String> featured(Pity rule, DrawTable table) {
        List<String> text = new ArrayList<>();
        String featured = names(rule.featured(), table);
        if (rule.isChosenByPlayer()) {
            text.add(words.say("pity.choice", featured));
            featured = words.say("pity.chosen");
        }
        if (rule.featuredAfter() > 0) {
            text.add(words.say(
                    rule.featuredAfter() == 1 ? "pity.featured" : "pity.featuredAfter",
                    featured,
                    rule.featuredAfter()));
        }
        if (rule.featuredFrom() != null) {
            text.add(words.say("pity.featuredFrom", featured, rule.featuredFrom()));
        }
        return text;
    }

    private String ofEachCycle() {
        return campaign.cycle().isPresent() ? words.say("round.each") : "";
    }

    private String group(Pity rule, DrawTable table) {
        return rule.tier() != null ? words.say("pity.tier", tier(rule.tier(), table)) : names(rule.prizeIds(), table);
    }

    private String names(List<String> prizeIds, DrawTable table) {
        return words.join(
                "join.or",
                prizeIds.stream()
                        .flatMap(id -> table.prize(id).stream())
                        .map(words::name)
                        .toList());
    }

    private String sentences(List<String> sentences) {
        return words.join("join.sentences", sentences);
    }
}
