package dev.luckyreward.laws;

import dev.luckyreward.PlayerStatus;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.laws.Violation.Law;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/** The third law: a player who keeps buying spins gets as far as new players do. */
record NoDeadEnd(World world, Consumer<Duration> passTime) {
    private static final String STAGE = "stage";
    private static final int NODE = 1;
    private static final int PATIENCE_SPINS = 150;
    private static final int NEW_PLAYERS = 8;
    private static final int RETURNS = 3;
    private static final int CYCLES_TO_EMPTY_ANY_BOX = 24;

    /** Longer than any day or cycle. */
    private static final Duration ABSENCE = Duration.ofDays(35);

    void check(long uid) {
        Campaign version = world.versionFor(uid, NODE);
        String last = version.wheels().stream()
                .filter(wheel -> wheel.stageStart().isPresent())
                .max(Comparator.comparingLong(wheel -> wheel.stageStart().orElseThrow()))
                .map(Wheel::name)
                .orElseThrow();
        // One who has completed the cycle has finished, and is not stuck.
        check(uid, version, STAGE, status -> status.stage().equals(last) || status.cycleComplete());
        if (version.target().isPresent()) {
            check(uid, version, "target", PlayerStatus::cycleComplete);
        }
    }

    private void check(long uid, Campaign version, String goal, Predicate<PlayerStatus> arrived) {
        if (reaches(uid, version, arrived)) {
            return;
        }
        for (int i = 0; i < RETURNS; i++) {
            passTime.accept(ABSENCE);
            if (reaches(uid, version, arrived)) {
                return;
            }
        }
        long firstNew = uid * 1_000 + goal.length() * 100L;
        // It is the design's doing, and no version's, if only some new players arrive, or if they too find the target
        // out of reach in later cycles.
        if (LongStream.range(firstNew, firstNew + NEW_PLAYERS).allMatch(other -> reaches(other, version, arrived))
                && (goal.equals(STAGE) || reachesInEveryCycle(firstNew, version, arrived))) {
            PlayerStatus status = world.node(NODE).status(uid);
            throw new Violation(
                    Law.NO_DEAD_END,
                    goal,
                    "player " + uid + " stays on stage '" + status.stage() + "' with " + status.myAmount()
                            + " points and " + status.spinsMade() + " spins made, where new players go on");
        }
    }

    private boolean reachesInEveryCycle(long uid, Campaign version, Predicate<PlayerStatus> arrived) {
        for (int i = 0; i < CYCLES_TO_EMPTY_ANY_BOX; i++) {
            passTime.accept(ABSENCE);
            if (!reaches(uid, version, arrived)) {
                return false;
            }
        }
        return true;
    }

    /** Spins every wheel on offer in turn. */
    private boolean reaches(long uid, Campaign version, Predicate<PlayerStatus> arrived) {
        List<String> wheels = World.wheelsOnOffer(version);
        int refusals = 0;
        for (int spin = 0; spin < PATIENCE_SPINS * wheels.size() && refusals < wheels.size(); spin++) {
            if (arrived.test(world.node(NODE).status(uid))) {
                return true;
            }
            World.Outcome outcome = world.play(uid, NODE, wheels.get(spin % wheels.size()), 1, true);
            refusals = outcome.refusal() == null ? 0 : refusals + 1;
        }
        return arrived.test(world.node(NODE).status(uid));
    }
}
