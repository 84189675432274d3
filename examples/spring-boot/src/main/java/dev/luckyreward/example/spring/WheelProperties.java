package dev.luckyreward.example.spring;

import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The {@code wheel.*} settings.
 *
 * @param campaigns the folder of campaign files, as a Spring resource location
 * @param mainCampaign the campaign of the shop, and of the paths that name none
 * @param redisUrl the Redis for the spin lock; without it the lock serves this JVM alone
 * @param lockPrefix what the lock's Redis keys start with
 * @param deadline how long a call may take
 */
@ConfigurationProperties("wheel")
record WheelProperties(
        @DefaultValue("classpath:campaigns") String campaigns,
        @DefaultValue("spring-wheel") String mainCampaign,
        @Nullable URI redisUrl,
        @DefaultValue("lucky_reward:spin:lock:") String lockPrefix,
        @DefaultValue("3s") Duration deadline) {}
