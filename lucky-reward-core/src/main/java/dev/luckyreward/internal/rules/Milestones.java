package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Wheel;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The milestones of one version, each under the id that it keeps when another version moves it.
 *
 * <p>The player's row says which were paid. A record need not: it names only those that this spin pays late, or does not
 * pay again, so it is as small as if no milestone ever moved.
 */
public final class Milestones {
    /** The spins that schema version 2 had counted in this cycle. It had paid its milestones up to that spin. */
    static final Counter PAID_UP_TO = new Counter(Counter.Kind.MILESTONE_PAID, "");

    /**
     * One milestone.
     *
     * @param spins the count that it goes by: all spins, or those on its wheel
     * @param migratedAt its spin under schema version 2, or more than any if it did not exist then
     */
    record Entry(String id, Milestone milestone, Counter spins, Counter paid, Counter moved, long migratedAt) {}

    final List<Entry> entries;

    private Milestones(List<Entry> entries) {
        this.entries = entries;
    }

    /** The campaign's, then each wheel's. Without ids, as under schema version 2, each goes by its spin. A later id starts with a letter. */
    Milestones(Campaign campaign, List<String> ids) {
        this(new ArrayList<>());
        add(campaign.milestones(), Counter.SPINS_MADE, ids);
        campaign.wheels().forEach(wheel -> add(wheel.milestones(), Counter.spinsOn(wheel), ids));
    }

    private void add(List<Milestone> milestones, Counter spins, List<String> ids) {
        for (Milestone milestone : milestones) {
            long twins = entries.stream()
                    .filter(other -> other.milestone().spin() == milestone.spin())
                    .count();
            String id = ids.isEmpty() ? milestone.spin() + "-" + twins : ids.get(entries.size());
            entries.add(new Entry(
                    id,
                    milestone,
                    spins,
                    new Counter(Counter.Kind.MILESTONE_PAID, id),
                    new Counter(Counter.Kind.MILESTONE_MOVED, id),
                    Character.isDigit(id.charAt(0))
                            ? Long.parseLong(id.substring(0, id.indexOf('-')))
                            : Long.MAX_VALUE));
        }
    }

    /** Those that a spin on this wheel can earn. */
    Milestones on(Wheel wheel) {
        List<Counter> counted = List.of(Counter.SPINS_MADE, Counter.spinsOn(wheel));
        return new Milestones(entries.stream()
                .filter(entry -> counted.contains(entry.spins()))
                .toList());
    }

    static String newId(int version, int index) {
        return "v" + version + "-" + index;
    }

    /** Before a spin, notes each one-time milestone that it must treat otherwise than its number says. */
    public void prepare(Counters counts) {
        for (Entry entry : entries) {
            if (!entry.milestone().repeats()) {
                long spin = counts.get(entry.spins()) + 1;
                boolean paid = counts.get(entry.paid()) > 0 || entry.migratedAt() <= counts.get(PAID_UP_TO);
                boolean due = !paid && spin >= entry.milestone().spin();
                counts.set(entry.moved(), due == entry.milestone().isEarnedBy(spin) ? 0 : 1);
            }
        }
    }

    /** After a spin, gives the milestones that it earned, and marks them as paid. */
    public List<Milestone> earn(Counters counts) {
        List<Milestone> earned = new ArrayList<>(0);
        for (Entry entry : entries) {
            if (entry.milestone().isEarnedBy(counts.get(entry.spins())) == (counts.get(entry.moved()) == 0)) {
                earned.add(entry.milestone());
                counts.set(entry.paid(), 1);
            }
            counts.set(entry.moved(), 0);
        }
        return earned;
    }

    /** Marks those that the spins made have passed as paid, since another service has paid them. */
    void markPassed(Counters counts) {
        entries.stream()
                .filter(entry -> entry.milestone().spin() <= counts.get(entry.spins()))
                .forEach(entry -> counts.set(entry.paid(), 1));
    }

    /** The counts that {@link #earn} reads. */
    Stream<Counter> counters() {
        return entries.stream().flatMap(entry -> Stream.of(entry.spins(), entry.moved()));
    }
}
