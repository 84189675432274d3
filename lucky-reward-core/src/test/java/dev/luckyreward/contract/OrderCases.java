package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertConflict;
import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static dev.luckyreward.contract.Waiting.together;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import dev.luckyreward.Grant;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.ManualRefunds;
import dev.luckyreward.Order;
import dev.luckyreward.OutcomeUnknownException;
import dev.luckyreward.Revocation;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.SpinResult;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.Payments;
import dev.luckyreward.books.TimelineEntry;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Price;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.payout.Charge;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerState;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Orders that the host's wallet pays for. */
interface OrderCases {
    Prize RANGE = Prize.of("range", 1, Reward.progress(1, 1_000_000_000));

    private static Campaign.Builder selling(Rig rig) {
        return Campaign.builder(rig.id)
                .wheel(Wheel.named("", RANGE).price(Price.of("gem", 160).forSpins(10, 1_500)));
    }

    private static SpinEngine withGems(Rig rig, long gems) {
        rig.wallet.give(UID, "gem", gems);
        return rig.start(selling(rig));
    }

    private static void leaveOpenAndPaid(Rig rig, SpinEngine engine, Order order) {
        rig.wallet.loseNextReply();
        assertThatExceptionOfType(OutcomeUnknownException.class).isThrownBy(() -> engine.purchase(UID, WEB, order));
    }

    /** Lets the open orders fall due, and counts those that a dispatcher settles. No handler may see one. */
    private static int settle(Rig rig, SpinEngine engine) {
        rig.advance(Duration.ofMinutes(2));
        return rig.dispatcher(
                        engine.payouts(payout -> assertThat(payout.cause()).isNotEqualTo(Payout.Cause.ORDER)))
                .drain();
    }

    private static void assertGems(Rig rig, SpinEngine engine, long left, long charged, long refunded) {
        Map<String, Payments> moved = charged == 0 ? Map.of() : Map.of("gem", new Payments(charged, refunded));
        assertThat(rig.wallet.balance(UID, "gem")).as("gems left").isEqualTo(left);
        assertThat(engine.operator().totals(Instant.EPOCH, Instant.MAX).payments())
                .isEqualTo(moved);
        assertThat(engine.operator().reconcile().payments()).isEqualTo(moved);
        assertThat(engine.operator().payoutBacklog().pending())
                .as("open orders")
                .isZero();
    }

    @Test
    default void aPurchaseChargesOnceAndItsRecordsNameTheOrder(Rig rig) {
        SpinEngine engine = withGems(rig, 1_600);
        Order order = Order.of(Rig.AWKWARD_TEXT + "\n", 10);

        List<SpinResult> won = engine.purchase(UID, WEB, order);

        assertThat(engine.purchase(UID, WEB, order)).hasSize(10).isEqualTo(won);
        assertThat(rig.wallet.debits)
                .extracting(Charge::campaignId, Charge::uid, Charge::orderKey, Charge::asset, Charge::amount)
                .containsExactly(tuple(rig.id, UID, order.key(), "gem", 1_500L));
        List<SpinRecord> records = engine.records(UID, 99);
        assertThat(records).extracting(SpinRecord::orderKey).hasSize(10).containsOnly(order.key());
        assertThat(records.get(9).payment()).isEqualTo(new SpinRecord.Payment("gem", 1_500, 10));
        assertGems(rig, engine, 100, 1_500, 0);
        assertThat(engine.operator().totals(Instant.EPOCH, Instant.MAX).lines()).hasSize(1);
        assertThat(settle(rig, engine)).isZero();
        assertConflict("10 bought spins", () -> engine.purchase(UID, WEB, Order.of(order.key(), 1)));
    }

    @Test
    default void aChargeNamesThePlayersTextId(Rig rig) {
        LuckyReward events = rig.entryPoint();
        long uid = events.uid("account of " + rig.id);
        rig.wallet.give(uid, "gem", 160);

        ManualRefunds.on(events.publish(selling(rig).build())).purchase(uid, WEB, Order.of("order", 1));

        assertThat(rig.wallet.debits).extracting(Charge::textId).containsExactly("account of " + rig.id);
    }

