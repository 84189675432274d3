package dev.luckyreward.spring;

import dev.luckyreward.LuckyReward;
import dev.luckyreward.SetupException;
import dev.luckyreward.SpinListener;
import dev.luckyreward.jdbi.JdbiSpinRepository;
import dev.luckyreward.jdbi.LuckyRewardSchema;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.payout.PayoutHandler;
import dev.luckyreward.payout.Wallet;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import dev.luckyreward.redis.JedisSpinLock;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import javax.sql.DataSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;
import org.springframework.util.ClassUtils;
import redis.clients.jedis.UnifiedJedis;

/**
 * Gives {@link LuckyReward}, its campaigns and a running dispatcher. Each bean gives way to one of the host's. Spring
 * closes the repository and the lock before the pool and the Redis client that they use.
 */
@AutoConfiguration
@EnableConfigurationProperties(LuckyRewardProperties.class)
public class LuckyRewardAutoConfiguration {
    private static final Duration LOCK_MARGIN = Duration.ofSeconds(2);

    LuckyRewardAutoConfiguration() {}

    /** The host's Flyway must go first: with no history of its own yet, it refuses a schema that holds tables. */
    @Bean
    @ConditionalOnMissingBean({SpinRepository.class, LuckyReward.class})
    @DependsOnDatabaseInitialization
    JdbiSpinRepository luckyRewardRepository(DataSource dataSource, LuckyRewardProperties settings) {
        if (settings.migrate()) {
            LuckyRewardSchema.migrate(dataSource);
        }
        try {
            return JdbiSpinRepository.create(dataSource);
        } catch (SetupException e) {
            throw settings.migrate()
                    ? e
                    : new SetupException(
                            e.getMessage() + ". The starter calls migrate only with lucky-reward.migrate=true", e);
        }
    }

    /** No candidate for injection by type, so that it cannot stand in the way of a client that the host has for other work. */
    @Bean(defaultCandidate = false)
    @ConditionalOnProperty("lucky-reward.redis-url")
    @ConditionalOnMissingBean(SpinLock.class)
    UnifiedJedis luckyRewardRedis(LuckyRewardProperties settings) throws ReflectiveOperationException {
        // Boot chooses the version of Jedis, and no way to make a client from a URL is in both 6 and 8.
        String client = "redis.clients.jedis.RedisClient";
        return (UnifiedJedis)
                (ClassUtils.isPresent(client, UnifiedJedis.class.getClassLoader())
                        ? Class.forName(client).getMethod("create", URI.class).invoke(null, settings.redisUrl())
                        : UnifiedJedis.class.getConstructor(URI.class).newInstance(settings.redisUrl()));
    }

    @Bean
    @ConditionalOnMissingBean
    SpinLock luckyRewardLock(
            @Qualifier("luckyRewardRedis") ObjectProvider<UnifiedJedis> own,
            ObjectProvider<UnifiedJedis> hosts,
            LuckyRewardProperties settings) {
        Duration ttl = settings.deadline().plus(LOCK_MARGIN).truncatedTo(ChronoUnit.SECONDS);
        UnifiedJedis redis = (settings.redisUrl() == null ? hosts : own).getIfAvailable();
        return redis == null ? SpinLock.inProcess(ttl) : JedisSpinLock.create(redis, settings.lockPrefix(), ttl);
    }

    @Bean
    @ConditionalOnMissingBean
    LuckyReward luckyReward(
            SpinRepository repository,
            SpinLock lock,
            ObjectProvider<Wallet> wallet,
            ObjectProvider<SpinListener> listeners,
            LuckyRewardProperties settings) {
        LuckyReward.Builder builder = LuckyReward.builder(repository, lock).deadline(settings.deadline());
        wallet.ifAvailable(builder::wallet);
        listeners.orderedStream().forEach(builder::listener);
        return builder.build();
    }

    @Bean
    @ConditionalOnMissingBean
    CampaignFiles luckyRewardCampaigns(ApplicationContext resources, LuckyRewardProperties settings)
            throws IOException {
        return CampaignFiles.read(resources, settings.campaigns());
    }

    /** Publishes before any bean gets the entry point, also if that is the host's own. */
    @Bean
    static BeanPostProcessor luckyRewardPublisher(ObjectProvider<CampaignFiles> files) {
        return new BeanPostProcessor() {
            @Override
            public Object postProcessAfterInitialization(Object bean, String name) {
                if (bean instanceof LuckyReward events) {
                    files.getObject().campaigns().forEach(events::publishAtStart);
                }
                return bean;
            }
        };
    }

    @Bean
    @ConditionalOnBean(PayoutHandler.class)
    @ConditionalOnMissingBean({PayoutDispatcher.Builder.class, PayoutDispatcher.class})
    PayoutDispatcher.Builder luckyRewardPayouts(LuckyReward events, PayoutHandler handler) {
        return events.payouts(handler);
    }

    @Bean
    @ConditionalOnBean(PayoutDispatcher.Builder.class)
    @ConditionalOnMissingBean({PayoutLifecycle.class, PayoutDispatcher.class})
    PayoutLifecycle luckyRewardDispatcher(PayoutDispatcher.Builder payouts) {
        return new PayoutLifecycle(payouts);
    }

    /** Without this, the first sign would be a player's purchase that is refused. */
    @Bean
    @Lazy(false)
    @ConditionalOnBean(Wallet.class)
    @ConditionalOnMissingBean({PayoutLifecycle.class, PayoutDispatcher.class})
    Object luckyRewardMissingDispatcher() {
        throw new SetupException("A Wallet bean needs a PayoutHandler bean, or a PayoutDispatcher of yours:"
                + " the dispatcher delivers what players buy, and refunds a purchase that a crash cuts short");
    }
}
