package dev.luckyreward.campaign;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A campaign as named settings, which is its stored form: names and values are fixed for good. A new kind of rule gets
 * new names, which makes an older node refuse the version instead of drawing without the rule.
 */
final class Definition {
    private static final String GRANT_CAP = "grantCap:";

    /** No id or name can hold a control character. */
    private static final String SEPARATOR = "\t";

    private final SortedMap<String, String> settings;

    private Definition(Map<String, String> settings) {
        this.settings = new TreeMap<>(settings);
    }

    static SortedMap<String, String> write(Campaign campaign) {
        Definition out = new Definition(Map.of());
        out.put("effectiveAt", campaign.effectiveAt());
        campaign.startsAt().ifPresent(start -> out.put("startsAt", start));
        campaign.endsAt().ifPresent(end -> out.put("endsAt", end));
        Cycle kind = campaign.cycle().orElse(null);
        out.putFlag("withoutChest", kind != null && !campaign.hasChest());
        if (kind == null) {
            out.put("calendar.cycle.kind", "NONE");
        } else if (kind instanceof Cycle.PerPlayer cycle) {
            out.put("calendar.cycle.kind", "PER_PLAYER");
            out.put("cycleDuration", cycle.duration());
        } else if (kind instanceof Cycle.Calendar cycle) {
            out.put("calendar.cycle.kind", cycle.unit().name());
            out.put("calendar.cycle.firstDay", cycle.firstDay());
            out.put("calendar.cycle.zone", cycle.zone());
            out.put("calendar.cycle.time", cycle.time());
        }
        campaign.day().ifPresent(day -> {
            out.put("dailySpins", campaign.dailySpins());
            out.put("calendar.day.zone", day.zone());
            out.put("calendar.day.time", day.time());
        });
        campaign.target().ifPresent(target -> {
            out.put("target", target.amount());
            out.put("target.reward", text(target.reward()));
        });
        campaign.refill().ifPresent(refill -> {
            out.put("refill.spins", refill.spins());
            out.put("refill.every", refill.every());
            out.put("refill.max", refill.max());
        });
        for (int i = 0; i < campaign.pity().size(); i++) {
            out.putPity(numbered("pity", i), campaign.pity().get(i));
        }
        for (int i = 0; i < campaign.milestones().size(); i++) {
            Milestone milestone = campaign.milestones().get(i);
            out.put(numbered("milestone", i), milestone.spin());
            out.putFlag(numbered("milestone", i) + ".repeats", milestone.repeats());
            out.put(numbered("milestone", i) + ".reward", text(milestone.reward()));
        }
        campaign.grantCaps().forEach((reason, cap) -> out.put(GRANT_CAP + reason, cap));
        for (int i = 0; i < campaign.wheels().size(); i++) {
            out.putWheel(i, campaign.wheels().get(i));
        }
        campaign.chest().ifPresent(chest -> out.putTable("chest", "", chest));
        return out.settings;
    }

