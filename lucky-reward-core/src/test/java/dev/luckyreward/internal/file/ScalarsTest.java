package dev.luckyreward.internal.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.CampaignFile;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScalarsTest {
    private static final String FILE = "id: a\nzone: Asia/Tokyo\nwheel: [{id: gem, weight: 1}]\n";

    @ParameterizedTest
    @ValueSource(strings = {"2030-06-07", "2030/6/7", "２０３０－０６－０７"})
    void anEndThatIsADateAloneIsRefusedWithBothSpellings(String date) {
        assertThatThrownBy(() -> read(FILE + "endsAt: " + date))
                .hasMessageContainingAll(
                        "a.yaml:4:9", "2030-06-08 00:00 to include the day", "2030-06-07 00:00 to leave it out");
    }

    @Test
    void aStartThatIsADateAloneIsItsFirstMoment() {
        assertThat(read(FILE + "startsAt: 2030-06-07").startsAt()).contains(Instant.parse("2030-06-06T15:00:00Z"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2030/06/03 05:00",
                "2030/6/3 5:00",
                "2030.06.03 05:00:00",
                "２０３０／０６／０３\u3000０５：００",
                "2030-06-03T05:00",
                "2030/06/02 20:00 Z",
                "2030-06-03 04:00 +08:00"
            })
    void aTimeIsReadHoweverItIsSpeltIfTheYearComesFirst(String time) {
        assertThat(read(FILE + "endsAt: " + time).endsAt()).contains(Instant.parse("2030-06-02T20:00:00Z"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"03/06/2030 05:00", "30/06/03 05:00", "2030/02/30 05:00", "2030/13/01"})
    void aDateThatIsInDoubtOrDoesNotExistIsRefused(String time) {
        assertThatThrownBy(() -> read(FILE + "endsAt: " + time)).hasMessageContaining("but must be a date and time");
    }

    @Test
    void fullWidthDigitsAreReadInNumbersAndLeftAloneInNames() {
        String file = """
                id: a
                zone: UTC
                reset: ０５：００
                cycle: ７２ｈ
                dailySpins: ３
                wheel:
                  - {id: 景品１, weight: ２．５％, progress: ２０～６０, stock: ５００, fallback: miss, display: {name: １等}}
                  - {id: miss, weight: rest}
                pity: [{prizes: 景品１, rampFrom: {７４: ６％}}]
                """;

        assertThat(read(file).definition()).isEqualTo(read("""
                id: a
                zone: UTC
                reset: 05:00
                cycle: 72h
                dailySpins: 3
                wheel:
                  - {id: 景品１, weight: 2.5%, progress: 20-60, stock: 500, fallback: miss, display: {name: １等}}
                  - {id: miss, weight: rest}
                pity: [{prizes: 景品１, rampFrom: {74: 6%}}]
                """).definition()).containsEntry("display:景品１\tname", "１等");
    }

    private static Campaign read(String text) {
        return CampaignFile.read("a.yaml", Map.of("a.yaml", text.getBytes(StandardCharsets.UTF_8)));
    }
}
