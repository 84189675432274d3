package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Target;
import dev.luckyreward.campaign.Wheel;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a version that could leave a player short of a target or a stage that a new player reaches. That takes
 * progress which runs out, and a player who used some of it up when it was worth less.
 */
public final class DeadEnds {
    private DeadEnds() {}

    static Optional<String> refusal(Campaign next, EarlierVersions earlier) {
        Campaign previous = earlier.previous().orElse(null);
        boolean givesProgress = next.wheels().stream()
                .flatMap(wheel -> wheel.prizes().stream())
                .anyMatch(prize -> progress(prize).max() > 0);
        if (previous == null || !givesProgress || !progressRunsOut(next)) {
            return Optional.empty();
        }
        boolean safe = progressRunsOut(previous)
                && !lowersTarget(previous, next)
                && stageStarts(previous).equals(stageStarts(next))
                && next.prizes().stream().allMatch(prize -> gaveAsMuch(prize, next, earlier));
        return safe
                ? Optional.empty()
                : Optional.of(
                        "could leave a player who has already drawn short of the target or the next stage, because"
                                + " its progress runs out. Keep the target, the stages and the progress of each prize as they were, or give"
                                + " the last stage a prize with progress that never runs out");
    }

    /** A player who is past a lowered target is paid at the next spin, and may have none left. A cycle keeps its own. */
    private static boolean lowersTarget(Campaign previous, Campaign next) {
        return next.cycle().isEmpty()
                && next.target().map(Target::amount).orElse(Long.MAX_VALUE)
                        < previous.target().map(Target::amount).orElse(Long.MAX_VALUE);
    }

    /** Whether a player can come to a stop with a target, or a stage by amount, still ahead. */
    static boolean progressRunsOut(Campaign campaign) {
        if (campaign.wheels().stream()
                .anyMatch(wheel -> wheel.stageStart().isEmpty() && givesProgressForEver(wheel, campaign))) {
            return false;
        }
        List<Wheel> stages = stages(campaign);
        for (int i = 0; i + 1 < stages.size(); i++) {
            // An empty box hands over, and spins always come to the next stage.
            if (stages.get(i + 1).fromAmount() != null
                    && !runsOut(stages.get(i))
                    && !givesProgressForEver(stages.get(i), campaign)) {
                return true;
            }
        }
        return campaign.target().isPresent()
                && (stages.isEmpty() || !givesProgressForEver(stages.get(stages.size() - 1), campaign));
    }

    /** The stages, from the first to the last. */
    public static List<Wheel> stages(Campaign campaign) {
        return campaign.wheels().stream()
                .filter(wheel -> wheel.stageStart().isPresent())
                .sorted(Comparator.comparingLong(wheel -> wheel.stageStart().orElseThrow()))
                .toList();
    }

    /** Whether it is a box that can be emptied. */
    public static boolean runsOut(Wheel wheel) {
        return wheel.isBox() && !wheel.refillsWhenEmpty() && wheel.refillsWhenWon() == null;
    }

    public static boolean givesProgressForEver(Wheel wheel, Campaign campaign) {
        List<Pity> lasting =
                campaign.pity(wheel).stream().filter(rule -> !rule.isOnce()).toList();
        return !runsOut(wheel)
                && wheel.endsAt() == null
                && wheel.prizes().stream()
                        .filter(prize -> progress(prize).max() > 0
                                && prize.stock() == null
                                && prize.capPerPlayer() == null
                                && prize.capPerCycle() == null)
                        .anyMatch(canBeWon(wheel, lasting));
    }

    /** Whether a prize has a chance of its own, or comes by one of the pity rules or as a fallback. */
    public static Predicate<Prize> canBeWon(Wheel wheel, List<Pity> rules) {
        Set<@Nullable String> reached = new HashSet<>();
        rules.forEach(rule -> reached.addAll(rule.prizeIds()));
        wheel.prizes().forEach(prize -> reached.add(prize.fallback()));
        wheel.tiers().forEach(tier -> reached.add(tier.fallback()));
        TierTree tiers = new TierTree(wheel);
        return prize -> reached.contains(prize.id())
                || (prize.weight() > 0 && tiers.path(prize.tier()).stream().allMatch(tier -> tier.weight() > 0));
    }

    /** The part of the prize's reward that is progress, or nothing. */
    public static Reward progress(Prize prize) {
        return Progress.partOf(prize.reward());
    }

    /** A new prize is as good as an old one only where every player can still draw it. */
    private static boolean gaveAsMuch(Prize prize, Campaign next, EarlierVersions earlier) {
        Reward now = progress(prize);
        if (now.max() == 0) {
            return true;
        }
        return earlier.lastWith(EarlierVersions.listed(prize.id()))
                .map(last -> last.prizes().stream()
                        .filter(was -> was.id().equals(prize.id()))
                        .map(DeadEnds::progress)
                        .anyMatch(was -> was.min() >= now.min() && was.max() >= now.max()))
                .orElseGet(
                        () -> passable(next).noneMatch(wheel -> wheel.prizes().contains(prize)));
    }

    private static Stream<Wheel> passable(Campaign campaign) {
        List<Wheel> stages = stages(campaign);
        return Stream.concat(campaign.chest().stream(), stages.stream().limit(Math.max(0, stages.size() - 1)));
    }

    private static List<String> stageStarts(Campaign campaign) {
        return stages(campaign).stream()
                .map(stage -> stage.name() + "\t" + stage.fromAmount() + "\t" + stage.afterSpins())
                .toList();
    }
}
