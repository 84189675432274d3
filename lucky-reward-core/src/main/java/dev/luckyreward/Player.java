package dev.luckyreward;

import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Target;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.PlayerState.Phase;
import dev.luckyreward.port.PlayerState.Round;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A working copy of a stored player, brought up to the present: what has ended has lapsed, and today's spins are in. */
final class Player {
    final long uid;
    final Instant now;
    final Campaign campaign;
    final CampaignState campaignState;
    final Purse purse;
    final Counters counters;
    private long sequence;
    private long day;
    private Round round;
    private String importHash;

    /** @throws SpinRejectedException if the player is erased */
    Player(Catalog catalog, PlayerState stored, Instant clock) {
        if (stored.erased()) {
            throw new SpinRejectedException(Reason.PLAYER_ERASED);
        }
        uid = stored.uid();
        // A node whose clock lags must not take the player back to an earlier day, cycle or version.
        now = clock.isBefore(stored.seenAt()) ? stored.seenAt() : clock;
        campaign = catalog.at(now);
        campaignState = catalog.state(campaign, now);
        purse = new Purse(stored.spins());
        counters = new Counters(stored.counters());
        counters.upgrade(() -> catalog.pityPrizesAtUpgrade(stored.seenAt()));
        sequence = stored.sequence();
        day = stored.day();
        round = stored.round();
        importHash = stored.importHash();
        rollOver(stored.seenAt());
    }

    private void rollOver(Instant lastWrite) {
        if (round.phase() != Phase.NO_CHEST && hasEnded(round)) {
            if (isPlaying()) {
                counters.forgetGrants();
            }
            purse.lapseCycle();
            round = new Round(round.cycleId(), Phase.NO_CHEST, round.endsAt(), 0, null);
        }
        long today = today();
        if (today > day) {
            // Until the day's first draw, the allowance follows the version in effect, whether or not a grant has
            // stored it.
            if (campaign.dayAt(lastWrite) < today) {
                purse.renewDaily(0);
            }
            boolean running = campaignState == CampaignState.OPEN || campaignState == CampaignState.PAUSED;
            purse.adjustDaily(running ? campaign.dailySpins() : 0);
        }
    }

    /** A draw makes today's allowance final. */
    void fixAllowance() {
        day = Math.max(day, today());
    }

    /** For showing only. The end of a campaign is never stored as a lapse, because a later version can extend it. */
    void lapseIfEnded() {
        if (campaignState == CampaignState.ENDED) {
            purse.attachWaiting();
            purse.lapseCycle();
            purse.renewDaily(0);
        }
    }

    /** A calendar cycle ends by its id, so that new time-zone rules can never open one id twice. */
    boolean hasEnded(Round opened) {
        return campaign.cycle() instanceof Cycle.Calendar calendar
                ? calendar.idAt(now) > opened.cycleId()
                : !now.isBefore(opened.endsAt());
    }

    long today() {
        return campaign.dayAt(now);
    }

    void setAllowance(long forDay, long spins) {
        day = forDay;
        purse.renewDaily(spins);
    }

    Round round() {
        return round;
    }

    boolean isPlaying() {
        return round.phase() == Phase.PLAYING;
    }

    void enter(Round next) {
        round = next;
        if (isPlaying()) {
            purse.attachWaiting();
        }
    }

    /** Adds progress, and returns the target's reward if this reaches it. */
    @Nullable
    Reward advance(long progress) {
        long amount = Math.addExact(round.myAmount(), progress);
        Target target = round.target();
        Reward earned = target != null && amount >= target.amount() ? target.reward() : null;
        round = new Round(
                round.cycleId(), earned == null ? Phase.PLAYING : Phase.COMPLETE, round.endsAt(), amount, target);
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
        return new PlayerState(uid, sequence, now, day, purse.spins(), round, counters.counts(), importHash, false);
    }

    PlayerStatus status() {
        lapseIfEnded();
        boolean opened = round.phase() != Phase.NO_CHEST;
        long cycleId = round.cycleId();
        Instant end = opened ? round.endsAt() : null;
        if (campaign.cycle() instanceof Cycle.Calendar calendar) {
            cycleId = calendar.idAt(now);
            end = calendar.endAfter(now);
        }
        PlayerState.Spins spins = purse.spins();
        return new PlayerStatus(
                cycleId,
                opened,
                round.phase() == Phase.COMPLETE,
                purse.available(),
                spins.daily(),
                spins.cycle(),
                spins.kept(),
                spins.waiting(),
                round.myAmount(),
                opened ? round.target() : campaign.target().orElse(null),
                end == null ? null : campaign.endsAt().filter(end::isAfter).orElse(end),
                campaign.day().map(calendar -> calendar.endAfter(now)).orElse(null),
                campaignState);
    }
}
