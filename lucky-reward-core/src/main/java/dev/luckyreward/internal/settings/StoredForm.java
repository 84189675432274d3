package dev.luckyreward.internal.settings;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.internal.StoredText;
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
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A campaign as named settings, whose names and values are fixed for good. A setting is stored only when it is used, and
 * a node refuses a version with a name that it does not know, instead of drawing without that rule.
 */
public final class StoredForm {
    /** No id or name can hold a control character. */
    private static final String SEPARATOR = "\t";

    private final SortedMap<String, String> stored = new TreeMap<>();

    private StoredForm() {}

    public static SortedMap<String, String> write(Campaign campaign) {
        StoredForm form = new StoredForm();
        form.put(Settings.CAMPAIGN, campaign, UnaryOperator.identity());
        return form.stored;
    }

    /** Of each name and value, ended by a NUL, in order of name. Hashes are stored and published, so this is fixed. */
    public static String hash(Map<String, String> stored) {
        return StoredText.sha256(new TreeMap<>(stored)
                .entrySet().stream()
                        .filter(setting -> !setting.getKey().equals("effectiveAt"))
                        .map(setting -> setting.getKey() + "\0" + setting.getValue() + "\0")
                        .collect(Collectors.joining()));
    }

    /**
     * Applies the stored settings to the builder, and makes the campaign with no checks.
     *
     * @throws IllegalArgumentException unless that campaign is stored as exactly these settings
     */
    public static Campaign read(
            Map<String, String> stored, Campaign.Builder builder, Function<Campaign.Builder, Campaign> unchecked) {
        StoredForm form = new StoredForm();
        form.stored.putAll(stored);
        form.apply(Settings.CAMPAIGN.settings(), builder, UnaryOperator.identity());
        Campaign campaign = unchecked.apply(builder);
        Map<String, String> understood = write(campaign);
        stored.forEach((name, value) -> {
            if (!value.equals(understood.remove(name))) {
                throw new IllegalArgumentException("the setting " + name + " = " + value + " is unknown");
            }
        });
        // Whatever is left is missing, and get says so.
        understood.keySet().forEach(form::get);
        return campaign;
    }

    private void put(Part<?, ?> part, Object owner, UnaryOperator<String> fullName) {
        for (Setting setting : part.settings()) {
            Object used = setting.get(owner);
            Object value = used != null ? used : setting.storedIfUnused();
            if (setting.storedName() != null && value != null) {
                put(setting.type(), fullName.apply(setting.storedName()), value);
            }
        }
    }

    private void put(Type<?> type, String name, Object value) {
        List<?> items = value instanceof List<?> list ? list : List.of(value);
        for (int i = 0; i < items.size(); i++) {
            Object item = items.get(i);
            switch (type.kind()) {
                case NAMES -> put(name + "[" + i + "]", item);
                case COUNTS, AMOUNTS, TEXTS ->
                    ((Map<?, ?>) item).forEach((key, each) -> put(mapPrefix(type, name) + key, each));
                case REWARD, ASSETS -> put(name, text((Reward) item));
                case CYCLE -> putCycle(name, item);
                case DAY -> {
                    put(name, ((Type.Day) item).spins());
                    putLocalTime("calendar.day", ((Type.Day) item).calendar());
                }
                case RAMP -> {
                    put(numbered(name + "From", i), ((Pity.Slope) item).fromSpin());
                    put(
                            numbered(name + "BasisPoints", i),
                            ((Pity.Slope) item).basisPoints().toPlainString());
                }
                case PART, PARTS -> put(type.requirePart(), item, under(numbered(name, i)));
                case ROWS -> {
                    String id = type.requirePart().idOf(item);
                    put(name + "[" + i + "]", id);
                    put(type.requirePart(), item, ofRow(name, id));
                }
                default -> put(name, item);
            }
        }
    }

    private void putCycle(String name, Object cycle) {
        if (cycle instanceof Cycle.Calendar calendar) {
            put(name + ".kind", calendar.unit().name());
            put(name + ".firstDay", calendar.firstDay());
            putLocalTime(name, calendar);
        } else if (cycle instanceof Cycle.PerPlayer perPlayer) {
            put(name + ".kind", "PER_PLAYER");
            put("cycleDuration", perPlayer.duration());
        } else {
            put(name + ".kind", cycle);
        }
    }

    private void putLocalTime(String name, Cycle.Calendar calendar) {
        put(name + ".zone", calendar.zone());
        put(name + ".time", calendar.time());
    }

    private void put(String name, Object value) {
        stored.put(name, value.toString());
    }

    private Object apply(List<Setting> settings, Object blank, UnaryOperator<String> fullName) {
        Object draft = blank;
        for (Setting setting : settings) {
            Object value =
                    setting.storedName() == null ? null : value(setting.type(), fullName.apply(setting.storedName()));
            if (value != null && !value.equals(setting.storedIfUnused())) {
                draft = setting.setter().apply(draft, value);
            }
        }
        return draft;
    }

