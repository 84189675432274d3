package dev.luckyreward.internal.engine;

import dev.luckyreward.ConflictException;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinRejectedException.Reason;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** Runs an update for each of many players, with enough of them in flight to fill the store's commits. */
public final class ManyPlayers {
    private static final int IN_FLIGHT = 512;
    private static final int REFUSALS_NAMED = 10;

    private final List<String> refusals = new ArrayList<>();
    private long refused;
    private long changed;

    private ManyPlayers() {}

    /**
     * Counts the updates that answer true.
     *
     * @throws ConflictException at the end, naming the players who were refused
     */
    public static <V> long update(Map<Long, V> players, BiFunction<Long, V, PlayerUpdate<Boolean>> update) {
        ManyPlayers tally = new ManyPlayers();
        Deque<Runnable> inFlight = new ArrayDeque<>();
        players.forEach((uid, value) -> {
            if (inFlight.size() == IN_FLIGHT) {
                inFlight.remove().run();
            }
            PlayerUpdate<Boolean> call = update.apply(uid, value);
            call.startIfStored();
            inFlight.add(() -> tally.await(uid, call));
        });
        inFlight.forEach(Runnable::run);
        if (tally.refused > 0) {
            throw new ConflictException(tally.refused + " of " + players.size()
                    + " players were refused, and the others are done. " + String.join(". ", tally.refusals));
        }
        return tally.changed;
    }

    private void await(long uid, PlayerUpdate<Boolean> call) {
        try {
            changed += call.awaitStarted() ? 1 : 0;
        } catch (ConflictException | SpinRejectedException e) {
            if (e instanceof SpinRejectedException refusal && refusal.reason() != Reason.PLAYER_ERASED) {
                throw e;
            }
            if (refused++ < REFUSALS_NAMED) {
                refusals.add(uid + ": " + e.getMessage());
            }
        }
    }
}
