package dev.luckyreward.internal.rules;

import dev.luckyreward.CampaignState;
import dev.luckyreward.PlayerStatus;
import dev.luckyreward.SpinRecord.PaidWith;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Quote;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Target;
import dev.luckyreward.internal.rules.Counter.Period;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.PlayerState.CurrentCycle;
import dev.luckyreward.port.PlayerState.Phase;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A working copy of a stored player, brought up to the present: what has ended has lapsed, and today's spins are in. */
public final class Player {
    /** The end of the one cycle of a campaign that has no cycles. */
    private static final Instant NEVER = Instant.parse("9999-12-31T23:59:59.999Z");

    final long uid;
    public final Instant now;
    private final Schedule schedule;
    final Outline version;
    public final Draws draws;
    final Campaign campaign;
    final CampaignState campaignState;
    public final SpinBalance balance;
    public final Counters counters;
    private long sequence;
    private long day;
    private CurrentCycle cycle;
    private String importHash;

    /** Refuses a player who is erased. */
    public Player(CampaignVersions versions, PlayerState stored, Instant clock) {
        if (stored.erased()) {
            throw new SpinRejectedException(Reason.PLAYER_ERASED);
        }
        uid = stored.uid();
        // A node whose clock lags must not take the player back to an earlier day, cycle or version.
        now = clock.isBefore(stored.seenAt()) ? stored.seenAt() : clock;
        schedule = versions.schedule();
        version = versions.outlineAt(now);
        draws = versions.loader().apply(version);
        campaign = draws.campaign();
        campaignState = versions.state(now);
        balance = new SpinBalance(stored.spins());
        counters = MigratedCounts.of(stored, versions);
        sequence = stored.sequence();
        day = stored.day();
        cycle = stored.cycle();
        importHash = stored.importHash();
        rollOver(stored.seenAt());
    }

    private void rollOver(Instant lastWrite) {
        if (cycle.phase() != Phase.NO_CHEST && hasEnded(cycle)) {
            if (isPlaying()) {
                counters.end(Period.CYCLE_IN_PLAY);
            }
            balance.lapseCycle();
            cycle = new CurrentCycle(cycle.cycleId(), Phase.NO_CHEST, cycle.endsAt(), 0, null);
        }
        if (cycle.phase() == Phase.NO_CHEST) {
            counters.end(Period.CYCLE);
        }
        if (campaign.cycle().isEmpty() && isPlaying()) {
            // No next cycle would bring a new target, so this one follows the version in effect.
            cycle = new CurrentCycle(
                    cycle.cycleId(),
                    Phase.PLAYING,
                    NEVER,
                    cycle.myAmount(),
                    campaign.target().orElse(null));
        }
        long today = today();
        boolean newDay = campaign.dayAt(lastWrite) < today;
        if (newDay) {
            counters.end(Period.DAY);
        }
        RefillingSpins refilling = refilling();
        if (refilling != null) {
            balance.adjustDaily(isRunning() ? refilling.held() : 0);
        } else if (today > day) {
            // Until the day's first draw, the allowance follows the versions, even if a grant has stored it.
            if (newDay) {
                balance.renewDaily(0);
            }
            balance.adjustDaily(
                    isRunning() ? schedule.allowance(version, campaign.day().orElseThrow(), now) : 0);
        }
    }

    private @Nullable RefillingSpins refilling() {
        return version.refill() == null ? null : new RefillingSpins(schedule, version, counters, now);
    }

    /** Spends a spin of the kind that lapses soonest. */
    PaidWith spend() {
        PaidWith paidWith = balance.spend();
        RefillingSpins refilling = paidWith == PaidWith.DAILY ? refilling() : null;
        if (refilling != null) {
            refilling.spend();
        }
        return paidWith;
    }

    /** The cycle that is opened at this instant by a player whose last one had this id. */
    CurrentCycle cycleOpenedAt(Instant openedAt, long lastId) {
        return new CurrentCycle(
                campaign.cycle().map(kind -> kind.idAt(openedAt, lastId)).orElse(1L),
                Phase.PLAYING,
                campaign.cycle().map(kind -> kind.endAfter(openedAt)).orElse(NEVER),
                0,
                campaign.target().orElse(null));
    }

    /** Begins the next cycle, unless one is running. Only a draw stores that; a query does it to see what a draw would. */
    public void beginCycle() {
        if (cycle.phase() == Phase.NO_CHEST) {

            enter(cycleOpenedAt(now, cycle.cycleId()));
        }
    }

    /** The table of the next spin, on the named wheel or else at the player's stage. */
    public DrawTable wheel(String name) {
        return draws.wheel(name, counters, cycle.myAmount());
    }

    /** What the next spins would cost, once the cycle has begun. */
    public Quote quote(String wheel, int spins) {
        return Prices.quote(draws, wheel(wheel), counters, spins);
    }

