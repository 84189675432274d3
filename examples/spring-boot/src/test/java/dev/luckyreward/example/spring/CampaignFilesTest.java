package dev.luckyreward.example.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.LuckyReward;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.jdbi.JdbiSpinRepository;
import dev.luckyreward.jdbi.LuckyRewardSchema;
import dev.luckyreward.jdbi.TestDatabase;
import dev.luckyreward.port.SpinLock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

class CampaignFilesTest {
    private static final String WHEEL = "wheel: [{id: miss, weight: 1}]\n";

    @TempDir
    private Path folder;

    @Test
    void theFileFollowsTheVersionThatTheFirstReleaseStoredFromCode() {
        Campaign stored = Campaign.builder("spring-wheel")
                .cycle(Cycle.perPlayer(Duration.ofDays(3)))
                .dailySpins(3, ZoneId.of("UTC"), LocalTime.MIDNIGHT)
                .chest(Prize.of("welcome", 1, Reward.asset("gem", 20)))
                .wheel(
                        Prize.of("step", 80, Reward.progress(10)),
                        Prize.of("gems", 15, Reward.asset("gem", 5)),
                        Prize.of("miss", 5, Reward.nothing()))
                .build();

        String url = TestDatabase.SQLITE.freshUrl();
        DataSource database = new DriverManagerDataSource(url);
        Flyway.configure().dataSource(database).target("1").load().migrate();
        LuckyRewardSchema.migrate(database);
        try (JdbiSpinRepository repository = JdbiSpinRepository.create(database)) {
            SpinEngine.builder(stored, repository, SpinLock.inProcess())
                    .deadline(Duration.ofMinutes(1))
                    .build();
        }

        try (Host host = new Host(url)) {
            assertThat(host.engine().quote(1, 1).version()).isEqualTo(2);
        }
    }

    @Test
    void theHostStartsAfterACampaignOfItsFilesWasDeleted() throws IOException {
        Files.writeString(folder.resolve("old.yaml"), "id: old\nendsAt: 2020-01-01T00:00Z\n" + WHEEL);
        String database = TestDatabase.SQLITE.freshUrl();
        String[] settings = {"lucky-reward.campaigns=file:" + folder};
        try (Host host = new Host(database, settings)) {
            assertThat(host.post(1, "/api/campaigns/old/spin").error()).startsWith("409 CAMPAIGN_CLOSED");
            host.bean(LuckyReward.class).delete("old");
        }
        try (Host host = new Host(database, settings)) {
            assertThat(host.post(1, "/api/campaigns/old/spin").error()).startsWith("409 UNKNOWN_CAMPAIGN");
        }
    }
}
