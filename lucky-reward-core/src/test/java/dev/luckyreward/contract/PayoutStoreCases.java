package dev.luckyreward.contract;

import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.MILLI;
import static dev.luckyreward.contract.Rig.SECOND;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static dev.luckyreward.contract.Waiting.PATIENCE;
import static dev.luckyreward.contract.Waiting.await;
import static dev.luckyreward.contract.Waiting.done;
import static dev.luckyreward.contract.Waiting.eventually;
import static dev.luckyreward.contract.Waiting.together;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinResult;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutBacklog;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PayoutClaim;
import dev.luckyreward.port.PayoutStore;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The queue of payouts, as dispatchers use it. */
interface PayoutStoreCases {
    @Test
    default void aWonAssetIsOwedFromTheSpinsOwnCommit(Rig rig) {
        SpinEngine engine = rig.owing(0);
        assertThat(engine.operator().payoutBacklog()).isEqualTo(new PayoutBacklog(0, null, 0));
        assertThat(engine.operator().payoutBacklog().age(START)).isZero();
        SpinResult won = engine.spin(UID, WEB);
        rig.advance(SECOND);
        engine.spin(UID, WEB);

        Payout first = engine.operator().exportPlayer(UID).payouts().get(0);

        assertThat(first)
                .isEqualTo(new Payout(
                        first.key(),
                        rig.id,
                        UID,
                        2,
                        won.spinId(),
                        "gems",
                        Payout.Cause.PRIZE,
                        0,
                        "gem",
                        5,
                        START,
                        Payout.State.PENDING,
                        0,
                        START,
                        "",
                        ""));
        assertThat(engine.operator().payoutBacklog()).isEqualTo(new PayoutBacklog(2, START, 0));
        assertThat(engine.operator().payoutBacklog().age(rig.now())).isEqualTo(SECOND);
        assertThat(engine.operator().payoutBacklog().age(START.minus(MILLI))).isZero();
    }

    @Test
    default void payoutKeysAreUniqueAndFreeOfTheUid(Rig rig) {
        long uid = 123_456_789_012_345L;
        SpinEngine engine = rig.start(rig.daily(50).wheel(GEMS));
        engine.openChest(uid, WEB);
        engine.spin(uid, WEB, 50);

        assertThat(engine.operator().exportPlayer(uid).payouts())
                .extracting(Payout::key)
                .hasSize(50)
                .doesNotHaveDuplicates()
                .allSatisfy(key -> assertThat(key)
                        .matches("[0-9a-f]{32}")
                        .doesNotContain(Long.toString(uid), Long.toHexString(uid)));
    }

    @Test
    default void aClaimTakesWhatIsDueLongestAndHidesItUntilTheLeaseEnds(Rig rig) {
        SpinEngine engine = rig.owing(1);
        rig.advance(SECOND);
        engine.spin(UID, WEB);
        List<Payout> owed = engine.operator().exportPlayer(UID).payouts();
        Instant leaseEnd = START.plus(DAY);

        assertThat(claim(rig, START.minus(MILLI), 9)).isEmpty();
        assertThat(claim(rig, rig.now(), 1)).containsExactly(new PayoutClaim(owed.get(0), leaseEnd.plus(SECOND), 0));
        assertThat(claim(rig, rig.now(), 9)).containsExactly(new PayoutClaim(owed.get(1), leaseEnd.plus(SECOND), 0));
        assertThat(claim(rig, leaseEnd.plus(SECOND).minus(MILLI), 9)).isEmpty();
        assertThat(claim(rig, leaseEnd.plus(SECOND), 9))
                .extracting(claim -> claim.payout().attempts(), PayoutClaim::unsettledClaims)
                .containsExactly(tuple(0, 1), tuple(0, 1));
    }

    @Test
    default void aSearchAndAClaimSeeOnlyWhatIsDueBetweenTheirTimes(Rig rig) {
        SpinEngine engine = rig.owing(1);
        rig.advance(SECOND);
        engine.spin(UID, WEB);
        PayoutStore store = rig.store.payouts();
        Instant between = START.plus(MILLI);
        List<PayoutStore.Request> later = List.of(new PayoutStore.Request(rig.id, between, 9));

        assertThat(earliestDue(rig, START, rig.now())).containsEntry(rig.id, START);
        assertThat(earliestDue(rig, between, rig.now())).containsEntry(rig.id, rig.now());
        assertThat(earliestDue(rig, between, between)).doesNotContainKey(rig.id);
        List<PayoutClaim> claimed = await(call -> store.claim(later, rig.now(), START.plus(DAY), call));
        assertThat(claimed).extracting(claim -> claim.payout().dueAt()).containsExactly(rig.now());
        assertThat(earliestDue(rig, between, rig.now())).doesNotContainKey(rig.id);
    }

