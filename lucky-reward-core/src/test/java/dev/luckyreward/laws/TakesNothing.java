package dev.luckyreward.laws;

import dev.luckyreward.PlayerStatus;
import dev.luckyreward.SpinResult;
import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Odds.FeaturedCount;
import dev.luckyreward.campaign.Odds.PityCount;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.SpinRefill;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.laws.Violation.Law;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The first law, for one player: what they are shown just after a change is no less than just before it. */
final class TakesNothing {
    private record Standing(Pity rule, PityCount count, Odds odds) {
        FeaturedCount featured() {
            return odds.featured().stream()
                    .filter(each -> each.rule().equals(rule.name()))
                    .findFirst()
                    .orElse(null);
        }

        /** Whether the same counts owe a featured prize under both. A version may move a guarantee, as it may any other. */
        boolean owesLike(Standing old) {
            return rule.featuredAfter() == old.rule.featuredAfter()
                    && Objects.equals(rule.featuredFrom(), old.rule.featuredFrom())
                    && (!rule.isChosenByPlayer() || featured().withinWins() != null);
        }

        /** A limit that keeps the featured prizes from the player hides that one is owed. */
        boolean offersFeatured() {
            return odds.prizes().stream()
                    .anyMatch(line -> rule.featured().contains(line.prize().id())
                            && line.availability() == Availability.AVAILABLE);
        }
    }

    private final World world;
    private final long uid;

    /** By rule. One that a version leaves out stays here, since its count is still owed when it returns. */
    private final Map<String, Standing> owed = new HashMap<>();

    TakesNothing(World world, long uid) {
        this.world = world;
        this.uid = uid;
    }

    /** Checks the instant of a change. */
    void checkChange(View before, View after) {
        if (before.isOpen() && after.isOpen() && !somethingLapsed(before, after)) {
            checkWaitForRefill(before, after);
        }
        check(before, after);
    }

    /** Checks a wait, since a version could also take something a while after it came. */
    void checkWait(View before, View after) {
        if (Objects.equals(before.status().cycleEndsAt(), after.status().cycleEndsAt()) && after.isOpen()) {
            check(before, after);
        }
    }

    private static boolean somethingLapsed(View before, View after) {
        PlayerStatus was = before.status();
        PlayerStatus is = after.status();
        return was.cycleId() != is.cycleId()
                || (was.nextDailyReset() != null && !was.nextDailyReset().equals(is.nextDailyReset()));
    }

    private void check(View before, View after) {
        PlayerStatus was = before.status();
        PlayerStatus is = after.status();
        atLeast("kept spins", was.keptSpins(), is.keptSpins());
        if (!somethingLapsed(before, after)) {
            atLeast("progress", was.myAmount(), is.myAmount());
            atLeast("spinsMade", was.spinsMade(), is.spinsMade());
            checkWheelSpins(before, after);
            if (before.isOpen() && after.isOpen()) {
                atLeast("cycle spins", was.cycleSpins() + was.waitingSpins(), is.cycleSpins() + is.waitingSpins());
                atLeast("free spins", freeSpinsOwed(before, after), is.dailySpins());
            }
        }
        checkPity(before, after);
    }

    /** One who has yet to spend a refilling spin cannot be told from a new player, and holds what a new player does. */
    private long freeSpinsOwed(View before, View after) {
        long held = before.status().dailySpins();
        return before.version().refill().isPresent() && !world.hasSpentARefillingSpin(uid)
                ? Math.min(held, after.version().refill().map(SpinRefill::max).orElse(Integer.MAX_VALUE))
                : held;
    }

    /** A count towards a wheel's milestone goes on under its name, or on the new wheel that a running one becomes. */
    private void checkWheelSpins(View before, View after) {
        for (Odds was : before.odds()) {
            Wheel old = wheel(before, was.wheel());
            for (Odds is : after.odds()) {
                boolean renamed = old.endsAt() == null
                        && wheel(after, was.wheel()) == null
                        && wheel(before, is.wheel()) == null
                        && old.prizes().equals(wheel(after, is.wheel()).prizes());
                if ((renamed || is.wheel().equals(was.wheel()))
                        && !wheel(after, is.wheel()).milestones().isEmpty()) {
                    atLeast("wheelSpins", was.wheelSpins(), is.wheelSpins());
                }
            }
        }
    }

