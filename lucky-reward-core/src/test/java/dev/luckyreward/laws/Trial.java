package dev.luckyreward.laws;

import static dev.luckyreward.laws.Story.PLAYERS;

import dev.luckyreward.Grant;
import dev.luckyreward.SetupException;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.InvalidCampaignException;
import dev.luckyreward.laws.Change.Edit;
import dev.luckyreward.laws.Story.Give;
import dev.luckyreward.laws.Story.Play;
import dev.luckyreward.laws.Story.Publish;
import dev.luckyreward.laws.Story.Step;
import dev.luckyreward.laws.Story.Touch;
import dev.luckyreward.laws.Story.Wait;
import dev.luckyreward.laws.Story.Withdraw;
import dev.luckyreward.laws.Violation.Law;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Plays one story and holds it to the laws. For the fourth, two twin worlds get the same calls and rolls as the real
 * one, and must show and give the same: one has harmless writes and purges as well, and one has versions with a needless count.
 */
final class Trial {
    private static final Duration MILLI = Duration.ofMillis(1);
    private static final long NEW_PLAYER = 0;
    private static final List<Integer> NODES = List.of(0, 1);

    /** Well under the time after which a node reads the versions again by itself. */
    private static final Duration UNHEARD_FOR = Duration.ofMillis(300);

    /** What happened, a line for each step. */
    final List<String> log = new ArrayList<>();

    private final Story story;
    private final Tally tally;
    private final Map<Long, TakesNothing> holdings = new HashMap<>();
    private final List<World> twins = new ArrayList<>();

    /** The edits that make each version that was accepted and not withdrawn. */
    private final NavigableMap<Integer, List<Edit>> live = new TreeMap<>();

    private final Set<Integer> drew = new HashSet<>();
    private World world;
    private World touched;
    private World counting;
    private Instant time = World.START;
    private int keys;

    Trial(Story story, Tally tally) {
        this.story = story;
        this.tally = tally;
    }

    /** @throws Violation at the first law that is broken */
    void run() {
        begin();
        for (Step step : story.steps()) {
            if (step instanceof Wait wait) {
                log.add("wait " + wait.time());
                passUntil(time.plus(wait.time()));
            } else if (step instanceof Play play) {
                play(play, play.node(), false);
            } else if (step instanceof Give give) {
                give(give);
            } else if (step instanceof Touch touch) {
                touch(touch);
            } else if (step instanceof Publish publish) {
                purgeTwin();
                publish(publish);
            } else if (step instanceof Withdraw withdraw) {
                withdraw(withdraw);
            }
            compareTwins();
        }
        finish();
    }

    private void begin() {
        List<Edit> edits = new ArrayList<>();
        List<String> words = new ArrayList<>();
        for (Edit edit : story.design()) {
            Plan plan = plan(edits);
            String did = edit.applyTo(plan);
            if (did != null && build(plan, 1, Instant.EPOCH).isPresent()) {
                edits.add(edit);
                words.add(did);
            }
        }
        log.add("node 1's clock leads by " + story.skew());
        log.add("version 1 is a plain wheel, but: " + String.join("; ", words));
        live.put(1, edits);
        drew.add(1);
        Campaign first = plan(edits).build(1, Instant.EPOCH);
        world = new World(first, this::clock);
        PLAYERS.forEach(uid -> holdings.put(uid, new TakesNothing(world, uid)));
        touched = new World(first, this::clock);
        counting = new World(withNeedless(edits, first), this::clock);
        twins.addAll(List.of(touched, counting));
    }

    private Instant clock(int node) {
        return node == 0 ? time : time.plus(story.skew());
    }

    /** Stops at each instant at which a scheduled version takes effect on either node. */
    private void passUntil(Instant end) {
        List<Instant> stops = live.keySet().stream()
                .map(number -> world.versions.get(number).effectiveAt())
                .flatMap(at -> Stream.of(at, at.minus(story.skew())))
                .filter(at -> at.isAfter(time) && !at.isAfter(end))
                .distinct()
                .sorted()
                .toList();
        for (Instant stop : stops) {
            waitUntil(stop.minus(MILLI));
            List<View> before = views(NODES);
            time = stop;
            checkChange(before, views(NODES));
        }
        waitUntil(end);
    }

