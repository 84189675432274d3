package dev.luckyreward.port;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.OutcomeUnknownException;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.internal.engine.Blocking;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class CallTest {
    private final Call call = Call.within(Duration.ofMinutes(1));
    private final IOException broken = new IOException("The connection broke");

    @Test
    void aFailureBeforeTheCommitWroteNothingAndNothingMayCommitAfterIt() {
        assertThatThrownBy(this::fail).isInstanceOf(UnavailableException.class).hasCause(broken);

        assertThat(call.isWanted()).isFalse();
        assertThat(call.beginCommit()).isFalse();
        call.rolledBack();
        assertThat(call.beginCommit()).isFalse();
    }

    @Test
    void aFailureDuringTheCommitIsInDoubt() {
        assertThat(call.beginCommit()).isTrue();

        assertThatThrownBy(this::fail)
                .isInstanceOf(OutcomeUnknownException.class)
                .hasCause(broken);
    }

    @Test
    void aRollbackLiftsTheDoubtAndAllowsAnotherCommit() {
        assertThat(call.beginCommit()).isTrue();
        call.rolledBack();

        assertThat(call.mayHaveWritten()).isFalse();
        assertThat(call.beginCommit()).isTrue();
    }

    @Test
    void theLibrarysOwnExceptionPassesUnwrapped() {
        SpinRejectedException refusal = new SpinRejectedException(Reason.NO_SPINS);

        assertThatThrownBy(() -> Blocking.await(call, CompletableFuture.failedFuture(refusal)))
                .isSameAs(refusal);
    }

    @Test
    void pastItsDeadlineACallCannotCommitButKeepsAnAnswerThatHasCome() {
        Call late = Call.within(Duration.ZERO);

        assertThat(late.remaining()).isZero();
        assertThat(late.isWanted()).isFalse();
        assertThat(late.beginCommit()).isFalse();
        assertThat(Blocking.await(late, CompletableFuture.completedFuture("win")))
                .isEqualTo("win");
        assertThatThrownBy(() -> Blocking.await(late, new CompletableFuture<>()))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContaining("deadline");
    }

    private void fail() {
        Blocking.await(call, CompletableFuture.failedFuture(broken));
    }
}
