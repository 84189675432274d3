package dev.luckyreward.spring;

import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The {@code lucky-reward.*} settings. One that is misspelt stops the start, since it might be the address of Redis.
 *
 * @param campaigns The folder of campaign files and their sheets. By default it is classpath:campaigns, if that exists.
 * @param migrate Whether to create and upgrade the library's tables at start-up, which needs Flyway.
 * @param redisUrl The Redis for the spin lock. With neither this nor a UnifiedJedis bean, the lock serves one JVM.
 * @param lockPrefix What the lock's Redis keys start with.
 * @param deadline How long a call may take. The lock's TTL is 2 s more.
 * @param backlogInterval How often the gauges of unpaid payouts are read.
 */
@ConfigurationProperties(prefix = "lucky-reward", ignoreUnknownFields = false)
public record LuckyRewardProperties(
        @Nullable String campaigns,
        boolean migrate,
        @Nullable URI redisUrl,
        @DefaultValue("lucky_reward:spin:lock:") String lockPrefix,
        @DefaultValue("3s") Duration deadline,
        @DefaultValue("10s") Duration backlogInterval) {}
