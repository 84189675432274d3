package dev.luckyreward.gameserver;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.luckyreward.campaign.CampaignFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** Holds the JSON Schema that editors use against the campaign files of both examples. */
class CampaignSchemaTest {
    private static final Path RECIPES = Path.of("src/main/resources/campaigns");
    private static final Schema SCHEMA = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
            .getSchema(CampaignFile.class.getResourceAsStream("campaign.schema.json"));

    static List<Path> examples() throws IOException {
        try (Stream<Path> recipes = Files.list(RECIPES);
                Stream<Path> spring = Files.list(Path.of("../spring-boot").resolve(RECIPES))) {
            return Stream.concat(recipes, spring)
                    .filter(file ->
                            CampaignFolder.isCampaignFile(file.getFileName().toString()))
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("examples")
    void anExampleFitsAsWrittenAndAsDownloaded(Path file) throws IOException {
        assertThat(errors(Files.readString(file))).isEmpty();
        assertThat(errors(CampaignFile.toYaml(CampaignFile.read(file)))).isEmpty();
    }

    @Test
    void theDemoFitsAsDownloaded() {
        assertThat(errors(CampaignFile.toYaml(DemoCampaign.create()))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "daily.yaml, dailySpins, dailyspins",
        "daily.yaml, stockPerDay, stokPerDay",
        "daily.yaml, every, evry",
        "banner.yaml, guaranteedAt, guarantedAt",
        "box.yaml, refillWhenWon, refillWhenWin",
        "invite.yaml, fromAmount, fromAmmount"
    })
    void aMisspeltKeyDoesNotFit(String file, String key, String slip) throws IOException {
        String text = Files.readString(RECIPES.resolve(file)).replace(key + ":", slip + ":");

        assertThat(errors(text)).anyMatch(error -> error.contains(slip));
    }

    private static List<String> errors(String yaml) {
        return SCHEMA.validate(new YAMLMapper().readTree(yaml)).stream()
                .map(Object::toString)
                .toList();
    }
}
