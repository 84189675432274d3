package dev.luckyreward.internal.rules;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A working copy of a player's counts, which are the state that one draw hands to the next. A missing count is 0. */
public final class Counters {
    private final Map<Counter, Long> counts;

    public Counters() {
        this.counts = new HashMap<>();
    }

    private Counters(Map<Counter, Long> counts) {
        this.counts = counts;
    }

    /** Reads what {@link #stored()} wrote. */
    public static Counters of(Map<String, Long> stored) {
        Counters counters = new Counters();
        stored.forEach((name, count) -> counters.set(Counter.parse(name), count));
        return counters;
    }

    public Map<String, Long> stored() {
        Map<String, Long> stored = new HashMap<>();
        counts.forEach((counter, count) -> stored.put(counter.storedName(), count));
        return stored;
    }

    /** The counts that are not 0. */
    public Set<Counter> names() {
        return Set.copyOf(counts.keySet());
    }

    public Counters copy() {
        return new Counters(new HashMap<>(counts));
    }

    public long get(Counter counter) {
        return counts.getOrDefault(counter, 0L);
    }

    public void set(Counter counter, long count) {
        if (count == 0) {
            counts.remove(counter);
        } else {
            counts.put(counter, count);
        }
    }

    public void increment(Counter counter) {
        counts.merge(counter, 1L, Long::sum);
    }

    /** Sets every count of this kind back to 0. */
    public void clear(Counter.Kind kind) {
        counts.keySet().removeIf(counter -> counter.kind() == kind);
    }

    /** Ends a call, a day or a cycle: each count that lasts that long goes back to 0. Ending it again changes nothing. */
    public void end(Counter.Period period) {
        counts.keySet().removeIf(counter -> counter.kind().lasts == period);
        if (period == Counter.Period.CYCLE) {
            Box.endCycle(this);
        }
    }

    /** Gives each count that is not 0. */
    public void forEach(BiConsumer<Counter, Long> action) {
        counts.forEach(action);
    }

    public int size() {
        return counts.size();
    }

    boolean has(Counter.Kind kind) {
        for (Counter counter : counts.keySet()) {
            if (counter.kind() == kind) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Counters counters && counts.equals(counters.counts);
    }

    /** A map's own hash adds its entries up, which makes nearly all states of two pity counts collide. */
    @Override
    public int hashCode() {
        long hash = 0;
        for (Map.Entry<Counter, Long> entry : counts.entrySet()) {
            long mixed = (entry.getKey().hashCode() * 0x9E3779B97F4A7C15L + entry.getValue()) * 0xBF58476D1CE4E5B9L;
            hash += mixed ^ (mixed >>> 29);
        }
        return Long.hashCode(hash);
    }
}
