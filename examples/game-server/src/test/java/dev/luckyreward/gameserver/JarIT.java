package dev.luckyreward.gameserver;

import static dev.luckyreward.gameserver.Client.PATIENCE;
import static dev.luckyreward.gameserver.Client.eventually;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.jdbi.TestDatabase;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs the packaged jar, where the drivers and Flyway depend on merged service files. */
class JarIT {
    @TempDir
    private Path folder;

    private Process process;

    @AfterEach
    void stop() throws InterruptedException {
        process.destroyForcibly().waitFor();
    }

    @ParameterizedTest
    @EnumSource
    void itStartsAndStopsWithoutAWarning(TestDatabase database) throws Exception {
        launch(database.freshUrl());
        eventually().until(() -> output().toString().contains("Token:") || !process.isAlive());
        assertThat(output())
                .map(line -> line.split(" ", 2)[0])
                .containsExactly("Running", "Wheel:", "Operator:", "Token:");
        URI address = URI.create(output().get(1).replaceFirst("Wheel: +", ""));
        assertThat(Client.player(address, 1).get("/").response().body()).contains("Lucky Wheel");
        assertThat(Client.player(address, 1).get("/api/campaigns").all("id"))
                .containsExactly("banner", "box", "daily", "demo", "invite", "summon");

        process.destroy();

        assertThat(process.waitFor(PATIENCE.toSeconds(), SECONDS)).isTrue();
        assertThat(output()).hasSize(4);
    }

    @Test
    void aUrlThatTheDriverRefusesGivesOneLineWithoutThePassword() throws Exception {
        launch("jdbc:postgresql://127.0.0.1:99999/game?password=hunter2&sslpassword=hunter3");

        assertThat(process.waitFor(PATIENCE.toSeconds(), SECONDS)).isTrue();
        assertThat(process.exitValue()).isEqualTo(1);
        assertThat(output()).singleElement().asString().contains("JDBC_URL").doesNotContain("hunter");
    }

    @Test
    void checkNeedsNoDatabaseWritesUtf8InAnAsciiLocaleAndFailsOnAMistake() throws Exception {
        Path file = Files.writeString(folder.resolve("a.yaml"), "id: a\nwheel: [{id: 꽝, weight: 1}]");
        launch("no database", "check", file.toString());
        assertThat(process.waitFor()).isZero();
        assertThat(output()).contains("  100%      100%  꽝");

        Files.writeString(file, "id: a\nwheel: [{id: 꽝, wieght: 1}]");
        launch("no database", "check", file.toString());
        assertThat(process.waitFor()).isEqualTo(1);
        assertThat(output().get(0)).startsWith("a.yaml:2:");
    }

    private void launch(String jdbcUrl, String... arguments) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder builder = new ProcessBuilder(java, "-XX:TieredStopAtLevel=1", "-jar", "target/game-server.jar")
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile());
        builder.command().addAll(List.of(arguments));
        builder.environment()
                .keySet()
                .removeAll(List.of("REDIS_URL", "CAMPAIGN_DIR", "OPERATOR_TOKEN", "JAVA_TOOL_OPTIONS"));
        builder.environment().putAll(Map.of("PORT", "0", "JDBC_URL", jdbcUrl, "LC_ALL", "C"));
        process = builder.start();
    }

    private List<String> output() throws IOException {
        return Files.readAllLines(folder.resolve("output"));
    }
}
