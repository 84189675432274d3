package dev.luckyreward.redis;

import dev.luckyreward.contract.SpinLockContract;
import dev.luckyreward.port.SpinLock;
import java.time.Duration;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.UnifiedJedis;

class JedisSpinLockContractTest extends SpinLockContract {
    private final String prefix = "contract:" + UUID.randomUUID() + ":";

    @AutoClose
    private final UnifiedJedis redis = RedisClient.create(TestRedis.uri());

    @Override
    protected SpinLock newLock(Duration ttl) {
        return JedisSpinLock.create(redis, prefix, ttl);
    }
}
