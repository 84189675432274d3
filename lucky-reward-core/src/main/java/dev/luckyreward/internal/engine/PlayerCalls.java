package dev.luckyreward.internal.engine;

import dev.luckyreward.Grant;
import dev.luckyreward.GrantOutcome;
import dev.luckyreward.Revocation;
import dev.luckyreward.SpinListener.Operation;
import dev.luckyreward.SpinResult;
import dev.luckyreward.internal.StoredText;
import dev.luckyreward.internal.rules.DrawCommand;
import dev.luckyreward.internal.rules.GrantRules;
import dev.luckyreward.internal.rules.ReplayableRandom;
import dev.luckyreward.port.SpinLock;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;

/** Checks the arguments of each call that a host makes for a player, and prepares it. Both forms of the engine use it. */
public record PlayerCalls(CampaignRuntime runtime, SpinLock lock, Supplier<ReplayableRandom> random) {
    public static final int MAX_SPINS_AT_ONCE = 100;
    private static final int MAX_SOURCE = 64;

    public PendingCall<SpinResult> openChest(long uid, String source) {
        return draw(Operation.OPEN_CHEST, uid, source, 1, results -> results.get(0));
    }

    public PendingCall<SpinResult> spin(long uid, String source) {
        return draw(Operation.SPIN, uid, source, 1, results -> results.get(0));
    }

    public PendingCall<List<SpinResult>> spin(long uid, String source, int count) {
        return draw(Operation.SPIN, uid, source, count, results -> results);
    }

    public PendingCall<GrantOutcome> grant(long uid, Grant grant) {
        Objects.requireNonNull(grant, "grant");
        return new PlayerUpdate<>(
                runtime,
                Operation.GRANT,
                uid,
                (versions, view, now) -> new GrantRules(versions, view, now, grant.key()).grant(grant),
                null);
    }

    public PendingCall<Revocation> revoke(long uid, String key) {
        StoredText.checkKey(key);
        return new PlayerUpdate<>(
                runtime,
                Operation.REVOKE,
                uid,
                (versions, view, now) -> new GrantRules(versions, view, now, key).revoke(),
                null);
    }

    public PlayerQueries queries() {
        return new PlayerQueries(runtime);
    }

    private <T> PendingCall<T> draw(
            Operation operation, long uid, String source, int count, Function<List<SpinResult>, T> answer) {
        if (count < 1 || count > MAX_SPINS_AT_ONCE) {
            throw new IllegalArgumentException("count must be from 1 to " + MAX_SPINS_AT_ONCE + ", not " + count);
        }
        StoredText.check("source", source, MAX_SOURCE);
        return new PlayerUpdate<>(
                runtime,
                operation,
                uid,
                new DrawCommand<>(operation == Operation.OPEN_CHEST, count, source, random.get(), answer),
                lock);
    }
}
