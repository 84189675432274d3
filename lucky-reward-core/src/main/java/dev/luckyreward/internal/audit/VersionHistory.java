package dev.luckyreward.internal.audit;

import dev.luckyreward.HistoryEntry;
import dev.luckyreward.HistoryEntry.Kind;
import dev.luckyreward.StoredVersion;
import dev.luckyreward.StoredVersion.Period;
import dev.luckyreward.StoredVersion.Status;
import dev.luckyreward.internal.engine.CampaignRuntime;
import dev.luckyreward.internal.rules.CampaignVersions;
import dev.luckyreward.internal.rules.Outline;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What was done to a campaign, and from that when each of its versions drew. */
public final class VersionHistory {
    /** Stands for a start that an earlier release did not store. */
    private static final Instant UNKNOWN = Instant.MIN;

    private final CampaignVersions versions;
    private final List<HistoryEntry> stored;
    private final Instant now;
    private final Map<Integer, HistoryEntry> published = new HashMap<>();
    private final Map<Integer, HistoryEntry> withdrawn = new HashMap<>();

    /** The start of each pause, by its end. One that goes on ends at {@link Instant#MAX}. */
    private final NavigableMap<Instant, Instant> pauses = new TreeMap<>();

    /** The entries are read after the versions, so one that is missing was never stored. */
    public VersionHistory(CampaignRuntime runtime) {
        this.versions = runtime.reload();
        this.stored = runtime.awaitLong(call -> runtime.repository().campaigns().history(runtime.campaignId(), call));
        this.now = runtime.now();
        Instant pausedAt = null;
        boolean everPaused = false;
        for (HistoryEntry entry : stored) {
            switch (entry.kind()) {
                case PUBLISHED -> published.put(entry.version(), entry);
                case WITHDRAWN -> withdrawn.put(entry.version(), entry);
                case PAUSED -> pausedAt = entry.at();
                case RESUMED -> {
                    pauses.putIfAbsent(entry.at(), Objects.requireNonNullElse(pausedAt, UNKNOWN));
                    pausedAt = null;
                }
            }
            everPaused |= entry.version() == 0;
        }
        if (pausedAt != null || (versions.paused() && !everPaused)) {
            pauses.put(Instant.MAX, Objects.requireNonNullElse(pausedAt, UNKNOWN));
        }
    }

    /** The stored entries, after those that the state shows an earlier release to have made. */
    public List<HistoryEntry> entries() {
        List<HistoryEntry> entries = new ArrayList<>();
        for (Outline version : versions.schedule().all().values()) {
            if (!published.containsKey(version.number())) {
                entries.add(untimed(Kind.PUBLISHED, version.number()));
            }
            if (version.withdrawn() && !withdrawn.containsKey(version.number())) {
                entries.add(untimed(Kind.WITHDRAWN, version.number()));
            }
        }
        if (pauses.containsValue(UNKNOWN)) {
            entries.add(untimed(Kind.PAUSED, 0));
        }
        return Stream.concat(entries.stream(), stored.stream()).toList();
    }

    /** Goes from the highest version down, since each draws until a higher one takes over. */
    public List<StoredVersion> versions() {
        Deque<StoredVersion> listed = new ArrayDeque<>();
        Instant replacedAt = Instant.MAX;
        boolean replacedAtIsKnown = true;
        for (Outline version : versions.known().schedule().all().descendingMap().values()) {
            HistoryEntry stamp = published.getOrDefault(version.number(), untimed(Kind.PUBLISHED, version.number()));
            HistoryEntry withdrawal =
                    withdrawn.getOrDefault(version.number(), untimed(Kind.WITHDRAWN, version.number()));
            Status status = version.withdrawn()
                    ? Status.WITHDRAWN
                    : !replacedAt.equals(Instant.MAX)
                            ? Status.REPLACED
                            : version.effectiveAt().isAfter(now) ? Status.SCHEDULED : Status.IN_EFFECT;
            List<Period> periods = new ArrayList<>();
            if (!version.withdrawn() && !version.effectiveAt().isAfter(now)) {
                // With no stamp, all that is known is that it was published before the schema was migrated.
                Instant publishedBy = Objects.requireNonNullElse(stamp.at(), version.publishedAt());
                Instant opens = version.opensAt();
                Instant from = opens.isAfter(publishedBy) ? opens : stamp.at() == null ? UNKNOWN : publishedBy;
                Instant end = Objects.requireNonNullElse(version.endsAt(), Instant.MAX);
                Instant until = end.isAfter(now) || replacedAt.isBefore(end) ? replacedAt : end;
                if (!opens.isAfter(now)) {
                    addBetweenPauses(from, until, replacedAtIsKnown, periods);
                }
                replacedAt = Collections.min(List.of(replacedAt, Outline.later(version.effectiveAt(), publishedBy)));
                replacedAtIsKnown &= stamp.at() != null || version.effectiveAt().isAfter(publishedBy);
            }
            versions.understood(version)
                    .ifPresent(draws -> listed.addFirst(new StoredVersion(
                            draws.campaign(),
                            status,
                            stamp.at(),
                            stamp.by(),
                            withdrawal.at(),
                            withdrawal.by(),
                            List.copyOf(periods))));
        }
        return List.copyOf(listed);
    }

    private void addBetweenPauses(Instant from, Instant until, boolean untilIsKnown, List<Period> periods) {
        Instant start = from;
        for (Map.Entry<Instant, Instant> pause : pauses.tailMap(from, false).entrySet()) {
            Instant pausedAt = pause.getValue();
            if (!pausedAt.isBefore(until)) {
                break;
            }
            if (start.isBefore(pausedAt) || start.equals(UNKNOWN)) {
                periods.add(new Period(known(start), known(pausedAt), false));
            }
            start = pause.getKey();
        }
        if (start.isBefore(until)) {
            boolean ongoing = until.equals(Instant.MAX);
            periods.add(new Period(known(start), ongoing || !untilIsKnown ? null : until, ongoing));
        }
    }

    private static @Nullable Instant known(Instant instant) {
        return instant.equals(UNKNOWN) ? null : instant;
    }

    private static HistoryEntry untimed(Kind kind, int version) {
        return new HistoryEntry(kind, version, null, "");
    }
}
