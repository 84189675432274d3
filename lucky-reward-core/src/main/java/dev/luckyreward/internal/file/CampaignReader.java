package dev.luckyreward.internal.file;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.InvalidCampaignException;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.checks.CampaignChecks;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a campaign file into the builder, and then finds where in the file each of the builder's mistakes is. */
public final class CampaignReader {
    static final List<String> KEYS = List.of(
            "id",
            "version",
            "zone",
            "reset",
            "effectiveAt",
            "startsAt",
            "endsAt",
            "cycle",
            "withoutChest",
            "dailySpins",
            "refillSpins",
            "target",
            "grantCap",
            "chest",
            "wheel",
            "wheels",
            "pity",
            "milestones",
            "$schema");
    static final List<String> CHEST_KEYS = List.of("prizes", "tiers", "csv", "columns");
    static final List<String> WHEEL_KEYS = List.of(
            "prizes",
            "tiers",
            "csv",
            "columns",
            "named",
            "fromAmount",
            "afterSpins",
            "refillWhenEmpty",
            "refillWhenWon",
            "refillWithCycle");
    static final List<String> PITY_KEYS =
            List.of("prizes", "tier", "named", "guaranteedAt", "rampFrom", "featured", "resetBy", "withinCall");
    static final List<String> MILESTONE_KEYS = List.of("at", "every", "assets", "spins");

    /** One past the limit on rules, wheels or slopes is enough for the checks to refuse it. */
    private static final int MAX_ITEMS = 101;

    private static final Pattern CALENDAR =
            Pattern.compile("(?i)(daily|monthly|weekly\\s+([a-z]+))(?:\\s+at\\s+(\\S+))?(?:\\s+in\\s+(\\S+))?");

    private final FileMistakes mistakes;
    private final Section root;
    private final IdentityHashMap<Object, Section> sources = new IdentityHashMap<>();
    private final PrizeReader prizes;
    private final Campaign.Builder builder;
    private final LocalTime reset;
    private boolean hasDailyLimit;

    private CampaignReader(Value file, Folder folder, FileMistakes mistakes) {
        this.mistakes = mistakes;
        this.root = new Section(file, "a campaign", KEYS, mistakes).require("id");
        this.prizes = new PrizeReader(folder, mistakes, sources);
        this.builder = Campaign.builder(root.verbatim("id").orElse("unnamed"));
        this.reset = root.parsed("reset", Scalars::time).orElse(LocalTime.MIDNIGHT);
    }

    /**
     * Reads the named file of the folder.
     *
     * @param unchecked makes a campaign without the checks of {@code build()}
     * @throws InvalidCampaignException with every mistake and its place
     */
    public static Campaign read(String name, Folder folder, Function<Campaign.Builder, Campaign> unchecked) {
        FileMistakes mistakes = new FileMistakes(name);
        String text;
        try {
            text = folder.text(name);
        } catch (IllegalArgumentException e) {
            throw mistakes.fatal(Place.startOf(name), "the file cannot be read: " + e.getMessage());
        }
        CampaignReader reader = new CampaignReader(Yaml.parse(name, text, mistakes), folder, mistakes);
        reader.tables();
        reader.time();
        reader.rules();
        Campaign campaign = unchecked.apply(reader.builder);
        reader.check(campaign);
        return campaign;
    }

    private void check(Campaign campaign) {
        campaign.target()
                .ifPresent(target -> root.section("target", null).ifPresent(section -> sources.put(target, section)));
        // With no wheel at all, a key that is reported already is the likely cause.
        if (prizes.isComplete() && (mistakes.count() == 0 || !campaign.wheels().isEmpty())) {
            CampaignChecks.mistakes(campaign)
                    .forEach(mistake -> sources.getOrDefault(mistake.subject(), root)
                            .mistake(mistake.setting(), mistake.message()));
        }
        mistakes.throwIfAny();
    }

    private void tables() {
        root.value("chest").ifPresent(chest -> builder.chest(prizes("", table(chest, "the chest", CHEST_KEYS))));
        List<Section> wheels = new ArrayList<>();
        root.value("wheel").ifPresent(wheel -> wheels.add(table(wheel, "a wheel", WHEEL_KEYS)));
        root.items("wheels").stream()
                .limit(MAX_ITEMS)
                .map(wheel -> table(wheel, "a wheel under 'wheels'", WHEEL_KEYS))
                .forEach(wheel -> wheels.add(wheel.require("named")));
        for (Section section : wheels) {
            Wheel wheel = prizes(section.text("named").orElse(""), section);
            wheel = section.number("fromAmount").map(wheel::fromAmount).orElse(wheel);
            wheel = section.number("afterSpins").map(wheel::afterSpins).orElse(wheel);
            wheel = section.flag("refillWhenEmpty") ? wheel.refillWhenEmpty() : wheel;
            wheel = section.text("refillWhenWon").map(wheel::refillWhenWon).orElse(wheel);
            wheel = section.flag("refillWithCycle") ? wheel.refillWithCycle() : wheel;
            if (wheel.name().isEmpty() && section.keys().contains("named")) {
                section.mistake("named", "a wheel's name must not be empty");
            }
            sources.put(wheel, section);
            builder.wheel(wheel);
        }
    }

    /** A bare list is short for a table that has nothing but its prizes. */
    private Section table(Value value, String title, List<String> keys) {
        return new Section(prizes.expand(value), title, keys, mistakes);
    }

    private Wheel prizes(String name, Section table) {
        Wheel read = prizes.table(name, table);
        hasDailyLimit |= read.prizes().stream().anyMatch(prize -> prize.stockPerDay() != null || prize.capPerDay() != null);
        return read;
    }

