package dev.luckyreward.laws;

import dev.luckyreward.laws.Change.Edit;
import dev.luckyreward.laws.Change.Kind;
import dev.luckyreward.laws.Change.Topic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A random campaign and what happens to it. Any list of steps makes sense, so a story can be cut short anywhere.
 *
 * @param skew how far node 1's clock is ahead of node 0's: at most the minute that the library allows
 * @param needless what the versions of one twin world count though no rule of theirs needs it
 * @param design the changes that make the first version
 */
record Story(Duration skew, Needless needless, List<Edit> design, List<Step> steps) {
    static final List<Long> PLAYERS = List.of(1L, 2L);

    /** One thing that happens. */
    sealed interface Step {}

    record Wait(Duration time) implements Step {}

    /** The wheel is an index into those on offer. A player who holds too few spins spends what they have. */
    record Play(long uid, int node, int wheel, int count, boolean buys, long rolls) implements Step {}

    record Give(long uid, int node, boolean kept) implements Step {}

    /** A write that changes nothing, made only in one twin world. */
    record Touch(long uid, int node, boolean byGrant) implements Step {}

    /**
     * @param delay zero for "at once"
     * @param lowNumber whether it takes a number that was skipped, below the highest
     * @param unheard a play on the other node, before that has heard of the version; or null
     */
    record Publish(int node, List<Edit> edits, Duration delay, boolean lowNumber, boolean needless, Play unheard)
            implements Step {}

    /** Waits until a scheduled version is this near, and withdraws it. The other node then plays, as in a publish. */
    record Withdraw(int node, Duration early, Play unheard) implements Step {}

    static Story random(long seed) {
        return new Teller(new Random(seed * 0x9E3779B97F4A7C15L)).story();
    }

    /** The shortest story that still fails, of those that leave out one thing after another. */
    Story shortened(Predicate<Story> fails) {
        Story shortest = this;
        for (Story next = this; next != null; ) {
            shortest = next;
            next = shortest.shorter().filter(fails).findFirst().orElse(null);
        }
        return shortest;
    }

    private Stream<Story> shorter() {
        List<Story> stories = new ArrayList<>();
        for (int size = Math.max(1, steps.size() / 2); size > 0; size /= 2) {
            for (int from = steps.size() - size; from >= 0; from -= size) {
                stories.add(new Story(skew, needless, design, without(steps, from, size)));
            }
        }
        for (int i = 0; i < design.size(); i++) {
            stories.add(new Story(skew, needless, without(design, i, 1), steps));
        }
        for (int i = 0; i < steps.size(); i++) {
            if (steps.get(i) instanceof Publish was) {
                for (int edit = 0; edit < was.edits().size(); edit++) {
                    List<Edit> fewer = without(was.edits(), edit, 1);
                    stories.add(with(
                            i,
                            new Publish(
                                    was.node(), fewer, was.delay(), was.lowNumber(), was.needless(), was.unheard())));
                }
                Publish plain = new Publish(was.node(), was.edits(), Duration.ZERO, false, was.needless(), null);
                if (!plain.equals(was)) {
                    stories.add(with(i, plain));
                }
            }
        }
        if (!skew.isZero()) {
            stories.add(new Story(Duration.ZERO, needless, design, steps));
        }
        return stories.stream();
    }

    private Story with(int index, Step step) {
        List<Step> changed = new ArrayList<>(steps);
        changed.set(index, step);
        return new Story(skew, needless, design, changed);
    }

    private static <T> List<T> without(List<T> all, int from, int size) {
        List<T> rest = new ArrayList<>(all);
        rest.subList(from, from + size).clear();
        return rest;
    }

    /** Keeps each story to a few topics, so that the same setting is often made, played under, and changed again. */
    private static final class Teller {
        /** What is left out mostly returns in the next version, after a pause. */
        private static final Map<Kind, Kind> RETURNS = Map.of(
                Kind.LEAVE_RULE_OUT,
                Kind.RULE_RETURNS,
                Kind.LEAVE_MILESTONE_OUT,
                Kind.MILESTONE_RETURNS,
                Kind.LEAVE_WHEEL_OUT,
                Kind.WHEEL_RETURNS,
                Kind.DROP_BANNER,
                Kind.WHEEL_RETURNS);

        private final Random random;
        private final List<Topic> topics = new ArrayList<>();

        /** The changes that this story's designer makes most. */
        private final List<Kind> favourites = new ArrayList<>();

        Teller(Random random) {
            this.random = random;
            for (int i = any(1, 1, 2, 3); i > 0; i--) {
                topics.add(
                        oneIn(3)
                                ? any(Topic.PITY, Topic.BOXES, Topic.STAGES, Topic.MILESTONES, Topic.BANNERS)
                                : any(Topic.values()));
            }
            topics.forEach(topic -> favourites.addAll(List.of(anyOf(topic), anyOf(topic))));
            if (oneIn(2)) {
                RETURNS.keySet().stream().sorted().forEach(favourites::add);
            }
        }

