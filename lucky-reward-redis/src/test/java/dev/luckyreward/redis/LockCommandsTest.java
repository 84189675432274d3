package dev.luckyreward.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinResult;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.port.SpinLock.Lease;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LockCommandsTest extends LockFixture {
    @Test
    void aSpinSendsOneSetNxEx5OnTheOriginalKeyAndOneRelease() {
        long uid = UUID.randomUUID().getMostSignificantBits() >>> 1;
        String key = "lucky_reward:spin:lock:" + uid;
        game.seat(uid);
        try (JedisSpinLock original = JedisSpinLock.create(client)) {
            SpinEngine engine = game.under(original);
            engine.spin(uid, "test");
            engine.spin(uid, "test");
        }

        assertThat(wire.commands)
                .extracting(command -> command.words().get(0))
                .containsExactly("SET", "EVAL", "SET", "EVAL");
        String token = wire.commands.get(0).words().get(2);
        assertThat(wire.commands.get(0).words()).containsExactly("SET", key, token, "NX", "EX", "5");
        assertThat(wire.commands.get(1).words()).endsWith("1", key, token);
        assertThat(wire.commands.get(2).words()).doesNotContain(token);
        assertThat(server.exists(key)).isFalse();
    }

    @Test
    void thePrefixAndTheTtlAreTheHostsToSet() {
        try (JedisSpinLock other = JedisSpinLock.create(client, prefix + "other:", Duration.ofSeconds(90))) {
            assertThat(Attempts.acquire(lock, 1)).isPresent();
            assertThat(Attempts.acquire(other, 1)).isPresent();
        }

        assertThat(wire.named("SET").get(1).words())
                .startsWith("SET", prefix + "other:1")
                .endsWith("EX", "90");
        assertThat(server.ttl(prefix + "other:1")).isBetween(1L, 90L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"PT0S", "PT-1S", "PT0.5S", "PT1.5S", "PT24H"})
    void aTtlThatExCannotSayIsRefused(Duration ttl) {
        assertThatThrownBy(() -> JedisSpinLock.create(client, prefix, ttl))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("TTL");
    }

    @Test
    void aSecondTapOnEitherNodeIsRefusedWhileTheFirstSpinIsStillInTheRepository() {
        try (JedisSpinLock otherNode = JedisSpinLock.create(client, prefix, Attempts.LONG_TTL)) {
            SpinEngine engine = game.under(lock);
            game.holdUpdates();
            CompletableFuture<SpinResult> first = CompletableFuture.supplyAsync(() -> engine.spin(1, "test"));
            Attempts.until("the first spin is in the repository", () -> game.updates.get() == 1);

            for (SpinEngine node : List.of(engine, game.under(otherNode))) {
                assertThatThrownBy(() -> node.spin(1, "test"))
                        .isInstanceOf(SpinRejectedException.class)
                        .hasMessage("Spin is in progress, please try again");
            }

            assertThat(game.updates).hasValue(1);
            assertThat(wire.named("SET")).as("one attempt from each node").hasSize(2);
            game.releaseUpdates();
            assertThat(first.join().spinAvailable()).isEqualTo(4);
            assertThat(game.under(otherNode).spin(1, "test").spinAvailable()).isEqualTo(3);
        }
    }

    @Test
    void eachAttemptInAPipelineGetsItsOwnAnswer() {
        LongStream.range(0, 10).forEach(n -> server.set(prefix + 2 * n, "another node's"));

        List<CompletableFuture<Optional<Lease>>> attempts = Attempts.pipelined(lock, wire, 0);

        for (int uid = 0; uid < attempts.size(); uid++) {
            assertThat(attempts.get(uid).join().isPresent()).isEqualTo(uid % 2 == 1);
        }
        assertThat(wire.named("SET")).hasSize(20).anyMatch(RedisWiretap.Command::pipelined);
        LongStream.range(0, 20).forEach(uid -> server.del(prefix + uid));
    }

    @Test
    void manyThreadsOnTwoNodesNeverHoldOnePlayersLockTogether() throws Exception {
        Set<Long> held = ConcurrentHashMap.newKeySet();
        ExecutorService threads = Executors.newFixedThreadPool(48);
        try (JedisSpinLock otherNode = JedisSpinLock.create(client, prefix, Attempts.LONG_TTL)) {
            List<Callable<Boolean>> taps = IntStream.range(0, 2_000)
                    .<Callable<Boolean>>mapToObj(tap -> () -> {
                        long uid = tap / 2 % 16;
                        Optional<Lease> lease = Attempts.acquire(tap % 2 == 0 ? lock : otherNode, uid);
                        if (lease.isPresent()) {
                            assertThat(held.add(uid)).as("the only holder").isTrue();
                            LockSupport.parkNanos(500_000);
                            held.remove(uid);
                            lease.get().release().join();
                        }
                        return lease.isPresent();
                    })
                    .toList();
            Set<Boolean> outcomes = new HashSet<>();
            for (Future<Boolean> tap : threads.invokeAll(taps)) {
                outcomes.add(tap.get());
            }

            assertThat(outcomes).containsOnly(true, false);
            assertThat(wire.commands).anyMatch(RedisWiretap.Command::pipelined);
            assertThat(heldKeys(16)).isEmpty();
        } finally {
            threads.shutdownNow();
        }
    }

    @Test
    void closingSendsTheReleasesThatWaitAndLeavesNoThreadButTheClientOpen() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        List<Lease> leases = Attempts.pipelined(lock, wire, 0).stream()
                .map(attempt -> attempt.join().orElseThrow())
                .toList();
        List<Thread> own = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !before.contains(thread) && thread.getName().startsWith("lucky-reward"))
                .toList();
        List<CompletableFuture<?>> releases =
                leases.stream().<CompletableFuture<?>>map(Lease::release).toList();

        lock.close();

        assertThat(releases).allMatch(CompletableFuture::isDone);
        assertThat(heldKeys(20)).isEmpty();
        assertThat(own).isNotEmpty().noneMatch(Thread::isAlive);
        assertThatThrownBy(() -> Attempts.acquire(lock, 1))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContaining("closed");
        assertThat(client.ping()).isEqualTo("PONG");
    }
}
