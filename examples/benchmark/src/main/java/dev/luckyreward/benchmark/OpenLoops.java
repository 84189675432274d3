package dev.luckyreward.benchmark;

import static dev.luckyreward.benchmark.Load.Window.millis;

import dev.luckyreward.benchmark.Load.Phase;
import dev.luckyreward.benchmark.Load.Window;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.HdrHistogram.Histogram;

/** Scenarios that measure the library's capacity for a call, and then offer a multiple of it, with payouts running. */
record OpenLoops(Servers servers, Options options) {
    private static final Duration CAPACITY_ROUND = Duration.ofSeconds(2);
    private static final double CALM_SHARE = 0.5;
    private static final Duration CALM_BEFORE = Duration.ofSeconds(3);
    private static final Duration CALM_AFTER = Duration.ofSeconds(6);
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final int TICKS_PER_SECOND = 4;

    private interface Measurement {
        void run(Load.AsyncAction action, double capacity, Tally tally);
    }

    void overload() {
        forEachCall((action, capacity, tally) -> overload(action, capacity));
    }

    void soak() {
        forEachCall(this::soak);
    }

    private void forEachCall(Measurement measurement) {
        for (String call : options.calls()) {
            System.out.printf("%nCalls of %s%n", call);
            try (Library library = new Library(call, servers, options, options.campaigns(), 0)) {
                library.startPayouts();
                Load.AsyncAction action = library.asyncCall(call);
                Comparisons.warmUp(
                        options,
                        () -> Load.inFlight(256, options.players(), CAPACITY_ROUND, action)
                                .finish());
                servers.onSlowNetwork(() -> {
                    double before = capacity(action);
                    measurement.run(action, before, library.tally());
                    System.out.printf("Capacity is now %.0f%% of what it was%n", 100 * capacity(action) / before);
                });
            }
        }
    }

    /** The most calls a second that a closed loop serves, at any of the sizes. */
    private double capacity(Load.AsyncAction action) {
        double best = 0;
        for (int threads : options.threads()) {
            List<Window> rounds = new ArrayList<>();
            for (int round = 0; round < options.rounds(); round++) {
                rounds.add(Load.inFlight(threads, options.players(), CAPACITY_ROUND, action)
                        .finish());
            }
            double rate = Comparisons.median(rounds, Window::perSecond);
            System.out.printf(
                    "A closed loop of %d calls in flight serves %.0f a second, with %d refused and %d unknown%n",
                    threads,
                    rate,
                    rounds.stream()
                            .mapToLong(round -> round.refused().getTotalCount())
                            .sum(),
                    rounds.stream().mapToLong(Window::unknown).sum());
            best = Math.max(best, rate);
        }
        if (best == 0) {
            throw new IllegalStateException(
                    "No call was served, so there is no capacity to multiply. Try fewer --threads");
        }
        return best;
    }

    private void overload(Load.AsyncAction action, double capacity) {
        double offered = options.load() * capacity;
        Load load = Load.open(
                options.players(),
                action,
                List.of(
                        new Phase(CALM_SHARE * capacity, CALM_BEFORE),
                        new Phase(offered, options.length()),
                        new Phase(CALM_SHARE * capacity, CALM_AFTER)));
        load.watch(SECOND);
        double calm = millis(load.watch(CALM_BEFORE.minus(SECOND)).served(), 99);
        System.out.printf("At half of the best, p99 is %.1f ms. Now %.0f a second are due%n", calm, offered);
        System.out.println("second  served/s  p99 ms  refused  p99 ms  unknown  unsent");
        List<Window> during = watch(load, options.length());
        System.out.println("Back at half of capacity");
        List<Window> after = watch(load, CALM_AFTER);
        Window stragglers = load.finish();

        Window loaded = sum(during);
        Window all = sum(List.of(loaded, sum(after), stragglers));
        System.out.printf(
                "Served %.0f%% of capacity, with a p99 of %.0f ms%n",
                100 * loaded.perSecond() / capacity, millis(loaded.served(), 99));
        System.out.printf(
                "Refused %d, after %.0f ms at the median and %.0f ms at p99. Unknown %d%n",
                all.refused().getTotalCount(), millis(all.refused(), 50), millis(all.refused(), 99), all.unknown());
        if (all.unsent() > 0) {
            System.out.printf(
                    "%d calls could not be started in time, so the library saw less than this load%n", all.unsent());
        }
        System.out.println(recovery(after, calm));
    }

    /** Prints a line for each second, and returns a window for each tick. */
    private static List<Window> watch(Load load, Duration length) {
        List<Window> ticks = new ArrayList<>();
        for (int second = 1; second <= length.toSeconds(); second++) {
            for (int tick = 0; tick < TICKS_PER_SECOND; tick++) {
                ticks.add(load.watch(SECOND.dividedBy(TICKS_PER_SECOND)));
            }
            Window whole = sum(ticks.subList(ticks.size() - TICKS_PER_SECOND, ticks.size()));
            System.out.printf(
                    "%6d  %8.0f  %6.0f  %7d  %6.0f  %7d  %6d%n",
                    second,
                    whole.perSecond(),
                    millis(whole.served(), 99),
                    whole.refused().getTotalCount(),
                    millis(whole.refused(), 99),
                    whole.unknown(),
                    whole.unsent());
        }
        return ticks;
    }

    /** Normal is a whole second that serves calls and fails none, with a p99 within twice the calm one, or 10 ms of it. */
    private static String recovery(List<Window> ticks, double calmMillis) {
        for (int first = 0; first + TICKS_PER_SECOND <= ticks.size(); first++) {
            Window second = sum(ticks.subList(first, first + TICKS_PER_SECOND));
            if (second.failed() == 0
                    && second.perSecond() > 0
                    && millis(second.served(), 99) <= calmMillis + Math.max(10, calmMillis)) {
                return "Back to normal %.2f s after the load".formatted((double) first / TICKS_PER_SECOND);
            }
        }
        return "Not back to normal within " + CALM_AFTER.toSeconds() + " s";
    }

    private void soak(Load.AsyncAction action, double capacity, Tally tally) {
        double offered = options.load() * capacity;
        Load load = Load.open(options.players(), action, List.of(new Phase(offered, options.length())));
        System.out.printf(
                "%.0f a second are due%nsecond  served/s  p50 ms  p99 ms  failed  backlog  heap MB%n", offered);
        int lines = 10;
        for (int line = 1; line <= lines; line++) {
            Window window = line < lines ? load.watch(options.length().dividedBy(lines)) : load.finish();
            long backlog = Math.max(0, tally.owed.sum() - tally.delivered.sum());
            System.gc();
            System.out.printf(
                    "%6.0f  %8.0f  %6.1f  %6.1f  %6d  %7d  %7.1f%n",
                    load.elapsedSeconds(),
                    window.perSecond(),
                    millis(window.served(), 50),
                    millis(window.served(), 99),
                    window.failed(),
                    backlog,
                    (double) ManagementFactory.getMemoryMXBean()
                                    .getHeapMemoryUsage()
                                    .getUsed()
                            / 1e6);
        }
    }

    private static Window sum(List<Window> windows) {
        Histogram served = new Histogram(2);
        Histogram refused = new Histogram(2);
        windows.forEach(window -> {
            served.add(window.served());
            refused.add(window.refused());
        });
        return new Window(
                windows.stream().mapToDouble(Window::seconds).sum(),
                served,
                refused,
                windows.stream().mapToLong(Window::unknown).sum(),
                windows.stream().mapToLong(Window::unsent).sum());
    }
}
