package dev.luckyreward;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.internal.memory.InMemoryRepository;
import dev.luckyreward.internal.rules.Chances;
import dev.luckyreward.internal.rules.ReplayableRandom;
import dev.luckyreward.payout.Wallet;
import dev.luckyreward.port.SpinLock;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;

/**
 * A real engine for a host's unit tests, with a clock that the test sets and prizes that it can script. It makes its own
 * in-memory repository and accepts no other, so a scripted wheel can never run on real data.
 */
public final class TestWheel {
    private final Queue<String> script = new ConcurrentLinkedQueue<>();
    private final AtomicReference<Instant> now;
    private final LuckyReward events;
    private final SpinEngine engine;

    private TestWheel(Campaign campaign, Instant start, UnaryOperator<LuckyReward.Builder> settings) {
        Random source = new SecureRandom();
        AtomicReference<Instant> time = new AtomicReference<>(start);
        this.now = time;
        InstantSource clock = () -> Objects.requireNonNull(time.get());
        this.events = settings.apply(LuckyReward.builder(new InMemoryRepository(clock), SpinLock.inProcess()))
                .clock(clock)
                .random(() -> new ScriptedRolls(source, script))
                .build();
        this.engine = events.publish(campaign);
        // A test drains its payouts when it chooses, and nothing here outlives a crash.
        engine.calls.runtime().node().wallet().dispatcherRuns(null);
    }

    /** An empty wheel whose clock stands at the given time. */
    public static TestWheel of(Campaign campaign, Instant start) {
        return new TestWheel(campaign, start, UnaryOperator.identity());
    }

    /** The same, with a wallet that pays for purchases. */
    public static TestWheel of(Campaign campaign, Instant start, Wallet wallet) {
        return new TestWheel(campaign, start, builder -> builder.wallet(wallet));
    }

    /** The engine to give to the code under test. */
    public SpinEngine engine() {
        return engine;
    }

    /** The entry point that holds the campaign. Others that it publishes share the clock and the script. */
    public LuckyReward events() {
        return events;
    }

    /**
     * Makes the next draws, by any player, land on these prizes. Limits still apply, and a range is still random. A
     * prize that its draw cannot land on fails that call, naming the prize.
     */
    public TestWheel nextPrizes(String... prizeIds) {
        script.addAll(List.of(prizeIds));
        return this;
    }

    /** Moves the clock. */
    public TestWheel advance(Duration time) {
        now.updateAndGet(instant -> instant.plus(time));
        return this;
    }

    /** Sets the clock. */
    public TestWheel setTime(Instant instant) {
        now.set(instant);
        return this;
    }

    private static final class ScriptedRolls extends ReplayableRandom {
        private final Queue<String> script;

        ScriptedRolls(Random random, Queue<String> script) {
            super(random);
            this.script = script;
        }

        @Override
        public LongUnaryOperator dice(Chances chances) {
            String prizeId = script.poll();
            Iterator<Long> rolls = (prizeId == null ? List.<Long>of() : chances.rollsFor(prizeId)).iterator();
            return bound -> rolls.hasNext() ? rolls.next() : nextLong(bound);
        }
    }
}
