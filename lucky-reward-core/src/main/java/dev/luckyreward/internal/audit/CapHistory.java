package dev.luckyreward.internal.audit;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRecord.PaidWith;
import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.internal.rules.CampaignVersions;
import dev.luckyreward.internal.rules.Cap;
import dev.luckyreward.internal.rules.Counter;
import dev.luckyreward.internal.rules.Counters;
import dev.luckyreward.internal.rules.DrawTable;
import dev.luckyreward.port.PlayerState;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Counts one player's wins of capped prizes from the records. No win may be past its version's cap, no prize may be
 * withheld before its cap, and the counts in the player's row must agree with the wins.
 */
final class CapHistory {
    private final CampaignVersions versions;
    private final Set<Counter> capped;
    private final Cycle.@Nullable Calendar calendar;
    private final Map<Counter, Wins> wins = new HashMap<>(0);
    private long day;
    private long cycleId;
    private boolean lost;
    private @Nullable String firstWrongSpin;

    private CapHistory(CampaignVersions versions, Set<Counter> capped, Cycle.@Nullable Calendar calendar) {
        this.versions = versions;
        this.capped = capped;
        this.calendar = calendar;
    }

    /** Makes an empty history for each player of the campaign. */
    static Supplier<CapHistory> of(CampaignVersions versions) {
        Set<Counter> capped = new HashSet<>();
        Cycle.Calendar dayOfCaps = null;
        for (CampaignVersions.Version version : versions.byNumber().values()) {
            Campaign campaign = version.campaign();
            if (campaign != null) {
                campaign.prizes()
                        .forEach(prize -> Cap.ALL.stream()
                                .filter(cap -> cap.of(prize) != null)
                                .forEach(cap -> capped.add(cap.counter(prize))));
                if (!versions.withdrawn().contains(version.number())) {
                    dayOfCaps = campaign.day().orElse(dayOfCaps);
                }
            }
        }
        Cycle.Calendar calendar = dayOfCaps;
        return () -> new CapHistory(versions, capped, calendar);
    }

    /** Takes the player's next record, which has been verified. */
    void add(SpinRecord record) {
        if (lost || capped.isEmpty()) {
            return;
        }
        moveTo(record.at());
        if (record.cycleId() != cycleId) {
            cycleId = record.cycleId();
            forget(Counter.Kind.WINS_THIS_CYCLE);
        }
        Draw draw = record.draw();
        DrawTable table = versions.version(draw.version())
                .flatMap(draws -> draws.tableOf(draw, record.paidWith() != PaidWith.CHEST))
                .orElseThrow();
        if (draw.availability() == Availability.CAPPED
                && !mayBeCapped(table.prize(draw.drawnPrizeId()).orElseThrow())) {
            wrong(record, "was denied '" + draw.drawnPrizeId() + "' before its cap was reached");
        }
        Prize given = table.prize(draw.prizeId()).orElseThrow();
        for (Cap cap : Cap.ALL) {
            if (capped.contains(cap.counter(given))) {
                Wins earlier = wins.computeIfAbsent(cap.counter(given), counter -> new Wins());
                Long limit = cap.of(given);
                if (limit != null && earlier.knownTo(draw.version()) >= limit) {
                    wrong(record, "won '" + given.id() + "' past its cap of " + limit);
                }
                earlier.add(draw.version(), limit != null);
            }
        }
    }

    /** Stops following, after a record that is wrong in itself and so is reported already. */
    void skip() {
        lost = true;
    }

    Optional<String> problem(PlayerState state) {
        if (lost) {
            return Optional.ofNullable(firstWrongSpin);
        }
        moveTo(state.seenAt());
        Counters stored = Counters.of(state.counters());
        return Stream.concat(wins.keySet().stream(), stored.names().stream().filter(capped::contains))
                .filter(counter -> stored.get(counter) < wins(counter).counted
                        || stored.get(counter) > wins(counter).all())
                .min(Comparator.comparing(Counter::storedName))
                .map(counter -> "counts " + stored.get(counter) + " wins of '" + counter.of()
                        + "' towards a cap, but the records have "
                        + wins(counter).all());
    }

    private boolean mayBeCapped(Prize prize) {
        return Cap.ALL.stream().anyMatch(cap -> {
            Long limit = cap.of(prize);
            return limit != null && wins(cap.counter(prize)).all() >= limit;
        });
    }

    private void moveTo(Instant time) {
        long today = calendar == null ? 0 : calendar.idAt(time);
        if (today != day) {
            day = today;
            forget(Counter.Kind.WINS_TODAY);
        }
    }

    private void forget(Counter.Kind kind) {
        wins.keySet().removeIf(counter -> counter.kind() == kind);
    }

    private Wins wins(Counter counter) {
        return wins.getOrDefault(counter, new Wins());
    }

    private void wrong(SpinRecord record, String how) {
        firstWrongSpin = "spin " + record.spinId() + " " + how;
        lost = true;
    }

    /** The wins of one prize in the period of one cap. The player's row need only count those won under that cap. */
    private static final class Wins {
        private final NavigableMap<Integer, Long> withoutCapByVersion = new TreeMap<>();
        private long counted;

        void add(int version, boolean hasCap) {
            if (hasCap) {
                counted++;
            } else {
                withoutCapByVersion.merge(version, 1L, Long::sum);
            }
        }

        /** A node that still draws from this version cannot know that a higher one has lifted the cap. */
        long knownTo(int version) {
            return counted
                    + withoutCapByVersion.headMap(version, true).values().stream()
                            .mapToLong(Long::longValue)
                            .sum();
        }

        long all() {
            return knownTo(Integer.MAX_VALUE);
        }
    }
}
