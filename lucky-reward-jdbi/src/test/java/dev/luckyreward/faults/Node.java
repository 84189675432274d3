package dev.luckyreward.faults;

import dev.luckyreward.faults.Attempt.Kind;
import dev.luckyreward.faults.Attempt.Outcome;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;

/** One of a scenario's two game servers. */
final class Node {
    /** Starts the source of each chest and spin of the random load. */
    static final String LOAD = "load-";
    /** Starts the key of each grant of the random load, so that a trap can tell grants from draws. */
    static final String GRANTS = "grant-";
    /** Starts the source of each call that a test makes. */
    static final String AIMED = "aimed-";

    static final String LOCK_PREFIX = "lucky_reward:spin:lock:";

    final Journal journal;
    /** The calls that were under way during a pause, and so are not held to their deadline. */
    final Set<String> paused = new HashSet<>();

    Jvm jvm;
    String url;

    Node(Jvm jvm, String url) throws IOException {
        this.jvm = jvm;
        this.url = url;
        this.journal = new Journal(Machine.directory("journal").resolve("calls"));
    }

    void order(String order) throws Exception {
        jvm.send(List.of(order));
        jvm.answer();
    }

    /** Begins a call for each player at once, and returns their sources. */
    List<String> begin(Kind kind, List<Long> uids) throws Exception {
        List<String> sources = new ArrayList<>();
        List<Object> order = new ArrayList<>(List.of("play", kind));
        for (long uid : uids) {
            String source = AIMED + UUID.randomUUID();
            sources.add(source);
            order.addAll(List.of(source, uid));
        }
        jvm.send(order);
        jvm.answer();
        return sources;
    }

    /** Waits for these calls to end. */
    List<Attempt> outcomes(List<String> sources) throws Exception {
        Predicate<Attempt> ended = call -> sources.contains(call.source()) && !call.is(Outcome.UNFINISHED);
        Await.until("the calls end", () -> calls(ended).size() == sources.size());
        return calls(ended);
    }

    List<Attempt> play(Kind kind, List<Long> uids) throws Exception {
        return outcomes(begin(kind, uids));
    }

    List<Attempt> calls(Predicate<Attempt> filter) throws IOException {
        return journal.attempts().stream().filter(filter).toList();
    }

    /** How many calls have begun, to pass to the methods that look only at later ones. */
    int mark() throws IOException {
        return journal.attempts().size();
    }

    List<Attempt> endedSince(int mark) throws IOException {
        return journal.attempts().stream()
                .skip(mark)
                .filter(call -> !call.is(Outcome.UNFINISHED))
                .toList();
    }

    /** Waits until a few calls that begin from now on have failed. */
    void awaitFaults() throws Exception {
        int mark = mark();
        Await.until(
                "calls meet the fault",
                () -> endedSince(mark).stream().filter(Attempt::isFault).count() >= 3);
    }

    /** Waits for a run of calls, begun after the mark, that has wins and no fault. */
    void awaitService(int mark) throws Exception {
        Await.until("the node serves", () -> {
            int run = 0;
            int wins = 0;
            for (Attempt call : endedSince(mark)) {
                run = call.isFault() ? 0 : run + 1;
                wins = call.isFault() ? 0 : wins + (call.is(Outcome.WON) ? 1 : 0);
            }
            return run >= 48 && wins >= 5;
        });
    }

    /** SIGSTOP. Returns the calls that it caught under way. */
    List<Attempt> pause() throws IOException {
        jvm.process.signal("STOP");
        return calls(call -> call.is(Outcome.UNFINISHED));
    }

    /** SIGCONT. */
    void resume() throws IOException {
        calls(call -> call.is(Outcome.UNFINISHED)).forEach(call -> paused.add(call.source()));
        jvm.process.signal("CONT");
    }

    /** SIGKILL, at a moment when calls are under way. */
    void killMidCall() throws Exception {
        Await.until("a call is caught under way", () -> {
            if (pause().size() > 1) {
                return true;
            }
            resume();
            return false;
        });
        jvm.process.kill();
    }
}
