package dev.luckyreward.example.spring;

import static dev.luckyreward.example.spring.Host.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.spring.PayoutLifecycle;
import java.net.http.HttpRequest;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.params.SetParams;

@ExtendWith(SharedHost.class)
class MetricsTest {
    private static final String SCRAPE = "/actuator/prometheus";
    private static final String SPIN = "/api/lucky-reward/spin";

    private final Host host;

    MetricsTest(Host host) {
        this.host = host;
    }

    @Test
    void aSpinIsCountedWithItsOutcomeLatencyAndBatchSize() {
        long uid = host.paidPlayer();
        String tags = "{campaign=\"spring-wheel\",operation=\"SPIN\",outcome=\"OK\"}";
        Map<String, Double> before = scrape();

        host.post(uid, SPIN).json();

        assertThat(growth(before, "calls_seconds_count" + tags)).isEqualTo(1);
        assertThat(growth(before, "calls_seconds_sum" + tags)).isPositive();
        assertThat(growth(before, "batch_size_sum")).isPositive();
        assertThat(growth(before, "lock_contention_total")).isZero();
        assertThat(scrape())
                .containsKey(
                        "calls_seconds_bucket{campaign=\"spring-wheel\",operation=\"SPIN\",outcome=\"OK\",le=\"0.01\"}");
    }

    @Test
    void aLockThatAnotherNodeHoldsInRedisCountsAsContention() {
        long uid = host.newPlayer();
        host.bean("luckyRewardRedis", UnifiedJedis.class)
                .set(
                        host.setting("lucky-reward.lock-prefix") + uid,
                        "another node",
                        SetParams.setParams().ex(120));
        Map<String, Double> before = scrape();

        assertThat(host.post(uid, SPIN).error())
                .isEqualTo("409 SPIN_IN_PROGRESS: Spin is in progress, please try again");

        assertThat(growth(before, "lock_contention_total")).isEqualTo(1);
        assertThat(
                        growth(
                                before,
                                "calls_seconds_count{campaign=\"spring-wheel\",operation=\"SPIN\",outcome=\"SPIN_IN_PROGRESS\"}"))
                .isEqualTo(1);
    }

    @Test
    void anUnpaidWinShowsAsBacklogAndOncePaidAsLag() {
        PayoutLifecycle payouts = host.bean(PayoutLifecycle.class);
        eventually().until(() -> host.engine().operator().payoutBacklog().pending() == 0);
        payouts.stop();
        Map<String, Double> before = scrape();
        try {
            host.post(host.newPlayer(), "/api/lucky-reward/open-chest").json();
            eventually()
                    .until(
                            this::scrape,
                            now -> now.get("payouts_pending") == 1 && now.get("payouts_oldest_seconds") > 0);
        } finally {
            payouts.start();
        }

        eventually().untilAsserted(() -> {
            assertThat(scrape()).containsEntry("payouts_pending", 0.0).containsEntry("payouts_parked", 0.0);
            assertThat(growth(before, "payout_attempts_total{campaign=\"spring-wheel\",state=\"PAID\"}"))
                    .isEqualTo(1);
            assertThat(growth(before, "payout_lag_seconds_sum")).isPositive();
        });
    }

    @Test
    void aBacklogThatCannotBeReadIsNotShownAsEmpty() {
        eventually().until(() -> scrape().get("payouts_pending") == 0);

        host.withoutTable(
                "lucky_reward_payout",
                () -> eventually().until(() -> scrape().get("payouts_pending").isNaN()));
    }

    @Test
    void theHealthEndpointNamesWhatIsWrong() {
        HttpRequest.Builder health = host.request("/actuator/health/luckyReward", "metrics", Host.PASSWORD);
        assertThat(host.send(health).json().get("status").asString()).isEqualTo("UP");

        host.withoutTable("lucky_reward_ledger", () -> {
            Host.Reply reply = host.send(health);
            assertThat(reply.status()).isEqualTo(503);
            assertThat(reply.body()).contains("DOWN", "\"schema\"", "lucky_reward_ledger");
        });
    }

    @Test
    void playersCannotReadTheMetrics() {
        assertThat(host.get(1, SCRAPE).error()).startsWith("403 FORBIDDEN");
        assertThat(host.send(host.request(SCRAPE)).error()).startsWith("401 UNAUTHORIZED");
    }

    private double growth(Map<String, Double> before, String series) {
        return scrape().getOrDefault(series, 0.0) - before.getOrDefault(series, 0.0);
    }

    /** The wheel's series, without their common prefix. */
    private Map<String, Double> scrape() {
        String prefix = "lucky_reward_";
        return host.send(host.request(SCRAPE, "metrics", Host.PASSWORD))
                .body()
                .lines()
                .filter(line -> line.startsWith(prefix))
                .map(line -> line.substring(prefix.length()).split(" ", 2))
                .collect(Collectors.toMap(series -> series[0], series -> Double.valueOf(series[1])));
    }
}
