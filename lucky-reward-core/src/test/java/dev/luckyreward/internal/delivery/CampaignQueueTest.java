package dev.luckyreward.internal.delivery;

import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.UnavailableException;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.PayoutClaim;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Queue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CampaignQueueTest {
    @Test
    void aPayoutThatGetsNoThreadIsGivenBackWithNoAttemptUsed() {
        ExecutorService noThreads = Executors.newCachedThreadPool(work -> {
            throw new OutOfMemoryError("unable to create native thread");
        });
        RetryPolicy retries = new RetryPolicy(1, DAY, DAY, false);
        DeliverySettings settings = new DeliverySettings(null, null, batch -> {}, 1, 1, DAY, retries, noThreads);
        Queue<HeldPayout> ended = new ArrayDeque<>();
        CampaignQueue queue = new CampaignQueue(settings, new ArrayList<>(), ended, () -> {});
        Payout payout = new Payout(
                "key",
                "a",
                1,
                1,
                "spin",
                "prize",
                Payout.Cause.PRIZE,
                0,
                "gem",
                5,
                START,
                Payout.State.PENDING,
                0,
                START,
                "",
                "");
        PayoutClaim claim = new PayoutClaim(payout, START.plus(DAY), 0);
        queue.add(Stream.of(new HeldPayout(claim)));

        assertThatThrownBy(queue::start).isInstanceOf(UnavailableException.class);
        queue.giveBack(claim.leaseEnd());

        assertThat(ended).extracting(held -> held.outcome(retries, START)).containsExactly(claim);
        assertThat(queue.isIdle()).isTrue();
    }
}