    static Campaign read(String id, int version, Map<String, String> stored) {
        Campaign campaign;
        try {
            campaign = new Definition(stored).campaign(id, version);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
        SortedMap<String, String> understood = write(campaign);
        stored.forEach((name, value) -> {
            if (!value.equals(understood.get(name))) {
                throw new IllegalArgumentException("the setting " + name + " = " + value + " is unknown");
            }
        });
        return campaign;
    }

    private Campaign campaign(String id, int version) {
        Campaign.Builder builder = Campaign.builder(id)
                .version(version)
                .effectiveAt(Instant.parse(get("effectiveAt")))
                .chest(Wheel.named("", table("chest", "")).tiers(tiers("chest")));
        if (!get("calendar.cycle.kind").equals("NONE")) {
            builder.cycle(cycle());
        }
        if (flag("withoutChest")) {
            builder.withoutChest();
        }
        if (settings.containsKey("refill.spins")) {
            builder.refillSpins(integer("refill.spins"), Duration.parse(get("refill.every")), integer("refill.max"));
        }
        for (int i = 0; i == 0 || settings.containsKey(numbered("wheel", i) + "[0]"); i++) {
            builder.wheel(wheel(i));
        }
        for (int i = 0; settings.containsKey(numbered("milestone", i)); i++) {
            String name = numbered("milestone", i);
            builder.milestone(new Milestone(natural(name), flag(name + ".repeats"), reward(get(name + ".reward"))));
        }
        if (settings.containsKey("startsAt")) {
            builder.startsAt(Instant.parse(get("startsAt")));
        }
        if (settings.containsKey("endsAt")) {
            builder.endsAt(Instant.parse(get("endsAt")));
        }
        if (settings.containsKey("dailySpins")) {
            builder.dailySpins(
                    integer("dailySpins"),
                    ZoneId.of(get("calendar.day.zone")),
                    LocalTime.parse(get("calendar.day.time")));
        }
        if (settings.containsKey("target")) {
            builder.target(Long.parseLong(get("target")), reward(get("target.reward")));
        }
        for (int i = 0; settings.containsKey(numbered("pity", i) + ".guaranteedAt"); i++) {
            builder.pity(pity(numbered("pity", i)));
        }
        under(GRANT_CAP).forEach((reason, cap) -> builder.grantCap(reason, Integer.parseInt(cap)));
        return builder.unchecked();
    }

    private Cycle cycle() {
        String kind = get("calendar.cycle.kind");
        return kind.equals("PER_PLAYER")
                ? Cycle.perPlayer(Duration.parse(get("cycleDuration")))
                : new Cycle.Calendar(
                        ChronoUnit.valueOf(kind),
                        DayOfWeek.valueOf(get("calendar.cycle.firstDay")),
                        ZoneId.of(get("calendar.cycle.zone")),
                        LocalTime.parse(get("calendar.cycle.time")));
    }

    private void putPity(String rule, Pity pity) {
        putList(rule, pity.tier() == null ? pity.prizeIds() : List.of());
        put(rule + ".tier", pity.tier());
        put(rule + ".name", pity.name().equals(Pity.DEFAULT_NAME) ? null : pity.name());
        put(rule + ".guaranteedAt", Objects.requireNonNullElse(pity.guaranteedAt(), 0));
        List<Pity.Slope> ramp = pity.ramp().isEmpty() ? List.of(new Pity.Slope(0, BigDecimal.ZERO)) : pity.ramp();
        for (int i = 0; i < ramp.size(); i++) {
            put(numbered(rule + ".rampFrom", i), ramp.get(i).fromSpin());
            put(
                    numbered(rule + ".rampBasisPoints", i),
                    ramp.get(i).basisPoints().toPlainString());
        }
        putList(rule + ".featured", pity.featured());
        putList(rule + ".resetBy", pity.resetBy());
        putFlag(rule + ".withinCall", pity.countsWithinCall());
    }

    private Pity pity(String rule) {
        List<Pity.Slope> ramp = new ArrayList<>();
        for (int i = 0; settings.containsKey(numbered(rule + ".rampFrom", i)); i++) {
            ramp.add(new Pity.Slope(
                    integer(numbered(rule + ".rampFrom", i)),
                    new BigDecimal(get(numbered(rule + ".rampBasisPoints", i)))));
        }
        ramp.removeIf(slope -> slope.fromSpin() == 0);
        int guaranteedAt = integer(rule + ".guaranteedAt");
        return new PitySettings(
                settings.getOrDefault(rule + ".name", Pity.DEFAULT_NAME),
                list(rule),
                settings.get(rule + ".tier"),
                guaranteedAt == 0 ? null : guaranteedAt,
                ramp,
                list(rule + ".featured"),
                list(rule + ".resetBy"),
                flag(rule + ".withinCall"));
    }

    private void putWheel(int index, Wheel wheel) {
        String table = numbered("wheel", index);
        putTable(table, index == 0 ? "" : table + ".", wheel);
        put(table + ".name", wheel.name().isEmpty() ? null : wheel.name());
        put(table + ".fromAmount", wheel.fromAmount());
        put(table + ".afterSpins", wheel.afterSpins());
        putFlag(table + ".refillWhenEmpty", wheel.refillsWhenEmpty());
        put(table + ".refillWhenWon", wheel.refillsWhenWon());
        putFlag(table + ".refillWithCycle", wheel.refillsWithCycle());
    }

    private Wheel wheel(int index) {
        String table = numbered("wheel", index);
        return new WheelSettings(
                settings.getOrDefault(table + ".name", ""),
                table(table, index == 0 ? "" : table + "."),
                tiers(table),
                limit(table + ".fromAmount"),
                limit(table + ".afterSpins"),
                flag(table + ".refillWhenEmpty"),
                settings.get(table + ".refillWhenWon"),
                flag(table + ".refillWithCycle"));
    }

    /** The settings of prizes on later wheels have a prefix, because one id can be on several. */
    private void putTable(String table, String prefix, Wheel wheel) {
        List<Prize> prizes = wheel.prizes();
        putList(table + ".tiers", wheel.tiers().stream().map(Tier::id).toList());
        for (Tier tier : wheel.tiers()) {
            put(table + ".tiers.weight:" + tier.id(), tier.weight());
            put(table + ".tiers.tier:" + tier.id(), tier.parent());
        }
        putList(table, prizes.stream().map(Prize::id).toList());
        for (Prize prize : prizes) {
            put(prefix + "weight:" + prize.id(), prize.weight());
            put(prefix + "reward:" + prize.id(), text(prize.reward()));
            put(prefix + "stock:" + prize.id(), prize.stock());
            put(prefix + "stockPerDay:" + prize.id(), prize.stockPerDay());
            putFlag(prefix + "releasedEvenly:" + prize.id(), prize.hasEvenRelease());
            put(prefix + "capPerPlayer:" + prize.id(), prize.capPerPlayer());
            put(prefix + "capPerDay:" + prize.id(), prize.capPerDay());
            put(prefix + "capPerCycle:" + prize.id(), prize.capPerCycle());
            put(prefix + "copies:" + prize.id(), prize.copies());
            put(prefix + "fallback:" + prize.id(), prize.fallback());
            put(prefix + "tier:" + prize.id(), prize.tier());
            prize.display().forEach((field, text) -> put(prefix + "display:" + prize.id() + SEPARATOR + field, text));
        }
    }

    private List<Tier> tiers(String table) {
        return list(table + ".tiers").stream()
                .<Tier>map(id -> new TierSettings(id, natural(table + ".tiers.weight:" + id), settings.get(table + ".tiers.tier:" + id), null, false))
                .toList();
    }

    private List<Prize> table(String table, String prefix) {
        return list(table).stream()
                .<Prize>map(id -> new PrizeSettings(
                        id,
                        natural(prefix + "weight:" + id),
                        reward(get(prefix + "reward:" + id)),
                        limit(prefix + "stock:" + id),
                        limit(prefix + "stockPerDay:" + id),
                        flag(prefix + "releasedEvenly:" + id),
                        limit(prefix + "capPerPlayer:" + id),
                        limit(prefix + "capPerDay:" + id),
                        limit(prefix + "capPerCycle:" + id),
                        limit(prefix + "copies:" + id),
                        settings.get(prefix + "fallback:" + id),
                        settings.get(prefix + "tier:" + id),
                        under(prefix + "display:" + id + SEPARATOR)))
                .toList();
    }

    /** The settings whose names start with the prefix, by the rest of their names. */
    private Map<String, String> under(String prefix) {
        Map<String, String> found = new HashMap<>();
        for (Map.Entry<String, String> setting : settings.tailMap(prefix).entrySet()) {
            if (!setting.getKey().startsWith(prefix)) {
                break;
            }
            found.put(setting.getKey().substring(prefix.length()), setting.getValue());
        }
        return found;
    }

    /** The first of its kind has the plain name, and the others count from 2. */
    private static String numbered(String name, int index) {
        return index == 0 ? name : name + (index + 1);
    }

    private void putFlag(String name, boolean set) {
        put(name, set ? "true" : null);
    }

    private boolean flag(String name) {
        return settings.containsKey(name);
    }

    private static String text(Reward reward) {
        if (reward.kind() == Reward.Kind.BUNDLE) {
            return reward.parts().stream().map(Definition::text).collect(Collectors.joining(SEPARATOR));
        }
        return (reward.kind() + " " + reward.min() + " " + reward.max() + " " + reward.asset()).strip();
    }

    private static Reward reward(String text) {
        if (text.contains(SEPARATOR)) {
            return Reward.bundle(
                    Stream.of(text.split(SEPARATOR, -1)).map(Definition::reward).toList());
        }
        String[] parts = text.split(" ", 4);
        if (parts.length < 3) {
            throw new IllegalArgumentException("the reward " + text + " is unknown");
        }
        return RangeReward.of(
                Reward.Kind.valueOf(parts[0]),
                parts.length > 3 ? parts[3] : "",
                Long.parseLong(parts[1]),
                Long.parseLong(parts[2]));
    }

    private void putList(String name, List<String> values) {
        for (int i = 0; i < values.size(); i++) {
            put(name + "[" + i + "]", values.get(i));
        }
    }

    private List<String> list(String name) {
        List<String> values = new ArrayList<>();
        for (String value; (value = settings.get(name + "[" + values.size() + "]")) != null; ) {
            values.add(value);
        }
        return values;
    }

    private void put(String name, @Nullable Object value) {
        if (value != null) {
            settings.put(name, value.toString());
        }
    }

    private String get(String name) {
        String value = settings.get(name);
        if (value == null) {
            throw new IllegalArgumentException("the setting " + name + " is missing");
        }
        return value;
    }

    private long natural(String name) {
        long value = Long.parseLong(get(name));
        if (value < 0) {
            throw new IllegalArgumentException("the setting " + name + " is negative");
        }
        return value;
    }

    private int integer(String name) {
        return Integer.parseInt(get(name));
    }

    private @Nullable Long limit(String name) {
        return settings.containsKey(name) ? natural(name) : null;
    }

    static Campaign withEffectiveAt(Campaign campaign, Instant instant) {
        Definition changed = new Definition(write(campaign));
        changed.put("effectiveAt", instant.truncatedTo(ChronoUnit.MILLIS));
        return read(campaign.id(), campaign.version(), changed.settings);
    }
}
