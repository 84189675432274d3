package dev.luckyreward.internal.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.CampaignFile;
import dev.luckyreward.campaign.Campaigns;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.InvalidCampaignException;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CampaignFileTest {
    private static final String WHEEL = "id: a\nwheel: [{id: gem, weight: 1}]\n";

    @TempDir
    Path folder;

    @Test
    void aFileSaysWhatTheBuilderSays() {
        ZoneId seoul = ZoneId.of("Asia/Seoul");
        Campaign built = Campaign.builder("spring")
                .version(2)
                .endsAt(Instant.parse("2030-05-31T20:00:00Z"))
                .cycle(Cycle.weekly(DayOfWeek.MONDAY, seoul, LocalTime.of(5, 0)))
                .dailySpins(3, seoul, LocalTime.of(5, 0))
                .target(10_000, Reward.asset("coupon", 1))
                .chest(Prize.of("opening", 1, Reward.progress(9_000, 9_500)))
                .wheel(
                        Prize.of("step", 790, Reward.progress(20, 60)),
                        Prize.of("pack", 150, Reward.bundle(Reward.asset("gem", 5), Reward.asset("gold", 50, 150)))
                                .display("name", "Gem pack")
                                .display("icon", "pack.png"),
                        Prize.of("again", 50, Reward.spins(1)),
                        Prize.of("crown", 4, Reward.asset("crown", 1))
                                .stock(500)
                                .capPerPlayer(1)
                                .fallback("pack"),
                        Prize.of("jackpot", 6, Reward.asset("gem", 1_000)))
                .pity(Pity.of("jackpot").guaranteedAt(90).rampFrom(74, 600))
                .build();

        assertThat(read("""
                id: spring
                version: 2
                zone: Asia/Seoul        # of every local time in the file
                reset: 05:00
                endsAt: 2030-06-01 05:00
                cycle: weekly monday    # or 72h, daily, monthly
                dailySpins: 3
                target: {amount: 10000, assets: {coupon: 1}}
                chest:
                  - {id: opening, weight: 1, progress: 9000-9500}
                wheel:
                  - {id: step, weight: 790, progress: 20-60}
                  - {id: pack, weight: 150, assets: {gem: 5, gold: 50-150}, display: {name: Gem pack, icon: pack.png}}
                  - {id: again, weight: 50, spins: 1}
                  - {id: crown, weight: 4, assets: {crown: 1}, stock: 500, capPerPlayer: 1, fallback: pack}
                  - {id: jackpot, weight: 6, assets: {gem: 1000}}
                pity:
                  - {prizes: [jackpot], guaranteedAt: 90, rampFrom: {74: 6%}}
                """).definition()).isEqualTo(built.definition());
    }

    @Test
    void everyGuaranteeIsReadWrittenAndStored() {
        Campaign campaign = read("""
                id: banner
                wheel: [{id: hero, weight: 1}, {id: staff, weight: 1}, {id: dust, weight: 98}]
                pity:
                  - {prizes: [hero], named: spark, guaranteedAt: 330, once: true}
                  - {prizes: [hero, staff], featured: [hero, staff], playerChooses: true, featuredAfter: 0, featuredFrom: 151}
                """);

        assertThat(campaign.pity())
                .containsExactly(
                        Pity.of("hero").named("spark").guaranteedAt(330).once(),
                        Pity.of("hero", "staff")
                                .featured("hero", "staff")
                                .playerChooses()
                                .featuredAfter(0)
                                .featuredFrom(151));
        assertThat(read(CampaignFile.toYaml(campaign)).pity()).isEqualTo(campaign.pity());
        assertThat(Campaign.fromDefinition("banner", 1, campaign.definition()).pity())
                .isEqualTo(campaign.pity());
    }

    @Property(tries = 300, seed = "1")
    void anyCampaignIsWrittenAsAFileThatReadsAsTheSame(@ForAll long seed) {
        Random random = new Random(seed);
        Campaign campaign = Campaigns.random(random)
                .startsAt(Instant.parse("2026-11-01T05:00:00Z").plusMillis(random.nextInt(7_200_000)))
                .build();

        assertThat(read(CampaignFile.toYaml(campaign)).definition()).isEqualTo(campaign.definition());
    }

    @ParameterizedTest
    @ValueSource(strings = {"no", "007", "1e3", "null", "~", "0x1F", "1.10", "2030-01-01", "9007199254740993"})
    void anIdStaysText(String id) {
        Campaign campaign = read("id: a\nwheel: [{id: " + id + ", weight: 1}]\npity: [{prizes: [" + id + "]}]");

        assertThat(campaign.wheel().prizes().get(0).id()).isEqualTo(id);
        assertThat(read(CampaignFile.toYaml(campaign)).definition()).isEqualTo(campaign.definition());
    }

    @ParameterizedTest
    @ValueSource(strings = {"monitor 27\"", "//top", "“name”", "a:{b}", "a:\u00A0b"})
    void aKeyThatLooksLikeASlipIsWrittenSoThatItReadsBack(String key) {
        Campaign campaign = read("id: a\nwheel: [{id: b, weight: 1, display: {'" + key + "': c}}]");

        assertThat(read(CampaignFile.toYaml(campaign)).definition()).isEqualTo(campaign.definition());
    }

    @Test
    void jsonIsReadWithTabsAByteOrderMarkAndWindowsLineEnds() {
        assertThat(
                        read("\uFEFF{\r\n\t\"id\": \"a\",\r\n\t\"wheel\": [\r\n\t\t{\"id\":\"g\\u0065m\",\t\"weight\":1}\r\n\t]\r\n}\r\n")
                                .definition())
                .isEqualTo(read(WHEEL).definition());
    }

    @Test
    void everyMistakeIsReportedAtOnceWithItsPlace() {
        assertThat(mistakes("""
                id: spring
                dailyspins: 3
                endsAt: 2030-06-01 05:00
                wheel:
                  - {id: step, wieght: 790}
                  - {id: gems, weight: 5, assets: {gem: five}, weight: 6}
                  - {id: crown, weight: 4, stock: 500, fallback: gem}
                pity:
                  - {prizes: [jackpot], rampFrom: {74: 600}}
                """))
                .zipSatisfy(
                        List.of(
                                "a.yaml:2:1: 'dailyspins' is not a key of a campaign. Did you mean 'dailySpins'?",
                                "a.yaml:3:9: this goes by local time, so the file needs a 'zone'",
                                "a.yaml:5:16: 'wieght' is not a key of a prize. Did you mean 'weight'?",
                                "a.yaml:6:41: gem is 'five', but must be a whole number or a range",
                                "a.yaml:6:48: 'weight' is repeated",
                                "a.yaml:7:50: prize 'crown' falls back to 'gem'",
                                "a.yaml:9:14: pity names 'jackpot', not a wheel prize",
                                "a.yaml:9:40: 74 is '600', but a ramp's step must be a percentage"),
                        (found, start) -> assertThat(found).startsWith(start));
    }

    static Stream<Arguments> refusals() {
        return Stream.of(
                arguments("the file is empty", ""),
                arguments("a.yaml:2:8: the '[' that opens here is not closed", "id: a\nwheel: [\n"),
                arguments("must be written as keys and values", "- a"),
                arguments("single document", WHEEL + "---\n" + WHEEL),
                arguments("such as Asia/Seoul", WHEEL + "zone: Asia/Seol"),
                arguments("but must be a date and time", WHEEL + "zone: UTC\nendsAt: 06/01/2030"),
                arguments("must be like 72h", WHEEL + "cycle: weekly"),
                arguments("a length of time", WHEEL + "cycle: 72"),
                arguments("thousands mark", WHEEL + "target: {amount: 10.000, assets: {gem: 1}}"),
                arguments("'000' is not a key", "id: a\nwheel: [{id: gem, weight: 1,000}]"),
                arguments("'stock' has no value", "id: a\nwheel: [{id: gem, weight: 1, stock: }]"),
                arguments("'endsAt' has no value", WHEEL + "endsAt:\n"),
                arguments("put quotes around", "id: a\nwheel: [{id: gem, weight: 1, display: {name: 1,000 gold}}]"),
                arguments("a month or a minute", WHEEL + "cycle: 1M"),
                arguments("a month or a minute", WHEEL + "refillSpins: {every: 1 M, max: 1}"),
                arguments(
                        "a.yaml:3:57: the stock of prize 'c' must be at least 0",
                        "id: a\nwheel: {named: b, prizes: [{id: b, weight: 1}]}\nwheels: [{named: c, prizes: [{id: c, weight: 1,  stock: -1}]}]"),
                arguments(
                        "a.yaml:3:18: the amount of the target must be",
                        WHEEL + "target: {amount: 0, assets: {gem: 1}}"),
                arguments("either 'prizes' or 'tier'", WHEEL + "pity: [{prizes: gem, tier: five}]"),
                arguments("named must not be empty", WHEEL + "wheels: [{named: '', prizes: [{id: b, weight: 1}]}]"),
                arguments("needs 'named'", WHEEL + "wheels: [{prizes: [{id: b, weight: 1}]}]"),
                arguments("either 'at' or 'every'", WHEEL + "milestones: [{spins: 1}]"),
                arguments("nested more than 20 deep", "[".repeat(1_000_000)),
                arguments("an alias of itself", "id: a\nwheel: &w [*w]"),
                arguments("aliases", "a: &a [1]\nb: [" + "*a,".repeat(201) + "]"),
                arguments("more than 20000 prizes", "id: a\nwheel: [" + "{id: p, weight: 1},".repeat(20_001) + "]"),
                arguments("larger than 8 MB", "#".repeat((8 << 20) + 1)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("refusals")
    @Timeout(60)
    void whatCannotBeReadIsRefusedWithItsCause(String message, String text) {
        assertThat(mistakes(text)).anySatisfy(found -> assertThat(found).contains(message));
    }

    @Test
    @Timeout(60)
    void aliasesOfAliasesAreNeverExpanded() {
        StringBuilder text = new StringBuilder("a0: &a0 [x, x]\n");
        IntStream.range(1, 60)
                .forEach(i -> text.append("a" + i + ": &a" + i + " [*a" + (i - 1) + ", *a" + (i - 1) + "]\n"));

        assertThat(mistakes(text + "id: a\nwheel: *a59")).last().asString().contains("not a key");
    }

    @Test
    void aFileCannotOpenAnythingOutsideItsFolder() throws IOException {
        Path inner = Files.createDirectories(folder.resolve("inner/sheets"));
        Path outside = Files.writeString(folder.resolve("secret.csv"), "id,weight\nsecret,1\n");
        Files.copy(outside, inner.resolve("own.csv"));
        Files.createSymbolicLink(inner.resolve("link.csv"), outside);
        Path file = folder.resolve("inner/a.yaml");

        for (String name : List.of("../secret.csv", outside.toString(), "sheets/link.csv", "../absent.csv")) {
            Files.writeString(file, "id: a\nwheel: {csv: '" + name + "'}");
            assertThatThrownBy(() -> CampaignFile.read(file))
                    .hasMessageContaining("a.yaml:2:14")
                    .hasMessageContaining("outside the campaign's folder");
        }
        Files.writeString(file, "id: a\nwheel: {csv: sheets/own.csv}");
        assertThat(CampaignFile.read(file).prizes()).hasSize(1);
        assertThatThrownBy(() -> CampaignFile.read(folder.resolve("absent.yaml")))
                .hasMessageContaining("no such file");
    }

    private static Campaign read(String text) {
        return CampaignFile.read("a.yaml", Map.of("a.yaml", text.getBytes(StandardCharsets.UTF_8)));
    }

    private static List<String> mistakes(String text) {
        return catchThrowableOfType(InvalidCampaignException.class, () -> read(text))
                .mistakes();
    }
}
