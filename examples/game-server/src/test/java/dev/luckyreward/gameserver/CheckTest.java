package dev.luckyreward.gameserver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckTest {
    private static final String RECIPES = "src/main/resources/campaigns/";

    @TempDir
    private Path folder;

    @Test
    void aGoodFileGetsItsOddsCostsSpinsAndDisclosure() throws IOException {
        Check check = check("""
                id: a
                target: {amount: 30, assets: {coupon: 1}}
                wheel:
                  - {id: gems, weight: 1, assets: {gem: 10}, progress: 10}
                  - {id: step, weight: 3, progress: 10}
                """);

        assertThat(check.passed()).isTrue();
        // Gems come within the three spins to the target with a chance of 58%, and otherwise never.
        assertThat(words(check))
                .containsSubsequence(
                        "25% 25% gems",
                        "75% 75% step",
                        "spin 2.5 gem",
                        "target 1 coupon",
                        "3 3 3 3 3 the target",
                        "- 3 - - - gems",
                        "Disclosure",
                        "Wheel odds, version 1");
    }

    @Test
    void aSlipIsAWarningAndNoMistake() throws IOException {
        Check check = check("id: a\ntarget: {amount: 30, assets: {coupon: 1}}\nwheel: [{id: miss, weight: 1}]");

        assertThat(check.passed()).isTrue();
        assertThat(words(check)).contains("Warnings", "- - - - - the target");
    }

    @Test
    void mistakesAreAllThatIsPrinted() throws IOException {
        Check check = check("id: a\ndailyspins: 1\nwheel: [{id: miss, weight: x}]");

        assertThat(check.passed()).isFalse();
        assertThat(check.lines()).map(line -> line.substring(0, 9)).containsExactly("a.yaml:2:", "a.yaml:3:");
        assertThat(Check.of(folder.resolve("none.yaml").toString()).lines())
                .singleElement()
                .asString()
                .contains("no such file");
    }

    @Test
    void noChanceReadsAsNeverOrAsCertainUnlessItIs() throws IOException {
        Check check = check("id: a\nwheel: [{id: rare, weight: 1}, {id: rest, weight: 9999999}]");

        assertThat(words(check)).contains("0.00001% 0.00001% rare", "99.99999% 99.99999% rest");
    }

    @Test
    void aTableOfThousandsGetsEveryChanceButForecastsOnlyForTheRarest() throws IOException {
        Files.writeString(
                folder.resolve("a.csv"),
                IntStream.rangeClosed(1, 5_000)
                        .mapToObj(n -> "p" + n + "," + n)
                        .collect(joining("\n", "id,weight\n", "")));

        List<String> lines = words(check("id: a\nwheel: {csv: a.csv}"));

        assertThat(lines).filteredOn(line -> line.matches("\\S+% \\S+% p\\d+")).hasSize(5_000);
        assertThat(lines)
                .filteredOn(line -> line.matches("(\\S+ ){5}p\\d+"))
                .hasSize(Goal.MAX_PRIZES)
                .first()
                .asString()
                .endsWith(" p1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"de-DE", "tr-TR", "ar-EG"})
    void theLocaleChangesNothing(String tag) {
        Locale usual = Locale.getDefault();
        List<String> files = List.of(RECIPES + "banner.yaml", RECIPES + "daily.yaml", RECIPES + "invite.yaml");
        List<Check> expected = files.stream().map(Check::of).toList();
        Locale.setDefault(Locale.forLanguageTag(tag));
        try {
            assertThat(files).map(Check::of).isEqualTo(expected).allMatch(Check::passed);
        } finally {
            Locale.setDefault(usual);
        }
    }

    @Test
    void aConsoleGetsTheCodePointOfWhatItCannotShowOrWouldObey() {
        Check check = new Check(true, List.of("é꽝🎁\033"));

        assertThat(new String(check.encode(ISO_8859_1), ISO_8859_1).strip()).isEqualTo("é<U+AF5D><U+1F381><U+001B>");
        assertThat(new String(check.encode(UTF_8), UTF_8).strip()).isEqualTo("é꽝🎁<U+001B>");
    }

    @Test
    void aGoalTooLargeToForecastSaysSo() throws IOException {
        Check check = check("""
                id: a
                target: {amount: 1000000000000, assets: {coupon: 1}}
                wheel:
                  - {id: step, weight: 1, progress: 1}
                """);

        assertThat(words(check))
                .anyMatch(line -> line.startsWith("? ? ? ? ? the target") && line.contains("too large to forecast"));
    }

    @Test
    void anEarlierFileShowsWhatWouldChangeAndWhatWouldBeRefused() throws IOException {
        String yaml = """
                id: a
                version: %d
                startsAt: 2999-01-01T00:00:00Z
                endsAt: 2999-01-15T00:00:00Z
                cycle: %s
                wheel:
                  - {id: jackpot, weight: %s}
                  - {id: %s, weight: rest}
                """;
        String live = Files.writeString(folder.resolve("live.yaml"), yaml.formatted(1, "72h", "0.1%", "miss"))
                .toString();
        String next = Files.writeString(folder.resolve("next.yaml"), yaml.formatted(2, "72d", "10%", "dust"))
                .toString();
        String same = Files.writeString(folder.resolve("same.yaml"), yaml.formatted(1, "48h", "0.1%", "miss"))
                .toString();

        assertThat(words(Check.of(live)))
                .containsSubsequence("Settings", "The start is 2999-01-01T00:00:00Z", "The cycle is 72h");
        assertThat(words(Check.of(next, live)))
                .containsSubsequence(
                        "Warnings",
                        "A cycle lasts 72d, which is longer than the event's 14d",
                        "The chance of prize 'jackpot' was 0.1%, and is now 10%",
                        "The length of a cycle was 72h, and is now 72d",
                        "Changes since version 1",
                        "The cycle was 72h, and is now 72d",
                        "Prize 'miss' is dropped");
        assertThat(Check.of(same, live))
                .matches(check -> !check.passed() && check.lines().get(0).contains("a new version number"));
    }

    private Check check(String yaml) throws IOException {
        return Check.of(Files.writeString(folder.resolve("a.yaml"), yaml).toString());
    }

    private static List<String> words(Check check) {
        return check.lines().stream()
                .map(line -> line.strip().replaceAll(" +", " "))
                .toList();
    }
}
