package dev.luckyreward.gameserver;

import static dev.luckyreward.gameserver.Client.PATIENCE;
import static dev.luckyreward.gameserver.Client.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.campaign.CampaignFile;
import dev.luckyreward.jdbi.JdbiSpinRepository;
import dev.luckyreward.jdbi.TestDatabase;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.redis.TestRedis;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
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

    @Test
    void itRestartsAfterAnOperatorHasPublishedScheduledWithdrawnAndDeleted(@TempDir Path folder) throws IOException {
        String wheel = "\nwheel: [{id: miss, weight: 1}]\n";
        Files.writeString(folder.resolve("live.yaml"), "id: live" + wheel);
        Files.writeString(
                folder.resolve("live-next.yml"), "id: live\nversion: 2\neffectiveAt: 2999-01-01T00:00Z" + wheel);
        Files.writeString(folder.resolve("old.yaml"), "id: old\nendsAt: 2020-01-01T00:00Z" + wheel);
        Files.writeString(folder.resolve("campaign.schema.json"), "{}");
        String url = TestDatabase.SQLITE.freshUrl();
        Settings settings = Settings.from(Map.of("PORT", "0", "JDBC_URL", url, "CAMPAIGN_DIR", folder.toString()));
        try (GameServer server = GameServer.start(settings, PATIENCE);
                HikariDataSource pool = GameServer.pool(url);
                JdbiSpinRepository repository = JdbiSpinRepository.create(pool)) {
            Client operator = operator(server, settings);
            operator.post("campaigns/live/versions/2/withdraw").ok();
            operator.upload("versions", "a.yaml", "id: live\nversion: 3" + wheel)
                    .ok();
            operator.upload("versions?effectiveAt=2998-01-01T00:00:00Z", "a.yaml", "id: live\nversion: 4" + wheel)
                    .ok();
            operator.upload(
                            "versions",
                            "a.yaml",
                            CampaignFile.toYaml(DemoCampaign.create()).replace("version: 1", "version: 2"))
                    .ok();
            LuckyReward.builder(repository, SpinLock.inProcess())
                    .deadline(PATIENCE)
                    .build()
                    .delete("old");
        }
        try (GameServer server = GameServer.start(settings, PATIENCE)) {
            Client operator = operator(server, settings);
            assertThat(operator.get("campaigns").all("id")).containsExactly("demo", "live");
            assertThat(operator.get("campaign").all("status")).containsExactly("REPLACED", "IN_EFFECT");
            assertThat(operator.get("campaigns/live").all("status"))
                    .containsExactly("REPLACED", "WITHDRAWN", "IN_EFFECT", "SCHEDULED");
        }

        Files.writeString(folder.resolve("live.yaml"), "id: live" + wheel.replace("1", "2"));
        assertThatThrownBy(() -> GameServer.start(settings, PATIENCE))
                .isInstanceOf(StartupException.class)
                .hasMessageContaining("Version 1 of campaign 'live' is stored with other content");
    }

    @Test
    void aFolderThatIsMissingOrHasMistakesStopsTheStart(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("a.yaml"), "id: a\nwheeel: []");
        Files.writeString(folder.resolve("b.json"), "{}");

        assertThatThrownBy(() -> GameServer.start(Settings.from(Map.of("CAMPAIGN_DIR", folder.toString())), PATIENCE))
                .hasMessageContainingAll("CAMPAIGN_DIR", "a.yaml:2:1", "b.json:1:1");
        assertThatThrownBy(() -> GameServer.start(Settings.from(Map.of("CAMPAIGN_DIR", folder + "/none")), PATIENCE))
                .hasMessageContainingAll("CAMPAIGN_DIR", "none is not a folder");
    }

    private static Client operator(GameServer server, Settings settings) {
        return new Client(
                server.address().resolve("/api/operator/"),
                Map.of("Authorization", "Bearer " + settings.operatorToken()));
    }
}