    private void waitUntil(Instant end) {
        if (end.isAfter(time)) {
            int node = log.size() % 2;
            List<View> before = views(List.of(node));
            time = end;
            for (int i = 0; i < PLAYERS.size(); i++) {
                holdings.get(PLAYERS.get(i)).checkWait(before.get(i), world.view(PLAYERS.get(i), node));
            }
        }
    }

    private List<View> views(List<Integer> nodes) {
        List<View> views = nodes.stream()
                .flatMap(node -> PLAYERS.stream().map(uid -> world.view(uid, node)))
                .toList();
        nodes.forEach(node -> drew.add(world.versionFor(NEW_PLAYER, node).version()));
        return views;
    }

    private void checkChange(List<View> before, List<View> after) {
        for (int i = 0; i < after.size(); i++) {
            long uid = PLAYERS.get(i % PLAYERS.size());
            if (before.get(i).version().version() != after.get(i).version().version()) {
                tally.add("views compared across a change");
                holdings.get(uid).checkChange(before.get(i), after.get(i));
                new ComesOnce(world, uid).checkGuarantees(after.get(i));
                new ComesOnce(world, uid).checkStartingSpins(before.get(i), after.get(i), time);
            }
        }
    }

    private void play(Play play, int node, boolean unheard) {
        long uid = play.uid();
        Campaign version = world.versionFor(uid, node);
        List<String> wheels = World.wheelsOnOffer(version);
        String wheel = wheels.get(play.wheel() % wheels.size());
        String chosen = world.choose(uid, node, wheel, play.rolls());
        twins.forEach(twin -> same(twin, uid, "choice", chosen, twin.choose(uid, node, wheel, play.rolls())));
        if (!chosen.isEmpty()) {
            log.add("player " + uid + " chooses " + chosen);
            tally.add("choices");
        }
        Function<World, World.Outcome> call =
                each -> each.rolling(play.rolls()).play(uid, node, wheel, play.count(), play.buys());
        World.Outcome outcome = call.apply(world);
        log.add("player " + uid + " on node " + node + (unheard ? ", which has not heard," : "") + " spins"
                + (wheel.isEmpty() ? "" : " " + wheel) + ": " + outcome);
        outcome.wins().forEach(win -> tally.add("draws"));
        holdings.get(uid).played(version, outcome.wins());
        if (outcome.refusal() == null && !unheard) {
            new ComesOnce(world, uid).checkTarget(world.node(node).status(uid));
        }
        for (World twin : twins) {
            same(twin, uid, "wins", outcome.toString(), call.apply(twin).toString());
        }
    }

    private void give(Give give) {
        String key = "grant-" + keys++;
        Grant grant = give.kept() ? Grant.kept(key, 3) : Grant.forCycle(key, 3).reason(Plan.CAPPED_REASON);
        Function<World, String> call = each -> {
            try {
                return each.node(give.node()).grant(give.uid(), grant).name();
            } catch (SpinRejectedException e) {
                return e.reason().name();
            }
        };
        String outcome = call.apply(world);
        log.add("player " + give.uid() + " on node " + give.node() + " is given 3 " + (give.kept() ? "kept" : "cycle")
                + " spins: " + outcome);
        twins.forEach(twin -> same(twin, give.uid(), "grant", outcome, call.apply(twin)));
    }

    private void touch(Touch touch) {
        log.add("in the twin, node " + touch.node() + " writes player " + touch.uid() + "'s row, and changes nothing");
        if (twins.contains(touched)) {
            SpinEngine node = touched.node(touch.node());
            String key = "touch-" + keys++;
            if (touch.byGrant() && touched.view(touch.uid(), touch.node()).isOpen()) {
                node.grant(touch.uid(), Grant.kept(key, 1));
            }
            node.revoke(touch.uid(), key);
            if (touched.failToBuy(touch.uid(), touch.node(), "order-" + key) > 0) {
                tally.add("orders that were not drawn");
            }
            // Setting a box's count fixes when it refills, as a draw from it does.
            node.operator().counts(touch.uid()).entrySet().stream()
                    .filter(count -> !count.getKey().startsWith("copies_won"))
                    .forEach(count -> node.operator()
                            .setCount(touch.uid(), count.getKey(), count.getValue(), "touch-" + keys++, "as it is"));
        }
        // A row keeps the latest time that it has seen, so the other clock must catch up before twins can agree.
        passUntil(clock(touch.node()));
    }

