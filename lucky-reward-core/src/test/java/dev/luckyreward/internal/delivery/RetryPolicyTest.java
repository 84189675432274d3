package dev.luckyreward.internal.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.payout.Payout;
import java.time.Duration;
import java.time.Instant;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetryPolicyTest {
    private static final Instant NOW = Instant.parse("2026-06-01T12:00:00Z");

    private final RetryPolicy policy = new RetryPolicy(5_000, Duration.ofMillis(10), Duration.ofMillis(100), false);
    private final Random random = new Random(1);

    @ParameterizedTest
    @CsvSource({"1, 10", "2, 20", "3, 40", "4, 80", "5, 100", "64, 100", "65, 100", "4999, 100"})
    void thePauseDoublesUpToTheLongestAndSpreadsOverItsSecondHalf(int attempts, long millis) {
        Set<Long> pauses = Stream.generate(() -> policy.failed(payout(attempts), "down", NOW, random))
                .limit(2_000)
                .map(failed -> Duration.between(NOW, failed.dueAt()).toMillis())
                .collect(Collectors.toSet());

        assertThat(pauses)
                .hasSameElementsAs(
                        LongStream.rangeClosed(millis / 2, millis).boxed().toList());
    }

    @Test
    void forABatchHandlerFailuresOfDifferentTimesComeDueTogetherWithinTheSameBounds() {
        RetryPolicy batched = new RetryPolicy(9, Duration.ofMillis(100), Duration.ofMillis(100), true);

        assertThat(LongStream.range(0, 100).mapToObj(NOW::plusMillis).map(now -> {
                    Instant due = batched.failed(payout(1), "down", now, random).dueAt();
                    assertThat(due).isBetween(now.plusMillis(50), now.plusMillis(100));
                    return due;
                }))
                .containsOnly(NOW.plusMillis(100), NOW.plusMillis(150));
    }

    @Test
    void theShortestPauseIsNeverZero() {
        RetryPolicy eager = new RetryPolicy(2, Duration.ofMillis(1), Duration.ofMillis(1), false);

        assertThat(eager.failed(payout(1), "down", NOW, random))
                .isEqualTo(payout(1).with(Payout.State.PENDING, 1, NOW.plusMillis(1), "down"));
    }

    @Test
    void theLastAttemptParksThePayout() {
        assertThat(policy.failed(payout(4_999), "down", NOW, random).state()).isEqualTo(Payout.State.PENDING);
        assertThat(policy.failed(payout(5_000), "down", NOW, random))
                .isEqualTo(payout(1).with(Payout.State.PARKED, 5_000, NOW, "down"));
    }

    @Test
    void anErrorIsCutAndCleanedSoThatEveryStoreTakesIt() {
        assertThat(stored("a\0b\nc 🎁")).isEqualTo("a b c 🎁");
        assertThat(stored("x".repeat(199) + "🎁 and more")).isEqualTo("x".repeat(199) + " ");
    }

    private String stored(String error) {
        return policy.failed(payout(1), error, NOW, random).lastError();
    }

    private static Payout payout(int attempts) {
        return new Payout(
                "key",
                "spring",
                42,
                1,
                "spin",
                "prize",
                Payout.Cause.PRIZE,
                0,
                "gem",
                5,
                Instant.EPOCH,
                Payout.State.PENDING,
                attempts,
                Instant.EPOCH,
                "",
                "");
    }
}
