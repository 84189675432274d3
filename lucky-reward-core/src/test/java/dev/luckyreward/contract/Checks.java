package dev.luckyreward.contract;

import static dev.luckyreward.contract.Rig.UID;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.ConflictException;
import dev.luckyreward.PlayerStatus;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.SpinResult;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Assertions that several topics share. */
public final class Checks {
    private Checks() {}

    public static void assertRefused(Reason reason, ThrowingCallable call) {
        assertThatThrownBy(call).isInstanceOfSatisfying(SpinRejectedException.class, refusal -> {
            assertThat(refusal.reason()).isEqualTo(reason);
            assertThat(refusal.mayHaveWritten()).isFalse();
        });
    }

    public static void assertConflict(String message, ThrowingCallable call) {
        assertThatThrownBy(call).isInstanceOf(ConflictException.class).hasMessageContaining(message);
    }

    public static void assertBadInput(String message, ThrowingCallable call) {
        assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(message);
    }

    /** Checks the spins of {@link Rig#UID}. */
    public static void assertSpins(SpinEngine engine, long daily, long cycle, long kept, long waiting) {
        PlayerStatus status = engine.status(UID);
        assertThat(List.of(status.dailySpins(), status.cycleSpins(), status.keptSpins(), status.waitingSpins()))
                .as("daily, cycle, kept and waiting spins")
                .containsExactly(daily, cycle, kept, waiting);
        assertThat(status.spinAvailable()).isEqualTo(daily + cycle + kept);
    }

    /** {@code OK}, or the reason of the refusal. */
    public static String outcomeOf(Runnable call) {
        try {
            call.run();
            return "OK";
        } catch (SpinRejectedException e) {
            return e.reason().name();
        }
    }

    public static List<String> prizeIds(List<SpinResult> results) {
        return results.stream().map(SpinResult::prizeId).toList();
    }
}
