package dev.luckyreward.books;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.campaign.Target;
import dev.luckyreward.payout.Payout;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything stored about one player in one campaign, as of one moment. Lists run from oldest to newest.
 *
 * @param state the player's balances and counters
 * @param records every chest and spin
 * @param ledger every grant, refund, import and repair
 * @param payouts every payout
 * @param textIds the player's text ids
 */
public record PlayerExport(
        State state, List<SpinRecord> records, List<LedgerEntry> ledger, List<Payout> payouts, List<String> textIds) {

    /** Copies the lists. */
    public PlayerExport {
        records = List.copyOf(records);
        ledger = List.copyOf(ledger);
        payouts = List.copyOf(payouts);
        textIds = List.copyOf(textIds);
    }

    /**
     * The player's own row, as of its last write. Nothing that has lapsed or come since then is counted.
     *
     * @param uid the player
     * @param erased whether the player was erased, and all else here is empty
     * @param sequence how many records and ledger entries the player has
     * @param writtenAt the time of the last write
     * @param dailySpins the free spins left
     * @param cycleSpins spins that lapse with the cycle
     * @param waitingSpins cycle spins that wait for the next chest
     * @param keptSpins spins that never lapse
     * @param cycleId the latest cycle; 0 before the first
     * @param cycleEndsAt the end that it opened with
     * @param myAmount the progress in it
     * @param target the target that it opened with, or null
     * @param counts what pity, caps and grant caps have counted
     * @param imported whether the player came from another service
     * @param purgedSequence the last step that was purged; 0 if none was
     * @param purgedSums the sums and counts that are kept of the purged steps
     */
    public record State(
            long uid,
            boolean erased,
            long sequence,
            Instant writtenAt,
            long dailySpins,
            long cycleSpins,
            long waitingSpins,
            long keptSpins,
            long cycleId,
            Instant cycleEndsAt,
            long myAmount,
            @Nullable Target target,
            Map<String, Long> counts,
            boolean imported,
            long purgedSequence,
            Map<String, Long> purgedSums) {}
}
