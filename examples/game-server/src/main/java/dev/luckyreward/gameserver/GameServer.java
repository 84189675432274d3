package dev.luckyreward.gameserver;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.jdbi.JdbiSpinRepository;
import dev.luckyreward.jdbi.LuckyRewardSchema;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.redis.JedisSpinLock;
import io.javalin.Javalin;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import redis.clients.jedis.RedisClient;

/** Puts the pool, the lock, the campaigns, the wallet and the web server together, and takes them down in reverse. */
final class GameServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(GameServer.class);
    private static final Map<String, String> SQLITE_DEFAULTS = Map.of("journal_mode", "WAL", "synchronous", "FULL");

    private final Deque<AutoCloseable> parts = new ArrayDeque<>();
    private final Settings settings;
    private final Javalin web;

    private GameServer(Settings settings, Duration deadline) {
        this.settings = settings;
        String folder = settings.campaignDir();
        List<Campaign> files = step(
                "CAMPAIGN_DIR", () -> folder == null ? CampaignFolder.recipes() : CampaignFolder.read(Path.of(folder)));
        HikariDataSource pool = step("JDBC_URL", () -> own(pool(settings.jdbcUrl())));
        SpinLock lock = step("REDIS_URL", this::lock);
        GameWallet wallet = step("the database", () -> GameWallet.create(pool));
        LuckyReward events = step("the database", () -> {
            LuckyRewardSchema.migrate(pool);
            return LuckyReward.builder(own(JdbiSpinRepository.create(pool)), lock)
                    .deadline(deadline)
                    .wallet(wallet)
                    .build();
        });
        step("the campaigns", () -> {
            events.publishAtStart(DemoCampaign.create());
            files.forEach(events::publishAtStart);
            return events;
        });
        own(events.payouts(wallet::credit).build()).start();
        Site site = new Site(events, InstantSource.system(), wallet, settings.operatorToken());
        this.web = step("PORT " + settings.port(), () -> listen(site));
    }

    static GameServer start(Settings settings, Duration deadline) {
        return new GameServer(settings, deadline);
    }

    URI address() {
        return URI.create("http://" + Site.LOOPBACK + ":" + web.port() + "/");
    }

    static HikariDataSource pool(String jdbcUrl) {
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(jdbcUrl);
        // This also bounds the first TLS handshake, which is slow in a cold JVM. The engine keeps its own deadline.
        config.setConnectionTimeout(15_000);
        if (jdbcUrl.startsWith("jdbc:sqlite:")) {
            // Readers then never wait for the writer, and a commit survives a power cut.
            SQLITE_DEFAULTS.forEach((pragma, value) -> {
                if (!jdbcUrl.contains(pragma + "=")) {
                    config.addDataSourceProperty(pragma, value);
                }
            });
        }
        return new HikariDataSource(config);
    }

    private SpinLock lock() {
        URI url = settings.redisUrl();
        if (url == null) {
            return SpinLock.inProcess();
        }
        RedisClient redis = own(RedisClient.create(url));
        redis.ping();
        return own(JedisSpinLock.create(redis));
    }

    private Javalin listen(Site site) {
        Javalin started = Javalin.create(site::configure).start(settings.port());
        // A spin under way gets its reply before the engine goes.
        started.jettyServer().server().setStopTimeout(5_000);
        parts.push(started::stop);
        return started;
    }

    private <T extends AutoCloseable> T own(T part) {
        parts.push(part);
        return part;
    }

    private <T> T step(String subject, Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException e) {
            close();
            String reason = String.valueOf(e.getMessage());
            throw new StartupException("check " + subject + ". " + settings.withoutSecrets(reason));
        }
    }

    @Override
    public void close() {
        while (!parts.isEmpty()) {
            try {
                parts.pop().close();
            } catch (Exception e) {
                LOG.warn("A part of the server did not close cleanly", e);
            }
        }
    }
}
