package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertBadInput;
import static dev.luckyreward.contract.Checks.assertConflict;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.MISS;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static dev.luckyreward.contract.Waiting.await;
import static dev.luckyreward.contract.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.ConflictException;
import dev.luckyreward.Operator;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.books.Reconciliation.Asset;
import dev.luckyreward.books.StockLeft;
import dev.luckyreward.books.TimelineEntry;
import dev.luckyreward.books.Totals;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.port.PayoutClaim;
import dev.luckyreward.port.PayoutStore;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** An operator cancels a payout that is not paid. */
interface CancelCases {
    Prize PHONE = Prize.of("phone", 1, Reward.bundle(Reward.asset("phone", 1), Reward.asset("case", 1)))
            .stock(2)
            .stockPerDay(1)
            .fallback("miss");

    @Test
    default void aCancelledPayoutIsNeverDeliveredAndTheBooksSaySo(Rig rig) {
        SpinEngine engine = rig.owing(3);
        Operator operator = engine.operator();
        String payout = keys(engine).get(0);

        assertThat(operator.cancelPayout(UID, payout, false, "ticket-1", "fraud"))
                .isTrue();
        assertThat(operator.cancelPayout(UID, payout, false, "ticket-1", "fraud"))
                .isFalse();

        assertThat(rig.dispatcher(engine.payouts(paid -> {})).drain()).isEqualTo(2);
        assertThat(operator.reconcile().assets()).isEqualTo(Map.of("gem", new Asset(15, 10, 0, 0, 5)));
        assertThat(operator.reconcile(START).assets())
                .isEqualTo(operator.reconcile().assets());
        Totals totals = operator.totals(START, Instant.MAX);
        assertThat(totals.winsByPrize()).containsEntry("gems", 3L);
        assertThat(totals.amountByAsset()).isEqualTo(Map.of("gem", 15L));
        assertThat(totals.cancelled()).isEqualTo(Map.of("gem", 5L));
        assertThat(operator.exportPlayer(UID).payouts())
                .extracting(Payout::state)
                .containsExactly(Payout.State.CANCELLED, Payout.State.PAID, Payout.State.PAID);
        assertThat(operator.timeline(UID, 1))
                .filteredOn(line -> line.kind() == TimelineEntry.Kind.CANCEL)
                .extracting(line -> line.reference() + ", " + line.detail())
                .containsExactly("ticket-1, payout " + payout + ": fraud");
        // This page does not hold the cancellation itself.
        assertThat(operator.timeline(UID, 1, 3).get(0).detail()).isEqualTo("5 gem for the prize, cancelled");
    }

    @Test
    default void onlyWhatIsOwedToThePlayerCanBeCancelledAndAKeyDoesOneThing(Rig rig) {
        SpinEngine engine = rig.owing(1);
        Operator operator = engine.operator();
        rig.dispatcher(engine.payouts(payout -> {})).drain();
        engine.spin(UID, WEB, 2);
        List<String> keys = keys(engine);
        operator.cancelPayout(UID, keys.get(1), false, "first", "why");

        assertConflict("paid, cancelled or unknown", () -> operator.cancelPayout(UID, keys.get(0), false, "k", "why"));
        assertConflict("paid, cancelled or unknown", () -> operator.cancelPayout(UID, keys.get(1), false, "k", "why"));
        assertConflict("not owed", () -> operator.cancelPayout(UID + 1, keys.get(2), false, "k", "why"));
        assertConflict("took no stock", () -> operator.cancelPayout(UID, keys.get(2), true, "k", "why"));
        assertConflict("key", () -> operator.cancelPayout(UID, keys.get(2), false, "first", "why"));
        assertConflict("key", () -> operator.cancelPayout(UID, keys.get(1), true, "first", "why"));
        assertBadInput("32 hex digits", () -> operator.cancelPayout(UID, "nonsense", false, "k", "why"));
        assertBadInput("reason", () -> operator.cancelPayout(UID, keys.get(2), false, "k", " "));
        assertThat(operator.payoutBacklog().pending()).isOne();
    }

    @Test
    default void aPayoutThatADispatcherHoldsCannotBeCancelledUntilItsAttemptHasFailed(Rig rig) {
        SpinEngine engine = rig.owing(1);
        Runnable cancel =
                () -> engine.operator().cancelTriedPayout(UID, keys(engine).get(0), false, "k", "why");
        assertThat(claim(rig)).hasSize(1);
        assertConflict("A dispatcher holds", cancel::run);

        // Its process may have paid it before it died.
        rig.advance(DAY.multipliedBy(2));
        assertConflict("A dispatcher holds", cancel::run);

        failing(rig, engine, 9).drain();
        cancel.run();
        assertThat(engine.operator().payoutBacklog().pending()).isZero();
    }

    @Test
    default void aPayoutThatAHandlerMayHavePaidKeepsItsStockUntilTheOperatorVouchesForTheWallet(Rig rig) {
        SpinEngine engine = rig.playing(rig.daily(9).wheel(PHONE, MISS), 0);
        Operator operator = engine.operator();
        String phone = engine.spin(UID, WEB).payoutKeys().get(0);
        CompletableFuture<Void> wallet = new CompletableFuture<>();
        PayoutDispatcher timingOut = rig.dispatcher(engine.payouts(payout -> wallet.join())
                .lease(Duration.ofMillis(200))
                .maxAttempts(1));
        try {
            assertThat(timingOut.drain()).isZero();

            assertConflict("may have paid", () -> operator.cancelPayout(UID, phone, true, "k", "why"));
            operator.redriveAll();
            assertConflict("cancelTriedPayout", () -> operator.cancelPayout(UID, phone, true, "k", "why"));
        } finally {
            wallet.complete(null);
        }
        assertThat(operator.stock()).containsExactly(new StockLeft("phone", 1, 1L, 0L));

        assertThat(operator.cancelTriedPayout(UID, phone, true, "k", "why")).isTrue();
        awaitStock(engine, new StockLeft("phone", 0, 2L, 1L));
    }

