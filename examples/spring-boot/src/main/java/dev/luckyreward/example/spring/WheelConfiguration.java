package dev.luckyreward.example.spring;

import dev.luckyreward.LuckyReward;
import dev.luckyreward.jdbi.JdbiSpinRepository;
import dev.luckyreward.jdbi.LuckyRewardSchema;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import dev.luckyreward.redis.JedisSpinLock;
import java.io.IOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.UnifiedJedis;

/** Publishes the campaign files. Spring closes the repository and the lock before the pool and the Redis client they use. */
@Configuration(proxyBeanMethods = false)
class WheelConfiguration {
    private static final Duration LOCK_MARGIN = Duration.ofSeconds(2);

    /** The host's Flyway must go first: with no history of its own yet, it refuses a schema that holds tables. */
    @Bean
    @DependsOnDatabaseInitialization
    JdbiSpinRepository spinRepository(DataSource dataSource) {
        LuckyRewardSchema.migrate(dataSource);
        return JdbiSpinRepository.create(dataSource);
    }

    @Bean
    @ConditionalOnProperty("wheel.redis-url")
    UnifiedJedis redis(WheelProperties wheel) {
        return RedisClient.create(wheel.redisUrl());
    }

    @Bean
    SpinLock spinLock(@Nullable UnifiedJedis redis, WheelProperties wheel) {
        Duration ttl = wheel.deadline().plus(LOCK_MARGIN).truncatedTo(ChronoUnit.SECONDS);
        return redis == null ? SpinLock.inProcess() : JedisSpinLock.create(redis, wheel.lockPrefix(), ttl);
    }

    @Bean
    LuckyReward events(SpinRepository repository, SpinLock lock, SpinMetrics metrics, WheelProperties wheel)
            throws IOException {
        LuckyReward events = LuckyReward.builder(repository, lock)
                .deadline(wheel.deadline())
                .listener(metrics)
                .build();
        CampaignFiles.read(wheel.campaigns()).forEach(events::publishAtStart);
        return events;
    }
}
