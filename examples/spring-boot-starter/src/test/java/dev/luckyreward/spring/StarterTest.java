package dev.luckyreward.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.CampaignSummary;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.Order;
import dev.luckyreward.SpinListener;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.payout.Charge;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.payout.PayoutHandler;
import dev.luckyreward.payout.Wallet;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import dev.luckyreward.redis.JedisSpinLock;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.LazyInitializationBeanFactoryPostProcessor;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.actuate.health.Status;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.flyway.FlywayMigrationInitializer;
import org.springframework.boot.sql.init.dependency.DatabaseInitializationDependencyConfigurer;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Import;
import org.sqlite.SQLiteDataSource;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.UnifiedJedis;

class StarterTest {
    private static final String DAILY =
            "id: daily\nzone: UTC\ndailySpins: 3\nwheel: [{id: gem, weight: 1, assets: {gem: 5}}]\n";
    private static final String DAILY_FOR_GEMS =
            "id: daily\nwheel: {prices: [{asset: gem, amount: 160}], prizes: [{id: miss, weight: 1}]}\n";

    private final SQLiteDataSource database = new SQLiteDataSource();
    private final BlockingQueue<Payout> paid = new LinkedBlockingQueue<>();
    private final List<Charge> debits = new CopyOnWriteArrayList<>();
    private final Wallet wallet = new Wallet() {
        @Override
        public boolean debit(Charge charge) {
            return debits.add(charge);
        }

        @Override
        public boolean refund(Charge charge) {
            return debits.contains(charge);
        }
    };
    private final ApplicationContextRunner bare = new ApplicationContextRunner()
            .withConfiguration(AutoConfigurations.of(
                    LuckyRewardAutoConfiguration.class, LuckyRewardActuatorAutoConfiguration.class))
            .withPropertyValues("lucky-reward.deadline=50s");
    private ApplicationContextRunner host;
    private ApplicationContextRunner inMemory;

    @TempDir
    private Path folder;

    @BeforeEach
    void writeACampaign(@TempDir Path data) throws IOException {
        Files.writeString(folder.resolve("daily.yaml"), DAILY);
        database.setUrl("jdbc:sqlite:" + data.resolve("host.db") + "?journal_mode=WAL");
        String campaigns = "lucky-reward.campaigns=" + folder.toUri();
        host = bare.withBean(DataSource.class, () -> database).withPropertyValues(campaigns);
        inMemory = bare.withBean(SpinRepository.class, SpinRepository::inMemory).withPropertyValues(campaigns);
    }

    @Test
    void aDataSourceAndAHandlerGiveACampaignThatIsPlayedPaidMeasuredAndHealthy() {
        host.withPropertyValues("lucky-reward.migrate=true")
                .withBean(PayoutHandler.class, () -> paid::add)
                .withBean(MeterRegistry.class, SimpleMeterRegistry::new)
                .run(context -> {
                    context.getBean(LuckyReward.class).engine("daily").spin(1, "test");

                    assertThat(paid.poll(1, TimeUnit.MINUTES).amount()).isEqualTo(5);
                    MeterRegistry meters = context.getBean(MeterRegistry.class);
                    assertThat(meters.get("lucky.reward.calls")
                                    .tags("campaign", "daily", "operation", "SPIN", "outcome", "OK")
                                    .timer()
                                    .count())
                            .isOne();
                    assertThat(meters.find("lucky.reward.payouts.pending").gauge())
                            .isNotNull();
                    assertThat(context.getBean(HealthIndicator.class).health())
                            .isEqualTo(Health.up().build());
                });
    }

    @Test
    void aWalletNeedsADispatcherAndThenSells() throws IOException {
        Files.writeString(folder.resolve("daily.yaml"), DAILY_FOR_GEMS);
        ApplicationContextRunner shop = inMemory.withBean(Wallet.class, () -> wallet);

        shop.withInitializer(context ->
                        context.addBeanFactoryPostProcessor(new LazyInitializationBeanFactoryPostProcessor()))
                .run(context -> assertThat(context).getFailure().hasMessageContaining("needs a PayoutHandler bean"));
        shop.withBean(PayoutHandler.class, () -> paid::add).run(context -> {
            context.getBean(LuckyReward.class).engine("daily").purchase(1, "test", Order.of("order", 1));

            assertThat(debits).extracting(Charge::amount).containsExactly(160L);
        });
    }

    @Test
    void unlessAskedItMakesNoTableAndSaysWhatToSet() {
        host.run(context -> assertThat(context).getFailure().hasMessageContaining("lucky-reward.migrate=true"));

        assertThat(hasTables()).isFalse();
    }

