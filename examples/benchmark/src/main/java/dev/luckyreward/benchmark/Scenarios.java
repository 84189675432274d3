package dev.luckyreward.benchmark;

import dev.luckyreward.benchmark.Comparison.Result;
import dev.luckyreward.benchmark.Load.Round;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** What can be measured against real servers. */
final class Scenarios {
    private static final int VIRTUAL_THREADS = 5_000;
    private static final int PAGE = 20;

    private final Servers servers;
    private final Options options;
    private long nextUid;

    Scenarios(Servers servers, Options options) {
        this.servers = servers;
        this.options = options;
        this.nextUid = servers.firstFreeUid();
    }

    List<Result> spin() throws Exception {
        Side library = side(false).seed(options.players());
        Side direct = side(false).seed(options.players());
        DirectPort port = new DirectPort(servers.jdbi, servers.redis, direct.campaign);
        return compare(
                new Comparison("library", library.spinning(), "direct", direct.spinning(port::spin)), library, direct);
    }

    List<Result> chest() throws Exception {
        Side library = side(false);
        Side direct = side(false);
        DirectPort port = new DirectPort(servers.jdbi, servers.redis, direct.campaign);
        Load.Action opening = library.opening(uid -> library.engine.openChest(uid, Side.SOURCE));
        return compare(new Comparison("library", opening, "direct", direct.opening(port::openChest)), library, direct);
    }

    List<Result> stock() throws Exception {
        Side stocked = side(true).seed(options.players());
        Side plain = side(false).seed(options.players());
        return compare(new Comparison("stocked", stocked.spinning(), "unstocked", plain.spinning()), stocked, plain);
    }

    /** One database cannot hold both sizes at once, so these rounds are not interleaved. */
    List<Result> scale() throws Exception {
        Side side = side(false).seed(options.players());
        side.spinFirstPlayer(10_000);
        Load.warmUp(side.spinning(), (thread, threads) -> {
            side.engine.status(side.anyPlayer(thread, threads));
            side.engine.records(side.firstUid, PAGE);
        });
        Map<String, Round> small = costs(side);
        side.seed(10L * options.players()).spinFirstPlayer(90_000);
        Map<String, Round> large = costs(side);
        small.forEach((name, before) -> System.out.printf(
                Locale.ROOT,
                "%-22s costs %.2f times as much at ten times the data%n",
                name,
                before.perSecond() / large.getOrDefault(name, before).perSecond()));
        side.checkBooks();
        return List.of();
    }

    List<Result> virtual() throws Exception {
        // By reflection, since this module compiles for Java 17.
        ExecutorService virtual = (ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        Side side = side(false).seed(options.players());
        Round round =
                Load.run(virtual, VIRTUAL_THREADS, options.round().multipliedBy(options.rounds()), side.spinning());
        System.out.printf(
                Locale.ROOT,
                "%d virtual threads: %.0f spins/s, p99 %.0f ms, no call failed%n",
                VIRTUAL_THREADS,
                round.perSecond(),
                round.p99Millis());
        side.checkBooks();
        return List.of();
    }

    private Map<String, Round> costs(Side side) throws InterruptedException, ExecutionException {
        long veteran = side.firstUid;
        String older = side.engine.records(veteran, 1_000).get(999).cursor();
        Map<String, Round> costs = new LinkedHashMap<>();
        cost(costs, "spin, 64 threads", 64, side.spinning());
        cost(costs, "spin", 1, side.spinning());
        cost(costs, "status", 1, (thread, threads) -> side.engine.status(side.anyPlayer(thread, threads)));
        cost(costs, "records, long history", 1, (thread, threads) -> side.engine.records(veteran, PAGE, older));
        System.gc();
        long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
        System.out.printf(
                "  heap in use: %d MB of %d%n", heap >> 20, Runtime.getRuntime().maxMemory() >> 20);
        return costs;
    }

    private void cost(Map<String, Round> costs, String name, int threads, Load.Action action)
            throws InterruptedException, ExecutionException {
        List<Round> rounds = new ArrayList<>();
        Load.run(threads, options.round(), action);
        for (int round = 0; round < options.rounds(); round++) {
            rounds.add(Load.run(threads, options.round(), action));
        }
        Round median = Comparison.median(rounds);
        costs.put(name, median);
        System.out.printf(Locale.ROOT, "  %-22s %.0f/s%n", name, median.perSecond());
    }

    private List<Result> compare(Comparison comparison, Side first, Side second)
            throws InterruptedException, ExecutionException {
        List<Result> results = comparison.run(options);
        first.checkBooks();
        second.checkBooks();
        return results;
    }

    private Side side(boolean stocked) {
        nextUid += Side.ROOM;
        return new Side(servers, nextUid - Side.ROOM, stocked);
    }
}
