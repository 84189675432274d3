package dev.luckyreward.internal.engine;

import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.SECOND;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static dev.luckyreward.contract.Waiting.done;
import static dev.luckyreward.contract.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.LuckyReward;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.contract.PayoutTap;
import dev.luckyreward.contract.Rig;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PayoutStore;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** How dispatchers learn what is due. */
@ExtendWith(Rig.InMemory.class)
class PayoutWatchTest {
    @Test
    void aWinWakesTheDispatcherOfItsNodeWithNoPoll(Rig rig) {
        rig.owing(0);
        PayoutTap blind = new PayoutTap(rig.store) {
            @Override
            public CompletableFuture<Map<String, Instant>> earliestDue(Instant dueFrom, Instant dueBy, Call call) {
                polls.incrementAndGet();
                return CompletableFuture.completedFuture(Map.of());
            }
        };
        CompletableFuture<Payout> sent = new CompletableFuture<>();
        LuckyReward node = rig.entryPoint(blind, Duration.ofMinutes(1));
        try (PayoutDispatcher dispatcher =
                node.payouts(sent::complete).pollInterval(DAY).build()) {
            dispatcher.start();
            eventually("it runs", () -> blind.polls.get() > 0);

            node.engine(rig.id).spin(UID, WEB);

            assertThat(done(sent).campaignId()).isEqualTo(rig.id);
        }
    }

    @Test
    void twentyIdleDispatchersShareOnePollAndClaimNothing(Rig rig) {
        PayoutTap tap = new PayoutTap(rig.store);
        LuckyReward node = rig.entryPoint(tap, Duration.ofMinutes(1));
        List<SpinEngine> engines = IntStream.range(0, 20)
                .mapToObj(i -> node.publish(rig.campaign(rig.id + "-" + i).build()))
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
    void whileASearchFromTheBeginningDragsOnTheWinsOfOtherNodesArePaidWithoutAnother(Rig rig) {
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
    void aPayoutThatAppearsLongAfterItWasDueIsStillFound(Rig rig) {
        SpinEngine engine = rig.owing(1);
        SpinEngine lagging = rig.stoppedAt(START, rig.daily(200).wheel(GEMS));
        rig.advance(Duration.ofHours(1));
        rig.dispatcher(new PayoutTap(rig.store).node(rig).payouts(payout -> {})).start();
        eventually("the first is paid", () -> engine.operator().payoutBacklog().pending() == 0);

        lagging.spin(UID, WEB);

        eventually(
                "the late one is paid", () -> engine.operator().payoutBacklog().pending() == 0);
    }
}