    /** Only a campaign with no daily reset needs its last two days, so any other loses all of its history. */
    private void purgeTwin() {
        boolean hasDay = world.versions.get(1).day().isPresent();
        tally.add(touched.purgeBefore(hasDay ? time : time.minus(Duration.ofDays(2))) > 0 ? "purges" : "idle purges");
    }

    private void publish(Publish publish) {
        List<Edit> edits = new ArrayList<>(live.lastEntry().getValue());
        Plan plan = plan(edits);
        List<String> words = new ArrayList<>();
        List<Change.Kind> kinds = new ArrayList<>();
        for (Edit edit : publish.edits()) {
            edits.add(edit.at(time));
            String did = edit.at(time).applyTo(plan);
            if (did != null) {
                words.add(did);
                kinds.add(edit.kind());
            }
        }
        int highest = Collections.max(world.versions.keySet());
        int number = publish.lowNumber() && highest > 1 && !world.versions.containsKey(highest - 1)
                ? highest - 1
                : highest + 2;
        int node = publish.node();
        Instant at = publish.delay().isZero() ? Instant.EPOCH : clock(node).plus(publish.delay());
        Campaign version = build(plan, number, at).orElse(null);
        if (version == null) {
            return;
        }
        Campaign needless = publish.needless() ? withNeedless(edits, version) : version;
        boolean unhindered = number > highest && scheduled(0).isEmpty();
        log.add("node " + node + " publishes version " + number
                + (publish.delay().isZero() ? "" : ", to take effect in " + publish.delay()) + ": "
                + (words.isEmpty() ? "no change" : String.join("; ", words)));
        boolean accepted = administer(node, publish.unheard(), Instant.EPOCH, each -> {
            Campaign own = each.equals(counting) ? needless : version;
            each.operator(node).publish(own);
            each.versions.put(number, own);
            if (each.equals(world)) {
                live.put(number, edits);
            }
        });
        tally.add("version", accepted);
        if (unhindered && !kinds.isEmpty()) {
            if (kinds.stream().allMatch(kind -> kind.ordinary)) {
                tally.add("ordinary version", accepted);
            }
            if (accepted || kinds.size() == 1) {
                kinds.forEach(kind -> tally.add("change " + kind, accepted));
            }
        }
    }

    private void withdraw(Withdraw withdraw) {
        int node = withdraw.node();
        Campaign version = scheduled(node).orElse(null);
        if (version == null) {
            return;
        }
        Duration toGo = Duration.between(clock(node), version.effectiveAt());
        passUntil(time.plus(toGo.minus(withdraw.early())));
        Duration early = Duration.between(clock(node), version.effectiveAt());
        log.add("node " + node + " withdraws version " + version.version() + ", " + early + " early");
        Instant dueOnOther = version.effectiveAt().minus(node == 0 ? story.skew() : Duration.ZERO);
        boolean accepted = administer(node, withdraw.unheard(), dueOnOther, each -> {
            each.operator(node).withdraw(version.version());
            if (each.equals(world)) {
                live.remove(version.version());
            }
        });
        tally.add(early.toMinutes() < 5 ? "late withdrawal" : "early withdrawal", accepted);
    }

    private Optional<Campaign> scheduled(int node) {
        return live.descendingKeySet().stream()
                .map(world.versions::get)
                .filter(version -> version.effectiveAt().isAfter(clock(node)))
                .findFirst();
    }

    /** Publishes or withdraws in every world, and says whether that was accepted. A refusal is always lawful. */
    private boolean administer(int node, Play unheard, Instant unheardAt, Consumer<World> action) {
        long started = System.nanoTime();
        catchUp();
        List<Integer> told = unheard == null ? NODES : List.of(node);
        List<View> before = views(told);
        String refusal = refusal(world, action);
        // A twin that is given another answer has other versions from here on.
        twins.removeIf(twin -> (refusal(twin, action) == null) != (refusal == null));
        if (refusal != null) {
            log.add("  refused: " + refusal);
            return false;
        }
        if (unheard == null) {
            catchUp();
        }
        checkChange(before, views(told));
        if (unheard != null) {
            passUntil(unheardAt);
            playUnheard(unheard, 1 - node, started);
            catchUp();
            views(NODES);
        }
        return true;
    }

