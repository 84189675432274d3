package dev.luckyreward.gameserver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    @Test
    void anEmptyEnvironmentMeansSqliteTheInProcessLockAndARandomToken() {
        Settings settings = Settings.from(Map.of("OPERATOR_TOKEN", ""));

        assertThat(settings.port()).isEqualTo(8080);
        assertThat(settings).hasToString("jdbc:sqlite:lucky-reward.db with the in-process lock");
        assertThat(settings.tokenIsRandom()).isTrue();
        assertThat(settings.operatorToken())
                .hasSize(32)
                .isNotEqualTo(Settings.from(Map.of()).operatorToken());
    }

    @ParameterizedTest
    @CsvSource({
        "PORT, http",
        "PORT, 65536",
        "PORT, -1",
        "JDBC_URL, postgres://app:hunter2@localhost/game",
        "JDBC_URL, jdbc:mariadb://app:hunter2@localhost/game",
        "JDBC_URL, jdbc:mysql://localhost/game;password=hunter2",
        "JDBC_URL, jdbc:mysql://localhost/?password=hunter2",
        "JDBC_URL, jdbc:sqlite::memory:",
        "REDIS_URL, localhost:6379",
        "REDIS_URL, redis://hunter2@localhost",
        "REDIS_URL, redis://:hunter2 x@localhost",
        "OPERATOR_TOKEN, hunter2 and more"
    })
    void aBadValueIsRefusedByNameWithoutItsPassword(String name, String value) {
        assertThatThrownBy(() -> Settings.from(Map.of(name, value)))
                .isInstanceOf(StartupException.class)
                .hasMessageStartingWith(name + " must")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void whatIsPrintedHoldsNoPassword() {
        String url = "jdbc:mysql://localhost:3306/game?user=app&password=hunter2";
        Settings settings = Settings.from(Map.of("JDBC_URL", url, "REDIS_URL", "redis://:hunter2@localhost/3"));

        assertThat(settings).hasToString("jdbc:mysql://localhost:3306/game with Redis at localhost:6379");
        assertThat(settings.withoutSecrets("Bad " + url + ", near hunter2"))
                .isEqualTo("Bad jdbc:mysql://localhost:3306/game, near ***");
    }
}