    @Test
    default void oneClaimTakesFromEachCampaignUpToItsOwnLimit(Rig rig) {
        String other = rig.id + "-other";
        rig.owing(3);
        rig.owingIn(other, 3);
        List<PayoutStore.Request> requests =
                List.of(new PayoutStore.Request(rig.id, START, 1), new PayoutStore.Request(other, START, 2));
        Supplier<List<PayoutClaim>> claim =
                () -> await(call -> rig.store.payouts().claim(requests, START, START.plus(DAY), call));

        assertThat(claim.get())
                .extracting(held -> held.payout().campaignId())
                .containsExactlyInAnyOrder(rig.id, other, other);
        assertThat(claim.get()).extracting(held -> held.payout().campaignId()).containsExactlyInAnyOrder(rig.id, other);
    }

    @Test
    default void oneSettleStoresEachPayoutsOwnOutcomeAndLeavesTheRestOfTheClaim(Rig rig) {
        SpinEngine engine = rig.owing(12);
        List<PayoutClaim> claims = claim(rig, START, 12);
        List<PayoutClaim> outcomes = IntStream.range(0, 11)
                .mapToObj(i -> new PayoutClaim(
                        claims.get(i)
                                .payout()
                                .with(
                                        List.of(Payout.State.PENDING, Payout.State.PAID, Payout.State.PARKED)
                                                .get(i % 3),
                                        i,
                                        START.plusMillis(i),
                                        Rig.AWKWARD_TEXT + i),
                        claims.get(i).leaseEnd(),
                        i))
                .toList();

        done(rig.store.payouts().settle(outcomes, Call.within(PATIENCE)));

        assertThat(engine.operator().exportPlayer(UID).payouts())
                .containsAll(outcomes.stream()
                        .map(PayoutClaim::payout)
                        .map(PayoutStoreCases::asKept)
                        .toList())
                .contains(claims.get(11).payout().with(Payout.State.PENDING, 0, START.plus(DAY), ""));
        assertThat(claim(rig, START.plus(DAY), 12))
                .extracting(PayoutClaim::unsettledClaims)
                .containsExactly(0, 3, 6, 9, 1);
    }

    @Test
    default void workersClaimDisjointBatchesWhileSpinsGoOn(Rig rig) {
        SpinEngine engine = rig.owing(100);
        List<PayoutStore> workers =
                List.of(rig.store.payouts(), rig.repository().payouts());
        Queue<PayoutClaim> claimed = new ConcurrentLinkedQueue<>();
        rig.advance(SECOND);

        together(5, thread -> {
            if (thread == 4) {
                return engine.spin(UID, WEB, 10);
            }
            eventually("all are claimed", () -> {
                List<PayoutClaim> batch = claim(workers.get(thread % 2), rig, START, 10);
                assertThat(batch).hasSizeLessThanOrEqualTo(10);
                claimed.addAll(batch);
                return claimed.size() >= 100;
            });
            return claimed;
        });

        assertThat(claimed)
                .extracting(claim -> claim.payout().key())
                .hasSize(100)
                .doesNotHaveDuplicates();
        assertThat(engine.operator().payoutBacklog().pending()).isEqualTo(110);
    }

    @Test
    default void aStaleFailureDoesNotOverrideALaterAttempt(Rig rig) {
        SpinEngine engine = rig.owing(1);
        PayoutClaim stale = claim(rig, START, 1).get(0);
        PayoutClaim current = claim(rig, START.plus(DAY), 1).get(0);

        settle(rig, stale, Payout.State.PARKED);
        settle(rig, stale, Payout.State.PENDING);
        assertThat(engine.operator().exportPlayer(UID).payouts())
                .containsExactly(current.payout().with(Payout.State.PENDING, 0, current.leaseEnd(), ""));

        settle(rig, current, Payout.State.PARKED);
        settle(rig, current, Payout.State.PENDING);
        assertThat(engine.operator().payoutBacklog()).isEqualTo(new PayoutBacklog(0, null, 1));
    }

    @Test
    default void paidCountsHoweverLateAndIsFinal(Rig rig) {
        SpinEngine engine = rig.owing(1);
        PayoutClaim stale = claim(rig, START, 1).get(0);
        PayoutClaim current = claim(rig, START.plus(DAY), 1).get(0);
        settle(rig, current, Payout.State.PARKED);

        settle(rig, stale, Payout.State.PAID);
        settle(rig, current, Payout.State.PENDING);

        assertThat(engine.operator().exportPlayer(UID).payouts())
                .extracting(Payout::state)
                .containsExactly(Payout.State.PAID);
        assertThat(engine.operator().redriveAll()).isZero();
        assertThat(claim(rig, START.plus(CYCLE), 9)).isEmpty();
    }

    @Test
    default void aLateSettleDoesNotBringAnErasedPlayersPayoutBack(Rig rig) {
        SpinEngine engine = rig.owing(1);
        PayoutClaim payout = claim(rig, START, 1).get(0);
        settle(rig, payout, Payout.State.PAID);
        engine.operator().erase(UID);

        settle(rig, payout, Payout.State.PAID);
        settle(rig, payout, Payout.State.PENDING);

        assertThat(engine.operator().exportPlayer(UID).payouts()).isEmpty();
    }

