package dev.luckyreward.example.spring;

import static dev.luckyreward.example.spring.Host.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.jdbi.JdbiSpinRepository;
import dev.luckyreward.jdbi.TestDatabase;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.spring.PayoutLifecycle;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

class LifecycleTest {
    private static final String CHEST = "/api/lucky-reward/open-chest";

    @Test
    void aWinLeftUnpaidOnSqliteIsPaidAfterARestartAndTheLibraryStaysQuiet() {
        String url = TestDatabase.SQLITE.freshUrl();
        Host first = new Host(url);
        try (first) {
            first.bean(PayoutLifecycle.class).stop();
            first.post(1, CHEST).json();
            assertThat(first.gems(1)).isZero();
        }

        Host second = new Host(url);
        try (second) {
            eventually().until(() -> second.gems(1) == Host.CHEST_GEMS);
            assertThat(second.post(1, CHEST).error()).startsWith("409 CHEST_ALREADY_OPENED");
            second.post(1, "/api/lucky-reward/purchase?order=a&spins=1&gems=10").json();
            second.post(1, "/api/lucky-reward/spin").json();

            Payout repeated = GemWalletTest.payout(2, GemWallet.GEM, 7);
            second.bean(GemWallet.class).pay(repeated);
            second.bean(GemWallet.class).pay(repeated);
            assertThat(second.gems(2)).isEqualTo(7);
        }

        assertQuiet(first);
        assertQuiet(second);
    }

    @Test
    void aDeliveryUnderWayFinishesBeforeThePoolCloses() throws Exception {
        DriverManagerDataSource outside = new DriverManagerDataSource(TestDatabase.POSTGRESQL.freshUrl());
        JdbcClient sql = JdbcClient.create(outside);
        Host host = new Host(outside.getUrl());
        Campaign campaign = host.engine().operator().campaign();
        PayoutLifecycle payouts = host.bean(PayoutLifecycle.class);
        try (host;
                Connection blocker = outside.getConnection();
                Statement statement = blocker.createStatement()) {
            blocker.setAutoCommit(false);
            statement.execute("SELECT 1 FROM account WHERE uid = 1 FOR UPDATE");
            host.post(1, CHEST).json();
            eventually()
                    .until(() -> sql.sql("SELECT COUNT(*) FROM pg_stat_activity"
                                            + " WHERE datname = current_database() AND wait_event_type = 'Lock'")
                                    .query(Integer.class)
                                    .single()
                            == 1);

            CompletableFuture<Void> closed = CompletableFuture.runAsync(host::close);
            eventually().until(() -> !payouts.isRunning() || closed.isDone());
            blocker.rollback();
            closed.get(1, TimeUnit.MINUTES);
        }

        assertThat(sql.sql("SELECT gems FROM account WHERE uid = 1")
                        .query(Long.class)
                        .single())
                .isEqualTo(Host.CHEST_GEMS);
        try (JdbiSpinRepository repository = JdbiSpinRepository.create(outside)) {
            SpinEngine engine = SpinEngine.builder(campaign, repository, SpinLock.inProcess())
                    .deadline(Duration.ofMinutes(1))
                    .build();
            assertThat(engine.operator().payoutBacklog().pending()).isZero();
        }
        assertQuiet(host);
    }

    @Test
    void withNoPasswordSetEachStartMakesUpItsOwnAndLogsIt() {
        try (Host host = new Host(TestDatabase.SQLITE.freshUrl(), "demo.password=")) {
            DemoAccounts nextStart = new DemoAccounts(host.bean(JdbcClient.class), "");
            List<String> logged = host.log().stream()
                    .filter(event -> event.getLoggerName().equals(DemoAccounts.class.getName()))
                    .map(event -> event.getArgumentArray()[0].toString())
                    .toList();

            assertThat(logged).hasSize(2).doesNotHaveDuplicates();
            assertThat(nextStart.loadUserByUsername("player-1").getPassword()).endsWith(logged.get(1));
            assertThat(host.send(host.request("/api/wallet", "player-1", logged.get(0)))
                            .status())
                    .isEqualTo(200);
            assertThat(host.send(host.request("/api/wallet", "player-1", "")).status())
                    .isEqualTo(401);
        }
    }

    /** From start-up to shutdown. Flyway's own lines show that INFO was being recorded. */
    private static void assertQuiet(Host host) {
        assertThat(host.log())
                .anyMatch(event -> event.getLevel().equals(Level.INFO)
                        && event.getLoggerName().startsWith("org.flywaydb"))
                .noneMatch(event -> event.getFormattedMessage().contains(Host.PASSWORD))
                .noneMatch(event -> event.getFormattedMessage().contains("repaired"))
                .filteredOn(event ->
                        event.getLoggerName().matches("dev\\.luckyreward\\.(?!example|.*\\.Test).*|org\\.jdbi.*"))
                .isEmpty();
    }
}
