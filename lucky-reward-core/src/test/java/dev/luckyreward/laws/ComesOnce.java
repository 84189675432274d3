package dev.luckyreward.laws;

import dev.luckyreward.PlayerStatus;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRecord.PaidWith;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.SpinRefill;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.laws.Violation.Law;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** The second law, for one player, counted from their records. */
record ComesOnce(World world, long uid) {
    void checkRecords() {
        List<SpinRecord> records = world.records(uid);
        records.stream()
                .collect(Collectors.groupingBy(SpinRecord::cycleId))
                .values()
                .forEach(this::checkCycle);
        Map<String, Long> wins = new HashMap<>();
        for (SpinRecord record : records) {
            long count = wins.merge(record.prizeId(), 1L, Long::sum);
            Prize prize = version(record).prizes().stream()
                    .filter(offered -> offered.id().equals(record.prizeId()))
                    .findFirst()
                    .orElseThrow();
            if (prize.capPerPlayer() != null && count > prize.capPerPlayer()) {
                throw violation("cap", "won " + prize.id() + " " + count + " times");
            }
            if (prize.isUnique() && count > 1) {
                throw violation("unique", "won " + prize.id() + " " + count + " times");
            }
            if (record.reward().equals(Plan.CONVERTED)
                    != (prize.convertAfter() != null && count > prize.convertAfter())) {
                throw violation(
                        "conversion", "got " + record.reward().describe() + " for win " + count + " of " + prize.id());
            }
            if (prize.copies() != null && count > prize.copies() && isNeverRefilled(prize.id())) {
                throw violation("box", "won " + prize.id() + " " + count + " times");
            }
        }
    }

    private void checkCycle(List<SpinRecord> records) {
        Set<String> paid = new HashSet<>();
        Map<String, Long> spinsByWheel = new HashMap<>();
        long allSpins = 0;
        for (SpinRecord record : records) {
            if (record.targetReward() != null && !paid.add("the target")) {
                throw violation("target", "was paid the target twice in a cycle");
            }
            if (record.paidWith() == PaidWith.CHEST) {
                if (!paid.add("the chest")) {
                    throw violation("chest", "opened two chests in a cycle");
                }
                continue;
            }
            allSpins++;
            Wheel wheel = version(record).wheels().stream()
                    .filter(each -> each.name().equals(record.draw().wheel()))
                    .findFirst()
                    .orElseThrow();
            long onWheel = spinsByWheel.merge(wheel.name(), 1L, Long::sum);
            Reward given = Objects.requireNonNullElse(record.draw().milestoneReward(), Reward.nothing());
            for (Milestone milestone : version(record).milestones(wheel)) {
                String asset = milestone.reward().asset();
                boolean isOwn = wheel.milestones().contains(milestone);
                long spins = isOwn ? onWheel : allSpins;
                String name = isOwn ? asset + " of " + wheel.name() : asset;
                if (milestone.repeats()) {
                    continue;
                }
                if (given.parts().stream().anyMatch(part -> part.asset().equals(asset)) && !paid.add(name)) {
                    throw violation("milestone twice", "was paid " + asset + " again on spin " + spins);
                }
                if (spins >= milestone.spin() && !paid.contains(name)) {
                    throw violation("milestone never", "has not been paid " + asset + " by spin " + spins);
                }
            }
        }
    }

    private boolean isNeverRefilled(String prizeId) {
        return world.versions.values().stream()
                .flatMap(version -> version.wheels().stream())
                .filter(wheel ->
                        wheel.prizes().stream().anyMatch(prize -> prize.id().equals(prizeId)))
                .noneMatch(ComesOnce::refills);
    }

    private static boolean refills(Wheel box) {
        return box.refillsWhenEmpty() || box.refillsWhenWon() != null || box.refillsWithCycle();
    }

    /** A guarantee that holds until a first win is not shown again after it. */
    void checkGuarantees(View view) {
        for (SpinRecord record : world.records(uid)) {
            Campaign version = version(record);
            List<Pity> rules = version.wheels().stream()
                    .filter(wheel -> wheel.name().equals(record.draw().wheel()))
                    .flatMap(wheel -> version.pity(wheel).stream())
                    .toList();
            for (Pity rule : rules) {
                boolean ended = rule.isOnce() && rule.prizeIds().contains(record.prizeId());
                boolean hadFeatured = rule.featuredFrom() != null
                        && !rule.isChosenByPlayer()
                        && rule.featured().contains(record.prizeId());
                boolean stillOnce = view.version().allPity().stream()
                        .anyMatch(now -> now.name().equals(rule.name()) && now.isOnce());
                for (Odds odds : view.odds()) {
                    if (ended
                            && stillOnce
                            && odds.pity().stream()
                                    .anyMatch(count -> count.rule().equals(rule.name()))) {
                        throw violation("once", "is under rule '" + rule.name() + "' again");
                    }
                    if (hadFeatured
                            && odds.featured().stream()
                                    .anyMatch(count -> count.rule().equals(rule.name()) && count.fromSpin() != null)) {
                        throw violation(
                                "featuredFrom", "waits for a first featured prize of '" + rule.name() + "' again");
                    }
                }
            }
        }
    }

    /** A player who is at the target after a spin has been paid. */
    void checkTarget(PlayerStatus afterSpin) {
        if (afterSpin.target() != null
                && afterSpin.myAmount() >= afterSpin.target().amount()
                && !afterSpin.cycleComplete()) {
            throw violation("target never", "has " + afterSpin.myAmount() + " points after a spin, and was not paid");
        }
    }

    /** A new player's full set of refilling spins is a one-time gift. After that they come only with time. */
    void checkStartingSpins(View before, View after, Instant changedAt) {
        long had = before.status().dailySpins();
        long has = after.status().dailySpins();
        if (has > had
                && before.isOpen()
                && before.version().refill().isPresent()
                && after.version().refill().isPresent()
                && world.hasSpentARefillingSpin(uid)
                && !isOneRefillSince(changedAt, has - had, after)) {
            throw violation("starting spins", "had " + had + " free spins, and at once has " + has);
        }
    }

    /** A node whose clock leads is already past the change, so an interval may have ended under the new version. */
    private static boolean isOneRefillSince(Instant changedAt, long gained, View view) {
        SpinRefill refill = view.version().refill().orElseThrow();
        Instant next = view.status().nextRefill();
        return gained <= refill.spins()
                && next != null
                && next.minus(refill.every()).isAfter(changedAt);
    }

    private Campaign version(SpinRecord record) {
        return world.versions.get(record.draw().version());
    }

    private Violation violation(String subject, String detail) {
        return new Violation(Law.COMES_ONCE, subject, "player " + uid + " " + detail);
    }
}
