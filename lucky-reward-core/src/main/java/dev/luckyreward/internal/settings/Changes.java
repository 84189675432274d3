package dev.luckyreward.internal.settings;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Tier;
import dev.luckyreward.campaign.Wheel;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says how two versions differ, in plain words and with each value spelt as in a campaign file. */
public final class Changes {
    private final FileForm earlier;
    private final FileForm later;
    private final boolean isFirst;
    private final List<String> lines = new ArrayList<>();

    // Of the wheel that is being compared.
    private Percentages wasPercent = Percentages.NONE;
    private Percentages nowPercent = Percentages.NONE;

    private Changes(@Nullable Campaign before, Campaign after) {
        this.isFirst = before == null;
        this.earlier = new FileForm(before == null ? after : before);
        this.later = new FileForm(after);
    }

    /** One sentence for each change. There are none if the two are stored alike. A first version is described. */
    public static List<String> between(@Nullable Campaign before, Campaign after) {
        Changes changes = new Changes(before, after);
        changes.compare(Settings.CAMPAIGN, before, after, "");
        return changes.lines.stream()
                .map(line -> Character.toUpperCase(line.charAt(0)) + line.substring(1))
                .toList();
    }

    private void compare(Part<?, ?> part, @Nullable Object before, Object after, String name) {
        int start = lines.size();
        if (after instanceof Wheel next) {
            wasPercent = before instanceof Wheel old ? new Percentages(old.prizes(), old.tiers()) : Percentages.NONE;
            nowPercent = new Percentages(next.prizes(), next.tiers());
        }
        StringJoiner settings = new StringJoiner(", ", ": ", "").setEmptyValue("");
        for (Setting setting : part.written()) {
            Object now = setting.get(after);
            if (setting.type().part() != null) {
                compareParts(setting, before == null ? List.of() : setting.items(before), setting.items(after), name);
            } else if (before != null && setting.key().equals("weight") && isPercent(before, after)) {
                say(
                        "the weight of " + name,
                        wasPercent.of(before).orElseThrow(),
                        nowPercent.of(after).orElseThrow());
            } else if (before != null && !setting.key().equals("version")) {
                compareValues(setting, setting.get(before), now, name);
            } else if (name.isEmpty()) {
                if (now != null && !List.of("id", "version").contains(setting.key())) {
                    lines.add("the " + setting.noun() + " is " + text(later, setting, now));
                }
            } else if (now != null
                    && setting.storedName() != null
                    && !setting.storedName().equals("name")) {
                boolean inPercent = setting.key().equals("weight") && isPercent(after, after);
                settings.add(setting.noun() + " "
                        + (inPercent ? nowPercent.of(after).orElseThrow() : text(later, setting, now)));
            }
        }
        // A review has a table of all prizes and tiers, which can be thousands.
        boolean isPlain = after instanceof Tier
                || settings.length() == 0
                || (after instanceof Prize prize && !prize.limited() && prize.copies() == null);
        if (before == null && !(isFirst && isPlain)) {
            lines.add(start, name + (isFirst ? "" : " is new") + settings);
        }
    }

    private boolean isPercent(Object before, Object after) {
        return wasPercent.of(before).isPresent() && nowPercent.of(after).isPresent();
    }

    private void compareParts(Setting setting, List<?> before, List<?> after, String owner) {
        Part<?, ?> part = setting.type().requirePart();
        String where = owner.isEmpty() || owner.equals("the wheel") ? "" : " in " + owner;
        Map<String, Object> was = byId(part, before);
        Map<String, Object> now = byId(part, after);
        now.forEach((id, item) -> compare(part, was.get(id), item, part.nameOf(item) + where));
        select(was.keySet(), now.keySet(), false)
                .forEach(id -> lines.add(part.nameOf(Objects.requireNonNull(was.get(id))) + where + " is dropped"));
        if (!select(was.keySet(), now.keySet(), true).equals(select(now.keySet(), was.keySet(), true))) {
            lines.add("the " + setting.noun() + where + " are in another order");
        }
    }

    private void compareValues(Setting setting, @Nullable Object was, @Nullable Object now, String owner) {
        if (Objects.equals(was, now)) {
            return;
        }
        String of = owner.isEmpty() ? "" : " of " + owner;
        String subject = "the " + setting.noun() + of;
        if (setting.type().kind() == Type.Kind.REWARD && was instanceof Reward old && now instanceof Reward next) {
            String text = next.describe();
            boolean sameAsset = !next.asset().isEmpty() && next.asset().equals(old.asset());
            lines.add(owner + " gave " + old.describe() + ", and now gives "
                    + (sameAsset
                            ? text.substring(0, text.length() - next.asset().length() - 1)
                            : text));
        } else if (setting.type().kind() == Type.Kind.NAMES) {
            List<?> old = was instanceof List<?> list ? list : List.of();
            List<?> next = now instanceof List<?> list ? list : List.of();
            StringJoiner change = new StringJoiner(" and ").setEmptyValue("are in another order");
            Stream.of(select(next, old, false)).filter(ids -> !ids.isEmpty()).forEach(ids -> change.add("gain " + ids));
            Stream.of(select(old, next, false)).filter(ids -> !ids.isEmpty()).forEach(ids -> change.add("lose " + ids));
            lines.add(subject + " " + change);
        } else if (was instanceof Map || now instanceof Map) {
            Map<?, ?> old = was instanceof Map<?, ?> map ? map : Map.of();
            Map<?, ?> next = now instanceof Map<?, ?> map ? map : Map.of();
            Stream.concat(old.keySet().stream(), next.keySet().stream())
                    .distinct()
                    .sorted()
                    .forEach(key -> say("the " + setting.noun() + " '" + key + "'" + of, old.get(key), next.get(key)));
        } else {
            say(subject, text(earlier, setting, was), text(later, setting, now));
        }
    }

    /** Two values are spelt alike if they differ only by the campaign's zone or reset time, which has its own line. */
    private void say(String subject, @Nullable Object was, @Nullable Object now) {
        if (!Objects.equals(was, now)) {
            lines.add(subject + " was " + Objects.toString(was, "not set")
                    + (now == null ? ", and is no longer set" : ", and is now " + now));
        }
    }

    private static @Nullable String text(FileForm form, Setting setting, @Nullable Object value) {
        if (setting.type().kind() == Type.Kind.FLAG) {
            return value == null ? "off" : "on";
        }
        Object spelt = value == null ? null : form.value(setting.type(), value);
        return spelt instanceof Map<?, ?> map
                ? map.entrySet().stream()
                        .map(each -> each.getKey() + ": " + each.getValue())
                        .collect(Collectors.joining(", ", "{", "}"))
                : spelt == null ? null : spelt.toString();
    }

    /** Items with one id, such as two milestones at one spin, are paired in their order. */
    private static Map<String, Object> byId(Part<?, ?> part, List<?> items) {
        Map<String, Object> byId = new LinkedHashMap<>();
        for (Object item : items) {
            String id = part.idOf(item);
            while (byId.putIfAbsent(id, item) != null) {
                id += "\t";
            }
        }
        return byId;
    }

    /** The items that are among the others, or those that are not. */
    private static <T> List<T> select(Collection<T> items, Collection<?> others, boolean among) {
        Set<?> set = Set.copyOf(others);
        return items.stream().filter(item -> set.contains(item) == among).toList();
    }
}
