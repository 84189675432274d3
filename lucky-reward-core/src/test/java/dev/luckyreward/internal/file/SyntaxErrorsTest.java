package dev.luckyreward.internal.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.CampaignFile;
import dev.luckyreward.campaign.InvalidCampaignException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each case makes one slip in a file that is right, and expects one message, at the slip. */
class SyntaxErrorsTest {
    private static final String YAML = """
            id: spring
            zone: UTC
            dailySpins: 1
            wheel:
              - {id: cat, weight: 1, display: {name: "Cat"}}
              - {id: cow, weight: 2, assets: {milk: 5}}

              # It's the last
              - id: dog
                weight: 3
                display:
                  name: "Dog"
                  icon: http://pets.example/dog.png
            pity:
              - {prizes: [cat, cow], guaranteedAt: 9}
            version: 2
            """;
    private static final String JSON = """
            {
              "id": "spring",
              "version": 2,
              "wheel": [
                {"id": "cat", "weight": 1},
                {
                  "id": "dog",
                  "assets": {"bone": 5},
                  "weight": 3
                },
                {"id": "cow", "weight": 2}
              ]
            }
            """;
    private static final String QUOTE = "the quote that opens here is not closed";
    private static final String BRACE = "the '{' that opens here is not closed";
    private static final String SPACE = "a key needs a plain colon and then a space";

    static Stream<Arguments> slipsInYaml() {
        return Stream.of(
                arguments("\"Cat\"", "\"Cat", "5:42: " + QUOTE),
                arguments("\"Cat\"", "'Cat", "5:42: " + QUOTE),
                arguments("\"Cat\"", "\"Cat”", "5:42: " + QUOTE),
                arguments("\"Dog\"", "\"Dog", "12:13: " + QUOTE),
                arguments("\"Cat\"}}", "\"Cat\"}", "5:5: " + BRACE),
                arguments("{milk: 5}}", "{milk: 5", "6:34: " + BRACE),
                arguments("At: 9}", "At: 9", "15:5: " + BRACE),
                arguments("cow],", "cow,", "15:14: the '[' that opens here is not closed"),
                arguments("At: 9}", "At: 9}}", "15:42: this '}' closes nothing"),
                arguments("dailySpins: 1", "dailySpins:1", "3:1: " + SPACE),
                arguments("id: spring", "id:spring", "1:1: " + SPACE),
                arguments("version: 2", "version:2", "16:1: " + SPACE),
                arguments("weight: 3", "weight:3", "10:5: " + SPACE),
                arguments("weight: 2", "weight:2", "6:15: " + SPACE),
                arguments("dailySpins: 1", "dailySpins：1", "3:1: " + SPACE),
                arguments("dailySpins: 1", "dailySpins 1", "3:1: " + SPACE),
                arguments("dailySpins: 1", "target:{amount: 5}", "3:1: " + SPACE),
                arguments("dailySpins", " dailySpins", "3:2: this line's indent of 1"),
                arguments("id: spring", " id: spring", "1:2: this line's indent of 1"),
                arguments("pity", " pity", "14:2: this line's indent of 1"),
                arguments("- {id: cow", " - {id: cow", "6:4: this line's indent of 3"),
                arguments("- {id: cat", " - {id: cat", "5:4: this line's indent of 3"),
                arguments(" - {id: cow", "- {id: cow", "6:2: this line's indent of 1"),
                arguments("weight: 3", " weight: 3", "10:6: this line's indent of 5"),
                arguments(" weight: 3", "weight: 3", "10:4: this line's indent of 3"),
                arguments("    weight: 3", "\tweight: 3", "10:1: this line is indented with a tab"),
                arguments("\"Dog\"", "Dog: the movie", "12:13: text that has a colon needs quotes"),
                arguments(
                        "\"Cat\"",
                        "Cat: the movie",
                        "5:42: a comma is probably missing here, before the next key. If not, text that has a colon"),
                arguments("cow, weight", "cow weight", "6:10: a comma is probably missing here"),
                arguments("\"Dog\"", "@dog", "12:13: text that starts with this sign needs quotes"),
                arguments("\"Dog\"", "*Dog*", "12:13: text that starts with this sign needs quotes"),
                arguments("dailySpins: 1", "dailySpins:\u00A01", "3:12: this is a no-break"),
                arguments("  - {id: cow", "\u00A0\u00A0- {id: cow", "6:1: this "),
                arguments("    weight: 3", "\u00A0 \u00A0 weight: 3", "10:1: this key has a no-break"),
                arguments("weight: 2", "weight:\u00A02", "6:15: this key has a no-break"),
                arguments("id: spring", "```yaml\nid: spring", "1:1: this line is a code fence"),
                arguments("version: 2", "version: 2\n```", "17:1: this line is a code fence"),
                arguments("zone", "// Korea\nzone", "2:1: JSON has no comments, and one in YAML starts with #"),
                arguments("\"Dog\"", "\"Dog\n  - id: fox\n    notes: Fox\"\n    display:", "12:13: " + QUOTE),
                arguments("id: dog", "id: dog\n      stock:5", "10:7: " + SPACE),
                arguments("{milk", "{“milk”", "6:35: this key has a curly or a lone quote"),
                arguments("{milk", "{milk\"", "6:35: this key has a curly or a lone quote"),
                arguments("icon", "// icon", "13:7: JSON has no comments"),
                arguments("\"Dog\"", "[SSR] Dog", "12:13: text that starts with this sign needs quotes"),
                arguments("\"Dog\"", "\"pets\\dog\"", "12:19: between double quotes a backslash is written twice"),
                arguments("UTC", "UT\bC", "2:9: this is the invisible character U+0008"));
    }

