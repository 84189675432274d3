package dev.luckyreward.internal.checks;

import static dev.luckyreward.internal.checks.Mistakes.named;
import static dev.luckyreward.internal.settings.Settings.MAX_AMOUNT;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.rules.DeadEnds;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** Checks that the stages begin at 0, that each can be reached, and that the chest has something to draw from. */
record StageChecks(Campaign campaign, Mistakes mistakes) {
    void check() {
        List<Wheel> stages = DeadEnds.stages(campaign);
        boolean chestHasNoTable = campaign.hasChest() && campaign.chest().isEmpty();
        if (chestHasNoTable
                && !campaign.wheels().isEmpty()
                && (stages.isEmpty() || stages.get(0).isBox())) {
            String cause = "the chest cannot draw from " + (stages.isEmpty() ? "a wheel that the host names" : "a box");
            mistakes.add(campaign, "cycle", cause + "; give it prizes of its own, or use withoutChest");
        }
        lastBox(stages);
        boolean bySpins = stages.stream().anyMatch(stage -> stage.afterSpins() != null);
        for (int i = 0; i < stages.size(); i++) {
            Wheel stage = stages.get(i);

            String setting = stage.fromAmount() != null ? "fromAmount" : "afterSpins";
            if (bySpins && stage.fromAmount() != null) {
                String rule = "stages must go either all by myAmount or all by spins";
                mistakes.add(stage, setting, named(stage) + " begins at an amount, but " + rule);
            }
            if (i == 0 && start(stage) > 0) {
                String rule = "the first stage must begin at 0, not " + start(stage);
                mistakes.add(stage, setting, "there is a gap before " + named(stage) + ": " + rule);
            } else if (i > 0) {
                List<Wheel> earlier = stages.subList(0, i);
                whyUnreachable(stage, earlier, bySpins)
                        .map(reason -> " can never be reached, because " + reason)
                        .or(() -> bySpins ? Optional.empty() : whyMissed(stage, earlier))
                        .ifPresent(problem -> mistakes.add(stage, setting, named(stage) + problem));
            }
        }
    }

    /** Progress starts from 0 in each cycle, so what gives it must come back too. */
    private void lastBox(List<Wheel> stages) {
        List<Wheel> last = campaign.wheels().stream()
                .filter(wheel -> wheel.stageStart().isEmpty() || wheel.equals(stages.get(stages.size() - 1)))
                .toList();
        Predicate<Wheel> comesBack = wheel -> !DeadEnds.runsOut(wheel) || wheel.refillsWithCycle();
        if (campaign.cycle().isPresent()
                && campaign.target().isPresent()
                && last.stream().filter(comesBack).allMatch(wheel -> mostInOneDraw(wheel) == 0)) {
            last.stream()
                    .filter(comesBack.negate())
                    .filter(box -> stages.isEmpty() || stages.contains(box))
                    .forEach(
                            box -> mistakes.add(
                                    box,
                                    "prizes",
                                    named(box)
                                            + " is never refilled, so once it is empty no later cycle can reach the target. Use refillWithCycle or refillWhenEmpty"));
        }
    }

    private Optional<String> whyUnreachable(Wheel stage, List<Wheel> earlier, boolean bySpins) {
        Wheel previous = earlier.get(earlier.size() - 1);
        if (start(previous) == start(stage)) {
            return Optional.of(named(previous) + " also begins at " + start(stage));
        }
        if (!bySpins
                && campaign.target()
                        .filter(target -> target.amount() <= start(stage))
                        .isPresent()) {
            return Optional.of("the target completes the cycle before it");
        }
        // Spins on a wheel that the host names count towards a stage too.
        List<Wheel> others = campaign.wheels().stream()
                .filter(wheel -> wheel.stageStart().isEmpty())
                .toList();
        if (bySpins) {
            return others.isEmpty() && most(previous, prize -> 1) < start(stage) - start(previous)
                    ? Optional.of(named(previous) + " is empty before it")
                    : Optional.empty();
        }
        long reach = campaign.hasChest() ? mostInOneDraw(campaign.chest().orElse(earlier.get(0))) : 0;
        for (Wheel wheel : others) {
            reach = plus(reach, most(wheel, StageChecks::progress));
        }
        for (int i = 0; i < earlier.size(); i++) {
            Wheel wheel = earlier.get(i);
            long last = start(i + 1 < earlier.size() ? earlier.get(i + 1) : stage) - 1;
            long biggest = mostInOneDraw(wheel);
            if (reach >= start(wheel)) {
                reach = Math.max(reach, Math.min(plus(reach, most(wheel, StageChecks::progress)), plus(last, biggest)));
            }
        }
        return reach < start(stage)
                ? Optional.of("the prizes before it give at most " + reach + " progress")
                : Optional.empty();
    }

    /** A box before it must give enough progress however the amounts fall. */
    private Optional<String> whyMissed(Wheel stage, List<Wheel> earlier) {
        Wheel box = earlier.get(earlier.size() - 1);
        if (!DeadEnds.runsOut(box)
                || campaign.wheels().stream()
                        .anyMatch(other ->
                                other.stageStart().isEmpty() && DeadEnds.givesProgressForEver(other, campaign))) {
            return Optional.empty();
        }
        // Every amount that a player can have is a multiple of the step.
        long step = campaign.prizes().stream()
                .map(DeadEnds::progress)
                .map(part -> BigInteger.valueOf(part.min() == part.max() ? part.min() : 1))
                .reduce(BigInteger.ZERO, BigInteger::gcd)
                .max(BigInteger.ONE)
                .longValue();
        long fromChest = campaign.chest().stream()
                .flatMap(chest -> chest.prizes().stream())
                .mapToLong(prize -> DeadEnds.progress(prize).min())
                .min()
                .orElse(0);
        long least = plus(
                Math.max(fromChest, (start(box) + step - 1) / step * step),
                most(box, prize -> DeadEnds.progress(prize).min()));
        return least >= start(stage)
                ? Optional.empty()
                : Optional.of(" may never be reached, because " + named(box) + " can be empty at " + least
                        + " progress. Begin the stage there or sooner, or refill the box when it is empty");
    }

    /** The most of something that a wheel can give in all. Only a box that does not refill itself runs out. */
    private static long most(Wheel wheel, ToLongFunction<Prize> amount) {
        boolean runsOut = DeadEnds.runsOut(wheel);
        BigInteger sum = BigInteger.ZERO;
        for (Prize prize : wheel.prizes()) {
            long times = runsOut ? Objects.requireNonNullElse(prize.copies(), 0L) : MAX_AMOUNT;
            sum = sum.add(BigInteger.valueOf(amount.applyAsLong(prize)).multiply(BigInteger.valueOf(times)));
        }
        return sum.min(BigInteger.valueOf(MAX_AMOUNT)).longValue();
    }

    private static long mostInOneDraw(Wheel wheel) {
        return wheel.prizes().stream().mapToLong(StageChecks::progress).max().orElse(0);
    }

    static long progress(Prize prize) {
        return DeadEnds.progress(prize).max();
    }

    private static long plus(long a, long b) {
        return Math.min(a, MAX_AMOUNT) + Math.min(b, MAX_AMOUNT);
    }

    private static long start(Wheel stage) {
        return stage.stageStart().orElseThrow();
    }
}
