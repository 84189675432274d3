package dev.luckyreward.internal.engine;

import dev.luckyreward.ConflictException;
import dev.luckyreward.LuckyRewardException;
import dev.luckyreward.OutcomeUnknownException;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.internal.batch.Deadline;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;

/**
 * Runs an update that is safe to repeat for each of many players. They go in groups that fill the store's commits, but
 * are small enough that a live call does not wait long behind one.
 */
public final class BulkUpdate {
    private static final Duration TIME_FOR_A_GROUP = Duration.ofMillis(250);
    private static final int LARGEST_GROUP = 512;
    private static final int GROWTH = 32;
    private static final int REFUSALS_NAMED = 10;

    private BulkUpdate() {}

    /**
     * Counts the updates that answer true. It gives up on a fault only if that meets a player who goes alone.
     *
     * @throws ConflictException at the end, naming the players who were refused
     */
    public static <V> long update(Map<Long, V> players, BiFunction<Long, V, PlayerUpdate<Boolean>> update) {
        Deque<Long> waiting = new ArrayDeque<>(players.keySet());
        List<String> refusals = new ArrayList<>();
        long changed = 0;
        for (int size = LARGEST_GROUP / 2; !waiting.isEmpty(); ) {
            Deadline inTime = Deadline.after(TIME_FOR_A_GROUP);
            Map<Long, PlayerUpdate<Boolean>> group = new LinkedHashMap<>();
            while (group.size() < size && !waiting.isEmpty()) {
                long uid = waiting.remove();
                PlayerUpdate<Boolean> call = update.apply(uid, Objects.requireNonNull(players.get(uid)));
                call.startIfStored();
                group.put(uid, call);
            }
            int left = waiting.size();
            for (Map.Entry<Long, PlayerUpdate<Boolean>> call : group.entrySet()) {
                try {
                    changed += call.getValue().awaitStarted() ? 1 : 0;
                } catch (LuckyRewardException e) {
                    if (e instanceof ConflictException
                            || (e instanceof SpinRejectedException refusal
                                    && refusal.reason() == Reason.PLAYER_ERASED)) {
                        refusals.add(call.getKey() + ": " + e.getMessage());
                    } else if (size > 1
                            && (e instanceof UnavailableException || e instanceof OutcomeUnknownException)) {
                        waiting.addFirst(call.getKey());
                    } else {
                        throw e;
                    }
                }
            }
            size = waiting.size() > left
                    ? Math.max(1, size / 8)
                    : Math.min(LARGEST_GROUP, (inTime.hasPassed() ? size / 2 : size) + GROWTH);
        }
        if (!refusals.isEmpty()) {
            throw new ConflictException(refusals.size() + " of " + players.size()
                    + " players were refused, and the others are done. "
                    + String.join(". ", refusals.subList(0, Math.min(refusals.size(), REFUSALS_NAMED))));
        }
        return changed;
    }
}