    static Stream<Arguments> slipsInJson() {
        return Stream.of(
                arguments("\"spring\",", "\"spring\"", "2:17: a comma is probably missing here"),
                arguments("2,", "2", "3:15: a comma is probably missing here"),
                arguments("1},", "1}", "5:31: a comma is probably missing here"),
                arguments("    },", "    }", "10:6: a comma is probably missing here"),
                arguments("\"cat\",", "\"cat\"", "5:18: a comma is probably missing here"),
                arguments("2,", "2,,", "3:16: this comma is one too many"),
                arguments("2,", "2, // was 1", "3:17: JSON has no comments"),
                arguments("3", "3 // rare", "9:19: JSON has no comments"),
                arguments("\"version\"", "/* new */ \"version\"", "3:3: JSON has no comments"),
                arguments("{\n  \"id\"", "// spring\n{\n  \"id\"", "1:1: JSON has no comments"),
                arguments("[", "[\n    // pets: all", "5:5: JSON has no comments"),
                arguments("\"spring\"", "\"spring", "2:9: " + QUOTE),
                arguments("\"cat\"", "\"cat", "5:12: " + QUOTE),
                arguments("1},", "1,", "5:5: " + BRACE),
                arguments("5},", "5,", "8:17: " + BRACE),
                arguments("2}", "2", "11:5: " + BRACE),
                arguments("]\n}", "]", "1:1: " + BRACE),
                arguments("  ]\n", "", "4:12: the '[' that opens here is not closed"),
                arguments("{\n  \"id\"", "```json\n{\n  \"id\"", "1:1: this line is a code fence"),
                arguments("  \"version\"", "\u00A0\u00A0\"version\"", "3:1: this key has a no-break"));
    }

    @ParameterizedTest
    @MethodSource
    void slipsInYaml(String right, String wrong, String message) {
        assertOneMistake("a.yaml", YAML.replace(right, wrong), message);
        assertOneMistake("a.yaml", YAML.replace(right, wrong).replace("\n", "\r\n"), message);
    }

    @ParameterizedTest
    @MethodSource
    void slipsInJson(String right, String wrong, String message) {
        assertOneMistake("a.json", JSON.replace(right, wrong), message);
    }

    @Test
    void whatOnlyLooksLikeASlipIsRead() {
        Campaign campaign = read("a.yaml", """
                id: a
                wheel:
                  - &first {id: a, weight: 1, assets: {game:gem: 5}, display: {name: 5" sword // old}}
                  - <<: *first
                    id: b
                    display:
                      name: "two
                        lines"
                """);

        assertThat(campaign.prizes().get(0).display()).containsEntry("name", "5\" sword // old");
        assertThat(campaign.prizes().get(1).display()).containsEntry("name", "two lines");
        assertThat(campaign.prizes().get(1).reward().asset()).isEqualTo("game:gem");
    }

    @Test
    void aFileWithAnySlipIsReadOrRefusedAndNeverCrashesTheReader() {
        Random random = new Random(1);
        int[] typed = "\"'{}[]:,-#&*!|>?\\/ \t\n\r\u00A0\u0085😀".codePoints().toArray();
        for (int i = 0; i < 3_000; i++) {
            String name = i % 2 == 0 ? "a.yaml" : "a.json";
            StringBuilder text = new StringBuilder(i % 2 == 0 ? YAML : JSON);
            for (int slips = random.nextInt(3); slips >= 0; slips--) {
                int at = random.nextInt(text.length());
                text.replace(at, at + random.nextInt(3), Character.toString(typed[random.nextInt(typed.length)]));
            }
            Throwable thrown = catchThrowable(() -> read(name, text.toString()));

            assertThat(thrown == null || thrown instanceof InvalidCampaignException)
                    .as("%s from %s", thrown, text)
                    .isTrue();
        }
    }

    private static void assertOneMistake(String name, String text, String message) {
        assertThat(catchThrowableOfType(InvalidCampaignException.class, () -> read(name, text))
                        .mistakes())
                .singleElement()
                .asString()
                .startsWith(name + ":" + message);
    }

    private static Campaign read(String name, String text) {
        return CampaignFile.read(name, Map.of(name, text.getBytes(StandardCharsets.UTF_8)));
    }
}
