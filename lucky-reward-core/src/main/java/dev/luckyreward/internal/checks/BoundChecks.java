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
record BoundChecks(Part<?, ?> part, Object subject, String where, Mistakes mistakes) {
    private static final Duration MAX_LENGTH = Duration.ofDays(36_500);
    private static final Instant LAST_INSTANT = Instant.parse("9999-12-31T23:59:59Z");
    private static final int MAX_BUNDLE = 16;
    private static final int MAX_TEXT = 1_000;

    void check() {
        for (Setting setting : part.written()) {
            Object value = setting.getter().get(subject);
            if (value != null) {
                check(setting, value, part.nameOf(subject) + where);
            }
        }
    }

    private void check(Setting setting, Object value, String owner) {
        Type<?> type = setting.type();
        String key = setting.key();
        String of = owner.isEmpty() ? "" : " of " + owner;
        String what = "the " + setting.noun() + of;
        switch (type.kind()) {
            case ID -> {
                if (!CampaignChecks.isId((String) value)) {
                    mistakes.add(subject, key, what + " must be 1 to 64 of A-Z, a-z, 0-9, '.', '_' and '-'");
                }
            }
            case NAME -> text(key, () -> StoredText.checkName(what, (String) value));
            case NUMBER, COUNT, WEIGHT -> range(setting, what, ((Number) value).longValue());
            case DAY -> range(setting, what, ((Type.Day) value).spins());
            case LENGTH, CYCLE -> {
                if ((value instanceof Cycle.PerPlayer cycle ? cycle.duration() : value) instanceof Duration length
                        && (length.compareTo(MAX_LENGTH) > 0 || length.compareTo(Duration.ofMillis(1)) < 0)) {
                    String bounds = " must last from a millisecond to 100 years, not ";
                    mistakes.add(subject, key, what + bounds + FileForm.text(length));
                }
            }
            case START, END -> {
                if (((Instant) value).isBefore(Instant.EPOCH) || ((Instant) value).isAfter(LAST_INSTANT)) {
                    mistakes.add(subject, key, what + ", " + value + ", is not in the years 1970 to 9999");
                }
            }
            case REWARD -> reward((Reward) value, owner);
            case ASSETS -> reward((Reward) value, what);
            case COUNTS, TEXTS -> {
                range(setting, "the number of entries in " + key + of, ((Map<?, ?>) value).size());
                ((Map<?, ?>) value).forEach((name, each) -> {
                    String entry = "the " + setting.noun() + " '" + name + "'" + of;
                    text(key, () -> StoredText.checkName("the name in " + entry, (String) name));
                    if (each instanceof Integer count) {
                        range(setting, entry, count);
                    } else {
                        text(key, () -> StoredText.check(entry, (String) each, MAX_TEXT));
                    }
                });
            }
            case AMOUNTS -> {
                Map<?, ?> amounts = (Map<?, ?>) value;
                mistakes.range(
                        subject,
                        key,
                        "the number of entries in " + key + of,
                        amounts.size(),
                        0,
                        Settings.MAX_PRICE_STEPS);
                amounts.forEach(
                        (spin, amount) -> range(setting, "the " + setting.noun() + " " + spin + of, (Long) amount));
            }
            case RAMP -> range(setting, "the number of slopes in " + owner, ((List<?>) value).size());
            case PART, PARTS, ROWS -> {
                List<?> items = setting.items(subject);
                range(setting, "the number of " + setting.noun() + of, items.size());
                items.stream()
                        .limit(type.max())
                        .forEach(item -> new BoundChecks(
                                        type.requirePart(), item, type.kind() == Type.Kind.PARTS ? of : "", mistakes)
                                .check());
            }
            case NAMES, FLAG, ZONE, TIME_OF_DAY -> {}
        }
    }

    private void reward(Reward reward, String owner) {
        if (reward.parts().size() > MAX_BUNDLE) {
            mistakes.add(subject, "assets", owner + " has a bundle of more than " + MAX_BUNDLE + " parts");
        }
        Set<String> seen = new HashSet<>();
        for (Reward each : reward.parts()) {
            boolean isAsset = each.kind() == Reward.Kind.ASSET;
            String key = isAsset ? "assets" : each.kind().name().toLowerCase(Locale.ROOT);
            if (!seen.add(key + each.asset())) {
                String repeated = isAsset ? "'" + each.asset() + "'" : key;
                mistakes.add(subject, key, owner + " has " + repeated + " twice in its bundle");
            }
            if (each.min() > each.max()) {
                mistakes.add(subject, key, owner + " has a reversed range, " + each.min() + " to " + each.max());
            }
            String what = "the " + (isAsset ? "amount" : key) + " of " + owner;
            long min = each.kind() == Reward.Kind.PROGRESS ? 0 : 1;
            long max = each.kind() == Reward.Kind.SPINS ? Settings.MAX_SPINS : Settings.MAX_AMOUNT;
            LongStream.of(each.min(), each.max())
                    .distinct()
                    .forEach(amount -> mistakes.range(subject, key, what, amount, min, max));
            if (isAsset) {
                text(key, () -> StoredText.checkName("the asset of " + owner, each.asset()));
            }
        }
    }

    private void range(Setting setting, String what, long value) {
        Type<?> type = setting.type();
        mistakes.range(subject, setting.key(), what, value, type.min(), type.max());
    }

    private void text(String key, Runnable check) {
        try {
            check.run();
        } catch (IllegalArgumentException e) {
            mistakes.add(subject, key, String.valueOf(e.getMessage()));
        }
    }
}
