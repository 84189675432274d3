package dev.luckyreward.example.spring;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.SpinEngine;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.slf4j.LoggerFactory;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.http.HttpHeaders;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The application, started as {@code main} starts it, on a free loopback port. */
final class Host implements AutoCloseable {
    static final String PASSWORD = UUID.randomUUID().toString();
    static final long CHEST_GEMS = 20;

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final AtomicLong UIDS = new AtomicLong(100);

    record Reply(int status, String body, List<String> connection) {
        JsonNode json() {
            assertThat(status).as(body).isEqualTo(200);
            return JsonMapper.shared().readTree(body);
        }

        /** The status, the code and the message on one line. */
        String error() {
            JsonNode error = JsonMapper.shared().readTree(body);
            assertThat(error.propertyNames()).containsExactly("code", "message");
            return status + " " + error.get("code").asString() + ": "
                    + error.get("message").asString();
        }
    }

    private final Queue<ILoggingEvent> log = new ConcurrentLinkedQueue<>();
    private final ConfigurableApplicationContext context;

    /** Settings are {@code name=value}, and replace the ones that suit a test. */
    Host(String jdbcUrl, String... settings) {
        context = new SpringApplicationBuilder(HostApplication.class)
                .properties(
                        "server.port=0",
                        "demo.password=" + PASSWORD,
                        "lucky-reward.deadline=50s",
                        "lucky-reward.backlog-interval=100ms",
                        "logging.threshold.console=ERROR")
                .properties(settings)
                // Boot resets Logback as it starts, and initializers run after that.
                .initializers(starting -> recordLog())
                .run("--spring.datasource.url=" + jdbcUrl);
    }

    static ConditionFactory eventually() {
        return Awaitility.await().pollInterval(Duration.ofMillis(25)).atMost(Duration.ofMinutes(1));
    }

    <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    <T> T bean(String name, Class<T> type) {
        return context.getBean(name, type);
    }

    SpinEngine engine() {
        return bean(LuckyReward.class).engine("spring-wheel");
    }

    String setting(String name) {
        return context.getEnvironment().getRequiredProperty(name);
    }

    List<ILoggingEvent> log() {
        return List.copyOf(log);
    }

    long newPlayer() {
        long uid = UIDS.incrementAndGet();
        bean(JdbcClient.class)
                .sql("INSERT INTO account VALUES (?, ?, 0)")
                .params(uid, "player-" + uid)
                .update();
        return uid;
    }

    /** A new player whose chest is open, and whose wallet has its gems. */
    long paidPlayer() {
        long uid = newPlayer();
        post(uid, "/api/lucky-reward/open-chest").json();
        eventually().until(() -> gems(uid) == CHEST_GEMS);
        return uid;
    }

    long gems(long uid) {
        return get(uid, "/api/wallet").json().get("gems").asLong();
    }

    Reply get(long uid, String path) {
        return send(request(path, "player-" + uid, PASSWORD));
    }

    Reply post(long uid, String path) {
        return send(request(path, "player-" + uid, PASSWORD).POST(BodyPublishers.noBody()));
    }

    HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + setting("local.server.port") + path));
    }

    HttpRequest.Builder request(String path, String account, String password) {
        return request(path).header("Authorization", "Basic " + HttpHeaders.encodeBasicAuth(account, password, null));
    }

    Reply send(HttpRequest.Builder request) {
        HttpResponse<String> response = HTTP.sendAsync(
                        request.timeout(Duration.ofMinutes(1)).build(), BodyHandlers.ofString())
                .join();
        return new Reply(
                response.statusCode(), response.body(), response.headers().allValues("Connection"));
    }

    /** Makes every statement on the table fail while the work runs. */
    void withoutTable(String table, Runnable work) {
        bean(JdbcClient.class).sql("ALTER TABLE " + table + " RENAME TO hidden").update();
        try {
            work.run();
        } finally {
            bean(JdbcClient.class).sql("ALTER TABLE hidden RENAME TO " + table).update();
        }
    }

    private void recordLog() {
        AppenderBase<ILoggingEvent> appender = new AppenderBase<>() {
            @Override
            protected void append(ILoggingEvent event) {
                log.add(event);
            }
        };
        appender.start();
        ((LoggerContext) LoggerFactory.getILoggerFactory()).getLogger("ROOT").addAppender(appender);
    }

    @Override
    public void close() {
        context.close();
    }
}
