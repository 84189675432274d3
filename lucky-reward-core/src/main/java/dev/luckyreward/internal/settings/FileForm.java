package dev.luckyreward.internal.settings;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Reward;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A campaign's settings as a file spells them: maps, lists, numbers and text. */
public final class FileForm {
    /** The units of a length of time, longest first. */
    public static final List<Map.Entry<String, ChronoUnit>> UNITS = List.of(
            Map.entry("d", ChronoUnit.DAYS),
            Map.entry("h", ChronoUnit.HOURS),
            Map.entry("m", ChronoUnit.MINUTES),
            Map.entry("s", ChronoUnit.SECONDS),
            Map.entry("ms", ChronoUnit.MILLIS),
            Map.entry("ns", ChronoUnit.NANOS));

    private final Cycle.@Nullable Calendar local;

    FileForm(Campaign campaign) {
        this.local = localTime(campaign).orElse(null);
    }

    public static Object of(Campaign campaign) {
        return new FileForm(campaign).part(Settings.CAMPAIGN, campaign);
    }

    /** The calendar whose zone and reset time are the file's. */
    public static Optional<Cycle.Calendar> localTime(Campaign campaign) {
        return campaign.day()
                .or(() -> campaign.cycle()
                        .filter(Cycle.Calendar.class::isInstance)
                        .map(Cycle.Calendar.class::cast));
    }

    private Object part(Part<?, ?> part, Object owner) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (Setting setting : part.written()) {
            Object value = setting.get(owner);
            if (value instanceof Reward reward && setting.type().kind() == Type.Kind.REWARD) {
                fields.putAll(reward(reward));
            } else if (value != null) {
                fields.put(setting.key(), value(setting.type(), value));
            }
        }
        // A table with nothing but prizes is a bare list.
        return part.isTable() && fields.keySet().equals(Set.of("prizes"))
                ? fields.values().iterator().next()
                : fields;
    }

    Object value(Type<?> type, Object value) {
        return switch (type.kind()) {
            case ID, NAME, NAMES, NUMBER, COUNT, WEIGHT, FLAG -> value;
            case ZONE, TIME_OF_DAY -> value.toString();
            case LENGTH -> text((Duration) value);
            case START, END -> text((Instant) value);
            case CYCLE ->
                value instanceof Cycle.Calendar calendar ? text(calendar) : text(((Cycle.PerPlayer) value).duration());
            case DAY -> ((Type.Day) value).spins();
            case REWARD -> ((Reward) value).describe();
            case ASSETS -> reward((Reward) value).getOrDefault("assets", Map.of());
            case RAMP -> ramp(Type.RAMP.cast(value));
            case COUNTS, AMOUNTS, TEXTS -> new TreeMap<>((Map<?, ?>) value);
            case PART -> part(type.requirePart(), value);
            case PARTS, ROWS ->
                ((List<?>) value)
                        .stream().map(item -> part(type.requirePart(), item)).toList();
        };
    }

    /** Whole days count in hours up to three of them, as people write it: 72h, but 7d. */
    public static String text(Duration duration) {
        StringJoiner text = new StringJoiner(" ").setEmptyValue("0s");
        Duration left = duration.abs();
        for (Map.Entry<String, ChronoUnit> unit : UNITS.subList(left.toDays() > 3 ? 0 : 1, UNITS.size())) {
            long count = left.dividedBy(unit.getValue().getDuration());
            if (count > 0) {
                text.add(count + unit.getKey());
            }
            left = left.minus(count, unit.getValue());
        }
        return (duration.isNegative() ? "-" : "") + text;
    }

    /** In the file's zone, unless that local time comes twice and this is the second. */
    private String text(Instant time) {
        if (local == null) {
            return time.toString();
        }
        LocalDateTime wall = LocalDateTime.ofInstant(time, local.zone());
        return wall.atZone(local.zone()).toInstant().equals(time)
                ? wall.toString().replace('T', ' ')
                : time.toString();
    }

    private String text(Cycle.Calendar calendar) {
        String kind = switch (calendar.unit()) {
            case WEEKS -> "weekly " + calendar.firstDay().name().toLowerCase(Locale.ROOT);
            case MONTHS -> "monthly";
            default -> "daily";
        };
        return kind
                + (local != null && calendar.time().equals(local.time()) ? "" : " at " + calendar.time())
                + (local != null && calendar.zone().equals(local.zone()) ? "" : " in " + calendar.zone());
    }

    private static Map<Integer, String> ramp(List<Pity.Slope> slopes) {
        Map<Integer, String> steps = new TreeMap<>();
        slopes.forEach(slope -> steps.put(
                slope.fromSpin(),
                slope.basisPoints().movePointLeft(2).stripTrailingZeros().toPlainString() + "%"));
        return steps;
    }

    private static Map<String, Object> reward(Reward reward) {
        Map<String, Object> fields = new LinkedHashMap<>();
        Map<String, Object> assets = new LinkedHashMap<>();
        for (Reward part : reward.parts()) {
            Object amount = part.min() == part.max() ? part.min() : part.min() + "-" + part.max();
            if (part.kind() == Reward.Kind.ASSET) {
                assets.put(part.asset(), amount);
                fields.put("assets", assets);
            } else {
                fields.put(part.kind().name().toLowerCase(Locale.ROOT), amount);
            }
        }
        return fields;
    }
}