    @Test
    default void tooLittleMoneyIsARefusalThatLeavesTheKeyUnused(Rig rig) {
        SpinEngine engine = withGems(rig, 159);

        assertRefused(Reason.INSUFFICIENT_FUNDS, () -> engine.purchase(UID, WEB, Order.of("order", 1)));
        assertGems(rig, engine, 159, 0, 0);
        assertThat(engine.operator().timeline(UID, 9)).isEmpty();

        rig.wallet.give(UID, "gem", 1);
        assertThat(engine.purchase(UID, WEB, Order.of("order", 1))).hasSize(1);
        assertGems(rig, engine, 0, 160, 0);
    }

    @Test
    default void aRepeatOnAnotherNodeDrawsAnOrderThatIsAlreadyPaid(Rig rig) {
        Order order = Order.of(Rig.AWKWARD_TEXT + "\n", 1);
        leaveOpenAndPaid(rig, withGems(rig, 160), order);
        SpinEngine other = rig.start(selling(rig));
        assertThat(other.operator().reconcile().discrepancies()).isEmpty();

        assertThat(other.purchase(UID, WEB, order)).hasSize(1);

        assertThat(settle(rig, other)).isZero();
        assertGems(rig, other, 0, 160, 0);
    }

    @Test
    default void aDispatcherRefundsAnOrderThatNoOneRepeats(Rig rig) {
        SpinEngine engine = withGems(rig, 160);
        leaveOpenAndPaid(rig, engine, Order.of("order", 1));
        assertThat(rig.dispatcher(engine.payouts(payout -> {})).drain())
                .as("before it is due")
                .isZero();
        engine.operator().pause();

        assertThat(settle(rig, rig.start(selling(rig)))).isOne();

        assertGems(rig, engine, 160, 160, 160);
        assertThat(engine.operator().reconcile(Instant.EPOCH).payments())
                .containsExactly(entry("gem", new Payments(160, 160)));
        assertThat(engine.operator().timeline(UID, 9))
                .extracting(TimelineEntry::kind, TimelineEntry::reference, TimelineEntry::detail)
                .containsExactly(tuple(TimelineEntry.Kind.REFUND, "order", "gave back 160 gem"));
        assertThat(engine.operator().exportPlayer(UID).ledger())
                .extracting(LedgerEntry::reason, LedgerEntry::requested, LedgerEntry::figures)
                .containsExactly(tuple("", 0L, Map.of("refunded/gem", 160L)));
        engine.operator().resume();
        assertThat(engine.purchase(UID, WEB, Order.of("order", 1))).hasSize(1);
        assertGems(rig, engine, 0, 320, 160);
    }

    @Test
    default void aRefundOutlastsAnOutageOfTheWalletThatWouldParkAPrize(Rig rig) {
        SpinEngine engine = withGems(rig, 160);
        leaveOpenAndPaid(rig, engine, Order.of("order", 1));
        PayoutDispatcher impatient = rig.dispatcher(engine.payouts(payout -> {}).maxAttempts(1));

        for (int attempt = 0; attempt < 3; attempt++) {
            rig.wallet.nextRefunds.add(charge -> {
                throw new IllegalStateException("The wallet is down");
            });
            rig.advance(Duration.ofMinutes(2));
            assertThat(impatient.drain()).isZero();
        }

        assertThat(engine.operator().payoutBacklog().parked()).isZero();
        rig.advance(Duration.ofMinutes(2));
        assertThat(impatient.drain()).isOne();
        assertGems(rig, engine, 160, 160, 160);
    }

    @Test
    default void aDebitThatArrivesAfterItsRefundDoesNotStick(Rig rig) {
        SpinEngine engine = withGems(rig, 160);
        rig.wallet.nextDebits.add(late -> {
            assertThat(settle(rig, engine)).isOne();
            return rig.wallet.take(late);
        });

        assertRefused(Reason.INSUFFICIENT_FUNDS, () -> engine.purchase(UID, WEB, Order.of("order", 1)));

        assertGems(rig, engine, 160, 0, 0);
    }

