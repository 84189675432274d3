package dev.luckyreward.port;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.books.Totals;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.payout.Payout;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads for reports, and erases and purges. No read here blocks a spin. */
public interface BookStore {

    /** The first players whose uid is at least {@code fromUid}, in order of uid, tombstones included. */
    CompletableFuture<List<PlayerState>> players(String campaignId, long fromUid, int limit, Call call);

    /**
     * Streams the rows in a range to the reader, each player's as of one moment, and each kind in order of sequence. A
     * player's state comes first, and then the opening balance if there is one.
     */
    CompletableFuture<?> scan(String campaignId, Range range, Reader reader, Call call);

    /** The first records after a position and before an instant, in order of time, uid and sequence. */
    CompletableFuture<List<SpinRecord>> recordsAfter(
            String campaignId, Position after, Instant before, int limit, Call call);

    /** Adds up {@linkplain Win#of the wins of records} and the wins of erased players, from one instant to just before another. */
    CompletableFuture<List<Totals.Line>> totals(String campaignId, Instant from, Instant to, Call call);

    /**
     * Streams every stock level, then every win of those prizes, erased players' included, all as of one moment.
     *
     * @return the wins that the levels count but that were not stored by then; none where both are in one commit
     */
    CompletableFuture<List<StockLevel>> scanStock(
            String campaignId, Consumer<StockLevel> levels, Consumer<Win> wins, Call call);

    /** Any player's entry of the kind {@code GRANT} or {@code PURCHASE} with this {@link LedgerEntry#keyHash()}. */
    CompletableFuture<Optional<LedgerEntry>> grant(String campaignId, String keyHash, Call call);

    /** The campaigns that store this uid anywhere, be it as a tombstone or in a campaign that is marked as deleted. */
    CompletableFuture<Set<String>> campaignsOf(long uid, Call call);

    /**
     * In one commit, replaces the stored player by its {@linkplain PlayerState#asErased tombstone}, deletes the player's
     * opening balance, records and ledger entries, and keeps the closing books and {@linkplain Win#of the wins}
     * with no uid. Claimed keys stay claimed, and payouts stay stored.
     * A store that needs further commits to forget the uid makes them for a tombstone too.
     *
     * @return false, with nothing erased, if the player is a tombstone or has played or been purged since
     */
    CompletableFuture<Boolean> erase(String campaignId, Closing closing, Call call);

    /**
     * In one commit, claims hashes of keys for no player, so that {@link PlayerView#isClaimed} is true for all.
     *
     * @return false, with none claimed, if any of them is claimed already
     */
    CompletableFuture<Boolean> claim(String campaignId, List<String> keyHashes, Call call);

    /** Raises the instant that {@link #purgedBefore} gives, and never lowers it. */
    CompletableFuture<?> markPurged(String campaignId, Instant before, Call call);

    /** The instant before which history may be missing. It is the epoch until something is purged. */
    CompletableFuture<Instant> purgedBefore(String campaignId, Call call);

    /**
     * The first players, from this uid on, whose first step after the opening balance is older than the instant.
     *
     * @return the sequence of each one's opening balance, by uid
     */
    CompletableFuture<SortedMap<Long, Long>> playersWithStepsBefore(
            String campaignId, Instant before, long fromUid, int limit, Call call);

    /**
     * In one commit, stores a player's opening balance, deletes the records that it covers, deletes the
     * named ledger entries, and keeps the given wins as it keeps an erased player's. Claimed keys stay claimed. It is a
     * write of the player: no change that was decided before it may commit after it.
     *
     * @return false, with nothing changed, if the player is unknown or a tombstone, or has been purged further since
     */
    CompletableFuture<Boolean> purge(String campaignId, Purged purged, Call call);

    /**
     * In one short commit, deletes up to this many rows of a campaign that is marked as deleted. Only that mark and unpaid
     * payouts stay. A player's state goes after the player's history, and the versions go last of all.
     *
     * @return how many it deleted, which is 0 only when none is left
     */
    CompletableFuture<Integer> deleteSome(String campaignId, int limit, Call call);

