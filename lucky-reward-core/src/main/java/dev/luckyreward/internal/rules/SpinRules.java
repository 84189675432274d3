package dev.luckyreward.internal.rules;

import dev.luckyreward.CampaignState;
import dev.luckyreward.ConflictException;
import dev.luckyreward.Order;
import dev.luckyreward.Rollover;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRecord.PaidWith;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.SpinResult;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.internal.result.SpinWin;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerState.Phase;
import dev.luckyreward.port.PlayerView;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Opening the chest and spinning. Every refusal comes before the first roll. */
final class SpinRules {
    /** Leaves room for the most progress that one call can add. */
    private static final long MAX_MY_AMOUNT = 9_000_000_000_000_000_000L;

    private final PlayerView view;
    private final Player player;
    private final PrizeLimits limits;
    private final ReplayableRandom random;
    private final String campaignId;
    private final String source;
    private final Instant calledAt;
    private final List<SpinRecord> records = new ArrayList<>();
    private final List<Payout> payouts = new ArrayList<>();
    private @Nullable Map<String, Long> dormant;
    private Set<String> owned = Set.of();
    private String orderKey = "";
    private SpinRecord.@Nullable Payment payment;

    SpinRules(CampaignVersions versions, PlayerView view, Instant now, ReplayableRandom random, String source) {
        this.campaignId = versions.campaignId();
        this.view = view;
        this.player = new Player(versions, view.player(), now);
        this.limits = new PrizeLimits(player, versions.stock(), view::stock);
        this.random = random.rewound();
        this.source = source;
        this.calledAt = now;
    }

    /** Leaves these out of the draws, if they are unique. */
    SpinRules owning(Set<String> prizeIds) {
        owned = prizeIds;
        return this;
    }

    Outcome<List<SpinResult>> openChest() {
        requireOpenCycle();
        if (!player.campaign.hasChest()) {
            throw new SpinRejectedException(Reason.CHEST_ALREADY_OPENED, "This campaign has no chest");
        }
        refuseIf(player.isPlaying(), Reason.CHEST_ALREADY_OPENED);
        beginCycle();
        draw(player.owning(owned, player.draws.chest()), PaidWith.CHEST);
        return outcome(List.of(), List.of());
    }

    Outcome<List<SpinResult>> spin(String wheel, int count) {
        requireSpinnable(wheel, 1);
        refuseIf(player.balance.available() < count, Reason.NO_SPINS);
        drawUpTo(count, wheel, player::spend);
        return outcome(List.of(), List.of());
    }

    Outcome<List<SpinResult>> buyAndSpin(String wheel, Order order) {
        GrantKey key = GrantKey.read(view, order.key());
        Optional<List<SpinResult>> earlier = replay(key, wheel, order.spins());
        if (earlier.isPresent()) {
            return Outcome.unchanged(earlier.get());
        }
        readyFor(wheel, order);
        return buy(wheel, order, key, null);
    }

    /** The player just before the order's first draw. It refuses an order that cannot be drawn. */
    Player readyFor(String wheel, Order order) {
        int version = player.campaign.version();
        int seen = order.seenVersion().orElse(version);
        if (seen != version) {
            throw new SpinRejectedException(
                    Reason.OFFER_CHANGED, "Version " + version + " would draw, not version " + seen);
        }
        requireSpinnable(wheel, order.spins());
        return player;
    }

    /** The purchase's ledger entry comes first and its records follow, which is how a repeat finds them. */
    Outcome<List<SpinResult>> buy(String wheel, Order order, GrantKey key, SpinRecord.@Nullable Payment paid) {
        int count = order.spins();
        orderKey = order.key();
        payment = paid;
        player.balance.buy(count);
        long sequence = player.nextSequence();
        long held = player.balance.held();
        Rollover rollover = player.balance.book();
        drawUpTo(count, wheel, player.balance::spendBought);
        player.balance.keepUnspentBought();
        LedgerEntry purchase = new LedgerEntry(
                player.uid,
                sequence,
                player.now,
                LedgerEntry.Kind.PURCHASE,
                orderKey,
                wheel,
                true,
                count,
                count,
                player.balance.received(true),
                held,
                rollover,
                Map.of());
        return outcome(List.of(purchase), key.claim());
    }

    /** The results of an order that is committed; empty if its key can still be used. */
    Optional<List<SpinResult>> replay(GrantKey order, String wheel, int count) {
        LedgerEntry first = order.firstUse().orElse(null);
        if (first == null) {
            order.entry(LedgerEntry.Kind.REVOKE).ifPresent(revoke -> {
                throw new SpinRejectedException(revoke.requested() == 0 ? Reason.ORDER_REVOKED : Reason.KEY_PURGED);
            });
            return Optional.empty();
        }
        if (first.kind() != LedgerEntry.Kind.PURCHASE
                || first.requested() != count
                || !first.reason().equals(wheel)) {
            throw GrantKey.usedOtherwise(first);
        }
        List<SpinRecord> drawn = GrantKey.spinsBought(view, first);
        refuseIf(drawn.isEmpty(), Reason.KEY_PURGED);
        return Optional.of(drawn.stream().map(SpinWin::of).toList());
    }

