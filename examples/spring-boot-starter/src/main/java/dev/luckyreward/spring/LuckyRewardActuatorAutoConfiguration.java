package dev.luckyreward.spring;

import dev.luckyreward.Health;
import dev.luckyreward.LuckyReward;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;

/**
 * Gives metrics where the host has a {@code MeterRegistry}, and a health indicator where it has Actuator. Each bean gives
 * way to one of the same name. Boot 3.5 and 4 keep these types in different packages.
 */
@AutoConfiguration(
        after = LuckyRewardAutoConfiguration.class,
        afterName = {
            "org.springframework.boot.actuate.autoconfigure.metrics.CompositeMeterRegistryAutoConfiguration",
            "org.springframework.boot.micrometer.metrics.autoconfigure.CompositeMeterRegistryAutoConfiguration"
        })
public class LuckyRewardActuatorAutoConfiguration {
    private static final String INDICATOR = "luckyRewardHealthIndicator";
    private static final String INDICATOR_ENABLED = "management.health.lucky-reward.enabled";

    LuckyRewardActuatorAutoConfiguration() {}

    private static Map<String, String> details(Health health) {
        Map<String, String> details = new LinkedHashMap<>();
        health.problems().forEach((part, cause) -> details.put(part.name().toLowerCase(Locale.ROOT), cause));
        return details;
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(MeterRegistry.class)
    @ConditionalOnBean(MeterRegistry.class)
    static class Metrics {
        @Bean
        @ConditionalOnMissingBean(name = "luckyRewardMetrics")
        SpinMetrics luckyRewardMetrics(MeterRegistry registry) {
            return new SpinMetrics(registry);
        }

        @Bean
        @Lazy(false)
        @ConditionalOnMissingBean(name = "luckyRewardBacklogMetrics")
        BacklogMetrics luckyRewardBacklogMetrics(
                LuckyReward events, MeterRegistry registry, LuckyRewardProperties settings) {
            return new BacklogMetrics(events, registry, settings.backlogInterval());
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(org.springframework.boot.actuate.health.HealthIndicator.class)
    @ConditionalOnProperty(name = INDICATOR_ENABLED, matchIfMissing = true)
    static class Boot3Health {
        @Bean(INDICATOR)
        @ConditionalOnMissingBean(name = INDICATOR)
        org.springframework.boot.actuate.health.HealthIndicator indicator(LuckyReward events) {
            return () -> {
                Health health = events.health();
                return org.springframework.boot.actuate.health.Health.status(health.isUp() ? "UP" : "DOWN")
                        .withDetails(details(health))
                        .build();
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(org.springframework.boot.health.contributor.HealthIndicator.class)
    @ConditionalOnProperty(name = INDICATOR_ENABLED, matchIfMissing = true)
    static class Boot4Health {
        @Bean(INDICATOR)
        @ConditionalOnMissingBean(name = INDICATOR)
        org.springframework.boot.health.contributor.HealthIndicator indicator(LuckyReward events) {
            return () -> {
                Health health = events.health();
                return org.springframework.boot.health.contributor.Health.status(health.isUp() ? "UP" : "DOWN")
                        .withDetails(details(health))
                        .build();
            };
        }
    }
}
