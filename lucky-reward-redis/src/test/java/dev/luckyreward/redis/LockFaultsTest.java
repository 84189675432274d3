package dev.luckyreward.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.port.SpinLock.Lease;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.exceptions.JedisException;

class LockFaultsTest extends LockFixture {
    @Test
    void aHolderThatOutlivesTheTtlLeavesTheNextHoldersKeyAlone() {
        try (JedisSpinLock slowNode = JedisSpinLock.create(client, prefix, Duration.ofSeconds(1))) {
            Lease expired = Attempts.acquire(slowNode, 1).orElseThrow();
            Attempts.until("the key expires", () -> !server.exists(prefix + 1));
            Lease current = Attempts.acquire(lock, 1).orElseThrow();

            expired.release().join();

            assertThat(heldKeys(1)).containsExactly(prefix + 1);
            current.release().join();
            assertThat(heldKeys(1)).isEmpty();
        }
    }

    @Test
    void aLostReplyToSetIsAFaultThatCostsNoSpinAndIsFollowedByATokenCheckedRelease() {
        SpinEngine engine = game.under(lock);
        wire.loseReplyTo(command -> command.is("SET"));

        assertThatThrownBy(() -> engine.spin(1, "test")).isInstanceOf(UnavailableException.class);

        Attempts.until("the key is released", () -> heldKeys(1).isEmpty());
        assertThat(wire.named("SET")).hasSize(1);
        assertThat(wire.named("EVAL").get(0).words())
                .endsWith(prefix + 1, wire.named("SET").get(0).words().get(2));
        assertThat(game.updates).hasValue(0);
        assertThat(engine.spin(1, "test").spinAvailable()).isEqualTo(WatchedEngine.SPINS - 1);
    }

    @Test
    void aPipelineThatLosesItsRepliesFailsItsAttemptsAndReleasesTheirKeys() {
        wire.loseReplyTo(RedisWiretap.Command::pipelined);

        List<CompletableFuture<Optional<Lease>>> attempts = Attempts.pipelined(lock, wire, 0);

        Attempts.until("all are answered", () -> attempts.stream().allMatch(CompletableFuture::isDone));
        assertThat(attempts).anyMatch(CompletableFuture::isCompletedExceptionally);
        attempts.stream()
                .filter(attempt -> !attempt.isCompletedExceptionally())
                .forEach(attempt -> attempt.join().orElseThrow().release().join());
        Attempts.until("the keys are released", () -> heldKeys(20).isEmpty());
    }

    @Test
    void aFailedReleaseDoesNotHideTheWin() {
        wire.loseReplyTo(command -> command.is("EVAL"));

        assertThat(game.under(lock).spin(1, "test").spinAvailable()).isEqualTo(WatchedEngine.SPINS - 1);
        assertThat(wire.named("EVAL")).isNotEmpty();
    }

    @Test
    void anExhaustedPoolFailsTheSpinWithoutReachingTheRepositoryAndServiceResumes() {
        client.getPool().setMaxTotal(1);
        SpinEngine hasty = game.under(lock, Duration.ofMillis(300));
        try (var taken = client.getPool().getResource()) {
            // The pool would wait for ever, so only the deadline can end this.
            assertThat(CompletableFuture.supplyAsync(() -> hasty.spin(1, "test")))
                    .failsWithin(Attempts.PATIENCE)
                    .withThrowableThat()
                    .withCauseInstanceOf(UnavailableException.class);
            assertThat(game.updates).hasValue(0);
            assertThat(taken.ping()).isTrue();
        }

        game.seat(2);
        assertThat(game.under(lock).spin(2, "test").spinAvailable()).isEqualTo(WatchedEngine.SPINS - 1);
        Attempts.until("the late attempt is undone", () -> heldKeys(2).isEmpty());
        assertThat(game.spinsLeft(1)).isEqualTo(WatchedEngine.SPINS);
    }

    @Test
    void anUnreachableRedisIsAFaultEveryTimeAndNotASpinInProgress() throws IOException {
        SpinEngine engine = game.under(lock);
        engine.spin(1, "test");
        wire.close();

        for (int tap = 0; tap < 3; tap++) {
            assertThatThrownBy(() -> engine.spin(1, "test"))
                    .isInstanceOf(UnavailableException.class)
                    .as("the client's own error, which came before the deadline")
                    .hasCauseInstanceOf(JedisException.class);
        }
        assertThat(game.spinsLeft(1)).isEqualTo(WatchedEngine.SPINS - 1);
    }
}