    private void beginCycle() {
        player.beginCycle();
        dormant = player.draws.dormant().divide(player.counters, player.cycle(), view);
        LateCaps.recount(player, view, player.counters, player.now, player.cycle());
    }

    private void requireOpenCycle() {
        CampaignState state = player.campaignState;
        refuseIf(state == CampaignState.NOT_STARTED || state == CampaignState.ENDED, Reason.CAMPAIGN_CLOSED);
        refuseIf(state == CampaignState.PAUSED, Reason.CAMPAIGN_PAUSED);
        refuseIf(player.cycle().phase() == Phase.COMPLETE, Reason.CYCLE_COMPLETE);
    }

    private void requireSpinnable(String wheel, int times) {
        requireOpenCycle();
        refuseIf(!player.isPlaying() && player.campaign.hasChest(), Reason.CHEST_NOT_OPENED);
        beginCycle();
        refuseIf(!player.wheel(wheel).wheel().isOpenAt(player.now), Reason.WHEEL_CLOSED);
        player.draws.requireLeft(times, wheel, player.counters, player.cycle().myAmount(), owned);
        if (player.cycle().myAmount() > MAX_MY_AMOUNT) {
            throw new ConflictException(
                    "myAmount is " + player.cycle().myAmount() + ", and another spin could overflow it");
        }
    }

    /** Stops early at the spin that completes the cycle or leaves nothing to draw. */
    private void drawUpTo(int count, String wheel, Supplier<PaidWith> payment) {
        for (int i = 0; i < count && player.isPlaying(); i++) {
            DrawTable table = player.owning(owned, player.wheel(wheel));
            if (table.spinsLeft(player.counters) == 0) {
                return;
            }
            draw(table, payment.get());
        }
    }

    private void draw(DrawTable table, PaidWith paidWith) {
        boolean isSpin = paidWith != PaidWith.CHEST;

        if (isSpin) {
            player.draws.milestones(table).prepare(player.counters);
        }
        List<String> passedOver = table.passedOver(player.counters, limits::availability);
        Draw draw = player.draws.draw(table, isSpin, player.counters, passedOver, limits::take, random::dice);
        player.fixAllowance();
        Reward milestones = Objects.requireNonNullElse(draw.milestoneReward(), Reward.nothing());
        long spinsWon = draw.reward().amountOf(Reward.Kind.SPINS) + milestones.amountOf(Reward.Kind.SPINS);
        player.balance.add(spinsWon, paidWith == PaidWith.KEPT || paidWith == PaidWith.BOUGHT, true);
        Reward targetReward = player.advance(draw.reward());

        long sequence = player.nextSequence();
        long cycleId = player.cycle().cycleId();
        String spinId = isSpin ? newSpinId(cycleId) : "auto_first:" + player.uid + ":" + cycleId;
        List<String> payoutKeys = new ArrayList<>();
        for (int left = OwedPayouts.count(draw, targetReward); left > 0; left--) {
            payoutKeys.add(random.token() + random.token());
        }
        SpinRecord record = new SpinRecord(
                player.uid,
                sequence,
                spinId,
                cycleId,
                source,
                player.now,
                paidWith,
                draw,
                player.cycle().myAmount(),
                targetReward,
                player.balance.held(),
                player.balance.book(),
                payoutKeys,
                orderKey,
                records.isEmpty() ? payment : null);
        records.add(record);
        payouts.addAll(OwedPayouts.of(campaignId, record, Payout.State.PENDING));
    }

    /**
     * The last part is the call's time in seconds, then 64 random bits. The time keeps a player's new ids together in the
     * unique index. Without it they would land on any page, so a spin would cost more the more history there is.
     */
    private String newSpinId(long cycleId) {
        String time = HexFormat.of().toHexDigits((int) calledAt.getEpochSecond());
        return "manual:" + player.uid + ":" + cycleId + ":" + time + random.token();
    }

    private Outcome<List<SpinResult>> outcome(List<LedgerEntry> entries, List<String> claimedKeys) {
        player.counters.end(Counter.Period.CALL);
        return Outcome.writing(
                records.stream().map(SpinWin::of).toList(),
                new Change(player.state(), records, payouts, limits.changes(), entries, claimedKeys)
                        .withDormantCounts(dormant));
    }

    private static void refuseIf(boolean refused, Reason reason) {
        if (refused) {
            throw new SpinRejectedException(reason);
        }
    }
}
