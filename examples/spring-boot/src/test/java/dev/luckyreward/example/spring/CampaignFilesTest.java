package dev.luckyreward.example.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.LuckyReward;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.jdbi.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CampaignFilesTest {
    private static final String WHEEL = "wheel: [{id: miss, weight: 1}]\n";

    @TempDir
    private Path folder;

    @Test
    void theFileIsTheVersionThatTheFirstReleaseStoredFromCode() throws IOException {
        Campaign stored = Campaign.builder("spring-wheel")
                .cycle(Cycle.perPlayer(Duration.ofDays(3)))
                .dailySpins(3, ZoneId.of("UTC"), LocalTime.MIDNIGHT)
                .chest(Prize.of("welcome", 1, Reward.asset("gem", 20)))
                .wheel(
                        Prize.of("step", 80, Reward.progress(10)),
                        Prize.of("gems", 15, Reward.asset("gem", 5)),
                        Prize.of("miss", 5, Reward.nothing()))
                .build();

        assertThat(CampaignFiles.read("classpath:campaigns"))
                .filteredOn(campaign -> campaign.id().equals(stored.id()) && campaign.version() == 1)
                .extracting(Campaign::definition)
                .containsExactly(stored.definition());
    }

    @Test
    void aFolderWithNoCampaignAndAFileWithAMistakeAreNamed() throws IOException {
        assertThatThrownBy(() -> CampaignFiles.read("file:" + folder)).hasMessageContaining("no campaign file at");

        Files.writeString(folder.resolve("a.yaml"), "id: a\ndailyspins: 1\n" + WHEEL);

        assertThatThrownBy(() -> CampaignFiles.read("file:" + folder)).hasMessageContaining("a.yaml:2:1");
    }

    @Test
    void theHostStartsAfterItsMainCampaignWasDeletedAndSellsNoSpinsForIt() throws IOException {
        Files.writeString(folder.resolve("old.yaml"), "id: old\nendsAt: 2020-01-01T00:00Z\n" + WHEEL);
        String database = TestDatabase.SQLITE.freshUrl();
        String[] settings = {"wheel.campaigns=file:" + folder, "wheel.main-campaign=old"};
        try (Host host = new Host(database, settings)) {
            assertThat(host.post(1, "/api/shop/orders?spins=1").error()).startsWith("409 CAMPAIGN_CLOSED");
            host.bean(LuckyReward.class).delete("old");
        }
        try (Host host = new Host(database, settings)) {
            assertThat(host.post(1, "/api/shop/orders?spins=1").error()).startsWith("409 UNKNOWN_CAMPAIGN");
        }
    }
}
