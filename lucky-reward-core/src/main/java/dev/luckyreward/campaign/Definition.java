package dev.luckyreward.campaign;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A campaign as named settings, which is its stored form: names and values are fixed for good. A new kind of rule gets
 * new names, which makes an older node refuse the version instead of drawing without the rule.
 */
final class Definition {
    private static final String GRANT_CAP = "grantCap:";

    private final SortedMap<String, String> settings;

    private Definition(Map<String, String> settings) {
        this.settings = new TreeMap<>(settings);
    }

    static SortedMap<String, String> write(Campaign campaign) {
        Definition out = new Definition(Map.of());
        out.put("effectiveAt", campaign.effectiveAt());
        campaign.startsAt().ifPresent(start -> out.put("startsAt", start));
        campaign.endsAt().ifPresent(end -> out.put("endsAt", end));
        if (campaign.cycle() instanceof Cycle.PerPlayer cycle) {
            out.put("calendar.cycle.kind", "PER_PLAYER");
            out.put("cycleDuration", cycle.duration());
        } else if (campaign.cycle() instanceof Cycle.Calendar cycle) {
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
        campaign.pity().ifPresent(pity -> {
            out.putList("pity", pity.prizeIds());
            out.put("pity.guaranteedAt", pity.guaranteedAt());
            out.put("pity.rampFrom", pity.rampFrom());
            out.put("pity.rampBasisPoints", pity.rampBasisPoints());
        });
        campaign.grantCaps().forEach((reason, cap) -> out.put(GRANT_CAP + reason, cap));
        out.putTable("wheel", campaign.wheel().prizes());
        out.putTable("chest", campaign.hasChestTable() ? campaign.chest().prizes() : List.of());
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
                .cycle(cycle())
                .wheel(table("wheel"))
                .chest(table("chest"));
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
        if (!list("pity").isEmpty()) {
            builder.pity(new PitySettings(
                    list("pity"),
                    integer("pity.guaranteedAt"),
                    integer("pity.rampFrom"),
                    integer("pity.rampBasisPoints")));
        }
        settings.keySet().stream()
                .filter(name -> name.startsWith(GRANT_CAP))
                .forEach(name -> builder.grantCap(name.substring(GRANT_CAP.length()), integer(name)));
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

    private void putTable(String table, List<Prize> prizes) {
        putList(table, prizes.stream().map(Prize::id).toList());
        for (Prize prize : prizes) {
            put("weight:" + prize.id(), prize.weight());
            put("reward:" + prize.id(), text(prize.reward()));
            put("stock:" + prize.id(), prize.stock());
            put("stockPerDay:" + prize.id(), prize.stockPerDay());
            put("capPerPlayer:" + prize.id(), prize.capPerPlayer());
            put("fallback:" + prize.id(), prize.fallback());
        }
    }

    private List<Prize> table(String table) {
        return list(table).stream()
                .<Prize>map(id -> new PrizeSettings(
                        id,
                        natural("weight:" + id),
                        reward(get("reward:" + id)),
                        limit("stock:" + id),
                        limit("stockPerDay:" + id),
                        limit("capPerPlayer:" + id),
                        settings.get("fallback:" + id)))
                .toList();
    }

    private static String text(Reward reward) {
        return (reward.kind() + " " + reward.min() + " " + reward.max() + " " + reward.asset()).strip();
    }

    private static Reward reward(String text) {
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
}