    @Test
    default void anOrderIsNotDrawnOnceItsRefundHasBegun(Rig rig) {
        SpinEngine engine = withGems(rig, 160);
        rig.wallet.nextRefunds.add(charge -> {
            rig.wallet.giveBack(charge);
            throw new IllegalStateException("The reply was lost");
        });
        rig.wallet.duringNextDebit(() -> assertThat(settle(rig, engine)).isZero());

        assertRefused(Reason.SPIN_IN_PROGRESS, () -> engine.purchase(UID, WEB, Order.of("order", 1)));

        assertThat(engine.records(UID, 9)).isEmpty();
        assertGems(rig, engine, 160, 160, 160);
    }

    @Test
    default void aPauseOrARevokeWhileTheWalletIsAskedCostsNothing(Rig rig) {
        SpinEngine engine = withGems(rig, 160);

        rig.wallet.duringNextDebit(() -> engine.revoke(UID, "revoked"));
        assertRefused(Reason.ORDER_REVOKED, () -> engine.purchase(UID, WEB, Order.of("revoked", 1)));
        rig.wallet.duringNextDebit(() -> engine.grant(UID + 1, Grant.kept("taken", 1)));
        assertConflict("another player", () -> engine.purchase(UID, WEB, Order.of("taken", 1)));
        rig.wallet.duringNextDebit(engine.operator()::pause);
        assertRefused(Reason.CAMPAIGN_PAUSED, () -> engine.purchase(UID, WEB, Order.of("paused", 1)));
        assertRefused(Reason.CAMPAIGN_PAUSED, () -> engine.purchase(UID, WEB, Order.of("paused", 1)));

        assertThat(rig.wallet.debits).hasSize(3);
        assertGems(rig, engine, 160, 480, 480);
    }

    @Test
    default void aPaidOrderThatNamesItsVersionIsRefundedAfterTheRollover(Rig rig) {
        SpinEngine engine = withGems(rig, 320);
        Order seen = Order.of("seen", 1).seenVersion(engine.quote(UID, 1).version());
        leaveOpenAndPaid(rig, engine, seen);
        leaveOpenAndPaid(rig, engine, Order.of("any", 1));
        engine.operator().publish(selling(rig).version(2).build());

        assertRefused(Reason.OFFER_CHANGED, () -> engine.purchase(UID, WEB, seen));
        engine.purchase(UID, WEB, Order.of("any", 1));

        assertThat(engine.records(UID, 9))
                .extracting(SpinRecord::orderKey, record -> record.draw().version())
                .containsExactly(tuple("any", 2));
        assertGems(rig, engine, 160, 320, 160);
    }

    @Test
    default void oneOrderSentToTwoNodesAtOnceIsChargedOnce(Rig rig) {
        rig.wallet.give(UID, "gem", 1_000);
        List<SpinEngine> nodes = rig.twoNodes(selling(rig), Rig.ADMITS_EVERYONE);

        List<List<SpinResult>> answers =
                together(8, thread -> nodes.get(thread % 2).purchase(UID, WEB, Order.of("order", 3)));

        assertThat(Set.copyOf(answers)).hasSize(1);
        assertGems(rig, nodes.get(0), 520, 480, 0);
    }

    @Test
    default void manyPlayersBuyAtOnceAndLeaveNoOrderOpen(Rig rig) {
        SpinEngine engine = rig.start(selling(rig));

        together(24, uid -> {
            rig.wallet.give(uid, "gem", 800);
            for (int i = 0; i < 5; i++) {
                engine.purchase(uid, WEB, Order.of(uid + "-" + i, 1));
            }
            return uid;
        });

        assertGems(rig, engine, 0, 24 * 800, 0);
    }