    @Test
    default void aPayoutIsCountedOnceUnderTheHourOfItsWinHoweverOftenItIsPaid(Rig rig) {
        SpinEngine engine = rig.owing(2);
        rig.advance(Duration.ofMinutes(61));
        engine.spin(UID, WEB);
        List<PayoutClaim> stale = claim(rig, rig.now(), 3);
        List<PayoutClaim> current = claim(rig, rig.now().plus(DAY), 1);

        for (List<PayoutClaim> claims : List.of(stale, current, stale)) {
            List<PayoutClaim> paid = claims.stream()
                    .map(claim ->
                            new PayoutClaim(claim.payout().with(Payout.State.PAID, 1, START, ""), claim.leaseEnd(), 0))
                    .toList();
            done(rig.store.payouts().settle(paid, Call.within(PATIENCE)));
        }

        assertThat(done(rig.store.books().paidByHour(rig.id, Call.within(PATIENCE))))
                .isEqualTo(Map.of(START, 2L, START.plus(Duration.ofHours(1)), 1L));
        assertThat(engine.operator().payoutBacklog()).isEqualTo(new PayoutBacklog(0, null, 0));
    }

    @Test
    default void whatWasPaidIsShownFromItsRecordUnderTheKeysThatTheWalletGot(Rig rig) {
        Reward bundle = Reward.bundle(List.of(Reward.asset("gem", 5), Reward.progress(10), Reward.asset("dust", 7)));
        SpinEngine engine =
                rig.playing(rig.campaign().wheel(Prize.of("pack", 1, bundle)).target(110, Rig.CROWN), 1);
        engine.spin(UID, WEB);
        Queue<Payout> paid = new ConcurrentLinkedQueue<>();

        rig.dispatcher(engine.payouts(payout -> {
                    if (payout.asset().equals("dust")) {
                        throw new IllegalStateException("no dust");
                    }
                    paid.add(payout.with(Payout.State.PAID, 0, START, ""));
                }))
                .drain();

        List<Payout> shown = engine.operator().exportPlayer(UID).payouts();
        assertThat(shown).hasSize(3).containsAll(paid);
        assertThat(paid).extracting(Payout::asset).containsExactlyInAnyOrder("gem", "crown");
        assertThat(shown)
                .extracting(Payout::key)
                .isEqualTo(engine.records(UID, 1).get(0).payoutKeys());
        assertThat(engine.operator().timeline(UID, 1))
                .extracting(line -> line.reference() + " " + line.detail())
                .contains(shown.get(2).key() + " 1 crown for the target, paid");
        assertThat(engine.operator().reconcile().assets())
                .containsEntry("gem", new Reconciliation.Asset(5, 5, 0, 0, 0))
                .containsEntry("dust", new Reconciliation.Asset(7, 0, 7, 0, 0));
    }

    @Test
    default void reconcileNoticesAPayoutThatWasLostBeforeItWasPaid(Rig rig) {
        SpinEngine engine = rig.owing(3);
        assertThat(rig.dispatcher(engine.payouts(payout -> {})).drain()).isEqualTo(3);
        rig.write();
        Relay losing = new Relay(rig.store) {
            @Override
            public CompletableFuture<Integer> update(String campaignId, long uid, Decision decision, Call call) {
                return super.update(
                        campaignId,
                        uid,
                        view -> decision.decide(view).map(change -> change.withPayouts(List.of())),
                        call);
            }
        };

        rig.node(rig.daily(200).wheel(GEMS), losing, rig.lock).build().spin(UID, WEB, 2);

        assertThat(engine.operator().reconcile().discrepancies())
                .isEqualTo(engine.operator().reconcile(START).discrepancies())
                .containsExactly(new Reconciliation.Discrepancy(
                        0, "", "2 of the payouts won in the hour from " + START + " are neither paid nor stored"));
    }

    private static Payout asKept(Payout payout) {
        return payout.state() == Payout.State.PAID ? payout.with(payout.state(), 0, payout.wonAt(), "") : payout;
    }

    private static Map<String, Instant> earliestDue(Rig rig, Instant from, Instant by) {
        return await(call -> rig.store.payouts().earliestDue(from, by, call));
    }

    private static List<PayoutClaim> claim(Rig rig, Instant dueBy, int limit) {
        return claim(rig.store.payouts(), rig, dueBy, limit);
    }

    /** Claims for a day. */
    private static List<PayoutClaim> claim(PayoutStore store, Rig rig, Instant dueBy, int limit) {
        return await(call ->
                store.claim(List.of(new PayoutStore.Request(rig.id, START, limit)), dueBy, dueBy.plus(DAY), call));
    }

    private static void settle(Rig rig, PayoutClaim claim, Payout.State state) {
        PayoutClaim outcome = new PayoutClaim(claim.payout().with(state, 1, START, "late"), claim.leaseEnd(), 0);
        done(rig.store.payouts().settle(List.of(outcome), Call.within(PATIENCE)));
    }
}
