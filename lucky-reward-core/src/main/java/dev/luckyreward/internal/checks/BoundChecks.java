package dev.luckyreward.internal.checks;

import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.internal.StoredText;
import dev.luckyreward.internal.settings.FileForm;
import dev.luckyreward.internal.settings.Part;
import dev.luckyreward.internal.settings.Setting;
import dev.luckyreward.internal.settings.Settings;
import dev.luckyreward.internal.settings.Type;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/** Checks each setting by itself, against the type and bounds that it is declared with. */
final class BoundChecks {
    private static final Duration MAX_LENGTH = Duration.ofDays(36_500);
    private static final Instant LAST_INSTANT = Instant.parse("9999-12-31T23:59:59Z");
    private static final int MAX_BUNDLE = 16;
    private static final int MAX_TEXT = 1_000;

    private BoundChecks() {}

    static void check(Part<?, ?> part, Object owner, Mistakes all) {
        Mistakes mistakes = all.of(owner);
        String name = part.nameOf(owner);
        for (Setting setting : part.written()) {
            Object value = setting.getter().get(owner);
            if (value != null) {
                check(setting, value, name, mistakes);
            }
        }
    }

    private static void check(Setting setting, Object value, String owner, Mistakes mistakes) {
        Type<?> type = setting.type();
        String key = setting.key();
        String of = owner.isEmpty() ? "" : " of " + owner;
        String what = "the " + setting.noun() + of;
        switch (type.kind()) {
            case ID ->
                mistakes.require(
                        CampaignChecks.isId((String) value),
                        key,
                        () -> what + " must be 1 to 64 of A-Z, a-z, 0-9, '.', '_' and '-'");
            case NAME -> mistakes.name(key, what, (String) value);
            case NUMBER, COUNT, WEIGHT ->
                mistakes.range(key, what, ((Number) value).longValue(), type.min(), type.max());
            case DAY -> mistakes.range(key, what, ((Type.Day) value).spins(), type.min(), type.max());
            case LENGTH, CYCLE -> {
                if ((value instanceof Cycle.PerPlayer cycle ? cycle.duration() : value) instanceof Duration length) {
                    mistakes.require(
                            length.compareTo(MAX_LENGTH) <= 0 && length.compareTo(Duration.ofMillis(1)) >= 0,
                            key,
                            () -> what + " must last from a millisecond to 100 years, not " + FileForm.text(length));
                }
            }
            case START, END ->
                mistakes.require(
                        !((Instant) value).isBefore(Instant.EPOCH) && !((Instant) value).isAfter(LAST_INSTANT),
                        key,
                        () -> what + ", " + value + ", is not in the years 1970 to 9999");
            case REWARD -> reward((Reward) value, owner, mistakes);
            case COUNTS, TEXTS -> {
                mistakes.range(key, "the number of entries in " + key + of, ((Map<?, ?>) value).size(), 0, type.max());
                ((Map<?, ?>) value).forEach((name, each) -> {
                    String entry = "the " + setting.noun() + " '" + name + "'" + of;
                    mistakes.name(key, "the name in " + entry, (String) name);
                    if (each instanceof Integer count) {
                        mistakes.range(key, entry, count, type.min(), type.max());
                    } else {
                        mistakes.text(key, () -> StoredText.check(entry, (String) each, MAX_TEXT));
                    }
                });
            }
            case RAMP ->
                mistakes.range(key, "the number of slopes in " + owner, ((List<?>) value).size(), 0, type.max());
            case PART -> check(type.requirePart(), value, mistakes);
            case PARTS, ROWS -> {
                mistakes.range(key, "the number of " + setting.noun() + of, ((List<?>) value).size(), 0, type.max());
                ((List<?>) value).stream().limit(type.max()).forEach(item -> check(type.requirePart(), item, mistakes));
            }
            case NAMES, FLAG, ZONE, TIME_OF_DAY -> {}
        }
    }

    private static void reward(Reward reward, String owner, Mistakes mistakes) {
        mistakes.require(
                reward.parts().size() <= MAX_BUNDLE,
                "assets",
                () -> owner + " has a bundle of more than " + MAX_BUNDLE + " parts");
        Set<String> seen = new HashSet<>();
        for (Reward part : reward.parts()) {
            boolean isAsset = part.kind() == Reward.Kind.ASSET;
            String key = isAsset ? "assets" : part.kind().name().toLowerCase(Locale.ROOT);
            mistakes.require(
                    seen.add(key + part.asset()),
                    key,
                    () -> owner + " has " + (isAsset ? "'" + part.asset() + "'" : key) + " twice in its bundle");
            mistakes.require(
                    part.min() <= part.max(),
                    key,
                    () -> owner + " has a reversed range, " + part.min() + " to " + part.max());
            String what = "the " + (isAsset ? "amount" : key) + " of " + owner;
            long min = part.kind() == Reward.Kind.PROGRESS ? 0 : 1;
            long max = part.kind() == Reward.Kind.SPINS ? Settings.MAX_SPINS : Settings.MAX_AMOUNT;
            LongStream.of(part.min(), part.max())
                    .distinct()
                    .forEach(amount -> mistakes.range(key, what, amount, min, max));
            if (isAsset) {
                mistakes.name(key, "the asset of " + owner, part.asset());
            }
        }
    }
}
