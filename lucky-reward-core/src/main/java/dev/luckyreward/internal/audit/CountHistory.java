package dev.luckyreward.internal.audit;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRecord.PaidWith;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.internal.rules.CampaignVersions;
import dev.luckyreward.internal.rules.Counter;
import dev.luckyreward.internal.rules.Counters;
import dev.luckyreward.internal.rules.DrawTable;
import dev.luckyreward.internal.rules.Draws;
import dev.luckyreward.internal.rules.RefillingSpins;
import dev.luckyreward.port.PlayerState;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Follows one player's pity counts, boxes, refills and spins made through the records. Each record must have been drawn
 * with the counts that the records before it leave, and the player's row must hold those that the last one leaves.
 */
final class CountHistory {
    /** {@link CapHistory} follows the wins. */
    private static final List<Counter.Kind> NOT_FOLLOWED = List.of(
            Counter.Kind.MISSES_IN_CALL,
            Counter.Kind.WINS,
            Counter.Kind.WINS_TODAY,
            Counter.Kind.WINS_THIS_CYCLE,
            Counter.Kind.GRANTS,
            Counter.Kind.UNKNOWN);

    private final Counters counts = new Counters();
    private long cycleId;
    private boolean lost;
    private @Nullable String firstWrongSpin;

    /** Takes the player's next record, which has been verified. */
    void add(SpinRecord record, CampaignVersions versions) {
        Draw draw = record.draw();
        // Schema version 1 counted misses in another way, and its versions may have drawn under it.
        lost |= draw.version() <= versions.upgrade().highestVersion();
        if (lost) {
            return;
        }
        boolean isSpin = record.paidWith() != PaidWith.CHEST;
        Draws draws = versions.version(draw.version()).orElseThrow();
        DrawTable table = draws.tableOf(draw, isSpin).orElseThrow();
        if (record.cycleId() != cycleId) {
            cycleId = record.cycleId();
            counts.end(Counter.Period.CYCLE);
        }
        Counters recorded = draws.countsOf(draw, table);
        // A record does not say where its call began, so a count within a call is either the one expected or 0.
        if (draws.counters(table, isSpin).stream()
                .anyMatch(counter -> recorded.get(counter) != counts.get(counter)
                        && !(counter.kind() == Counter.Kind.MISSES_IN_CALL && recorded.get(counter) == 0))) {
            wrong(record, "was drawn with counts that the spins before it do not leave");
        }
        if (record.paidWith() == PaidWith.DAILY) {
            draws.campaign()
                    .refill()
                    .ifPresent(refill -> spend(new RefillingSpins(refill, counts, record.at()), record));
        }
        table.counters().forEach(counter -> counts.set(counter, recorded.get(counter)));
        draws.advance(table, isSpin, counts, table.prize(draw.prizeId()).orElseThrow());
    }

    private void spend(RefillingSpins free, SpinRecord record) {
        if (free.held() == 0) {
            wrong(record, "spent a free spin that had not come back");
        }
        free.spend();
    }

    private void wrong(SpinRecord record, String how) {
        firstWrongSpin = "spin " + record.spinId() + " " + how;
        lost = true;
    }

    /** Stops following, after a record that is wrong in itself and so is reported already. */
    void skip() {
        lost = true;
    }

    Optional<String> problem(PlayerState state) {
        if (firstWrongSpin != null) {
            return Optional.of(firstWrongSpin);
        }
        Counters stored = Counters.of(state.counters());
        if (state.cycle().phase() == PlayerState.Phase.NO_CHEST) {
            stored.end(Counter.Period.CYCLE);
            counts.end(Counter.Period.CYCLE);
        }
        NOT_FOLLOWED.forEach(stored::clear);
        NOT_FOLLOWED.forEach(counts::clear);
        return lost || stored.equals(counts)
                ? Optional.empty()
                : Optional.of("has the counts " + new TreeMap<>(stored.stored()) + ", but the spins leave "
                        + new TreeMap<>(counts.stored()));
    }
}
