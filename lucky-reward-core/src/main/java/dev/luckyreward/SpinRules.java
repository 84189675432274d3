package dev.luckyreward;

import dev.luckyreward.SpinRecord.PaidWith;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.PrizeTable;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerState.Phase;
import dev.luckyreward.port.PlayerState.Round;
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
    private final Limits limits;
    private final Luck luck;
    private final String source;
    private final List<SpinResult> results = new ArrayList<>();
    private final List<SpinRecord> records = new ArrayList<>();
    private final List<Payout> payouts = new ArrayList<>();

    SpinRules(Catalog catalog, PlayerView view, Instant now, Luck luck, String source) {
        this.player = new Player(catalog, view.player(), now);
        this.limits = new Limits(catalog, player, catalog.stock(), view::stock, () -> view.wins(WinPeriod.EVER));
        this.luck = luck.rewound();
        this.source = source;
    }

    Ruling<List<SpinResult>> openChest() {
        requireOpenCycle();
        refuseIf(player.isPlaying(), Reason.CHEST_ALREADY_OPENED);
        Campaign campaign = player.campaign;
        long cycleId = campaign.cycle().idAt(player.now, player.round().cycleId());
        Instant end = campaign.cycle().endAfter(player.now);
        player.enter(new Round(cycleId, Phase.PLAYING, end, 0, campaign.target().orElse(null)));
        draw(PaidWith.CHEST);
        return ruling();
    }

    Ruling<List<SpinResult>> spin(int count) {
        requireOpenCycle();
        refuseIf(!player.isPlaying(), Reason.CHEST_NOT_OPENED);
        refuseIf(player.purse.available() < count, Reason.NO_SPINS);
        if (player.round().myAmount() > MAX_MY_AMOUNT) {
            throw new ConflictException(
                    "myAmount is " + player.round().myAmount() + ", and another spin could overflow it");
        }
        for (int i = 0; i < count && player.isPlaying(); i++) {
            draw(player.purse.spend());
        }
        return ruling();
    }

    private void requireOpenCycle() {
        CampaignState state = player.campaignState;
        refuseIf(state == CampaignState.NOT_STARTED || state == CampaignState.ENDED, Reason.CAMPAIGN_CLOSED);
        refuseIf(state == CampaignState.PAUSED, Reason.CAMPAIGN_PAUSED);
        refuseIf(player.round().phase() == Phase.COMPLETE, Reason.CYCLE_COMPLETE);
    }

    private void draw(PaidWith paidWith) {
        boolean fromChestTable = paidWith == PaidWith.CHEST && player.campaign.hasChestTable();
        PrizeTable table = fromChestTable ? player.campaign.chest() : player.campaign.wheel();
        long misses = player.counters.misses(table);
        List<String> passedOver = table.passedOver(misses, limits::availability);
        Draw draw = table.draw(misses, passedOver, limits::take, luck.dice(table, misses, passedOver));
        player.fixAllowance();
        if (!fromChestTable) {
            player.counters.countSpin(table, draw.prizeId());
        }
        Reward won = draw.reward();
        player.purse.add(won.amountOf(Reward.Kind.SPINS), paidWith == PaidWith.KEPT, true);
        Reward targetReward = player.advance(won.amountOf(Reward.Kind.PROGRESS));

        long sequence = player.nextSequence();
        long cycleId = player.round().cycleId();
        long myAmount = player.round().myAmount();
        String spinId = paidWith == PaidWith.CHEST
                ? "auto_first:" + player.uid + ":" + cycleId
                : "manual:" + player.uid + ":" + cycleId + ":" + luck.token();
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
                player.purse.held(),
                player.purse.book()));
        results.add(new SpinResult(
                spinId, draw.prizeId(), won, player.purse.available(), myAmount, cycleId, targetReward, false));
    }

    private void owe(long sequence, Payout.Cause cause, Reward reward) {
        payouts.add(new Payout(
                luck.token() + luck.token(),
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

    private Ruling<List<SpinResult>> ruling() {
        return Ruling.writing(
                List.copyOf(results),
                new Change(player.state(), records, payouts, limits.changes(), List.of(), List.of()));
    }

    private static void refuseIf(boolean refused, Reason reason) {
        if (refused) {
            throw new SpinRejectedException(reason);
        }
    }
}
