package dev.luckyreward.gameserver;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.CampaignSummary;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.TestWheel;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.jdbi.JdbiSpinRepository;
import dev.luckyreward.jdbi.LuckyRewardSchema;
import dev.luckyreward.jdbi.TestDatabase;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.payout.PayoutHandler;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.redis.JedisSpinLock;
import dev.luckyreward.redis.TestRedis;
import io.javalin.Javalin;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.channels.ServerSocketChannel;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.RedisClient;

/** The real site on a clock that the test sets, with hooks that let a test break requests and replies. */
final class TestSite implements AutoCloseable {
    static final String TOKEN = "right-token";
    static final long UID = 42;
    static final String MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";
    static final Instant START = Instant.parse("2026-03-01T12:00:00Z");

    final LuckyReward events;
    /** The demo's engine. */
    final SpinEngine engine;

    final GameWallet wallet;
    final Client player;
    final Client operator;
    final AtomicInteger spinRequests = new AtomicInteger();
    volatile Handler beforeRequest = ctx -> {};
    volatile Handler beforeSpin = ctx -> {};
    volatile Handler afterSpin = ctx -> {};

    private final Deque<AutoCloseable> parts = new ArrayDeque<>();
    private final @Nullable TestWheel script;
    private final Javalin web;
    private volatile Instant now = START;

    /** In memory, where prizes can be scripted. */
    TestSite() {
        this(true);
    }

    private TestSite(boolean scripted) {
        HikariDataSource pool = own((scripted ? TestDatabase.SQLITE : TestDatabase.POSTGRESQL).freshPool());
        wallet = GameWallet.create(pool);
        script = scripted ? TestWheel.of(DemoCampaign.create(), START, wallet) : null;
        events = script == null ? storedIn(pool) : script.events();
        engine = events.publish(DemoCampaign.create());
        try (PayoutDispatcher refunds = events.payouts(wallet::credit).build()) {
            refunds.drain();
        }
        web = Javalin.create(config -> {
                    new Site(events, () -> now, wallet, TOKEN).configure(config);
                    config.routes.before("/api/*", ctx -> {
                        beforeRequest.handle(ctx);
                        if (isSpin(ctx)) {
                            spinRequests.incrementAndGet();
                            beforeSpin.handle(ctx);
                        }
                    });
                    config.routes.after("/api/*", ctx -> {
                        if (isSpin(ctx)) {
                            afterSpin.handle(ctx);
                        }
                    });
                })
                .start(0);
        parts.push(web::stop);
        player = Client.player(address(), UID);
        operator = new Client(address().resolve("/api/operator/"), Map.of("Authorization", "Bearer " + TOKEN));
    }

    /** On PostgreSQL and Redis, where every draw is random. */
    static TestSite onRealServers() {
        return new TestSite(false);
    }

    private LuckyReward storedIn(HikariDataSource pool) {
        LuckyRewardSchema.migrate(pool);
        SpinLock lock = own(JedisSpinLock.create(own(RedisClient.create(TestRedis.uri()))));
        return LuckyReward.builder(own(JdbiSpinRepository.create(pool)), lock)
                .clock(() -> now)
                .wallet(wallet)
                .deadline(Client.PATIENCE)
                .build();
    }

    private <T extends AutoCloseable> T own(T part) {
        parts.push(part);
        return part;
    }

    private static boolean isSpin(Context ctx) {
        return ctx.path().matches(".*/(spins?|purchases)");
    }

    /** Makes the next draws, in any campaign, land on these prizes. */
    TestSite nextPrizes(String... prizeIds) {
        Objects.requireNonNull(script, "Prizes cannot be scripted on real servers")
                .nextPrizes(prizeIds);
        return this;
    }

    void advance(Duration time) {
        setTime(now.plus(time));
    }

    void setTime(Instant instant) {
        now = instant;
        if (script != null) {
            script.setTime(instant);
        }
    }

    /** The same player's client for another campaign. */
    Client player(String campaignId) {
        return new Client(address().resolve("/api/campaigns/" + campaignId + "/"), player.headers());
    }

    URI address() {
        return URI.create("http://127.0.0.1:" + web.port() + "/");
    }

    InetAddress boundAddress() throws IOException {
        ServerSocketChannel socket = (ServerSocketChannel)
                web.jettyServer().server().getConnectors()[0].getTransport();
        return ((InetSocketAddress) socket.getLocalAddress()).getAddress();
    }

    /** Opens the chest for 7,000 progress, and spins for each of these prizes. */
    void play(String... prizeIds) {
        nextPrizes("flying-start").nextPrizes(prizeIds);
        engine.openChest(UID, "test");
        for (int i = 0; i < prizeIds.length; i++) {
            engine.spin(UID, "test");
        }
    }

    long spinsLeft() {
        return engine.status(UID).spinAvailable();
    }

    /** Publishes a second version, whose only prizes are a stocked one and its fallback. */
    void publishStockOfOne(String prizeId) {
        engine.operator()
                .publish(Campaign.builder("demo")
                        .version(2)
                        .cycle(Cycle.perPlayer(Duration.ofDays(7)))
                        .dailySpins(3, ZoneId.of("UTC"), LocalTime.MIDNIGHT)
                        .wheel(
                                Prize.of(prizeId, 1, Reward.asset(prizeId, 1))
                                        .stock(1)
                                        .fallback("miss"),
                                Prize.of("miss", 3, Reward.nothing()))
                        .build());
    }

    void deliverPayouts() {
        attemptPayouts(wallet::credit);
    }

    void parkPayouts(String error) {
        attemptPayouts(payout -> {
            throw new IllegalStateException(error);
        });
    }

    private void attemptPayouts(PayoutHandler handler) {
        for (CampaignSummary campaign : events.campaigns()) {
            try (PayoutDispatcher dispatcher =
                    events.engine(campaign.id()).payouts(handler).maxAttempts(1).build()) {
                dispatcher.drain();
            }
        }
    }

    /** Closes the socket before a byte of the reply is sent. */
    static void hangUp(Context ctx) {
        ServletContextRequest.getServletContextRequest(ctx.req())
                .getConnectionMetaData()
                .getConnection()
                .getEndPoint()
                .close();
    }

    @Override
    public void close() {
        try {
            while (!parts.isEmpty()) {
                parts.pop().close();
            }
        } catch (Exception e) {
            throw new IllegalStateException("The site did not close", e);
        }
    }
}
