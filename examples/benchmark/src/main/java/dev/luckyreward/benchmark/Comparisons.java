package dev.luckyreward.benchmark;

import dev.luckyreward.benchmark.Load.Window;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Scenarios that run two contenders in alternating rounds of a closed loop, and compare their medians. */
record Comparisons(Servers servers, Options options) {
    /** A table holds 10,000 prizes, and one of them must be the fallback. */
    private static final int MOST_STOCKED = 9_999;

    /** The baseline blocks, and more threads than this only slow it down. */
    private static final int MOST_LEAN_THREADS = 256;

    /** @param rest what must still happen after the last call, before the round's clock stops */
    private record Contender(String name, Loop loop, Runnable rest) {}

    private interface Loop {
        Load start(int callers, Duration length);
    }

    private Contender blocking(String name, Load.Action action, Runnable rest) {
        return new Contender(name, (threads, length) -> Load.closed(threads, options.players(), length, action), rest);
    }

    private Contender blocking(String name, Load.Action action) {
        return blocking(name, action, () -> {});
    }

    void visit() throws SQLException {
        try (Side library = new Library("library", servers, options, options.campaigns(), 0);
                Side lean = new Lean(servers, options)) {
            library.startPayouts();
            lean.startPayouts();
            visits("library", library, "lean", lean);
        }
    }

    /** Both sides must be delivering payouts. */
    void visits(String name, Side subject, String baselineName, Side baseline) {
        compare(
                "Visits",
                blocking(name, subject::visit, subject.tally()::awaitPayouts),
                blocking(baselineName, baseline::visit, baseline.tally()::awaitPayouts));
    }

    void visitsInFlight() throws SQLException {
        try (Library library = new Library("library", servers, options, options.campaigns(), 0);
                Side lean = new Lean(servers, options)) {
            library.startPayouts();
            lean.startPayouts();
            Load.AsyncAction visit = library.asyncCall("visit");
            compare(
                    "Visits",
                    new Contender(
                            "library",
                            (calls, length) -> Load.inFlight(calls, options.players(), length, visit),
                            library.tally()::awaitPayouts),
                    new Contender(
                            "lean",
                            (calls, length) -> Load.closed(
                                    Math.min(calls, MOST_LEAN_THREADS), options.players(), length, lean::visit),
                            lean.tally()::awaitPayouts));
        }
    }

    void spin() throws SQLException {
        try (Side library = new Library("library", servers, options, options.campaigns(), 0);
                Side lean = new Lean(servers, options)) {
            compare("Spins", blocking("library", library::spin), blocking("lean", lean::spin));
        }
    }

    void pulls() {
        try (Banner banner = new Banner(servers)) {
            compare(
                    "Orders",
                    blocking("ten pulls", player -> banner.buy(player, 10), banner.tally::awaitPayouts),
                    blocking("one pull", player -> banner.buy(player, 1), banner.tally::awaitPayouts));
        }
    }

    void purchases() {
        try (Banner banner = new Banner(servers)) {
            compare(
                    "Ten-pulls",
                    blocking("purchase", player -> banner.purchase(player, 10), banner.tally::awaitPayouts),
                    blocking("buyAndSpin", player -> banner.buy(player, 10), banner.tally::awaitPayouts));
        }
    }

    void stock() {
        compareStocks(1, 0);
    }

    void prizes() {
        compareStocks(MOST_STOCKED, 10);
    }

    private void compareStocks(int many, int few) {
        try (Library subject = new Library("stocked-" + many, servers, options, options.campaigns(), many);
                Library baseline = new Library("stocked-" + few, servers, options, options.campaigns(), few)) {
            for (String call : options.calls()) {
                compare(
                        "Calls of " + call,
                        blocking(many + " stocked", subject.call(call)),
                        blocking(few + " stocked", baseline.call(call)));
            }
        }
    }

    /** Repeats a pass until the JIT compiler has settled. On a small machine it would take a core from the load. */
    static void warmUp(Options options, Runnable pass) {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        long began = System.nanoTime();
        double share = 1;
        while (share >= 0.1 && System.nanoTime() - began < options.warmUp().toNanos()) {
            long compiling = compiler.getTotalCompilationTime();
            long start = System.nanoTime();
            pass.run();
            share = (double) (compiler.getTotalCompilationTime() - compiling)
                    * 1e6
                    / (double) (System.nanoTime() - start);
            System.out.printf("Warming up: compiling %.0f%% of the time%n", 100 * share);
        }
    }

    private void compare(String what, Contender subject, Contender baseline) {
        warmUp(
                options,
                () -> List.of(subject, baseline).forEach(contender -> {
                    round(contender, 64, Duration.ofSeconds(1));
                    round(contender, 1, Duration.ofMillis(500));
                }));
        System.out.printf("%n%s a second, as medians of %d rounds%n", what, options.rounds());
        System.out.printf(
                "threads  ratio  range of rounds  %12s  %12s  p99 ms of each%n", subject.name(), baseline.name());
        servers.onSlowNetwork(() -> options.threads().forEach(threads -> measure(subject, baseline, threads)));
    }

    private void measure(Contender subject, Contender baseline, int threads) {
        List<Window> ours = new ArrayList<>();
        List<Window> theirs = new ArrayList<>();
        double least = Double.MAX_VALUE;
        double most = 0;
        for (int round = 0; round < options.rounds(); round++) {
            // Each side goes first in turn, since the second inherits the first one's unflushed pages.
            if (round % 2 == 0) {
                ours.add(round(subject, threads, options.length()));
            }
            theirs.add(round(baseline, threads, options.length()));
            if (round % 2 == 1) {
                ours.add(round(subject, threads, options.length()));
            }
            double ratio = ours.get(round).perSecond() / theirs.get(round).perSecond();
            least = Math.min(least, ratio);
            most = Math.max(most, ratio);
        }
        double ourRate = median(ours, Window::perSecond);
        double theirRate = median(theirs, Window::perSecond);
        ToDoubleFunction<Window> p99 = window -> Window.millis(window.served(), 99);
        System.out.printf(
                "%7d  %5.2f  %6.2f to %5.2f  %12.0f  %12.0f  %.1f and %.1f%n",
                threads, ourRate / theirRate, least, most, ourRate, theirRate, median(ours, p99), median(theirs, p99));
    }

    private Window round(Contender contender, int threads, Duration length) {
        Load load = contender.loop().start(threads, length);
        Window whole = load.finish(contender.rest());
        load.requireNoFault();
        return whole;
    }

    static double median(List<Window> rounds, ToDoubleFunction<Window> figure) {
        double[] sorted = rounds.stream().mapToDouble(figure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
