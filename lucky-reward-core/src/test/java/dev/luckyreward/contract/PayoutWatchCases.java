package dev.luckyreward.contract;

import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.SECOND;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static dev.luckyreward.contract.Waiting.done;
import static dev.luckyreward.contract.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutBatchHandler;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PayoutStore;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** How dispatchers learn what is due, and how one serves many campaigns. */
interface PayoutWatchCases {
    @Test
    default void aWinWakesTheDispatcherOfItsNodeWithNoPoll(Rig rig) {
        rig.owing(0);
        PayoutTap blind = new PayoutTap(rig.store) {
            @Override
            public CompletableFuture<Map<String, Instant>> earliestDue(Instant dueFrom, Instant dueBy, Call call) {
                polls.incrementAndGet();
                return CompletableFuture.completedFuture(Map.of());
            }
        };
        CompletableFuture<Payout> sent = new CompletableFuture<>();
        try (PayoutDispatcher dispatcher =
                blind.node(rig).payouts(sent::complete).pollInterval(DAY).build()) {
            dispatcher.start();
            eventually("it runs", () -> blind.polls.get() > 0);

            blind.node(rig).spin(UID, WEB);

            assertThat(done(sent).campaignId()).isEqualTo(rig.id);
        }
    }

    @Test
    default void twentyIdleDispatchersShareOnePollAndClaimNothing(Rig rig) {
        PayoutTap tap = new PayoutTap(rig.store);
        List<SpinEngine> engines = IntStream.range(0, 20)
                .mapToObj(i ->
                        rig.node(rig.campaign(rig.id + "-" + i), tap, rig.lock).build())
                .toList();
        long startNanos = System.nanoTime();

        engines.forEach(engine -> rig.dispatcher(engine.payouts(payout -> {})).start());
        eventually("they have polled for a while", () -> tap.polls.get() >= 70);

        int polls = tap.polls.get();
        long intervals = Duration.ofNanos(System.nanoTime() - startNanos).toMillis() / 10;
        assertThat(polls).as("one as each starts, then one in each interval").isLessThanOrEqualTo(21 + (int) intervals);
        assertThat(tap.requests).isEmpty();
    }

    /** With a snapshot open, a search from the beginning passes over every payout that was paid since it opened. */
    @Test
    default void whileASearchFromTheBeginningDragsOnTheWinsOfOtherNodesArePaidWithoutAnother(Rig rig) {
        SpinEngine otherNode = rig.owing(0);
        AtomicInteger fullSearches = new AtomicInteger();
        PayoutTap tap = new PayoutTap(rig.store) {
            @Override
            public CompletableFuture<Map<String, Instant>> earliestDue(Instant dueFrom, Instant dueBy, Call call) {
                if (dueFrom.isBefore(START.minus(DAY))) {
                    fullSearches.incrementAndGet();
                    return new CompletableFuture<>();
                }
                return super.earliestDue(dueFrom, dueBy, call);
            }
        };
        rig.dispatcher(tap.node(rig).payouts(payout -> {})).start();

        for (int win = 0; win < 3; win++) {
            rig.advance(SECOND);
            otherNode.spin(UID, WEB);
            eventually("it is paid", () -> otherNode.operator().payoutBacklog().pending() == 0);
        }

        assertThat(fullSearches).hasValue(1);
        assertThat(tap.requests)
                .extracting(PayoutStore.Request::dueFrom)
                .allMatch(START::isBefore)
                .contains(rig.now());
    }

    @Test
    default void aPayoutThatAppearsLongAfterItWasDueIsStillFound(Rig rig) {
        SpinEngine engine = rig.owing(1);
        SpinEngine lagging = rig.stoppedAt(START, rig.daily(200).wheel(GEMS));
        rig.advance(Duration.ofHours(1));
        rig.dispatcher(new PayoutTap(rig.store).node(rig).payouts(payout -> {})).start();
        eventually("the first is paid", () -> engine.operator().payoutBacklog().pending() == 0);

        lagging.spin(UID, WEB);

        eventually(
                "the late one is paid", () -> engine.operator().payoutBacklog().pending() == 0);
    }

    @Test
    default void oneDispatcherPaysEveryCampaignEvenOnePublishedLaterOnAnotherNode(Rig rig) {
        rig.owing(2);
        Queue<String> paidIn = new ConcurrentLinkedQueue<>();
        rig.dispatcher(rig.entryPoint().payouts(payout -> {
                    if (payout.campaignId().startsWith(rig.id)) {
                        paidIn.add(payout.campaignId());
                    }
                }))
                .start();
        eventually("the first campaign is paid", () -> paidIn.size() == 2);

        winIn(rig, rig.id + "-later");

        eventually("the new campaign is paid", () -> paidIn.size() == 3);
        assertThat(paidIn).containsExactly(rig.id, rig.id, rig.id + "-later");
    }

    @Test
    default void aCampaignsBacklogTakesTurnsWithAnotherCampaignsPayouts(Rig rig) {
        rig.owing(100);
        rig.advance(SECOND);
        String small = rig.id + "-small";
        winIn(rig, small).spin(UID, WEB, 4);
        List<String> order = new CopyOnWriteArrayList<>();
        PayoutBatchHandler wallet = batch -> batch.stream()
                .map(Payout::campaignId)
                .filter(id -> id.startsWith(rig.id))
                .forEach(order::add);

        rig.dispatcher(rig.entryPoint().payoutsInBatches(5, wallet).concurrency(1))
                .drain();

        assertThat(order).hasSize(105);
        assertThat(order.subList(0, 10)).filteredOn(small::equals).hasSize(5);
    }

    @Test
    default void aCampaignWhosePayoutsAllHangLeavesASlotForTheOthers(Rig rig) {
        rig.owing(10);
        CountDownLatch release = new CountDownLatch(1);
        AtomicInteger hanging = new AtomicInteger();
        rig.dispatcher(rig.entryPoint()
                        .payouts(payout -> {
                            if (payout.campaignId().equals(rig.id)) {
                                hanging.incrementAndGet();
                                release.await();
                            }
                        })
                        .lease(DAY))
                .start();
        try {
            eventually("its payouts hang", () -> hanging.get() >= 3);

            SpinEngine healthy = winIn(rig, rig.id + "-healthy");

            eventually(
                    "the other is paid",
                    () -> healthy.operator().payoutBacklog().pending() == 0);
            assertThat(hanging).hasValue(3);
        } finally {
            release.countDown();
        }
    }

    private static SpinEngine winIn(Rig rig, String campaignId) {
        SpinEngine engine =
                rig.entryPoint().publish(rig.campaign(campaignId).wheel(GEMS).build());
        rig.join(engine, UID, 9);
        engine.spin(UID, WEB);
        return engine;
    }
}
