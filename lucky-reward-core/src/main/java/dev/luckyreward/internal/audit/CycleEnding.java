package dev.luckyreward.internal.audit;

import dev.luckyreward.ConflictException;
import dev.luckyreward.SpinListener.Operation;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.internal.StoredText;
import dev.luckyreward.internal.engine.BulkUpdate;
import dev.luckyreward.internal.engine.CampaignRuntime;
import dev.luckyreward.internal.engine.PlayerUpdate;
import dev.luckyreward.internal.rules.CycleEnd;
import dev.luckyreward.internal.rules.Outcome;
import dev.luckyreward.internal.rules.PlayerCommand;
import dev.luckyreward.internal.rules.Repair;
import dev.luckyreward.port.PlayerState;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;

/**
 * Ends the cycles of all players under one key. It stores two marker keys, which no host's key can match: one when
 * it begins and one when it is done. So a repeat finishes what was cut short, and after that leaves new cycles alone.
 */
public record CycleEnding(CampaignRuntime runtime, CycleEnd end, String key, String reason) {
    private static final int PAGE = 1_000;
    private static final Duration CLOCKS_APART = Duration.ofMinutes(2);

    public long run() {
        Repair.checkArguments(key, reason);
        if (isClaimed(mark("done"))) {
            return 0;
        }
        Repair.requireOwnCycles(runtime.reload().at(runtime.now()));
        // If this call is the first, the key can have reached only players who are written from now on, by any clock.
        Instant start = runtime.now().minus(CLOCKS_APART);
        boolean isFirst = runtime.claim(List.of(StoredText.sha256(key), mark("begun")));
        Instant reachedFrom = isFirst ? start : Instant.EPOCH;
        if (!isFirst && !isClaimed(mark("begun"))) {
            throw new ConflictException(
                    "The key was used for something other than ending all cycles at this instant or length");
        }
        AtomicLong ended = new AtomicLong();
        new Reports(runtime)
                .eachPage(
                        PAGE,
                        (firstUid, lastUid, players) -> ended.addAndGet(BulkUpdate.update(
                                players.stream()
                                        .filter(player -> Repair.runsPast(player.cycle(), runtime.now()))
                                        .collect(Collectors.toMap(
                                                PlayerState::uid,
                                                player -> player.cycle().cycleId())),
                                (uid, cycleId) -> ending(uid, cycleId, reachedFrom))));
        runtime.claim(List.of(mark("done")));
        return ended.get();
    }

    private PlayerUpdate<Boolean> ending(long uid, long cycleId, Instant reachedFrom) {
        String hash = StoredText.sha256(key);
        PlayerCommand<Boolean> rule = (versions, view, now) -> view.player().erased()
                        || view.player().cycle().cycleId() != cycleId
                        || (!view.player().seenAt().isBefore(reachedFrom)
                                && !view.entries(hash).isEmpty())
                ? Outcome.unchanged(false)
                : new Repair(versions, view, now, LedgerEntry.Kind.END_CYCLE, key, reason).endCycleIfRunning(end);
        return new PlayerUpdate<>(runtime, Operation.REPAIR, uid, null, rule, null);
    }

    private String mark(String stage) {
        return StoredText.sha256(key + "\0" + end.figure() + " " + end.millis() + " " + stage);
    }

    /** The claim is no player's, so any player can ask. */
    private boolean isClaimed(String hash) {
        PlayerCommand<Boolean> rule = (versions, view, now) -> Outcome.unchanged(view.isClaimed(hash));
        return new PlayerUpdate<>(runtime, null, 0, null, rule, null).await();
    }
}
