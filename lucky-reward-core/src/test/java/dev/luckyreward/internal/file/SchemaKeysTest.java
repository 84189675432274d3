package dev.luckyreward.internal.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.campaign.CampaignFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The JSON Schema and the reader must know the same keys. The example server's tests check files against it. */
class SchemaKeysTest {
    @Test
    void theSchemaListsExactlyTheKeysThatAreRead() throws IOException {
        FileMistakes mistakes = new FileMistakes("schema");
        try (InputStream in = CampaignFile.class.getResourceAsStream("campaign.schema.json")) {
            Section schema = new Section(
                    Yaml.parse("schema", new String(in.readAllBytes(), StandardCharsets.UTF_8), mistakes),
                    "the schema",
                    null,
                    mistakes);

            assertThat(keys(schema)).hasSameElementsAs(CampaignReader.KEYS);
            assertThat(keys(schema, "$defs", "prize")).hasSameElementsAs(PrizeReader.KEYS);
            assertThat(keys(schema, "$defs", "chest")).hasSameElementsAs(CampaignReader.CHEST_KEYS);
            assertThat(keys(schema, "$defs", "wheel")).hasSameElementsAs(CampaignReader.WHEEL_KEYS);
            assertThat(keys(schema, "$defs", "wheel", "properties", "columns")).hasSameElementsAs(Sheet.COLUMNS);
            assertThat(keys(schema, "$defs", "pity")).hasSameElementsAs(CampaignReader.PITY_KEYS);
            assertThat(keys(schema, "$defs", "milestone")).hasSameElementsAs(CampaignReader.MILESTONE_KEYS);
        }
    }

    private static Set<String> keys(Section schema, String... path) {
        Section part = schema;
        for (String step : path) {
            part = part.section(step, null).orElseThrow();
        }
        return part.section("properties", null).orElseThrow().keys();
    }
}
