package dev.luckyreward;

import dev.luckyreward.SpinListener.Operation;
import dev.luckyreward.books.Fairness;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.books.StockLeft;
import dev.luckyreward.books.TimelineEntry;
import dev.luckyreward.books.Totals;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.internal.StoredText;
import dev.luckyreward.internal.audit.CycleEnding;
import dev.luckyreward.internal.audit.Erasure;
import dev.luckyreward.internal.audit.FairnessTally;
import dev.luckyreward.internal.audit.PlayerRows;
import dev.luckyreward.internal.audit.Purge;
import dev.luckyreward.internal.audit.Reports;
import dev.luckyreward.internal.audit.Timeline;
import dev.luckyreward.internal.audit.VersionHistory;
import dev.luckyreward.internal.engine.BulkUpdate;
import dev.luckyreward.internal.engine.CampaignRuntime;
import dev.luckyreward.internal.engine.PlayerUpdate;
import dev.luckyreward.internal.engine.Publisher;
import dev.luckyreward.internal.rules.CampaignVersions;
import dev.luckyreward.internal.rules.Cancellation;
import dev.luckyreward.internal.rules.CycleEnd;
import dev.luckyreward.internal.rules.DrawCommand;
import dev.luckyreward.internal.rules.GrantRules;
import dev.luckyreward.internal.rules.ImportRules;
import dev.luckyreward.internal.rules.Outcome;
import dev.luckyreward.internal.rules.PlayerCommand;
import dev.luckyreward.internal.rules.PlayerCounts;
import dev.luckyreward.internal.rules.PrizeLimits;
import dev.luckyreward.internal.rules.Repair;
import dev.luckyreward.internal.rules.ReplayableRandom;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutBacklog;
import dev.luckyreward.port.Change;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What operators, support and finance do with one campaign. Get it from {@link SpinEngine#operator()}. Every call is
 * safe beside running spins, and safe to repeat. Reports, export, erasure and payouts work on a partly deleted campaign.
 */
public final class Operator {
    private final CampaignRuntime runtime;
    private final String campaignId;
    private final Reports reports;
    private final Publisher publisher;

    Operator(CampaignRuntime runtime) {
        this(runtime, "");
    }

    private Operator(CampaignRuntime runtime, String by) {
        this.publisher = new Publisher(runtime, by);
        this.runtime = runtime;
        this.campaignId = runtime.campaignId();
        this.reports = new Reports(runtime);
    }

    /** This operator, whose publishing, withdrawing and pausing the {@link #history} shows under a name of up to 200 characters. */
    public Operator by(String name) {
        return new Operator(runtime, name);
    }

    /**
     * Stores another version. Every node draws from it within a second of its taking effect, if it is the highest.
     *
     * @throws SetupException if it contradicts a stored version, would wrong a player or never draw, or was withdrawn
     */
    public void publish(Campaign version) {
        if (!version.id().equals(campaignId)) {
            throw new IllegalArgumentException("This engine runs '" + campaignId + "', not '" + version.id() + "'");
        }
        publisher.publish(version, false, null);
    }

    /**
     * Calls off a scheduled version, on every node within a second. Its number stays used.
     *
     * @throws SetupException if it is unknown, has taken effect, or does so within 64 seconds
     */
    public void withdraw(int version) {
        publisher.withdraw(version);
    }

    /** Refuses chests and spins on every node within a second. Grants and payouts go on, and so does time. */
    public void pause() {
        publisher.setPaused(true);
    }

    /** Ends a pause. */
    public void resume() {
        publisher.setPaused(false);
    }

    /** The version that draws now. */
    public Campaign campaign() {
        return runtime.reload().at(runtime.now());
    }

    /** Every stored version, lowest first, with when it drew. One that this node cannot understand is left out. */
    public List<StoredVersion> versions() {
        return new VersionHistory(runtime).versions();
    }

    /** When each version was published or withdrawn, and play paused or resumed, oldest first. */
    public List<HistoryEntry> history() {
        return new VersionHistory(runtime).entries();
    }

    /** Whether the campaign can be played now. */
    public CampaignState state() {
        return runtime.reload().state(runtime.now());
    }

    /** What remains of each stocked prize of the version that draws now. */
    public List<StockLeft> stock() {
        CampaignVersions versions = runtime.reload();
        Instant now = runtime.now();
        Campaign campaign = versions.at(now);

        return campaign.prizes().stream()
                .filter(Prize::stocked)
                .map(prize -> PrizeLimits.left(prize, versions.stock().apply(prize.id()), campaign, now))
                .distinct()
                .toList();
    }

    /** Whether the record's stored version, given its rolls and recorded state, draws exactly what it says. */
    public boolean verify(SpinRecord record) {
        CampaignVersions known = runtime.recent();
        return (known.schedule().all().containsKey(record.draw().version()) ? known : runtime.reload()).verify(record);
    }

    /** The player's latest steps, from 1 to 1,000, newest first, led by the spins that have lapsed or come since. */
    public List<TimelineEntry> timeline(long uid, int steps) {
        return Timeline.latest(runtime, uid, CampaignRuntime.pageSize(steps));
    }

    /** The steps before the one with this {@linkplain TimelineEntry#sequence() sequence}, newest first. */
    public List<TimelineEntry> timeline(long uid, int steps, long beforeSequence) {
        return Timeline.before(runtime, uid, CampaignRuntime.pageSize(steps), beforeSequence);
    }

    /**
     * Why one spin would be refused at this moment; empty if it would go through. It writes nothing.
     *
     * @param wheel the wheel that the host would name, or empty for the player's stage
     */
    public Optional<SpinRejectedException.Reason> refusal(long uid, String wheel) {
        // The rolls are thrown away with the change, and no real spin gets them.
        DrawCommand.Request one = new DrawCommand.Request(false, wheel, Set.of(), 1, null);
        DrawCommand<Integer> spin = new DrawCommand<>(one, "", ReplayableRandom.secure(), List::size);
        try {
            read(
                    uid,
                    null,
                    (versions, view, now) -> spin.apply(versions, view, now).withoutChange());
            return Optional.empty();
        } catch (SpinRejectedException e) {
            return Optional.of(e.reason());
        }
    }

    /** What {@link SpinEngine#revoke} would answer at this moment. It writes nothing, and so blocks no key. */
    public Revocation previewRevoke(long uid, String key) {
        StoredText.checkKey(key);
        return read(
                uid,
                key,
                (versions, view, now) ->
                        GrantRules.revoke(versions, view, now, key).withoutChange());
    }

    /**
     * Does {@link SpinEngine#revoke}, whose figures {@link #previewRevoke} gives from then on.
     *
     * @return whether this call revoked the key: false if another has, even at the same moment, or the player is erased
     */
    public boolean revoke(long uid, String key) {
        StoredText.checkKey(key);
        PlayerCommand<Boolean> rule = (versions, view, now) -> {
            Optional<Change> change =
                    GrantRules.revoke(versions, view, now, key).change();
            return new Outcome<>(change.isPresent(), change);
        };
        return new PlayerUpdate<>(runtime, Operation.REVOKE, uid, key, rule, null).await();
    }

    /** The grant or purchase with this key, whoever got it. It is empty once the entry is purged or erased. */
    public Optional<LedgerEntry> findGrant(String key) {
        StoredText.checkKey(key);
        return runtime.awaitLong(call -> runtime.repository().books().grant(campaignId, StoredText.sha256(key), call));
    }

    /** What a key has done to the player, oldest first: a grant, purchase or repair, and its refund. */
    public List<LedgerEntry> ledger(long uid, String key) {
        StoredText.checkKey(key);
        return read(
                uid,
                key,
                (versions, view, now) -> Outcome.unchanged(view.entries(StoredText.sha256(key)).stream()
                        .sorted(Comparator.comparingLong(LedgerEntry::sequence))
                        .toList()));
    }

    /** Checks every player's books, every record's draw, every stock and every version's hash against the stored rows. It reads the whole campaign. */
    public Reconciliation reconcile() {
        return reports.reconcile();
    }

    /** Checks only the players who were written at or after this instant, and no stock. Its sums are theirs alone. */
    public Reconciliation reconcile(Instant activeSince) {
        return reports.reconcile(activeSince);
    }

    /**
     * Removes the records, ledger entries and paid payouts that are older than an instant, in short commits. No
     * player's spins or counts change. A player's history stays from the first payout that is not paid, and a grant
     * stays while a refund could take any of it back. After a failure, call it again.
     *
     * <p>From then on, totals, fairness reports and exports of records throw a {@link ConflictException} for a period
     * that starts earlier, and a key whose history is gone gets {@code KEY_PURGED}.
     *
     * @return how many records and ledger entries it removed
     * @throws IllegalArgumentException if the instant is less than two days ago
     */
    public long purgeBefore(Instant instant) {
        return Purge.before(runtime, instant);
    }

    /** What was won from one instant to just before another. */
    public Totals totals(Instant from, Instant to) {
        return reports.totals(from, to);
    }

    /** Whether the prizes drawn from one instant to just before another came as often as their chances say. */
    public Fairness fairness(Instant from, Instant to) {
        return FairnessTally.of(runtime, from, to, version -> true);
    }

    /** The same, for the draws of one version. */
    public Fairness fairness(Instant from, Instant to, int version) {
        return FairnessTally.of(runtime, from, to, drew -> drew == version);
    }

    /**
     * Streams the records made from one instant to just before another, oldest first, on the calling thread.
     *
     * @return the instant before which the export is complete for good. It is {@code to}, unless that is so recent
     *     that commits may still be on their way. Start the next export there, and drop repeated spin ids.
     */
    public Instant exportRecords(Instant from, Instant to, Consumer<SpinRecord> sink) {
        return reports.exportRecords(from, to, sink);
    }

    /** Like {@link #exportRecords}, with the newest text id of each record's player, which is empty for a numeric uid. */
    public Instant exportRecordsWithTextIds(Instant from, Instant to, BiConsumer<SpinRecord, String> sink) {
        return reports.exportPages(from, to, page -> {
            LongFunction<String> texts = runtime.node()
                    .textIds()
                    .newest(page.stream().map(SpinRecord::uid).toList());
            page.forEach(record -> sink.accept(record, texts.apply(record.uid())));
        });
    }

    /** Streams the uid and the count of each player who holds kept spins, in order of uid. */
    public void unspentKeptSpins(BiConsumer<Long, Long> sink) {
        reports.unspentKeptSpins(sink);
    }

    /** Everything stored about the player in this campaign, all in memory at once. */
    public PlayerExport exportPlayer(long uid) {
        return PlayerRows.all(runtime, uid).export(runtime.node().textIds().all(uid));
    }

    /**
     * Streams the same in pages of up to 1,000 steps of the player's history, oldest first, on the calling thread. Each
     * page has the player's state as of the first.
     *
     * @throws ConflictException if the player is erased or purged meanwhile
     */
    public void exportPlayer(long uid, Consumer<PlayerExport> pages) {
        List<String> textIds = runtime.node().textIds().all(uid);
        if (!PlayerRows.eachPage(runtime, uid, page -> pages.accept(page.export(textIds)))) {
            throw new ConflictException("The player was erased or purged during the export");
        }
    }

    /**
     * Deletes the player's rows in this campaign, and books the remaining spins as lapsed. Totals keep the wins, with
     * no owner. A tombstone stays, so the player cannot play, be granted spins or be imported again.
     *
     * @throws ConflictException while a payout of the player is pending or parked
     */
    public void erase(long uid) {
        Erasure.erase(runtime, uid);
    }

    /**
     * Takes a player over from another service. Spins granted here in the meantime are kept.
     *
     * @return false if the same data was imported before
     * @throws ConflictException if other data was imported, the player has drawn here, or a count does not fit the campaign
     */
    public boolean importPlayer(long uid, PlayerImport data) {
        return importing(uid, data).await();
    }

    /**
     * Does {@link #importPlayer} for each, many to a commit. After a failure, call it again.
     *
     * @return how many had not been imported before
     * @throws ConflictException naming the players who were refused, after importing all the others
     */
    public long importPlayers(Map<Long, PlayerImport> players) {
        return BulkUpdate.update(players, this::importing);
    }

    private PlayerUpdate<Boolean> importing(long uid, PlayerImport data) {
        Objects.requireNonNull(data, "data");
        PlayerCommand<Boolean> rule = (versions, view, now) -> new ImportRules(versions, view, now).take(data);
        return new PlayerUpdate<>(runtime, Operation.IMPORT, uid, null, rule, null);
    }

    /** Each count that the version in effect keeps for the player, by a name such as {@code pity:five}. */
    public SortedMap<String, Long> counts(long uid) {
        return read(uid, null, PlayerCounts::read);
    }

    /**
     * Sets one of the player's {@link #counts}, and records that in the ledger.
     *
     * @param key used once for good, like a grant's
     * @param reason 1 to 64 characters for the timeline
     * @return false if the key has done this before
     * @throws ConflictException if the key has done something else, or the player cannot have this count
     */
    public boolean setCount(long uid, String count, long value, String key, String reason) {
        Repair.checkArguments(key, reason);
        if (value < 0 || value > Grant.MAX_SPINS) {
            throw new IllegalArgumentException(count + " must be from 0 to " + Grant.MAX_SPINS + ", not " + value);
        }
        return repair(
                uid,
                key,
                (versions, view, now) -> new Repair(versions, view, now, LedgerEntry.Kind.SET_COUNT, key, reason)
                        .setCount(count, value));
    }

    /**
     * Cancels a payout that no handler has tried, so that it is never delivered and holds up no erasure. The win stays in the
     * records, and in the player's counts. The key and the reason are as for {@link #setCount}.
     *
     * @param returnStock whether the prize goes back into its stock, which one win can do once
     * @return false if the key has done this before
     * @throws ConflictException if the key has done something else, the payout is not owed or is a refund, a dispatcher
     *     holds it or {@linkplain #cancelTriedPayout has tried it}, or there is no stock to return
     */
    public boolean cancelPayout(long uid, String payoutKey, boolean returnStock, String key, String reason) {
        return repair(uid, key, new Cancellation(payoutKey, returnStock, false, key, reason));
    }

    /**
     * The same, also for a payout whose attempts threw or timed out. Any of those may have paid it, or may yet, and only
     * your wallet knows. So call this once the wallet has not paid the payout's key, and will refuse it.
     */
    public boolean cancelTriedPayout(long uid, String payoutKey, boolean returnStock, String key, String reason) {
        return repair(uid, key, new Cancellation(payoutKey, returnStock, true, key, reason));
    }

    /**
     * Makes the player's cycle end at an instant, or at once if that has passed. Its cycle spins and progress lapse then,
     * as at any end. The key and the reason are as for {@link #setCount}.
     *
     * @return false if the key has done this before
     * @throws ConflictException if the key has done something else, or no {@code perPlayer} cycle runs past the instant
     */
    public boolean endCycle(long uid, Instant endsAt, String key, String reason) {
        return endCycle(uid, CycleEnd.at(Reports.bound(endsAt)), key, reason);
    }

    /** The same, so long after the cycle was opened: at its first stored record, or with none at the player's last step. */
    public boolean endCycle(long uid, Duration length, String key, String reason) {
        return endCycle(uid, CycleEnd.after(length), key, reason);
    }

    private boolean endCycle(long uid, CycleEnd end, String key, String reason) {
        Repair.checkArguments(key, reason);
        return repair(
                uid,
                key,
                (versions, view, now) ->
                        new Repair(versions, view, now, LedgerEntry.Kind.END_CYCLE, key, reason).endCycle(end));
    }

    /**
     * Does {@link #endCycle} for every player whose cycle runs past the instant. After a failure, call it again. Once it
     * has returned, its key ends no more cycles.
     *
     * @return how many cycles this call changed
     */
    public long endCycles(Instant endsAt, String key, String reason) {
        return new CycleEnding(runtime, CycleEnd.at(Reports.bound(endsAt)), key, reason).run();
    }

    /** The same for every cycle that would run longer than this, counted from its own opening. */
    public long endCycles(Duration length, String key, String reason) {
        return new CycleEnding(runtime, CycleEnd.after(length), key, reason).run();
    }

    private boolean repair(long uid, String key, PlayerCommand<Boolean> rule) {
        return new PlayerUpdate<>(runtime, Operation.REPAIR, uid, key, rule, null).await();
    }

    private <T> T read(long uid, @Nullable String key, PlayerCommand<T> rule) {
        return new PlayerUpdate<>(runtime, null, uid, key, rule, null).await();
    }

    /** The count and age of what is not yet paid. */
    public PayoutBacklog payoutBacklog() {
        return runtime.awaitLong(call -> runtime.repository().payouts().backlog(campaignId, call));
    }

    /** The payouts that have been parked longest, up to a limit from 1 to 1,000. */
    public List<Payout> parkedPayouts(int limit) {
        return parkedPayouts(limit, 0);
    }

    /** A later page of the same: it leaves out the first {@code offset} of those that are parked now. */
    public List<Payout> parkedPayouts(int limit, long offset) {
        int size = CampaignRuntime.pageSize(limit);
        if (offset < 0) {
            throw new IllegalArgumentException("offset must be at least 0, not " + offset);
        }
        return runtime.node()
                .textIds()
                .named(runtime.await(call -> runtime.repository().payouts().parked(campaignId, size, offset, call)));
    }

    /** Gives a parked payout a fresh set of attempts, under the same key. Returns false if none such is parked. */
    public boolean redrive(String payoutKey) {
        return redriveParked(StoredText.check("payoutKey", payoutKey, 32)) > 0;
    }

    /** Redrives every parked payout, and counts them. */
    public int redriveAll() {
        return redriveParked(null);
    }

    private int redriveParked(@Nullable String key) {
        Instant now = runtime.checkedNow();
        return runtime.awaitLong(call -> runtime.repository().payouts().redrive(campaignId, key, now, call));
    }
}
