package dev.luckyreward.gameserver;

import static dev.luckyreward.gameserver.Client.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.CampaignFile;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PublishingApiTest {
    private static final String FIRST = "id: pets\nzone: UTC\ndailySpins: 5\nwheel: {csv: 펫.csv}\n";
    private static final String SECOND = FIRST + "version: 2\n";
    private static final String EVEN = "id,weight\n고양이,1\ndog,1\n";
    private static final String UNEVEN = "id,weight\n고양이,1\ndog,3\n";
    private static final String TOMORROW = "?effectiveAt=2026-03-02T12:00:00Z";

    @AutoClose
    private final TestSite site = new TestSite();

    private final Client operator = site.operator;

    @Test
    void aReviewComparesWithTheStoredVersionAndWritesNothing() {
        operator.upload("versions", "pets.yaml", FIRST, "펫.csv", EVEN).ok();

        JsonNode review = operator.upload("reviews", "pets.yaml", SECOND, "펫.csv", UNEVEN)
                .ok()
                .get("review");

        assertThat(review.at("/changes/prizes/0/before/base").asDouble()).isEqualTo(0.5);
        assertThat(review.at("/changes/prizes/0/after/base").asDouble()).isEqualTo(0.25);
        assertThat(review.at("/goals/0/goal")).isEqualTo(json("{'wheel':'','prizeId':'고양이'}"));
        assertThat(review.at("/goals/0/spins/2").asInt()).isEqualTo(2);
        assertThat(review.at("/goals/0/before/2").asDouble()).isEqualTo(0.75);
        assertThat(review.at("/goals/0/after/2").asDouble()).isEqualTo(0.4375);
        assertThat(operator.get("campaigns/pets").all("status")).containsExactly("IN_EFFECT");
    }

    @Test
    void aScheduledVersionDrawsFromItsTimeAndDownloadsAsItself() {
        operator.upload("versions", "pets.yaml", FIRST, "펫.csv", EVEN).ok();
        operator.upload("versions" + TOMORROW, "pets.yaml", SECOND, "펫.csv", UNEVEN)
                .ok();
        operator.upload("versions" + TOMORROW, "pets.yaml", SECOND, "펫.csv", UNEVEN)
                .ok();
        assertThat(site.player("pets").get("odds").all("exactChance")).containsExactly("1/2", "1/2");

        site.advance(Duration.ofDays(1));

        assertThat(site.player("pets").get("odds").all("exactChance")).containsExactly("1/4", "3/4");
        String file = operator.get("campaigns/pets/versions/2").response().body();
        Campaign downloaded = CampaignFile.read("a.yaml", Map.of("a.yaml", file.getBytes(UTF_8)));
        assertThat(downloaded.definition())
                .isEqualTo(site.events.engine("pets").operator().campaign().definition());
        assertThat(operator.post("campaigns/pets/versions/2/withdraw").fails(409, "CONFLICT"))
                .contains("has taken effect");
    }

    @Test
    void aBadUploadNamesItsCauseAndStoresNothing() {
        assertThat(operator.upload("versions", "pets.yaml", FIRST).fails(400, "BAD_REQUEST"))
                .contains("pets.yaml:4:", "펫.csv");
        assertThat(operator.upload("versions", "펫.csv", EVEN).fails(400, "BAD_REQUEST"))
                .contains("one .yaml");
        assertThat(operator.upload("versions", "a.yaml", FIRST, "b.yaml", FIRST).fails(400, "BAD_REQUEST"))
                .contains("one .yaml");
        assertThat(operator.upload("versions", "a.yaml", FIRST, "a.yaml", SECOND)
                        .fails(400, "BAD_REQUEST"))
                .contains("Two files");
        assertThat(operator.upload("versions?effectiveAt=2026-03-01T11:00:00Z", "a.yaml", FIRST, "펫.csv", EVEN)
                        .fails(400, "BAD_REQUEST"))
                .contains("has passed");
        assertThat(operator.upload("versions?effectiveAt=2030-01-01T00:00", "a.yaml", FIRST, "펫.csv", EVEN)
                        .fails(400, "BAD_REQUEST"))
                .contains("with a zone");
        assertThat(operator.with("Content-Type", "multipart/form-data; boundary=cut")
                        .send("POST", "versions", BodyPublishers.ofString("--cut\r\nbroken"))
                        .fails(400, "BAD_REQUEST"))
                .contains("multipart");

        assertThat(operator.get("campaigns").all("id")).containsExactly("demo");
    }
}
