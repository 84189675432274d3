package dev.luckyreward.internal.rules;

import dev.luckyreward.CampaignState;
import dev.luckyreward.ConflictException;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRecord.PaidWith;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.SpinResult;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.internal.result.SpinWin;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerState.CurrentCycle;
import dev.luckyreward.port.PlayerState.Phase;
import dev.luckyreward.port.PlayerView;
import dev.luckyreward.port.WinPeriod;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Opening the chest and spinning. Every refusal comes before the first roll. */
final class SpinRules {
    /** Leaves room for the most progress that one call can add. */
    private static final long MAX_MY_AMOUNT = 9_000_000_000_000_000_000L;

    private final Player player;
    private final PrizeLimits limits;
    private final ReplayableRandom random;
    private final String source;
    private final List<SpinResult> results = new ArrayList<>();
    private final List<SpinRecord> records = new ArrayList<>();
    private final List<Payout> payouts = new ArrayList<>();

    SpinRules(CampaignVersions versions, PlayerView view, Instant now, ReplayableRandom random, String source) {
        this.player = new Player(versions, view.player(), now);
        this.limits = new PrizeLimits(versions, player, versions.stock(), view::stock, () -> view.wins(WinPeriod.EVER));
        this.random = random.rewound();
        this.source = source;
    }

    Outcome<List<SpinResult>> openChest() {
        requireOpenCycle();
        refuseIf(player.isPlaying(), Reason.CHEST_ALREADY_OPENED);
        Campaign campaign = player.campaign;
        long cycleId = campaign.cycle().idAt(player.now, player.cycle().cycleId());
        Instant end = campaign.cycle().endAfter(player.now);
        player.enter(new CurrentCycle(
                cycleId, Phase.PLAYING, end, 0, campaign.target().orElse(null)));
        draw(PaidWith.CHEST);
        return decided();
    }

    Outcome<List<SpinResult>> spin(int count) {
        requireOpenCycle();
        refuseIf(!player.isPlaying(), Reason.CHEST_NOT_OPENED);
        refuseIf(player.balance.available() < count, Reason.NO_SPINS);
        if (player.cycle().myAmount() > MAX_MY_AMOUNT) {
            throw new ConflictException(
                    "myAmount is " + player.cycle().myAmount() + ", and another spin could overflow it");
        }
        for (int i = 0; i < count && player.isPlaying(); i++) {
            draw(player.balance.spend());
        }
        return decided();
    }

    private void requireOpenCycle() {
        CampaignState state = player.campaignState;
        refuseIf(state == CampaignState.NOT_STARTED || state == CampaignState.ENDED, Reason.CAMPAIGN_CLOSED);
        refuseIf(state == CampaignState.PAUSED, Reason.CAMPAIGN_PAUSED);
        refuseIf(player.cycle().phase() == Phase.COMPLETE, Reason.CYCLE_COMPLETE);
    }

    private void draw(PaidWith paidWith) {
        boolean fromChestTable = paidWith == PaidWith.CHEST && player.campaign.hasChestTable();
        DrawTable table = fromChestTable ? player.draws.chest() : player.draws.wheel();
        long misses = player.counters.misses(table);
        List<String> passedOver = table.passedOver(misses, limits::availability);
        Draw draw = table.draw(misses, passedOver, limits::take, random.dice(table, misses, passedOver));
        player.fixAllowance();
        if (!fromChestTable) {
            player.counters.countSpin(table, draw.prizeId());
        }
        Reward won = draw.reward();
        player.balance.add(won.amountOf(Reward.Kind.SPINS), paidWith == PaidWith.KEPT, true);
        Reward targetReward = player.advance(won.amountOf(Reward.Kind.PROGRESS));

        long sequence = player.nextSequence();
        long cycleId = player.cycle().cycleId();
        long myAmount = player.cycle().myAmount();
        String spinId = paidWith == PaidWith.CHEST
                ? "auto_first:" + player.uid + ":" + cycleId
                : "manual:" + player.uid + ":" + cycleId + ":" + random.token();
        if (won.kind() == Reward.Kind.ASSET) {
            owe(sequence, Payout.Cause.PRIZE, won);
        }
        if (targetReward != null) {
            owe(sequence, Payout.Cause.TARGET, targetReward);
        }
        records.add(new SpinRecord(
                player.uid,
                sequence,
                spinId,
                cycleId,
                source,
                player.now,
                paidWith,
                draw,
                myAmount,
                targetReward,
                player.balance.held(),
                player.balance.book()));
        results.add(new SpinWin(
                spinId, draw.prizeId(), won, player.balance.available(), myAmount, cycleId, targetReward, false));
    }

    private void owe(long sequence, Payout.Cause cause, Reward reward) {
        payouts.add(new Payout(
                random.token() + random.token(),
                player.uid,
                sequence,
                cause,
                reward.asset(),
                reward.amount(),
                player.now,
                Payout.State.PENDING,
                0,
                player.now,
                ""));
    }

    private Outcome<List<SpinResult>> decided() {
        return Outcome.writing(
                List.copyOf(results),
                new Change(player.state(), records, payouts, limits.changes(), List.of(), List.of()));
    }

    private static void refuseIf(boolean refused, Reason reason) {
        if (refused) {
            throw new SpinRejectedException(reason);
        }
    }
}