    @Test
    void withRedisDownItStartsAndItsHealthNamesTheLock() throws IOException {
        inMemory.withPropertyValues("lucky-reward.redis-url=redis://127.0.0.1:" + closedPort())
                .run(context -> {
                    assertThatThrownBy(() -> context.getBean(LuckyReward.class)
                                    .engine("daily")
                                    .spin(1, "test"))
                            .isInstanceOf(UnavailableException.class);

                    Health health = context.getBean(HealthIndicator.class).health();
                    assertThat(health.getStatus()).isEqualTo(Status.DOWN);
                    assertThat(health.getDetails()).containsOnlyKeys("lock");
                });
    }

    @Test
    void theLockUsesTheHostsJedisUnlessAUrlIsSet() throws IOException {
        int hosts = closedPort();
        int own = closedPort();
        ApplicationContextRunner withJedis =
                inMemory.withBean("cache", UnifiedJedis.class, () -> RedisClient.create("127.0.0.1", hosts));

        withJedis.run(context -> {
            assertThat(context.getBean(SpinLock.class)).isInstanceOf(JedisSpinLock.class);
            assertThat(context.getBean(LuckyReward.class).health().toString()).contains(":" + hosts);
        });
        withJedis
                .withPropertyValues("lucky-reward.redis-url=redis://127.0.0.1:" + own)
                .run(context -> {
                    assertThat(context.getBean(LuckyReward.class).health().toString())
                            .contains(":" + own);
                    assertThat(context.getBean(UnifiedJedis.class)).isSameAs(context.getBean("cache"));
                });
    }

    @Test
    void theHostsOwnEntryPointGetsTheCampaignsAndTheDispatcher() {
        LuckyReward own = LuckyReward.builder(SpinRepository.inMemory(), SpinLock.inProcess())
                .build();

        bare.withPropertyValues("lucky-reward.campaigns=" + folder.toUri())
                .withBean(LuckyReward.class, () -> own)
                .withBean(PayoutHandler.class, () -> paid::add)
                .run(context -> {
                    own.engine("daily").spin(1, "test");

                    assertThat(paid.poll(1, TimeUnit.MINUTES)).isNotNull();
                });
    }

    @Test
    void everyOtherBeanGivesWayToTheHostsToo() throws IOException {
        Campaign inCode = Campaign.builder("code")
                .wheel(Prize.of("miss", 1, Reward.nothing()))
                .build();
        LuckyReward elsewhere = LuckyReward.builder(SpinRepository.inMemory(), SpinLock.inProcess())
                .build();

        inMemory.withPropertyValues("lucky-reward.redis-url=redis://127.0.0.1:" + closedPort())
                .withBean(SpinLock.class, SpinLock::inProcess)
                .withBean(CampaignFiles.class, () -> new CampaignFiles(List.of(inCode)))
                .withBean(PayoutHandler.class, () -> paid::add)
                .withBean(PayoutDispatcher.Builder.class, () -> elsewhere.payouts(paid::add))
                .withBean(MeterRegistry.class, SimpleMeterRegistry::new)
                .withBean("luckyRewardMetrics", SpinListener.class, () -> new SpinListener() {})
                .withBean("luckyRewardBacklogMetrics", Object.class, Object::new)
                .withBean(
                        "luckyRewardHealthIndicator",
                        HealthIndicator.class,
                        () -> () -> Health.unknown().build())
                .run(context -> {
                    assertThat(context)
                            .hasSingleBean(SpinLock.class)
                            .hasSingleBean(PayoutDispatcher.Builder.class)
                            .doesNotHaveBean(UnifiedJedis.class);
                    assertThat(context.getBean(PayoutLifecycle.class).isRunning())
                            .isTrue();
                    assertThat(context.getBean(LuckyReward.class).campaigns())
                            .extracting(CampaignSummary::id)
                            .containsExactly("code");
                    assertThat(context.getBean(MeterRegistry.class).getMeters()).isEmpty();
                    assertThat(context.getBean(HealthIndicator.class).health().getStatus())
                            .isEqualTo(Status.UNKNOWN);
                });
    }

    @Test
    void theHostsOwnDispatcherOrLifecycleIsTheOnlyOneAndIsEnoughForAWallet() {
        PayoutDispatcher.Builder payouts = LuckyReward.builder(SpinRepository.inMemory(), SpinLock.inProcess())
                .build()
                .payouts(paid::add);
        ApplicationContextRunner shop =
                inMemory.withBean(Wallet.class, () -> wallet).withBean(PayoutHandler.class, () -> paid::add);
        ApplicationContextRunner dispatching = shop.withBean(PayoutDispatcher.class, payouts::build);

        dispatching.run(context -> assertThat(context).doesNotHaveBean(PayoutDispatcher.Builder.class));
        dispatching
                .withBean(PayoutDispatcher.Builder.class, () -> payouts)
                .run(context -> assertThat(context).doesNotHaveBean(PayoutLifecycle.class));
        shop.withBean(PayoutLifecycle.class, () -> new PayoutLifecycle(payouts))
                .run(context -> assertThat(context).hasSingleBean(PayoutLifecycle.class));
    }

