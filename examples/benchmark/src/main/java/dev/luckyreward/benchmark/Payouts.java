package dev.luckyreward.benchmark;

import static dev.luckyreward.benchmark.Load.Window.millis;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.Histogram;

/** Scenarios that measure the payout dispatcher at its defaults. */
record Payouts(Servers servers, Options options) {
    private static final Duration LONGEST_QUIET = Duration.ofMillis(300);

    /** Spins at full speed, first alone and then beside a transaction that keeps old rows alive, as a backup does. */
    void keepUp() throws SQLException {
        try (Library library = new Library("library", servers, options, options.campaigns(), 0);
                Connection backup = servers.connect();
                Statement statement = backup.createStatement()) {
            library.startPayouts();
            Comparisons.warmUp(
                    options,
                    () -> Load.closed(64, options.players(), Duration.ofSeconds(2), library::spin)
                            .finish());
            System.out.printf("%nWith no snapshot%n");
            servers.onSlowNetwork(() -> keepUp(library));

            backup.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
            backup.setAutoCommit(false);
            statement.execute("SELECT COUNT(*) FROM lucky_reward_payout");
            System.out.printf("%nWith a snapshot open%n");
            servers.onSlowNetwork(() -> keepUp(library));
            backup.rollback();
        }
    }

    private void keepUp(Library library) {
        Tally tally = library.tally();
        long paidBefore = tally.delivered.sum();
        System.out.println("threads  call       owed/s    paid/s  backlog  paid so far  failed calls");
        for (String call : options.calls()) {
            for (int threads : options.threads()) {
                Load load = Load.closed(
                        threads,
                        options.players(),
                        options.length().multipliedBy(options.rounds()),
                        library.call(call));
                for (int round = 1; round <= options.rounds(); round++) {
                    long owed = tally.owed.sum();
                    long paid = tally.delivered.sum();
                    Load.Window window = round < options.rounds() ? load.watch(options.length()) : load.finish();
                    System.out.printf(
                            "%7d  %-7s  %8.0f  %8.0f  %7d  %11d  %12d%n",
                            threads,
                            call,
                            (double) (tally.owed.sum() - owed) / window.seconds(),
                            (double) (tally.delivered.sum() - paid) / window.seconds(),
                            Math.max(0, tally.owed.sum() - tally.delivered.sum()),
                            tally.delivered.sum() - paidBefore,
                            window.failed());
                }
            }
        }
    }

    /** The time from a winning spin's reply to its payout reaching the handler, on a node that does nothing else. */
    void credit() {
        try (Library library = new Library("library", servers, options, options.campaigns(), 0)) {
            library.startPayouts();
            Tally tally = library.tally();
            Comparisons.warmUp(
                    options,
                    () -> Load.closed(1, options.players(), Duration.ofSeconds(2), library::spin)
                            .finish(tally::awaitPayouts));
            Histogram micros = new Histogram(2);
            servers.onSlowNetwork(() -> {
                Load load = Load.closed(1, options.players(), options.length(), player -> {
                    long owed = tally.owed.sum();
                    library.spin(player);
                    long replyNanos = System.nanoTime();
                    if (tally.owed.sum() > owed) {
                        tally.awaitPayouts();
                        micros.recordValue(Math.max(0, tally.lastDeliveryNanos - replyNanos) / 1_000);
                        // At random, so that wins do not fall into step with a dispatcher's polls.
                        LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(LONGEST_QUIET.toNanos()));
                    }
                });
                load.finish();
                load.requireNoFault();
            });
            System.out.printf(
                    "%n%d credits came after %.1f ms at the median, %.1f ms at p90 and %.1f ms at most%n",
                    micros.getTotalCount(), millis(micros, 50), millis(micros, 90), millis(micros, 100));
        }
    }

    /** What campaigns with running dispatchers and no players at play send to the database. */
    void idle() {
        for (int campaigns : new TreeSet<>(List.of(1, options.campaigns()))) {
            try (Library library = new Library("idle-" + campaigns, servers, options, campaigns, 0)) {
                library.startPayouts();
                Load.sleepUntil(System.nanoTime() + Duration.ofSeconds(2).toNanos());
                long before = servers.databaseRequests();
                Load.sleepUntil(System.nanoTime() + options.length().toNanos());
                System.out.printf(
                        "%nIdle campaigns: %d. Round trips to the database each second: %.1f%n",
                        campaigns,
                        (double) (servers.databaseRequests() - before)
                                / (double) options.length().toSeconds());
            }
        }
    }
}
