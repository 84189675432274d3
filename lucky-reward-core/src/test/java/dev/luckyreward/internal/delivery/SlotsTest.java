package dev.luckyreward.internal.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.UnavailableException;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.Deadline;
import dev.luckyreward.port.PayoutClaim;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SlotsTest {
    private static final Duration DAY = Duration.ofDays(1);

    private final List<String> paidIn = new ArrayList<>();

    @Test
    void campaignsTakeTurnsWhicheverWasClaimedFirst() {
        slots(Runnable::run)
                .add(Stream.of("a", "a", "a", "a", "a", "b", "b", "b")
                        .map(id -> held(id, DAY))
                        .toList());

        assertThat(String.join("", paidIn)).isIn("abababaa", "bababaaa");
    }

    @Test
    void aPayoutThatHasWaitedTooLongNeverReachesTheHandler() {
        Slots slots = slots(Runnable::run);
        HeldPayout stale = held("a", Duration.ZERO);

        slots.add(List.of(held("a", DAY), stale));

        assertThat(paidIn).hasSize(1);
        assertThat(slots.takeUnserved()).containsExactly(stale);
    }

    @Test
    void nothingMoreIsClaimedWhileEverySlotIsStuck() {
        Slots slots = slots(work -> {});
        assertThat(slots.room(List.of("a"))).containsEntry("a", 1);

        slots.add(List.of(held("a", DAY)));

        assertThat(slots.room(List.of("a", "b"))).isEmpty();
    }

    @Test
    void aPayoutThatGetsNoThreadUsesNoAttempt() {
        Slots slots = slots(work -> {
            throw new RejectedExecutionException();
        });

        assertThatThrownBy(() -> slots.add(List.of(held("a", DAY)))).isInstanceOf(UnavailableException.class);

        assertThat(slots.takeEnded()).extracting(Attempt::wasTried).containsExactly(false);
        assertThat(slots.isIdle()).isTrue();
    }

    /** One slot for all campaigns, with no store behind it. */
    private Slots slots(Executor threads) {
        DeliverySettings settings = new DeliverySettings(
                null, true, batch -> paidIn.add(batch.get(0).campaignId()), 1, 1, DAY, new RetryPolicy(1, DAY, DAY));
        return new Slots(settings, threads, () -> {});
    }

    private static HeldPayout held(String campaignId, Duration patience) {
        Instant now = Instant.EPOCH;
        Payout payout = new Payout(
                "key", campaignId, 1, 1, Payout.Cause.PRIZE, 0, "gem", 5, now, Payout.State.PENDING, 0, now, "");
        return new HeldPayout(
                new PayoutClaim(payout, now.plus(DAY), 0), Deadline.after(DAY), Deadline.after(patience), 1);
    }
}
