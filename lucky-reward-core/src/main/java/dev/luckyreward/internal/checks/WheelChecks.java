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
        mistakes.require(!campaign.wheels().isEmpty(), "wheel", () -> "the wheel has no prizes");
        mistakes.range(
                "wheels", "the number of prizes in all", campaign.prizes().size(), 0, Settings.MAX_PRIZES);
        Set<String> names = new HashSet<>();
        Map<String, Prize> onWheels = new HashMap<>();
        for (Wheel wheel : campaign.wheels()) {
            mistakes.of(wheel).require(names.add(wheel.name()), "named", () -> named(wheel) + " is repeated");
            table(named(wheel), wheel);
            box(wheel);
            for (Prize prize : wheel.prizes()) {
                Prize first = onWheels.computeIfAbsent(prize.id(), id -> prize);
                mistakes.of(prize)
                        .require(
                                limits(prize).equals(limits(first)),
                                "",
                                () -> named(prize)
                                        + " is on several wheels, which share its stock and caps, so it needs the same limits on each");
            }
        }
        campaign.chest().ifPresent(chest -> {
            table("the chest", chest);
            mistakes.require(
                    chest.equals(Wheel.named("", chest.prizes()).tiers(chest.tiers())),
                    "chest",
                    () -> "the chest can have prizes and tiers, but no other setting of a wheel");
            for (Prize prize : chest.prizes()) {
                mistakes.of(prize)
                        .require(!onWheels.containsKey(prize.id()), "id", () -> named(prize) + " is repeated");
                mistakes.of(prize)
                        .require(
                                prize.copies() == null,
                                "copies",
                                () -> named(prize) + " has copies, but the chest cannot be a box");
            }
        });
    }

    private void table(String table, Wheel wheel) {
        List<Prize> prizes = wheel.prizes();
        mistakes.of(wheel).require(!prizes.isEmpty(), "prizes", () -> table + " has no prizes");
        new TierChecks(table, wheel, mistakes).check();
        Map<String, Prize> byId = new HashMap<>();
        for (Prize prize : prizes) {
            mistakes.of(prize).require(byId.put(prize.id(), prize) == null, "id", () -> named(prize) + " is repeated");
        }
        prizes.forEach(prize -> limits(prize, table, byId));
    }

    private void limits(Prize prize, String table, Map<String, Prize> byId) {
        Mistakes ofPrize = mistakes.of(prize);
        boolean dailyStock = prize.stockPerDay() != null;
        ofPrize.require(
                campaign.day().isPresent() || (!dailyStock && prize.capPerDay() == null),
                dailyStock ? "stockPerDay" : "capPerDay",
                () -> named(prize) + " has a daily " + (dailyStock ? "stock" : "cap")
                        + ", so dailySpins must say when a day starts; the count may be 0");
        ofPrize.require(
                campaign.cycle().isPresent() || prize.capPerCycle() == null,
                "capPerCycle",
                () -> named(prize) + " has a cap per cycle, but there is no cycle; use capPerPlayer");
        ofPrize.require(
                dailyStock || !prize.hasEvenRelease(),
                "releasedEvenly",
                () -> named(prize) + " is released evenly, so it needs stockPerDay");
        if (prize.fallback() == null) {
            ofPrize.require(!prize.limited(), "", () -> named(prize) + " is limited, so it needs a fallback");
        } else {
            Prize fallback = byId.get(prize.fallback());
            ofPrize.require(
                    fallback != null && !fallback.limited(),
                    "fallback",
                    () -> named(prize) + " falls back to '" + prize.fallback()
                            + "', which is not an unlimited prize of " + table);
        }
    }

    private void box(Wheel wheel) {
        Mistakes ofWheel = mistakes.of(wheel);
        String topPrize = wheel.refillsWhenWon();
        if (!wheel.isBox()) {
            ofWheel.require(
                    !wheel.refillsWhenEmpty() && !wheel.refillsWithCycle() && topPrize == null,
                    "",
                    () -> named(wheel) + " is refilled, but its prizes have no copies");
            return;
        }
        ofWheel.require(
                wheel.prizes().size() <= MAX_PRIZES_IN_BOX,
                "prizes",
                () -> named(wheel) + " is a box, which can have " + MAX_PRIZES_IN_BOX + " different prizes at most");
        ofWheel.require(
                topPrize == null
                        || wheel.prizes().stream().anyMatch(prize -> prize.id().equals(topPrize)),
                "refillWhenWon",
                () -> named(wheel) + " is refilled when '" + topPrize + "' is won, which is not one of its prizes");
        ofWheel.require(
                !wheel.refillsWithCycle() || campaign.cycle().isPresent(),
                "refillWithCycle",
                () -> named(wheel) + " is refilled with the cycle, but there is no cycle");
        for (Prize prize : wheel.prizes()) {
            Mistakes ofPrize = mistakes.of(prize);
            ofPrize.require(
                    prize.copies() != null && prize.weight() != 0,
                    "",
                    () -> named(prize) + " is in a box, so it needs copies and a weight");
            ofPrize.require(
                    !prize.limited(), "", () -> named(prize) + " is in a box, and cannot also have a stock or a cap");
        }
    }

    private static List<@Nullable Object> limits(Prize prize) {
        return Arrays.asList(
                prize.stock(),
                prize.stockPerDay(),
                prize.hasEvenRelease(),
                prize.capPerPlayer(),
                prize.capPerDay(),
                prize.capPerCycle());
    }
}
