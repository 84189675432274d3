package dev.luckyreward.internal.rules;

import dev.luckyreward.CampaignState;
import dev.luckyreward.PlayerStatus;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Target;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.PlayerState.CurrentCycle;
import dev.luckyreward.port.PlayerState.Phase;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A working copy of a stored player, brought up to the present: what has ended has lapsed, and today's spins are in. */
public final class Player {
    final long uid;
    public final Instant now;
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
        draws = versions.drawsAt(now);
        campaign = draws.campaign();
        campaignState = versions.state(campaign, now);
        balance = new SpinBalance(stored.spins());
        counters = new Counters(stored.counters());
        counters.upgrade(() -> versions.pityPrizesAtUpgrade(stored.seenAt()));
        sequence = stored.sequence();
        day = stored.day();
        cycle = stored.cycle();
        importHash = stored.importHash();
        rollOver(stored.seenAt());
    }

    private void rollOver(Instant lastWrite) {
        if (cycle.phase() != Phase.NO_CHEST && hasEnded(cycle)) {
            if (isPlaying()) {
                counters.forgetGrants();
            }
            balance.lapseCycle();
            cycle = new CurrentCycle(cycle.cycleId(), Phase.NO_CHEST, cycle.endsAt(), 0, null);
        }
        long today = today();
        if (today > day) {
            // Until the day's first draw, the allowance follows the version in effect, whether or not a grant has
            // stored it.
            if (campaign.dayAt(lastWrite) < today) {
                balance.renewDaily(0);
            }
            boolean running = campaignState == CampaignState.OPEN || campaignState == CampaignState.PAUSED;
            balance.adjustDaily(running ? campaign.dailySpins() : 0);
        }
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

    /** A calendar cycle ends by its id, so that new time-zone rules can never open one id twice. */
    boolean hasEnded(CurrentCycle opened) {
        return campaign.cycle() instanceof Cycle.Calendar calendar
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

    /** Adds progress, and returns the target's reward if this reaches it. */
    @Nullable
    Reward advance(long progress) {
        long amount = Math.addExact(cycle.myAmount(), progress);
        Target target = cycle.target();
        Reward earned = target != null && amount >= target.amount() ? target.reward() : null;
        cycle = new CurrentCycle(
                cycle.cycleId(), earned == null ? Phase.PLAYING : Phase.COMPLETE, cycle.endsAt(), amount, target);
        if (earned != null) {
            counters.forgetGrants();
        }
        return earned;
    }

    void markImported(String hash) {
        importHash = hash;
    }

    long nextSequence() {
        return ++sequence;
    }

    PlayerState state() {
        return new PlayerState(uid, sequence, now, day, balance.spins(), cycle, counters.counts(), importHash, false);
    }

    public PlayerStatus status() {
        lapseIfEnded();
        boolean opened = cycle.phase() != Phase.NO_CHEST;
        long cycleId = cycle.cycleId();
        Instant end = opened ? cycle.endsAt() : null;
        if (campaign.cycle() instanceof Cycle.Calendar calendar) {
            cycleId = calendar.idAt(now);
            end = calendar.endAfter(now);
        }
        PlayerState.Spins spins = balance.spins();
        return new PlayerStatus(
                cycleId,
                opened,
                cycle.phase() == Phase.COMPLETE,
                balance.available(),
                spins.daily(),
                spins.cycle(),
                spins.kept(),
                spins.waiting(),
                cycle.myAmount(),
                opened ? cycle.target() : campaign.target().orElse(null),
                end == null ? null : campaign.endsAt().filter(end::isAfter).orElse(end),
                campaign.day().map(calendar -> calendar.endAfter(now)).orElse(null),
                campaignState);
    }
}
