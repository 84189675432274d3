package dev.luckyreward.faults;

import static dev.luckyreward.contract.Checks.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.LuckyRewardException;
import dev.luckyreward.Operator;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jdbi.v3.core.Jdbi;

/** What the regulars did years ago. Both nodes purge it, an order at a time, while the regulars play through the fault. */
final class OldHistory {
    /** The source of its spins, the start of its keys, and the name of its wheel. */
    static final String NAME = "old";

    static final int ORDERS = 5 * Players.REGULARS;
    static final int SPINS = 2 * ORDERS;

    private static final Instant START = Instant.parse("2020-01-01T00:00:00Z");
    private static final int PAUSE_MILLIS = 200;

    private OldHistory() {}

    /** One order a second. */
    static void write(SpinRepository repository) {
        AtomicReference<Instant> now = new AtomicReference<>(START);
        SpinEngine engine = SpinEngine.builder(Wheel.CAMPAIGN, repository, SpinLock.inProcess())
                .clock(now::get)
                .deadline(Duration.ofMinutes(1))
                .build();
        for (int order = 0; order < ORDERS; order++) {
            now.set(START.plusSeconds(order));
            engine.operator()
                    .importPlayer(buyer(order), PlayerImport.withKeptSpins(0).cycle(1, START, 0, 0));
            buy(engine, order);
        }
    }

    /** Runs until all is purged, or the thread is interrupted. A purge that fails is repeated. */
    static void purge(Operator operator) {
        try {
            for (int orders = 1; orders <= ORDERS; Thread.sleep(PAUSE_MILLIS)) {
                try {
                    operator.purgeBefore(START.plusSeconds(orders));
                    orders++;
                } catch (LuckyRewardException e) {
                    // The scenario's fault has cut it.
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    static boolean isPurgedInPart(List<Jdbi> databases) {
        String count = "SELECT COUNT(*) FROM lucky_reward_spin_record WHERE source = ?";
        int left = databases.stream()
                .mapToInt(sql -> sql.withHandle(
                        handle -> handle.select(count, NAME).mapTo(int.class).one()))
                .sum();
        return left < SPINS;
    }

    /** Purges what the nodes have left. */
    static void finish(SpinEngine engine) {
        assertThat(engine.operator().purgeBefore(START.plusSeconds(ORDERS)))
                .as("steps that the nodes did not purge")
                .isLessThan(Players.REGULARS + ORDERS + SPINS);
        for (int order = 0; order < ORDERS; order++) {
            int repeated = order;
            assertRefused(Reason.KEY_PURGED, () -> buy(engine, repeated));
        }
    }

    private static void buy(SpinEngine engine, int order) {
        engine.wheel(NAME).buyAndSpin(buyer(order), NAME, 2, NAME + order);
    }

    private static long buyer(int order) {
        return 1L + order % Players.REGULARS;
    }
}