    @Test
    void closingTheContextEndsTheDispatcher() {
        BlockingQueue<Thread> threads = new LinkedBlockingQueue<>();

        inMemory.withBean(PayoutHandler.class, () -> payout -> threads.add(Thread.currentThread()))
                .run(context -> {
                    context.getBean(LuckyReward.class).engine("daily").spin(1, "test");
                    Thread handler = threads.poll(1, TimeUnit.MINUTES);

                    context.close();

                    // An open dispatcher keeps an idle thread for a minute.
                    handler.join(30_000);
                    assertThat(handler.isAlive()).isFalse();
                });
    }

    @Test
    void theHostsMigrationsRunBeforeTheLibrarysTablesAreMade() {
        List<Boolean> foundTables = new CopyOnWriteArrayList<>();

        host.withPropertyValues("lucky-reward.migrate=true")
                .withUserConfiguration(InitializationOrder.class)
                .withBean(
                        FlywayMigrationInitializer.class,
                        () -> new FlywayMigrationInitializer(
                                Flyway.configure().dataSource(database).load(), flyway -> foundTables.add(hasTables())),
                        definition -> definition.setLazyInit(true))
                .run(context -> assertThat(foundTables).containsExactly(false));

        assertThat(hasTables()).isTrue();
    }

    @Import(DatabaseInitializationDependencyConfigurer.class)
    static class InitializationOrder {}

    @Test
    void theHealthIndicatorCanBeSwitchedOff() {
        inMemory.withPropertyValues("management.health.lucky-reward.enabled=false")
                .run(context -> assertThat(context).doesNotHaveBean(HealthIndicator.class));
    }

    @Test
    void theHostsListenerHearsBesideTheMetricsAndAMadeUpIdMakesNoSeries() {
        List<String> heard = new CopyOnWriteArrayList<>();
        SpinListener tracer = new SpinListener() {
            @Override
            public Ending callStarted(String campaignId, Operation operation) {
                return (outcome, latency) -> heard.add(campaignId);
            }
        };

        inMemory.withBean(SpinListener.class, () -> tracer)
                .withBean(MeterRegistry.class, SimpleMeterRegistry::new)
                .run(context -> {
                    for (String id : List.of("daily", "made-up", "another")) {
                        context.getBean(LuckyReward.class)
                                .asyncEngine(id)
                                .status(1)
                                .handle((status, failure) -> id)
                                .toCompletableFuture()
                                .join();
                    }

                    assertThat(heard).containsExactly("daily", "made-up", "another");
                    assertThat(context.getBean(MeterRegistry.class)
                                    .get("lucky.reward.calls")
                                    .timers())
                            .extracting(timer -> timer.getId().getTag("campaign"))
                            .containsExactlyInAnyOrder("daily", "");
                });
    }

    @Test
    void itStartsWithNoCampaignFolderHandlerMicrometerOrActuator() {
        bare.withBean(SpinRepository.class, SpinRepository::inMemory)
                .withClassLoader(new FilteredClassLoader("io.micrometer.core", "org.springframework.boot.actuate"))
                .run(context -> {
                    assertThat(context.getBean(LuckyReward.class).campaigns()).isEmpty();
                    assertThat(context)
                            .doesNotHaveBean(PayoutLifecycle.class)
                            .doesNotHaveBean("luckyRewardHealthIndicator");
                });
    }

    @Test
    void aMisspeltPropertyAnEmptyFolderAndAFileWithAMistakeAreNamed() throws IOException {
        inMemory.withPropertyValues("lucky-reward.redis-uri=redis://127.0.0.1:" + closedPort())
                .run(context -> assertThat(context).getFailure().rootCause().hasMessageContaining("redis-uri"));

        Files.delete(folder.resolve("daily.yaml"));
        inMemory.run(context -> assertThat(context).getFailure().hasMessageContaining("no campaign file at"));

        Files.writeString(folder.resolve("a.yaml"), "id: a\ndailyspins: 1\nwheel: [{id: miss, weight: 1}]\n");
        inMemory.run(context -> assertThat(context).getFailure().hasMessageContaining("a.yaml:2:1"));
    }

    private boolean hasTables() {
        return Jdbi.create(database)
                .withHandle(handle -> handle.select("SELECT COUNT(*) FROM sqlite_master")
                                .mapTo(int.class)
                                .one()
                        > 0);
    }

    private static int closedPort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
