package dev.luckyreward.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.SetupException;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.UnavailableException;
import java.io.IOException;
import java.net.URI;
import java.util.Locale;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.RedisClient;

/** The lock under an ACL, on a server of the test's own. */
class RedisRightsTest {
    private final WatchedEngine game = new WatchedEngine();
    private TestRedis.Embedded redis;
    private RedisClient client;

    @BeforeEach
    void startWithTheDocumentedRights() throws IOException {
        redis = TestRedis.embedded();
        allow("on", ">secret", "~lucky_reward:spin:lock:*", "+set", "+get", "+del", "+eval");
        client = RedisClient.create(
                URI.create("redis://wheel:secret@" + redis.uri().getAuthority()));
        game.seat(1);
        game.seat(2);
    }

    @AfterEach
    void stop() throws IOException {
        client.close();
        redis.server().stop();
    }

    @Test
    void theDocumentedRightsAreEnoughAndNoKeyIsLeft() {
        try (JedisSpinLock lock = JedisSpinLock.create(client)) {
            SpinEngine engine = game.under(lock);
            engine.spin(1, "test");

            assertThat(engine.spin(1, "test").spinAvailable()).isEqualTo(WatchedEngine.SPINS - 2);
        }
        try (Jedis admin = new Jedis(redis.uri())) {
            assertThat(admin.dbSize()).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"SET", "GET", "DEL", "EVAL"})
    void aMissingRightIsNamedAtStartUp(String command) {
        allow("-" + command.toLowerCase(Locale.ROOT));

        assertThatThrownBy(() -> JedisSpinLock.create(client))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("refuses " + command);
    }

    @Test
    void aPrefixOutsideTheUsersKeysIsNamedAtStartUp() {
        assertThatThrownBy(() -> JedisSpinLock.create(client, "other:", Attempts.LONG_TTL))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("~other:*");
    }

    @ParameterizedTest
    @ValueSource(strings = {"GET", "DEL", "EVAL"})
    void aRightThatIsTakenAwayIsNamedByTheCallAfterTheFirstFailedRelease(String command) {
        try (JedisSpinLock lock = JedisSpinLock.create(client)) {
            SpinEngine engine = game.under(lock);
            allow("-" + command.toLowerCase(Locale.ROOT));
            engine.spin(1, "test");

            assertRefusedUntilAllowed(engine, command);
        }
    }

    @Test
    void rightsThatCouldNotBeCheckedAtStartUpAreCheckedBeforeTheFirstLock() throws IOException {
        redis.server().stop();
        try (JedisSpinLock lock = JedisSpinLock.create(client)) {
            SpinEngine engine = game.under(lock);
            assertThatThrownBy(() -> engine.spin(2, "test")).isInstanceOf(UnavailableException.class);
            redis.server().start();
            allow("on", ">secret", "~lucky_reward:spin:lock:*", "+set", "+get", "+del");

            assertRefusedUntilAllowed(engine, "EVAL");
        }
    }

    private void assertRefusedUntilAllowed(SpinEngine engine, String command) {
        assertThatThrownBy(() -> engine.spin(2, "test"))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("refuses " + command);

        allow("+" + command.toLowerCase(Locale.ROOT));

        assertThat(engine.spin(2, "test").spinAvailable()).isEqualTo(WatchedEngine.SPINS - 1);
    }

    private void allow(String... rules) {
        try (Jedis admin = new Jedis(redis.uri())) {
            admin.aclSetUser("wheel", rules);
        }
    }
}