        Story story() {
            List<Edit> design = new ArrayList<>();
            if (random.nextBoolean()) {
                design.add(edit(Kind.CYCLE));
            }
            topics.stream()
                    .flatMap(topic -> foundations(topic).stream())
                    .filter(kind -> !oneIn(4))
                    .forEach(kind -> design.add(edit(kind)));
            design.addAll(edits(random.nextInt(3)));
            List<Step> steps = new ArrayList<>();
            List<Kind> returns = new ArrayList<>();
            for (int version = random.nextInt(2, 6); version > 0; version--) {
                if (!returns.isEmpty()) {
                    steps.add(pause());
                }
                addPlay(steps);
                Duration delay = oneIn(2) ? Duration.ZERO : Duration.ofMillis(any(50, 20_011, 600_007, 10_800_013));
                List<Edit> edits = edits(any(1, 1, 2, 3));
                if (!oneIn(3)) {
                    returns.forEach(kind -> edits.add(edit(kind)));
                    returns.clear();
                }
                edits.stream()
                        .map(edit -> RETURNS.get(edit.kind()))
                        .filter(Objects::nonNull)
                        .forEach(returns::add);
                steps.add(new Publish(node(), edits, delay, oneIn(20), !oneIn(4), unheard()));
                if (!delay.isZero() && oneIn(3)) {
                    addPlay(oneIn(2) ? steps : new ArrayList<>());
                    steps.add(new Withdraw(
                            node(), Duration.ofMillis(any(100, 12_000, 100_000, 130_000, 500_000)), unheard()));
                }
            }
            addPlay(steps);
            Needless needless = topics.contains(Topic.BOXES) && !oneIn(4)
                    ? Needless.WHEELS
                    : topics.contains(Topic.BANNERS) && oneIn(2) ? Needless.PRICES : any(Needless.values());
            return new Story(Duration.ofMillis(any(0, 700, 13_000, 60_000)), needless, design, steps);
        }

        /** What the other changes of a topic need, to have something to change. */
        private static List<Kind> foundations(Topic topic) {
            return switch (topic) {
                case CYCLE, DATES -> List.of(Kind.CYCLE, Kind.DAILY_SPINS);
                case FREE_SPINS -> List.of(Kind.REFILL);
                case TARGET -> List.of(Kind.TARGET);
                case PRIZES -> List.of(Kind.TIERS);
                case LIMITS -> List.of(Kind.STOCK);
                case COLLECTIONS -> List.of(Kind.TIERS, Kind.ADD_RULE, Kind.UNIQUE);
                case PITY -> List.of(Kind.ADD_RULE, Kind.ADD_RULE, Kind.RULE_FEATURES, Kind.ADD_RULE_WITHIN);
                case MILESTONES -> List.of(Kind.ADD_MILESTONE, Kind.ADD_MILESTONE);
                case STAGES -> List.of(Kind.STAGE_BECOMES_BOX, Kind.ADD_STAGE);
                case BANNERS -> List.of(Kind.ADD_BANNER, Kind.ADD_BANNER);
                case BOXES -> List.of(Kind.CYCLE, Kind.ADD_WHEEL, Kind.ADD_WHEEL);
            };
        }

        private void addPlay(List<Step> steps) {
            if (oneIn(2)) {
                steps.add(pause());
            }
            for (int i = random.nextInt(2, 7); i > 0; i--) {
                steps.add(
                        switch (random.nextInt(10)) {
                            case 0 -> pause();
                            case 1 -> new Give(player(), node(), random.nextBoolean());
                            case 2, 3, 4 -> new Touch(player(), node(), random.nextBoolean());
                            default -> play();
                        });
            }
            if (oneIn(3)) {
                steps.add(pause());
            }
        }

        /** Mostly hours where free spins come back by the hour, and days where cycles turn. */
        private Wait pause() {
            boolean hours = topics.contains(Topic.FREE_SPINS) ? !oneIn(5) : oneIn(3);
            return new Wait(
                    hours
                            ? Duration.ofSeconds(any(30, 2_700, 3_570, 7_190, 7_800, 18_600))
                            : Duration.ofMinutes(any(1_500, 1_500, 10_100)));
        }

        private Play play() {
            return new Play(player(), node(), random.nextInt(12), any(1, 1, 2, 3, 5, 10), oneIn(2), random.nextLong());
        }

        private Play unheard() {
            return oneIn(3) ? play() : null;
        }

        private List<Edit> edits(int count) {
            List<Edit> edits = new ArrayList<>();
            while (edits.size() < count) {
                Topic topic = oneIn(8) ? any(Topic.values()) : topics.get(random.nextInt(topics.size()));
                List<Kind> favoured =
                        favourites.stream().filter(kind -> kind.topic == topic).toList();
                edits.add(edit(
                        favoured.isEmpty() || oneIn(3) ? anyOf(topic) : favoured.get(random.nextInt(favoured.size()))));
            }
            return edits;
        }

        private Kind anyOf(Topic topic) {
            return any(
                    Stream.of(Kind.values()).filter(kind -> kind.topic == topic).toArray(Kind[]::new));
        }

        private Edit edit(Kind kind) {
            return new Edit(kind, random.nextLong(), World.START);
        }

        private long player() {
            return PLAYERS.get(oneIn(3) ? 1 : 0);
        }

        private int node() {
            return random.nextInt(2);
        }

        @SafeVarargs
        private <T> T any(T... choices) {
            return choices[random.nextInt(choices.length)];
        }

        private boolean oneIn(int cases) {
            return random.nextInt(cases) == 0;
        }
    }
}
