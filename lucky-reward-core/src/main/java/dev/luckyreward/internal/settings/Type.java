package dev.luckyreward.internal.settings;

import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Reward;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The values that a setting takes. Each form of a campaign has one switch on the kind, so the compiler lists the places
 * that a new kind needs.
 *
 * @param min the least number
 * @param max the greatest number, or the most items
 * @param part the settings of a value that has its own
 */
public record Type<V>(
        Kind kind, long min, long max, @Nullable Part<?, ?> part) {
    /** Each is the kind of the constant or method of the same name. */
    public enum Kind {
        ID,
        NAME,
        NAMES,
        NUMBER,
        COUNT,
        WEIGHT,
        FLAG,
        LENGTH,
        START,
        END,
        ZONE,
        TIME_OF_DAY,
        CYCLE,
        DAY,
        REWARD,
        ASSETS,
        RAMP,
        COUNTS,
        AMOUNTS,
        TEXTS,
        PART,
        PARTS,
        ROWS
    }

    /** The free spins of a day, and when a day starts. */
    public record Day(int spins, Cycle.Calendar calendar) {}

    static final Type<String> ID = of(Kind.ID);
    static final Type<String> NAME = of(Kind.NAME);
    static final Type<List<String>> NAMES = of(Kind.NAMES);
    static final Type<Long> WEIGHT = of(Kind.WEIGHT);
    static final Type<Boolean> FLAG = of(Kind.FLAG);
    static final Type<Duration> LENGTH = of(Kind.LENGTH);
    static final Type<Instant> START = of(Kind.START);
    /** An instant for which a date alone will not do, since it could mean either end of that day. */
    static final Type<Instant> END = of(Kind.END);

    static final Type<ZoneId> ZONE = of(Kind.ZONE);
    static final Type<LocalTime> TIME_OF_DAY = of(Kind.TIME_OF_DAY);
    static final Type<Cycle> CYCLE = of(Kind.CYCLE);
    static final Type<Day> DAY = new Type<>(Kind.DAY, 0, Settings.MAX_SPINS, null);
    static final Type<Reward> REWARD = of(Kind.REWARD);
    /** A reward of assets alone, under a key of its own. */
    static final Type<Reward> ASSETS = of(Kind.ASSETS);

    public static final Type<List<Pity.Slope>> RAMP = new Type<>(Kind.RAMP, 0, 100, null);
    static final Type<Map<String, Integer>> COUNTS = new Type<>(Kind.COUNTS, 0, Integer.MAX_VALUE, null);
    /** An amount for each of some numbers of spins. */
    static final Type<Map<Integer, Long>> AMOUNTS = new Type<>(Kind.AMOUNTS, 0, Settings.MAX_AMOUNT, null);

    static final Type<Map<String, String>> TEXTS = new Type<>(Kind.TEXTS, 0, 32, null);

    static Type<Long> number(long min, long max) {
        return new Type<>(Kind.NUMBER, min, max, null);
    }

    static Type<Integer> count(int min, int max) {
        return new Type<>(Kind.COUNT, min, max, null);
    }

    static <V> Type<V> part(Part<V, V> part) {
        return new Type<>(Kind.PART, 0, 1, part);
    }

    /** A list, whose items are stored by their place in it. */
    static <V> Type<List<V>> parts(Part<V, V> part, int max) {
        return new Type<>(Kind.PARTS, 0, max, part);
    }

    /** A list, whose items are stored by their ids. */
    static <V> Type<List<V>> rows(Part<V, V> part, int max) {
        return new Type<>(Kind.ROWS, 0, max, part);
    }

    private static <V> Type<V> of(Kind kind) {
        return new Type<>(kind, 0, Long.MAX_VALUE, null);
    }

    /** For the three kinds that have one. */
    public Part<?, ?> requirePart() {
        return Objects.requireNonNull(part);
    }

    @SuppressWarnings("unchecked")
    V cast(Object value) {
        return (V) value;
    }
}
