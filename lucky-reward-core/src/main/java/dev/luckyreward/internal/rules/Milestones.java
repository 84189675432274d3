package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Milestone;
import java.util.ArrayList;
import java.util.List;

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
     * @param migratedAt its spin under schema version 2, or more than any if it did not exist then
     */
    record Entry(String id, Milestone milestone, Counter paid, Counter moved, long migratedAt) {}

    final List<Entry> entries = new ArrayList<>();

    /** Without ids, as under schema version 2, each goes by its spin. A later id starts with a letter. */
    Milestones(List<Milestone> milestones, List<String> ids) {
        for (int i = 0; i < milestones.size(); i++) {
            Milestone milestone = milestones.get(i);
            long twins = milestones.subList(0, i).stream()
                    .filter(other -> other.spin() == milestone.spin())
                    .count();
            String id = ids.isEmpty() ? milestone.spin() + "-" + twins : ids.get(i);
            entries.add(new Entry(
                    id,
                    milestone,
                    new Counter(Counter.Kind.MILESTONE_PAID, id),
                    new Counter(Counter.Kind.MILESTONE_MOVED, id),
                    Character.isDigit(id.charAt(0))
                            ? Long.parseLong(id.substring(0, id.indexOf('-')))
                            : Long.MAX_VALUE));
        }
    }

    static String newId(int version, int index) {
        return "v" + version + "-" + index;
    }

    /** Before a spin, notes each one-time milestone that it must treat otherwise than its number says. */
    public void prepare(Counters counts) {
        long spin = counts.get(Counter.SPINS_MADE) + 1;
        for (Entry entry : entries) {
            if (!entry.milestone().repeats()) {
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
            if (entry.milestone().isEarnedBy(counts.get(Counter.SPINS_MADE)) == (counts.get(entry.moved()) == 0)) {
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
                .filter(entry -> entry.milestone().spin() <= counts.get(Counter.SPINS_MADE))
                .forEach(entry -> counts.set(entry.paid(), 1));
    }

    /** The counts that {@link #earn} reads, beside the spins made. */
    List<Counter> counters() {
        return entries.stream().map(Entry::moved).toList();
    }
}
