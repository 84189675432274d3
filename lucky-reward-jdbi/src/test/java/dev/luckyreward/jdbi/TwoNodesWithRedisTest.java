package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.Grant;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import dev.luckyreward.redis.JedisSpinLock;
import dev.luckyreward.redis.TestRedis;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import redis.clients.jedis.RedisClient;

class TwoNodesWithRedisTest {
    @ParameterizedTest
    @EnumSource
    void sixtyFourThreadsOnTwoEnginesSpendFiftySpinsExactlyOnce(TestDatabase database) {
        try (Rig rig = new Rig(database);
                JdbiSpinRepository second = JdbiSpinRepository.create(rig.pool);
                RedisClient redis = RedisClient.create(TestRedis.uri());
                JedisSpinLock firstLock = JedisSpinLock.create(redis, rig.campaignId, Duration.ofSeconds(90));
                JedisSpinLock secondLock = JedisSpinLock.create(redis, rig.campaignId, Duration.ofSeconds(90))) {
            rig.engine.grant(1, Grant.kept("order", 50));
            rig.engine.openChest(1, "test");
            List<SpinEngine> engines = List.of(engine(rig, rig.repository, firstLock), engine(rig, second, secondLock));

            List<Caller<List<String>>> threads = IntStream.range(0, 64)
                    .mapToObj(thread -> new Caller<>(() -> spinUntilNoneIsLeft(engines.get(thread % 2))))
                    .toList();

            List<String> won =
                    threads.stream().flatMap(thread -> thread.answer().stream()).toList();
            assertThat(won).hasSize(50).allMatch(id -> id.startsWith("manual:1:"));
            assertThat(rig.storedSpinIds(1)).containsExactlyInAnyOrderElementsOf(won);
            assertThat(rig.storedBalance(1)).isZero();
            rig.assertBalanced();
        }
    }

    private static SpinEngine engine(Rig rig, SpinRepository repository, SpinLock lock) {
        return SpinEngine.builder(Rig.campaign(rig.campaignId).build(), repository, lock)
                .deadline(Caller.PATIENCE)
                .build();
    }

    private static List<String> spinUntilNoneIsLeft(SpinEngine engine) {
        List<String> won = new ArrayList<>();
        while (true) {
            try {
                won.add(engine.spin(1, "test").spinId());
            } catch (SpinRejectedException refusal) {
                if (refusal.reason() == Reason.NO_SPINS) {
                    return won;
                }
                assertThat(refusal.reason()).isEqualTo(Reason.SPIN_IN_PROGRESS);
                LockSupport.parkNanos(20_000_000);
            }
        }
    }
}
