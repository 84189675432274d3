package dev.luckyreward.gameserver;

import static dev.luckyreward.gameserver.Client.PATIENCE;
import static dev.luckyreward.gameserver.Client.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.jdbi.TestDatabase;
import dev.luckyreward.redis.TestRedis;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.params.SetParams;
import tools.jackson.databind.JsonNode;

class GameServerTest {
    private final long uid = ThreadLocalRandom.current().nextLong(Long.MAX_VALUE);

    @ParameterizedTest
    @EnumSource
    void winsReachTheWalletAndOutliveARestart(TestDatabase database) {
        Settings settings = Settings.from(Map.of("PORT", "0", "JDBC_URL", database.freshUrl()));
        JsonNode records;
        JsonNode wallet;
        try (GameServer server = GameServer.start(settings, PATIENCE)) {
            Client player = Client.player(server.address(), uid);
            player.with("Authorization", "Bearer " + settings.operatorToken())
                    .post("/api/operator/grants", "{'key':'k','uid':" + uid + ",'spins':30}")
                    .ok();
            JsonNode win = player.post("open-chest").ok();
            // Pity ends this by the thirtieth spin.
            while (!win.toString().contains("ASSET")) {
                win = player.post("spin").ok();
            }
            JsonNode won = win.get(win.hasNonNull("targetReward") ? "targetReward" : "reward");
            eventually()
                    .untilAsserted(() -> assertThat(player.get("/api/wallet").all("amount"))
                            .containsExactly(won.get("amount").asString()));
            records = player.get("records").ok();
            wallet = player.get("/api/wallet").ok();
        }
        try (GameServer server = GameServer.start(settings, PATIENCE)) {
            Client player = Client.player(server.address(), uid);
            assertThat(player.get("records").ok()).isEqualTo(records);
            assertThat(player.get("/api/wallet").ok()).isEqualTo(wallet);
        }
    }

    @Test
    void withARedisUrlALockHeldElsewhereTurnsTheTapAway() {
        Settings settings = Settings.from(Map.of(
                "PORT",
                "0",
                "JDBC_URL",
                TestDatabase.SQLITE.freshUrl(),
                "REDIS_URL",
                TestRedis.uri().toString()));
        String key = "lucky_reward:spin:lock:" + uid;
        try (GameServer server = GameServer.start(settings, PATIENCE);
                RedisClient redis = RedisClient.create(TestRedis.uri())) {
            Client player = Client.player(server.address(), uid);
            redis.set(key, "another node", SetParams.setParams().ex(300));
            assertThat(player.post("open-chest").fails(409, "SPIN_IN_PROGRESS"))
                    .isEqualTo("Spin is in progress, please try again");

            redis.del(key);
            player.post("open-chest").ok();
        }
    }

    @Test
    void sqliteIsInWalModeWithFullSyncs(@TempDir Path folder) {
        try (HikariDataSource pool = GameServer.pool("jdbc:sqlite:" + folder.resolve("game.db"));
                Handle handle = Jdbi.open(pool)) {
            assertThat(handle.select("PRAGMA journal_mode").mapTo(String.class).one())
                    .isEqualTo("wal");
            assertThat(handle.select("PRAGMA synchronous").mapTo(Integer.class).one())
                    .isEqualTo(2);
        }
    }

    @Test
    void aPortInUseIsNamed() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String port = Integer.toString(taken.getLocalPort());
            Settings settings = Settings.from(Map.of("PORT", port, "JDBC_URL", TestDatabase.SQLITE.freshUrl()));

            assertThatThrownBy(() -> GameServer.start(settings, PATIENCE))
                    .isInstanceOf(StartupException.class)
                    .hasMessageContaining("PORT " + port);
        }
    }
}