    private @Nullable Object value(Type<?> type, String name) {
        return switch (type.kind()) {
            case ID, NAME -> stored.get(name);
            case NAMES -> list(i -> stored.get(name + "[" + i + "]"));
            case NUMBER, WEIGHT -> parsed(name, Long::parseUnsignedLong);
            case COUNT -> parsed(name, Integer::parseInt);
            case FLAG -> parsed(name, Boolean::parseBoolean);
            case LENGTH -> parsed(name, Duration::parse);
            case START, END -> parsed(name, Instant::parse);
            case ZONE -> parsed(name, ZoneId::of);
            case TIME_OF_DAY -> parsed(name, LocalTime::parse);
            case REWARD, ASSETS -> parsed(name, StoredForm::reward);
            case CYCLE -> parsed(name + ".kind", kind -> cycle(name, kind));
            case DAY ->
                parsed(
                        name,
                        spins -> new Type.Day(Integer.parseInt(spins), calendar("calendar.day", "DAYS", "MONDAY")));
            case RAMP ->
                list(i -> parsed(
                        numbered(name + "From", i),
                        spin -> new Pity.Slope(
                                Integer.parseInt(spin), new BigDecimal(get(numbered(name + "BasisPoints", i))))));
            case COUNTS -> map(mapPrefix(type, name), key -> key, Integer::parseInt);
            case AMOUNTS -> map(mapPrefix(type, name), Integer::parseInt, Long::parseLong);
            case TEXTS -> map(mapPrefix(type, name), key -> key, text -> text);
            case PART -> part(type.requirePart(), name);
            case PARTS -> list(i -> part(type.requirePart(), numbered(name, i)));
            case ROWS -> rows(type.requirePart(), name);
        };
    }

    private @Nullable Object part(Part<?, ?> part, String name) {
        boolean isStored = stored.containsKey(name)
                || stored.containsKey(name + "[0]")
                || !startingWith(name + ".").isEmpty();
        return isStored ? apply(part.settings(), part.blank().get(), under(name)) : null;
    }

    /** The first setting of a row is its id. Most others are used by no row, and are looked for only once. */
    private @Nullable Object rows(Part<?, ?> part, String table) {
        List<Setting> used = part.settings().stream()
                .filter(each -> each.storedName() != null
                        && !startingWith(ofRow(table, "").apply(each.storedName()))
                                .isEmpty())
                .toList();
        return list(i -> {
            String id = stored.get(table + "[" + i + "]");
            return id == null
                    ? null
                    : apply(
                            used,
                            part.settings().get(0).setter().apply(part.blank().get(), id),
                            ofRow(table, id));
        });
    }

    private Object cycle(String name, String kind) {
        return switch (kind) {
            case "NONE" -> kind;
            case "PER_PLAYER" -> Cycle.perPlayer(Duration.parse(get("cycleDuration")));
            default -> calendar(name, kind, get(name + ".firstDay"));
        };
    }

    private Cycle.Calendar calendar(String name, String unit, String firstDay) {
        return new Cycle.Calendar(
                ChronoUnit.valueOf(unit),
                DayOfWeek.valueOf(firstDay),
                ZoneId.of(get(name + ".zone")),
                LocalTime.parse(get(name + ".time")));
    }

    private @Nullable Object parsed(String name, Function<String, Object> parser) {
        String text = stored.get(name);
        try {
            return text == null ? null : parser.apply(text);
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new IllegalArgumentException(
                    "the setting " + name + " = " + text + " cannot be read: " + e.getMessage(), e);
        }
    }

    private String get(String name) {
        String value = stored.get(name);
        if (value == null) {
            throw new IllegalArgumentException("the setting " + name + " is missing");
        }
        return value;
    }

    private Map<Object, Object> map(String prefix, Function<String, Object> key, Function<String, Object> parser) {
        Map<Object, Object> found = new HashMap<>();
        startingWith(prefix)
                .keySet()
                .forEach(name -> found.put(
                        key.apply(name.substring(prefix.length())), Objects.requireNonNull(parsed(name, parser))));
        return found;
    }

    /** The prefix ends with a separator, and the next character of that bounds the range. */
    private Map<String, String> startingWith(String prefix) {
        int last = prefix.length() - 1;
        return stored.subMap(prefix, prefix.substring(0, last) + (char) (prefix.charAt(last) + 1));
    }

    private static @Nullable List<Object> list(IntFunction<@Nullable Object> item) {
        List<Object> items = new ArrayList<>();
        for (Object next; (next = item.apply(items.size())) != null; ) {
            items.add(next);
        }
        return items.isEmpty() ? null : items;
    }

    private static UnaryOperator<String> under(String owner) {
        return name -> name.isEmpty() ? owner : owner + "." + name;
    }

    /** Prizes of the first wheel and of the chest, whose ids differ, go without the name of their table. */
    private static UnaryOperator<String> ofRow(String table, String id) {
        String prefix = table.equals("wheel") || table.equals("chest") ? "" : table + ".";
        return name -> prefix + name + ":" + id;
    }

    private static String mapPrefix(Type<?> type, String name) {
        return name + (type.kind() == Type.Kind.TEXTS ? SEPARATOR : ":");
    }

    /** The first of its kind has the plain name, and the others count from 2. */
    private static String numbered(String name, int index) {
        return index == 0 ? name : name + (index + 1);
    }

    private static String text(Reward reward) {
        return reward.kind() == Reward.Kind.BUNDLE
                ? reward.parts().stream().map(StoredForm::text).collect(Collectors.joining(SEPARATOR))
                : (reward.kind() + " " + reward.min() + " " + reward.max() + " " + reward.asset()).strip();
    }

    private static Reward reward(String text) {
        if (text.contains(SEPARATOR)) {
            return Reward.bundle(
                    Stream.of(text.split(SEPARATOR, -1)).map(StoredForm::reward).toList());
        }
        String[] words = text.split(" ", 4);
        if (words.length < 3) {
            throw new IllegalArgumentException("it has no amounts");
        }
        long min = Long.parseLong(words[1]);
        long max = Long.parseLong(words[2]);
        return switch (Reward.Kind.valueOf(words[0])) {
            case PROGRESS -> Reward.progress(min, max);
            case SPINS -> Reward.spins(min, max);
            case ASSET -> Reward.asset(words.length > 3 ? words[3] : "", min, max);
            case NOTHING, BUNDLE -> Reward.nothing();
        };
    }
}