    /** On a busy machine the node may hear in one world and not in another, and then they are twins no more. */
    private void playUnheard(Play play, int node, long started) {
        try {
            play(play, node, true);
        } catch (Violation e) {
            if (System.nanoTime() - started < UNHEARD_FOR.toNanos()) {
                throw e;
            }
        }
        if (System.nanoTime() - started >= UNHEARD_FOR.toNanos()) {
            twins.clear();
        }
    }

    private static String refusal(World world, Consumer<World> action) {
        try {
            action.accept(world);
            return null;
        } catch (SetupException e) {
            return e.getMessage();
        }
    }

    private void catchUp() {
        world.catchUp();
        twins.forEach(World::catchUp);
    }

    private void compareTwins() {
        for (long uid : PLAYERS) {
            int node = log.size() % 2;
            View real = world.view(uid, node);
            Map<String, String> facts = real.facts();
            for (World twin : twins) {
                View other = twin.view(uid, node);
                // While the needless setting is in effect, the twin may rightly show it.
                if (other.version() == real.version()) {
                    tally.add("views compared with a twin's");
                    Map<String, String> otherFacts = other.facts();
                    facts.forEach((name, fact) -> same(twin, uid, name, fact, otherFacts.get(name)));
                }
            }
        }
    }

    private void same(World twin, long uid, String what, String real, String other) {
        if (!Objects.equals(real, other)) {
            List<Integer> needless = counting.versions.keySet().stream()
                    .filter(number -> counting.versions.get(number) != world.versions.get(number))
                    .sorted()
                    .toList();
            throw new Violation(
                    Law.TIMING_IS_NO_LUCK,
                    (twin.equals(touched) ? "a write, " : "a count, ") + what.replaceAll(" of wheel .*", ""),
                    "player " + uid + "'s " + what + ": " + real + ", but " + other + " in the twin"
                            + (twin.equals(touched)
                                    ? ""
                                    : " where each of versions " + needless + " " + story.needless().words));
        }
    }

    private void finish() {
        scheduled(0).ifPresent(version -> passUntil(version.effectiveAt()));
        passUntil(time.plus(Duration.ofMinutes(3)));
        views(NODES);
        compareTwins();
        for (int number : live.keySet()) {
            if (!drew.contains(number)) {
                throw new Violation(
                        Law.OPERATOR_IS_TOLD_THE_TRUTH, "published", "version " + number + " never came into effect");
            }
        }
        log.add("then the players keep buying spins");
        world.rolling(1);
        for (long uid : PLAYERS) {
            if (world.versionFor(uid, 1).endsAt().isEmpty()
                    && world.view(uid, 1).isOpen()) {
                new NoDeadEnd(world, absence -> time = time.plus(absence)).check(uid);
            }
            // One more spin, on which whatever is overdue must come.
            world.play(uid, 1, "", 1, true);
            new ComesOnce(world, uid).checkRecords();
            for (SpinRecord record : world.records(uid)) {
                if (!live.containsKey(record.draw().version())) {
                    throw new Violation(
                            Law.OPERATOR_IS_TOLD_THE_TRUTH,
                            "withdrawn",
                            "player " + uid + " drew under version "
                                    + record.draw().version());
                }
            }
        }
        for (World each : Stream.concat(Stream.of(world), twins.stream()).toList()) {
            each.operator(1).reconcile().discrepancies().forEach(found -> {
                throw new Violation(Law.OPERATOR_IS_TOLD_THE_TRUTH, "books", found.toString());
            });
        }
    }

    private Campaign withNeedless(List<Edit> edits, Campaign plain) {
        Plan plan = plan(edits);
        story.needless().addTo(plan);
        return build(plan, plain.version(), plain.effectiveAt())
                .filter(version -> !version.definition().equals(plain.definition()))
                .orElse(plain);
    }

    private static Plan plan(List<Edit> edits) {
        Plan plan = new Plan();
        edits.forEach(edit -> edit.applyTo(plan));
        return plan;
    }

    private static Optional<Campaign> build(Plan plan, int number, Instant effectiveAt) {
        try {
            return Optional.of(plan.build(number, effectiveAt));
        } catch (InvalidCampaignException e) {
            return Optional.empty();
        }
    }
}