    @Test
    default void anErasedPlayersOpenOrderIsRefundedAndThePaymentsStayInTheBooks(Rig rig) {
        SpinEngine engine = withGems(rig, 480);
        engine.purchase(UID, WEB, Order.of("drawn", 1));
        leaveOpenAndPaid(rig, engine, Order.of("open", 1));
        rig.wallet.duringNextDebit(() -> engine.operator().erase(UID));

        assertRefused(Reason.PLAYER_ERASED, () -> engine.purchase(UID, WEB, Order.of("under way", 1)));
        assertThat(engine.operator().reconcile().discrepancies()).isEmpty();
        assertThat(settle(rig, engine)).isOne();

        assertGems(rig, engine, 320, 480, 320);
        assertThat(rig.stored(UID)).isEqualTo(PlayerState.tombstone(UID));
        assertThat(engine.operator().exportPlayer(UID).ledger()).isEmpty();
    }

    @Test
    default void aHostLearnsWhetherAnErasedPlayersOrderWasDrawn(Rig rig) {
        SpinEngine engine = rig.start(selling(rig));
        engine.buyAndSpin(UID, WEB, 1, "drawn");
        engine.revoke(UID, "revoked first");
        engine.operator().erase(UID);

        assertRefused(Reason.PLAYER_ERASED, () -> engine.buyAndSpin(UID, WEB, 1, "open"));
        assertThat(engine.revoke(UID, "open")).isEqualTo(new Revocation(0, 0));
        assertThat(engine.revoke(UID, "revoked first")).isEqualTo(new Revocation(0, 0));
        assertRefused(Reason.KEY_PURGED, () -> engine.revoke(UID, "drawn"));
    }

    @Test
    default void aPurgedOrderIsNeverChargedAgainAndStaysInTheBooks(Rig rig) {
        SpinEngine engine = withGems(rig, 480);
        engine.purchase(UID, WEB, Order.of("old", 1));
        leaveOpenAndPaid(rig, engine, Order.of("refunded", 1));
        settle(rig, engine);
        leaveOpenAndPaid(rig, engine, Order.of("open", 1));
        rig.advance(DAY.multipliedBy(3));

        assertThat(engine.operator().purgeBefore(rig.now().minus(DAY.multipliedBy(2))))
                .isEqualTo(3);

        assertRefused(Reason.KEY_PURGED, () -> engine.purchase(UID, WEB, Order.of("old", 1)));
        assertThat(engine.purchase(UID, WEB, Order.of("open", 1))).hasSize(1);
        assertThat(rig.wallet.balance(UID, "gem")).isEqualTo(160);
        Map<String, Payments> moved = Map.of("gem", new Payments(480, 160));
        assertThat(engine.operator().reconcile().payments()).isEqualTo(moved);
        assertThat(engine.operator().reconcile(Instant.EPOCH).payments()).isEqualTo(moved);
        engine.operator().erase(UID);
        assertThat(engine.operator().reconcile().payments()).isEqualTo(moved);
    }

    @Test
    default void aCampaignIsNotDeletedWhileAnOrderIsOpen(Rig rig) {
        rig.wallet.give(UID, "gem", 160);
        SpinEngine engine = ManualRefunds.on(rig.entryPoint()
                .publish(selling(rig).endsAt(rig.now().plus(DAY)).build()));
        leaveOpenAndPaid(rig, engine, Order.of("order", 1));
        rig.advance(DAY.multipliedBy(2));

        assertConflict("1 pending", () -> rig.deletingNode().delete(rig.id));
        assertThat(settle(rig, engine)).isOne();
        rig.deletingNode().delete(rig.id);

        assertThat(rig.wallet.balance(UID, "gem")).isEqualTo(160);
        assertThat(Waiting.await(call -> rig.store.books().erased(rig.id, call)).lines())
                .isEmpty();
    }

    @Test
    default void reconcileFindsAnOpenOrderThatNoDispatcherWouldSee(Rig rig) {
        SpinEngine engine = withGems(rig, 160);
        leaveOpenAndPaid(rig, engine, Order.of("order", 1));
        Payout due = engine.operator().exportPlayer(UID).payouts().get(0);

        rig.write(Change.of(rig.stored(UID)).removing(due));

        assertThat(engine.operator().reconcile().discrepancies())
                .singleElement()
                .satisfies(found -> assertThat(found.problem()).contains("open orders", due.key()));
    }
}
