package dev.luckyreward.faults;

import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.faults.Attempt.Outcome;
import dev.luckyreward.faults.GameServer.Locks;
import dev.luckyreward.jdbi.JdbiSpinRepository;
import dev.luckyreward.jdbi.LuckyRewardSchema;
import dev.luckyreward.port.SpinLock;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import javax.sql.DataSource;
import org.jdbi.v3.core.Jdbi;

/** Two game servers on a new database. A test sets it up, starts it, does its damage, and ends with {@link #verify}. */
final class Scenario implements AutoCloseable {
    private static final List<Jvm> JVMS = new ArrayList<>();

    final Node a;
    final Node b;
    final List<Node> nodes;
    /** Straight to each database, whatever stands between it and the nodes. */
    final List<Jdbi> databases;
    /** The first of them, and the only one unless there are shards. */
    final Jdbi sql;

    private final String name;
    private final Database database;
    private final String url;

    private final Deque<Runnable> closers = new ArrayDeque<>();
    private final long startNanos = System.nanoTime();
    private Duration deadline = Duration.ofSeconds(3);
    private Locks locks = Locks.IN_PROCESS;
    private RedisServer redis;
    private JdbiSpinRepository repository;
    private SpinEngine observer;
    private boolean hasOldHistory;
    private long nextUid = 1L << 50;
    private boolean disconnected;

    /** The nodes lock on a Redis of the scenario's own, except on SQLite, whose default is to have none. */
    Scenario(String name, Database database) throws Exception {
        this(name, database, database.create(), List.of());
    }

    Scenario(String name, Shards shards) throws Exception {
        this(
                name + ", on shards",
                Database.MYSQL,
                shards.file(shards.urls).toString(),
                List.copyOf(shards.urls.values()));
    }

    private Scenario(String name, Database database, String url, List<String> behindIt) throws Exception {
        while (JVMS.size() < 2) {
            JVMS.add(new Jvm("game-server", Map.of()));
        }
        this.name = name + ", " + database;
        this.database = database;
        this.url = url;
        this.databases = (behindIt.isEmpty() ? List.of(url) : behindIt)
                .stream().map(Jdbi::create).toList();
        this.sql = databases.get(0);
        this.a = new Node(JVMS.get(0), url);
        this.b = new Node(JVMS.get(1), url);
        this.nodes = List.of(a, b);

        if (database != Database.SQLITE) {
            lockOn(Locks.REDIS, RedisServer.with());
            closers.push(redis::close);
        }
    }

    void deadline(Duration deadline) {
        this.deadline = deadline;
    }

    void lockOn(Locks locks, RedisServer entry) {
        this.locks = locks;
        this.redis = entry;
    }

    RedisServer redis() {
        return redis;
    }

    /** Has these nodes reach the database through another port. */
    void route(int port, Node... routed) throws Exception {
        for (Node node : routed) {
            node.url = url.replace(":" + database.server().port + "/", ":" + port + "/");
        }
    }

    Proxy proxyFor(Node... routed) throws Exception {
        Proxy proxy = new Proxy(database.server().port);
        closers.push(proxy::close);
        route(proxy.port(), routed);
        return proxy;
    }

    /** Migrates, writes the old history, starts both nodes, and waits until both serve the load. */
    void start() throws Exception {
        observer();
        OldHistory.write(repository);
        hasOldHistory = true;
        startNodes();
        load(nodes);
        awaitService();
    }

    /** Has both nodes migrate and start at once, and says whether their migrations overlapped. */
    boolean startNodes() throws Exception {
        LongStream.Builder began = LongStream.builder();
        LongStream.Builder ended = LongStream.builder();
        for (String answer : boot(nodes)) {
            String[] times = answer.split(" ", -1);
            began.add(Long.parseLong(times[0]));
            ended.add(Long.parseLong(times[1]));
        }
        return began.build().max().orElseThrow() < ended.build().min().orElseThrow();
    }

    void load(List<Node> loaded) throws Exception {
        all(loaded, "load");
    }