    /** The table, once the counts say which of its unique prizes the player has won, or owns by the host's word. */
    public DrawTable owning(Set<String> prizeIds, DrawTable table) {
        table.unique().mark(counters, prizeIds::contains);
        return table;
    }

    /** A draw makes today's allowance final. */
    void fixAllowance() {
        day = Math.max(day, today());
    }

    /** For showing only. The end of a campaign is never stored as a lapse, because a later version can extend it. */
    public void lapseIfEnded() {
        if (campaignState == CampaignState.ENDED) {
            balance.attachWaiting();
            balance.lapseCycle();
            balance.renewDaily(0);
        }
    }

    /** A calendar cycle has ended once the period's id is higher. Going by its stored end could, after a change to the
     * time-zone rules, open the same id twice. */
    boolean hasEnded(CurrentCycle opened) {
        return campaign.cycle().orElse(null) instanceof Cycle.Calendar calendar
                ? calendar.idAt(now) > opened.cycleId()
                : !now.isBefore(opened.endsAt());
    }

    long today() {
        return campaign.dayAt(now);
    }

    void setAllowance(long forDay, long spins) {
        day = forDay;
        balance.renewDaily(spins);
    }

    /** The player held so many at this instant, when the wait for the next began. */
    void setRefillingSpins(long held, Instant since) {
        RefillingSpins.store(counters, held, since.toEpochMilli(), version.number());
        balance.renewDaily(isRunning() ? new RefillingSpins(schedule, version, counters, now).held() : 0);
    }

    private boolean isRunning() {
        return campaignState == CampaignState.OPEN || campaignState == CampaignState.PAUSED;
    }

    CurrentCycle cycle() {
        return cycle;
    }

    boolean isPlaying() {
        return cycle.phase() == Phase.PLAYING;
    }

    void enter(CurrentCycle next) {
        cycle = next;
        if (isPlaying()) {
            balance.attachWaiting();
        }
    }

    /** Adds the progress that a prize gave, and returns the target's reward if this reaches it. */
    @Nullable
    Reward advance(Reward won) {
        Target target = cycle.target();
        Progress progress = new Progress(cycle.myAmount(), target).after(won);
        Phase phase = progress.isComplete() ? Phase.COMPLETE : Phase.PLAYING;
        cycle = new CurrentCycle(cycle.cycleId(), phase, cycle.endsAt(), progress.myAmount(), target);
        if (target == null || !progress.isComplete()) {
            return null;
        }
        counters.end(Period.CYCLE_IN_PLAY);
        return target.reward();
    }

    void markImported(String hash) {
        importHash = hash;
    }

    /** The player's next step as a ledger entry, once the balance has changed. */
    LedgerEntry book(
            LedgerEntry.Kind kind, String key, String reason, boolean kept, long requested, long spins, long position) {
        return new LedgerEntry(
                uid,
                nextSequence(),
                now,
                kind,
                key,
                reason,
                kept,
                requested,
                spins,
                position,
                balance.held(),
                balance.book(),
                Map.of());
    }

    long nextSequence() {
        return ++sequence;
    }

    PlayerState state() {
        return new PlayerState(uid, sequence, now, day, balance.spins(), cycle, counters.stored(), importHash, false);
    }

    public PlayerStatus status() {
        lapseIfEnded();
        boolean running = cycle.phase() != Phase.NO_CHEST;
        if (!campaign.hasChest() && !running) {
            // The next spin begins the cycle, so the spins that wait for it can be spent.
            balance.attachWaiting();
        }
        long cycleId = cycle.cycleId();
        Instant end = running && campaign.cycle().isPresent() ? cycle.endsAt() : null;
        if (campaign.cycle().orElse(null) instanceof Cycle.Calendar calendar) {
            cycleId = calendar.idAt(now);
            end = calendar.endAfter(now);
        }

        RefillingSpins refilling = campaignState == CampaignState.ENDED ? null : refilling();
        PlayerState.Spins spins = balance.spins();
        return new PlayerStatus(
                cycleId,
                running || !campaign.hasChest(),
                cycle.phase() == Phase.COMPLETE,
                balance.available(),
                spins.daily(),
                spins.cycle(),
                spins.kept(),
                spins.waiting(),
                cycle.myAmount(),
                running ? cycle.target() : campaign.target().orElse(null),
                end == null ? null : campaign.endsAt().filter(end::isAfter).orElse(end),
                campaign.day().map(calendar -> calendar.endAfter(now)).orElse(null),
                refilling == null ? null : refilling.nextAt(),
                counters.get(Counter.SPINS_MADE),
                draws.stage(counters, cycle.myAmount())
                        .map(table -> table.wheel().name())
                        .orElse(""),
                campaignState);
    }
}
