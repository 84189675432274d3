package dev.luckyreward.gameserver;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.TestWheel;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.jdbi.TestDatabase;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.payout.PayoutHandler;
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
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;

/** The real site over a scripted wheel, with hooks that let a test break requests and replies. */
final class TestSite implements AutoCloseable {
    static final String TOKEN = "right-token";
    static final long UID = 42;
    static final String MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";

    final TestWheel wheel;
    final SpinEngine engine;
    final Client player;
    final Client operator;
    final AtomicInteger spinRequests = new AtomicInteger();
    volatile Handler beforeRequest = ctx -> {};
    volatile Handler beforeSpin = ctx -> {};
    volatile Handler afterSpin = ctx -> {};

    private final HikariDataSource pool = TestDatabase.SQLITE.freshPool();
    private final Wallet wallet = Wallet.create(pool);
    private final Javalin web;

    TestSite() {
        wheel = TestWheel.of(DemoCampaign.create(), Instant.parse("2026-03-01T12:00:00Z"));
        engine = wheel.engine();
        web = Javalin.create(config -> {
                    new Site(engine, wallet, TOKEN).configure(config);
                    config.routes.before("/api/*", ctx -> beforeRequest.handle(ctx));
                    config.routes.before("/api/lucky-reward/spin", ctx -> {
                        spinRequests.incrementAndGet();
                        beforeSpin.handle(ctx);
                    });
                    config.routes.after("/api/lucky-reward/spin", ctx -> afterSpin.handle(ctx));
                })
                .start(0);
        player = Client.player(address(), UID);
        operator = new Client(address().resolve("/api/operator/"), Map.of("Authorization", "Bearer " + TOKEN));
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
        wheel.nextPrizes("flying-start").nextPrizes(prizeIds);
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
        try (PayoutDispatcher dispatcher =
                engine.payouts(handler).maxAttempts(1).build()) {
            dispatcher.drain();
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
        web.stop();
        pool.close();
    }
}