    private static Wheel wheel(View view, String name) {
        return view.version().wheels().stream()
                .filter(wheel -> wheel.name().equals(name))
                .findFirst()
                .orElse(null);
    }

    private void checkWaitForRefill(View before, View after) {
        PlayerStatus was = before.status();
        PlayerStatus is = after.status();
        if (before.version().refill().equals(after.version().refill())
                && was.dailySpins() == is.dailySpins()
                && !Objects.equals(was.nextRefill(), is.nextRefill())) {
            throw violation("next refill", was.nextRefill(), is.nextRefill());
        }
    }

    /** A count goes on under its name. If its prizes go to a rule that is new, that rule must have it, unless it was a wheel's own. */
    private void checkPity(View before, View after) {
        standings(before).forEach(standing -> owed.put(standing.rule().name(), standing));
        List<Standing> now = standings(after);
        for (Standing old : List.copyOf(owed.values())) {
            String name = old.rule().name();
            // A rule that is left out has no heir if its prizes go on under the rule that it lay within.
            boolean coveredSince = rule(before.version(), name) == null
                    && before.version().allPity().stream()
                            .anyMatch(other -> !Collections.disjoint(
                                    other.prizeIds(), old.rule().prizeIds()));
            List<Standing> heirs = now.stream()
                    .filter(next -> !Collections.disjoint(
                            next.rule().prizeIds(), old.rule().prizeIds()))
                    .filter(next -> next.rule().name().equals(name)
                            || (!name.contains("/")
                                    && !coveredSince
                                    && rule(before.version(), next.rule().name()) == null))
                    .toList();
            if (heirs.isEmpty()) {
                heirs = now.stream()
                        .filter(next -> next.rule().name().equals(name))
                        .toList();
            }
            if (!heirs.isEmpty()) {
                owed.remove(name);
                long misses = heirs.stream()
                        .mapToLong(heir -> heir.count().misses())
                        .max()
                        .orElseThrow();
                atLeast("misses", old.count().misses(), misses);
                heirs.stream()
                        .filter(heir -> heir.rule().name().equals(name))
                        .forEach(heir -> checkFeatured(old, heir));
                if (old.count().featuredNext()
                        && heirs.stream()
                                .allMatch(heir -> heir.offersFeatured()
                                        && heir.owesLike(old)
                                        && !heir.count().featuredNext())) {
                    throw violation("featuredNext", true, false);
                }
            }
        }
    }

    private void checkFeatured(Standing old, Standing heir) {
        FeaturedCount was = old.featured();
        FeaturedCount is = heir.featured();
        if (was == null || is == null) {
            return;
        }
        atLeast("wins that were not featured", was.misses(), is.misses());
        if (was.chosen() != null
                && is.choices().contains(was.chosen())
                && !was.chosen().equals(is.chosen())) {
            throw violation("choice", was.chosen(), is.chosen());
        }
        if (was.fromSpin() != null && is.fromSpin() != null && is.fromSpin() > 1) {
            atLeast(
                    "spins towards featuredFrom",
                    old.rule().featuredFrom() - was.fromSpin(),
                    heir.rule().featuredFrom() - is.fromSpin());
        }
    }

    /** Play moves a count lawfully if its rule is in effect, or one of its prizes is won. */
    void played(Campaign version, List<SpinResult> wins) {
        owed.values()
                .removeIf(old -> rule(version, old.rule().name()) != null
                        || wins.stream().anyMatch(win -> old.rule().prizeIds().contains(win.prizeId())));
    }

    private static List<Standing> standings(View view) {
        return view.odds().stream()
                .flatMap(odds -> odds.pity().stream()
                        .map(count -> new Standing(rule(view.version(), count.rule()), count, odds)))
                .toList();
    }

    private static Pity rule(Campaign version, String name) {
        return version.allPity().stream()
                .filter(rule -> rule.name().equals(name))
                .findFirst()
                .orElse(null);
    }

    private void atLeast(String what, long before, long after) {
        if (after < before) {
            throw violation(what, before, after);
        }
    }

    private Violation violation(String what, Object before, Object after) {
        return new Violation(Law.TAKES_NOTHING, what, "player " + uid + " had " + before + ", and has " + after);
    }
}
