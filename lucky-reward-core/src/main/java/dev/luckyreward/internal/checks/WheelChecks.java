package dev.luckyreward.internal.checks;

import static dev.luckyreward.internal.checks.Mistakes.named;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.settings.Settings;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks each table and its prizes, limits and box. */
record WheelChecks(Campaign campaign, Mistakes mistakes) {
    /** Each player's row, and each record, holds a count for every prize that has left the box. */
    private static final int MAX_PRIZES_IN_BOX = 200;

    void check() {
        if (campaign.wheels().isEmpty()) {
            mistakes.add(campaign, "wheel", "the wheel has no prizes");
        }
        int prizes = campaign.prizes().size();
        mistakes.range(campaign, "wheels", "the number of prizes in all", prizes, 0, Settings.MAX_PRIZES);
        Set<String> names = new HashSet<>();
        Map<String, Prize> onWheels = new HashMap<>();
        for (Wheel wheel : campaign.wheels()) {
            if (!names.add(wheel.name())) {
                mistakes.add(wheel, "named", named(wheel) + " is repeated");
            }
            table(named(wheel), wheel);
            box(wheel);
            for (Prize prize : wheel.prizes()) {
                if (!shared(prize).equals(shared(onWheels.computeIfAbsent(prize.id(), id -> prize)))) {
                    String cause = " is on several wheels, which share its stock and caps";
                    refuse(
                            prize,
                            "",
                            cause + ", so it needs the same limits on each"
                                    + (prize.limited() ? "" : ", and the same unique or convertAfter"));
                }
            }
        }
        campaign.chest().ifPresent(chest -> chest(chest, onWheels.keySet()));
    }

    private void chest(Wheel chest, Set<String> onWheels) {
        table("the chest", chest);
        if (!chest.equals(Wheel.named("", chest.prizes()).tiers(chest.tiers()))) {
            mistakes.add(campaign, "chest", "the chest can have prizes and tiers, but no other setting of a wheel");
        }
        for (Prize prize : chest.prizes()) {
            if (onWheels.contains(prize.id())) {
                refuse(prize, "id", " is repeated");
            }
            if (prize.copies() != null) {
                refuse(prize, "copies", " has copies, but the chest cannot be a box");
            }
        }
    }

    private void table(String table, Wheel wheel) {
        if (wheel.prizes().isEmpty()) {
            mistakes.add(wheel, "prizes", table + " has no prizes");
        }
        new TierChecks(table, wheel, mistakes).check();
        Map<String, Prize> byId = new HashMap<>();
        for (Prize prize : wheel.prizes()) {
            if (byId.put(prize.id(), prize) != null) {
                refuse(prize, "id", " is repeated");
            }
        }
        for (Prize prize : wheel.prizes()) {
            limits(prize);
            new UniqueChecks(campaign, mistakes).prize(prize);
            fallback(prize, named(prize), prize.fallback(), table, byId);
        }
        wheel.tiers().forEach(tier -> fallback(tier, named(tier), tier.fallback(), table, byId));
    }

    private void fallback(Object subject, String name, @Nullable String id, String table, Map<String, Prize> byId) {
        Prize prize = byId.get(id);
        if (id != null && (prize == null || prize.limited() || prize.isUnique() || prize.convertTo() != null)) {
            mistakes.add(
                    subject,
                    "fallback",
                    name + " falls back to '" + id + "', which is not an unlimited prize of " + table);
        }
    }

    private void limits(Prize prize) {
        String needsDay = ", so dailySpins must say when a day starts; the count may be 0";
        if (campaign.day().isEmpty() && prize.stockPerDay() != null) {
            refuse(prize, "stockPerDay", " has a daily stock" + needsDay);
        } else if (campaign.day().isEmpty() && prize.capPerDay() != null) {
            refuse(prize, "capPerDay", " has a daily cap" + needsDay);
        }
        if (campaign.cycle().isEmpty() && prize.capPerCycle() != null) {
            refuse(prize, "capPerCycle", " has a cap per cycle, but there is no cycle; use capPerPlayer");
        }
        if (prize.hasEvenRelease() && prize.stockPerDay() == null) {
            refuse(prize, "releasedEvenly", " is released evenly, so it needs stockPerDay");
        }
        if (prize.fallback() == null && prize.limited()) {
            refuse(prize, "", " is limited, so it needs a fallback");
        }
    }

    private void box(Wheel wheel) {
        String topPrize = wheel.refillsWhenWon();
        if (!wheel.isBox()) {
            if (wheel.refillsWhenEmpty() || wheel.refillsWithCycle() || topPrize != null) {
                mistakes.add(wheel, "", named(wheel) + " is refilled, but its prizes have no copies");
            }
            return;
        }
        if (wheel.prizes().size() > MAX_PRIZES_IN_BOX) {
            String limit = MAX_PRIZES_IN_BOX + " different prizes at most";
            mistakes.add(wheel, "prizes", named(wheel) + " is a box, which can have " + limit);
        }
        if (topPrize != null && wheel.prizes().stream().map(Prize::id).noneMatch(topPrize::equals)) {
            String cause = " is refilled when '" + topPrize + "' is won, which is not one of its prizes";
            mistakes.add(wheel, "refillWhenWon", named(wheel) + cause);
        }
        if (wheel.refillsWithCycle() && campaign.cycle().isEmpty()) {
            mistakes.add(wheel, "refillWithCycle", named(wheel) + " is refilled with the cycle, but there is no cycle");
        }
        for (Prize prize : wheel.prizes()) {
            if (prize.copies() == null || prize.weight() == 0) {
                refuse(prize, "", " is in a box, so it needs copies and a weight");
            }
            if (prize.limited()) {
                refuse(prize, "", " is in a box, and cannot also have a stock or a cap");
            }
        }
    }

    private void refuse(Prize prize, String setting, String problem) {
        mistakes.add(prize, setting, named(prize) + problem);
    }

    private static List<@Nullable Object> shared(Prize prize) {
        return Arrays.asList(
                prize.stock(),
                prize.stockPerDay(),
                prize.hasEvenRelease(),
                prize.capPerPlayer(),
                prize.capPerDay(),
                prize.capPerCycle(),
                prize.isUnique(),
                prize.convertAfter());
    }
}
