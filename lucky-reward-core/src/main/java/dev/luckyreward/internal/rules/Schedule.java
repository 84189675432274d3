package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.port.CampaignStore;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** The outlines of a campaign's versions, and which of them applies when. */
public final class Schedule {
    static final Schedule EMPTY = new Schedule(new TreeMap<>());

    private final NavigableMap<Integer, Outline> all;
    private final NavigableMap<Instant, Outline> byEffectiveAt = new TreeMap<>();

    /** The versions that draw at some time, less those that give free spins just as the one before does. */
    private final NavigableMap<Integer, Outline> freeSpinChanges = new TreeMap<>();

    private Schedule(NavigableMap<Integer, Outline> all) {
        this.all = Collections.unmodifiableNavigableMap(all);
        for (Outline version : all.values()) {
            if (!version.withdrawn()) {
                byEffectiveAt.tailMap(version.effectiveAt(), false).clear();
                byEffectiveAt.put(version.effectiveAt(), version);
                Map.Entry<Integer, Outline> last = freeSpinChanges.lastEntry();
                if (last == null || !givesTheSame(last.getValue(), version)) {
                    freeSpinChanges.put(version.number(), version);
                }
            }
        }
    }

    private static boolean givesTheSame(Outline one, Outline next) {
        return one.dailySpins() == next.dailySpins()
                && Objects.equals(one.refill(), next.refill())
                && Objects.equals(one.startsAt(), next.startsAt())
                && !next.effectiveAt().isBefore(one.effectiveAt());
    }

    Schedule with(List<CampaignStore.Version> changed) {
        if (changed.isEmpty()) {
            return this;
        }
        NavigableMap<Integer, Outline> merged = new TreeMap<>(all);
        changed.forEach(version -> merged.put(version.number(), Outline.read(version)));
        return new Schedule(merged);
    }

    /** Every stored version, by number. */
    public NavigableMap<Integer, Outline> all() {
        return all;
    }

    /** The versions that are not withdrawn, by number. */
    public NavigableMap<Integer, Outline> live() {
        NavigableMap<Integer, Outline> live = new TreeMap<>(all);
        live.values().removeIf(Outline::withdrawn);
        return live;
    }

    Outline at(Instant now) {
        Map.Entry<Instant, Outline> inEffect = byEffectiveAt.floorEntry(now);
        return inEffect != null
                ? inEffect.getValue()
                : live().values().stream().findFirst().orElse(all.firstEntry().getValue());
    }

    /** The last version up to this one that changed the free spins. */
    Outline freeSpinsOf(int version) {
        return Objects.requireNonNullElse(freeSpinChanges.floorEntry(version), freeSpinChanges.firstEntry())
                .getValue();
    }

    /** The versions after one and up to another that change the free spins. */
    Collection<Outline> freeSpinChanges(int after, int upTo) {
        return freeSpinChanges.subMap(Math.min(after, upTo), false, upTo, true).values();
    }

    /** The most daily spins that any version has shown a player so far today. */
    int allowance(Outline inEffect, Cycle.Calendar day, Instant now) {
        int most = inEffect.dailySpins();
        Instant until = now;
        Instant dayStart = null;
        for (Outline version :
                freeSpinChanges.headMap(inEffect.number(), true).descendingMap().values()) {
            if (!version.opensAt().isAfter(until)) {
                most = Math.max(most, version.dailySpins());
            }
            if (version.number() == freeSpinChanges.firstKey()) {
                break;
            }
            dayStart = dayStart == null ? day.startOf(now) : dayStart;
            Instant replaced = (version.isMigrated() ? version.since() : version.everywhereAt()).minusMillis(1);
            until = replaced.isBefore(until) ? replaced : until;
            if (until.isBefore(dayStart)) {
                break;
            }
        }
        return most;
    }
}