    @Test
    default void ofAClaimAndACancellationThatRaceOnlyOneGetsThePayout(Rig rig) {
        SpinEngine engine = rig.owing(0);
        Set<String> claimed = new HashSet<>();
        List<String> cancelled = new ArrayList<>();

        for (int i = 0; i < 30; i++) {
            String key = engine.spin(UID, WEB).payoutKeys().get(0);
            CompletableFuture<Boolean> cancel = CompletableFuture.supplyAsync(
                    () -> engine.operator().cancelPayout(UID, key, false, key, "race"),
                    work -> new Thread(work).start());
            while (!cancel.isDone()) {
                claim(rig).forEach(claim -> claimed.add(claim.payout().key()));
            }
            if (cancel.isCompletedExceptionally()) {
                assertThat(cancel.handle((done, failure) -> failure).join())
                        .hasCauseInstanceOf(ConflictException.class);
            } else {
                cancelled.add(key);
            }
        }

        assertThat(cancelled).noneMatch(claimed::contains).hasSize(30 - claimed.size());
    }

    @Test
    default void returnedStockCanBeWonAgainAndAWinReturnsItOnce(Rig rig) {
        SpinEngine engine = rig.playing(rig.daily(200).wheel(PHONE, MISS).milestone(Milestone.at(1, Rig.CROWN)), 0);
        Operator operator = engine.operator();
        List<String> keys = engine.spin(UID, WEB).payoutKeys();
        assertConflict("took no stock", () -> operator.cancelPayout(UID, keys.get(2), true, "crown", "unclaimed"));

        operator.cancelPayout(UID, keys.get(0), true, "phone", "unclaimed");

        assertConflict("returned already", () -> operator.cancelPayout(UID, keys.get(1), true, "case", "unclaimed"));
        assertThat(operator.reconcile().discrepancies()).isEmpty();
        awaitStock(engine, new StockLeft("phone", 0, 2L, 1L));
        assertThat(engine.spin(UID, WEB).prizeId()).isEqualTo("phone");
        assertThat(engine.spin(UID, WEB).prizeId()).isEqualTo("miss");
    }

    @Test
    default void stockFromAnEarlierDayReturnsToTheTotalAlone(Rig rig) {
        SpinEngine engine = rig.playing(rig.daily(9).wheel(PHONE, MISS), 0);
        String yesterdays = engine.spin(UID, WEB).payoutKeys().get(0);
        rig.advance(DAY);
        engine.spin(UID, WEB);

        engine.operator().cancelPayout(UID, yesterdays, true, "phone", "unclaimed");

        awaitStock(engine, new StockLeft("phone", 1, 1L, 0L));
    }

    @Test
    default void cancellingAParkedPayoutLetsThePlayerBePurgedAndErasedAndTheBooksKeepIt(Rig rig) {
        SpinEngine engine = rig.playing(rig.daily(9).wheel(PHONE, MISS), 0);
        Operator operator = engine.operator();
        List<String> keys = engine.spin(UID, WEB).payoutKeys();
        failing(rig, engine, 1).drain();
        assertConflict("cancel them", () -> operator.erase(UID));
        rig.advance(DAY);
        operator.cancelTriedPayout(UID, keys.get(0), true, "phone", "no address");
        operator.cancelTriedPayout(UID, keys.get(1), false, "case", "no address");
        rig.advance(DAY.multipliedBy(4));

        for (Runnable removal : List.<Runnable>of(
                () -> assertThat(operator.purgeBefore(START.plusSeconds(1))).isEqualTo(2),
                () -> assertThat(operator.purgeBefore(START.plus(DAY).plusSeconds(1)))
                        .isEqualTo(2),
                () -> assertThat(operator.reconcile(START).assets().get("case").cancelled())
                        .isOne(),
                () -> operator.erase(UID))) {
            removal.run();
            assertThat(operator.reconcile().discrepancies()).isEmpty();
            assertThat(operator.reconcile().assets())
                    .isEqualTo(Map.of("phone", new Asset(1, 0, 0, 0, 1), "case", new Asset(1, 0, 0, 0, 1)));
        }
        assertThat(operator.parkedPayouts(9)).isEmpty();
    }

    /** On shards it returns a moment later, and a node may take a prize for sold out for up to a second. */
    private static void awaitStock(SpinEngine engine, StockLeft expected) {
        eventually("the stock is back", () -> {
            engine.status(UID);
            return engine.operator().stock().equals(List.of(expected));
        });
        engine.operator().campaign();
    }

    private static List<String> keys(SpinEngine engine) {
        return engine.operator().exportPlayer(UID).payouts().stream()
                .map(Payout::key)
                .toList();
    }

    private static List<PayoutClaim> claim(Rig rig) {
        List<PayoutStore.Request> all = List.of(new PayoutStore.Request(rig.id, START, 9));
        return await(call -> rig.store.payouts().claim(all, START, START.plus(DAY), call));
    }

    private static PayoutDispatcher failing(Rig rig, SpinEngine engine, int attempts) {
        return rig.dispatcher(engine.payouts(payout -> {
                    throw new IOException("No address");
                })
                .maxAttempts(attempts));
    }
}