    private void time() {
        root.parsed("zone", Scalars::zone);
        root.count("version").ifPresent(builder::version);
        root.parsed("effectiveAt", text -> Scalars.instant(text, () -> zone("effectiveAt")))
                .ifPresent(builder::effectiveAt);
        root.parsed("startsAt", text -> Scalars.instant(text, () -> zone("startsAt")))
                .ifPresent(builder::startsAt);
        root.parsed("endsAt", text -> Scalars.instant(text, () -> zone("endsAt")))
                .ifPresent(builder::endsAt);
        if (root.has("cycle")) {
            builder.cycle(root.parsed("cycle", this::cycle).orElse(Cycle.perPlayer(Duration.ofDays(1))));
        }
        if (root.flag("withoutChest")) {
            builder.withoutChest();
        }
        if (root.has("dailySpins") || hasDailyLimit) {
            builder.dailySpins(root.count("dailySpins").orElse(0), zone("dailySpins"), reset);
        }
        root.section("refillSpins", List.of("every", "max", "count"))
                .map(refill -> refill.require("every", "max"))
                .ifPresent(refill -> builder.refillSpins(
                        refill.count("count").orElse(1),
                        refill.parsed("every", Scalars::duration).orElse(Duration.ofHours(1)),
                        refill.count("max").orElse(1)));
    }

    /** There is no default zone: a guess would move every reset without anyone noticing. */
    private ZoneId zone(String neededBy) {
        if (!root.has("zone")) {
            root.mistake(neededBy, "this goes by local time, so the file needs a 'zone', such as Asia/Seoul or UTC");
        }
        return root.parsed("zone", Scalars::zone).orElse(ZoneOffset.UTC);
    }

    private Cycle cycle(String text) {
        Matcher calendar = CALENDAR.matcher(text);
        if (!text.isEmpty() && Character.isDigit(text.charAt(0))) {
            return Cycle.perPlayer(Scalars.duration(text));
        }
        if (!calendar.matches()) {
            throw new IllegalArgumentException("but must be like 72h, daily, weekly monday or monthly");
        }
        LocalTime time = calendar.group(3) == null ? reset : Scalars.time(calendar.group(3));
        ZoneId zone = calendar.group(4) == null ? zone("cycle") : Scalars.zone(calendar.group(4));
        if (calendar.group(2) == null) {
            return calendar.group(1).equalsIgnoreCase("daily") ? Cycle.daily(zone, time) : Cycle.monthly(zone, time);
        }
        return Cycle.weekly(
                Stream.of(DayOfWeek.values())
                        .filter(day -> day.name().equalsIgnoreCase(calendar.group(2)))
                        .findFirst()
                        .orElseThrow(() -> new IllegalArgumentException("but its day must be one of monday to sunday")),
                zone,
                time);
    }

    private void rules() {
        root.section("target", List.of("amount", "assets"))
                .map(target -> target.require("amount", "assets"))
                .ifPresent(target -> {
                    Reward reward = PrizeReader.reward(target);
                    target.number("amount")
                            .filter(amount -> !reward.parts().isEmpty())
                            .ifPresent(amount -> builder.target(amount, reward));
                    if (reward.parts().isEmpty() && mistakes.count() == 0) {
                        target.mistake("assets", "the target needs at least one asset");
                    }
                });
        root.section("grantCap", null)
                .ifPresent(caps -> caps.keys()
                        .forEach(reason ->
                                caps.require(reason).count(reason).ifPresent(cap -> builder.grantCap(reason, cap))));
        root.sections("pity", "a pity rule", PITY_KEYS).stream()
                .limit(MAX_ITEMS)
                .forEach(this::pity);
        for (Section section : root.sections("milestones", "a milestone", MILESTONE_KEYS)) {
            if (section.has("at") == section.has("every")) {
                section.mistake("at", "a milestone needs either 'at' or 'every'");
            }
            Milestone milestone = new Milestone(
                    section.number(section.has("at") ? "at" : "every").orElse(1L),
                    !section.has("at"),
                    PrizeReader.reward(section));
            sources.put(milestone, section);
            builder.milestone(milestone);
        }
    }

    private void pity(Section section) {
        Pity pity = section.text("tier").map(Pity::ofTier).orElseGet(() -> Pity.of(section.require("prizes").texts("prizes")));
        pity = section.text("named").map(pity::named).orElse(pity);
        pity = section.count("guaranteedAt").map(pity::guaranteedAt).orElse(pity);
        pity = section.flag("withinCall") ? pity.withinCall() : pity;
        pity = withAll(section.texts("featured"), pity, pity::featured);
        pity = withAll(section.texts("resetBy"), pity, pity::resetBy);
        Map<Integer, Double> slopes = new TreeMap<>();
        section.section("rampFrom", null)
                .ifPresent(ramp -> ramp.keys().stream()
                        .limit(MAX_ITEMS)
                        .forEach(spin -> ramp.parse(spin, spin, Scalars::count)
                                .ifPresent(from -> ramp.require(spin)
                                        .parsed(spin, Scalars::step)
                                        .ifPresent(step -> slopes.put(from, step)))));
        for (Map.Entry<Integer, Double> slope : slopes.entrySet()) {
            pity = pity.rampFrom(slope.getKey(), slope.getValue());
        }
        sources.put(pity, section);
        if (section.has("prizes") || section.has("tier")) {
            builder.pity(pity);
        }
    }

    private static Pity withAll(List<String> names, Pity pity, BiFunction<String, String[], Pity> setting) {
        return names.isEmpty()
                ? pity
                : setting.apply(names.get(0), names.subList(1, names.size()).toArray(String[]::new));
    }
}