    void restart(Node killed) throws Exception {
        boot(List.of(killed));
        load(List.of(killed));
    }

    /** Waits until each node has served a run of new calls without a fault. */
    void awaitService() throws Exception {
        int markA = a.mark();
        int markB = b.mark();
        a.awaitService(markA);
        b.awaitService(markB);
    }

    /** Players whom the load leaves alone. */
    List<Long> newPlayers(int count) {
        nextUid += count;
        return LongStream.range(nextUid - count, nextUid).boxed().toList();
    }

    /** An engine in the test's JVM, straight on the database. */
    SpinEngine observer() throws Exception {
        if (observer == null) {
            DataSource pool = GameServer.open(url, 2);
            closers.push(() -> assertThatNoException().isThrownBy(((AutoCloseable) pool)::close));
            LuckyRewardSchema.migrate(pool);
            repository = JdbiSpinRepository.create(pool);
            closers.push(repository::close);
            observer = SpinEngine.builder(Wheel.CAMPAIGN, repository, SpinLock.inProcess())
                    .deadline(Duration.ofMinutes(1))
                    .build();
        }
        return observer;
    }

    List<Attempt> calls(Predicate<Attempt> filter) throws IOException {
        List<Attempt> calls = new ArrayList<>(a.calls(filter));
        calls.addAll(b.calls(filter));
        return calls;
    }

    /** Sees service resume and the payouts drain, stops the nodes, prints the counts and checks every invariant. */
    void verify() throws Exception {
        awaitService();
        Await.until("a node has purged", () -> !hasOldHistory || OldHistory.isPurgedInPart(databases));
        all(nodes, "rest");
        Await.until(
                "no payout is pending",
                () -> observer().operator().payoutBacklog().pending() == 0);
        Await.until("no stock is held", () -> databases.size() == 1 || hasSettledStock());
        all(nodes, "disconnect");
        disconnected = true;
        printCounts();
        if (hasOldHistory) {
            OldHistory.finish(observer());
        }
        new Invariants(this, deadline).check();
    }

    /** A node settles held stock as long as it has calls. */
    private boolean hasSettledStock() throws Exception {
        observer().status(1);
        return observer().operator().reconcile().heldStock().isEmpty();
    }

    private void printCounts() throws IOException {
        List<Attempt> calls = calls(call -> true);
        System.out.printf(
                "%-66s calls %4d, wins %3d, nothing written %3d, unknown %2d, killed %2d, longest %4d of %d ms (%d s)%n",
                name + ":",
                calls.size(),
                calls(call -> call.is(Outcome.WON)).stream()
                        .mapToInt(Attempt::count)
                        .sum(),
                calls(call -> call.is(Outcome.NOTHING_WRITTEN)).size(),
                calls(call -> call.is(Outcome.UNKNOWN)).size(),
                calls(call -> call.is(Outcome.UNFINISHED)).size(),
                calls.stream().mapToLong(Attempt::millis).max().orElse(0),
                deadline.toMillis(),
                Duration.ofNanos(System.nanoTime() - startNanos).toSeconds());
    }

    private List<String> boot(List<Node> booted) throws Exception {
        for (Node node : booted) {
            node.jvm.start();
            node.jvm.send(
                    List.of("connect", node.journal.file, node.url, deadline, locks, redis == null ? 0 : redis.port));
        }
        answers(booted);
        return all(booted, "start");
    }

    private static List<String> all(List<Node> ordered, String order) throws Exception {
        for (Node node : ordered) {
            node.jvm.send(List.of(order));
        }
        return answers(ordered);
    }

    private static List<String> answers(List<Node> asked) throws Exception {
        List<String> answers = new ArrayList<>();
        for (Node node : asked) {
            answers.add(node.jvm.answer());
        }
        return answers;
    }

    /** A scenario that failed halfway leaves its JVMs in no known state, so the next one gets new ones. */
    @Override
    public void close() {
        if (!disconnected) {
            nodes.forEach(node -> node.jvm.close());
        }
        closers.forEach(Runnable::run);
    }
}