    /** How many payouts {@link PayoutStore#settle} has deleted as paid, by {@link #hourOf}. Erasing lowers no count. */
    CompletableFuture<Map<Instant, Long>> paidByHour(String campaignId, Call call);

    /** The start of the hour in which the payout was won. */
    static Instant hourOf(Payout payout) {
        return payout.wonAt().truncatedTo(ChronoUnit.HOURS);
    }

    /** Adds up what is kept of all erased players. */
    CompletableFuture<Erased> erased(String campaignId, Call call);

    /**
     * Rows to scan; all bounds are included.
     *
     * @param firstUid the first player
     * @param lastUid the last player
     * @param firstSequence the first step of each player's history
     * @param lastSequence the last step
     */
    record Range(long firstUid, long lastUid, long firstSequence, long lastSequence) {
        /** All rows of these players. */
        public static Range players(long firstUid, long lastUid) {
            return new Range(firstUid, lastUid, Long.MIN_VALUE, Long.MAX_VALUE);
        }
    }

    /** Receives scanned rows, one at a time. */
    interface Reader {
        /** A player's state. */
        void player(PlayerState player);

        /** The player's {@linkplain PlayerView#dormantCounts() dormant counts}, if there are any. */
        void dormantCounts(long uid, Map<String, Long> counts);

        /** What the player's purged steps add up to. */
        void opening(OpeningBalance opening);

        /** A chest or a spin. */
        void record(SpinRecord record);

        /** A ledger entry. It comes before any record of its player. */
        void entry(LedgerEntry entry);

        /** A payout that is not yet paid. It comes before any record of its player. */
        void payout(Payout payout);
    }

    /**
     * A place in the order of all records.
     *
     * @param at compared first
     * @param uid compared second
     * @param sequence compared last
     */
    record Position(Instant at, long uid, long sequence) {}

    /**
     * A win with no owner.
     *
     * @param at when it was won
     * @param line what was won
     */
    record Win(Instant at, Totals.Line line) {
        /** A charge that was given back. No version drew for it. */
        public static Win ofRefund(Instant at, String asset, long amount) {
            return new Win(at, Totals.Line.ofPayment(0, asset, amount));
        }

        /** What a record adds to the totals: its prize, the rewards of its milestones and of the target, and its payment. */
        public static List<Win> of(SpinRecord record) {
            Draw draw = record.draw();
            List<Totals.Line> lines = new ArrayList<>(
                    Totals.Line.ofPrize(draw.version(), draw.drawnPrizeId(), draw.prizeId(), draw.reward()));
            Stream.of(draw.milestoneReward(), record.targetReward())
                    .filter(Objects::nonNull)
                    .forEach(reward -> lines.addAll(Totals.Line.ofExtra(draw.version(), reward)));
            SpinRecord.Payment paid = record.payment();
            if (paid != null) {
                lines.add(Totals.Line.ofPayment(draw.version(), paid.asset(), paid.amount()));
            }
            return lines.stream().map(line -> new Win(record.at(), line)).toList();
        }
    }

    /**
     * A player to erase.
     *
     * @param uid the player
     * @param sequence that of the player's state, as it was read
     * @param purgedSequence that of the opening balance, as it was read
     * @param spins where the player's spins went
     * @param purgedWins wins to keep beside those of the records
     */
    record Closing(long uid, long sequence, long purgedSequence, Reconciliation.Spins spins, List<Win> purgedWins) {}

    /**
     * One commit of a purge.
     *
     * @param purgedSequence that of the opening balance, as it was read
     * @param opening the new opening balance
     * @param entries the ledger entries to delete
     * @param wins wins to keep with no uid
     */
    record Purged(long purgedSequence, OpeningBalance opening, List<LedgerEntry> entries, List<Win> wins) {}

    /**
     * The books of all erased players together.
     *
     * @param spins where their spins went
     * @param lines the sums of all wins that have no owner
     */
    record Erased(Reconciliation.Spins spins, List<Totals.Line> lines) {}
}
