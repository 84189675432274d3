package dev.luckyreward.internal.settings;

import static dev.luckyreward.campaign.Campaigns.blank;
import static dev.luckyreward.campaign.Campaigns.wheel;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.entry;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.CampaignFile;
import dev.luckyreward.campaign.Campaigns;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Tier;
import dev.luckyreward.campaign.Wheel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class StoredFormTest {
    /** Rows like these are in hosts' databases. If this test fails, change the code and not the rows. */
    private static final Map<String, String> STORED =
            """
            calendar.cycle.firstDay=FRIDAY
            calendar.cycle.kind=WEEKS
            calendar.cycle.time=05:00
            calendar.cycle.zone=Asia/Shanghai
            calendar.day.time=04:30:15
            calendar.day.zone=+08:00
            capPerPlayer:gold=1
            chest[0]=opening
            dailySpins=3
            effectiveAt=2026-01-01T00:00:00Z
            endsAt=2026-03-01T00:00:00.250Z
            fallback:gold=miss
            grantCap:invite=10
            pity.guaranteedAt=90
            pity.rampBasisPoints=600
            pity.rampFrom=74
            pity[0]=gold
            reward:again=SPINS 2 2
            reward:gold=ASSET 5 5 gold bar
            reward:miss=NOTHING 0 0
            reward:opening=PROGRESS 90 95
            startsAt=2026-02-01T00:00:00Z
            stock:gold=100
            stockPerDay:gold=7
            target=1000
            target.reward=ASSET 30 30 coin
            weight:again=4
            weight:gold=1
            weight:miss=95
            weight:opening=1
            wheel[0]=gold
            wheel[1]=again
            wheel[2]=miss
            """.lines().map(line -> line.split("=", 2)).collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));

    @Test
    void theStoredFormIsFixed() {
        Campaign campaign = wheel(
                        Prize.of("gold", 1, Reward.asset("gold bar", 5))
                                .stock(100)
                                .stockPerDay(7)
                                .capPerPlayer(1)
                                .fallback("miss"),
                        Prize.of("again", 4, Reward.spins(2)),
                        blank("miss", 95))
                .chest(Prize.of("opening", 1, Reward.progress(90, 95)))
                .cycle(Cycle.weekly(DayOfWeek.FRIDAY, ZoneId.of("Asia/Shanghai"), LocalTime.of(5, 0)))
                .dailySpins(3, ZoneOffset.ofHours(8), LocalTime.of(4, 30, 15))
                .effectiveAt(Instant.parse("2026-01-01T00:00:00Z"))
                .startsAt(Instant.parse("2026-02-01T00:00:00Z"))
                .endsAt(Instant.parse("2026-03-01T00:00:00.250999Z"))
                .pity(Pity.of("gold").guaranteedAt(90).rampFrom(74, 600))
                .target(1_000, Reward.asset("coin", 30))
                .grantCap("invite", 10)
                .build();

        assertThat(campaign.definition()).isEqualTo(STORED);
        assertThat(settings(Campaign.fromDefinition("wheel", 1, STORED))).isEqualTo(settings(campaign));
    }

    @Test
    void theStoredFormOfTheSmallestCampaignIsFixed() {
        assertThat(wheel(blank("miss", 1)).build().definition())
                .containsOnly(
                        entry("calendar.cycle.kind", "PER_PLAYER"),
                        entry("cycleDuration", "PT72H"),
                        entry("effectiveAt", "1970-01-01T00:00:00Z"),
                        entry("reward:miss", "NOTHING 0 0"),
                        entry("weight:miss", "1"),
                        entry("wheel[0]", "miss"));
    }

    /** Campaigns that between them use every setting of that release, each as its file and as the map that it stored. */
    static Stream<String> writtenBy020() throws IOException {
        try (InputStream in = StoredFormTest.class.getResourceAsStream("written-by-0.2.0.txt")) {
            return Stream.of(new String(in.readAllBytes(), StandardCharsets.UTF_8).split("# file\\R"))
                    .skip(1);
        }
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("writtenBy020")
    void aCampaignIsStoredExactlyAsRelease020StoredItAndReadsTheSame(String written) {
        String[] halves = written.split("# stored\\R", 2);
        Map<String, String> stored = pairs(halves[1], " => ");

        Campaign campaign = CampaignFile.read("a.yaml", Map.of("a.yaml", halves[0].getBytes(StandardCharsets.UTF_8)));

        assertThat(campaign.definition()).isEqualTo(stored);
        assertThat(settings(Campaign.fromDefinition(campaign.id(), campaign.version(), stored)))
                .isEqualTo(settings(campaign));
    }

    @Test
    void theStoredFormOfTiersIsFixed() {
        Campaign campaign = Campaign.builder("banner")
                .wheel(Wheel.of(blank("hero", 1).tier("up"), blank("dust", 1).tier("three"))
                        .tiers(
                                Tier.percent("five", 0.6),
                                Tier.rest("three"),
                                Tier.of("up", 1).in("five")))
                .pity(Pity.ofTier("five"))
                .build();

        assertThat(campaign.definition()).isEqualTo(pairs("""
                calendar.cycle.kind=NONE
                effectiveAt=1970-01-01T00:00:00Z
                pity.guaranteedAt=0
                pity.rampBasisPoints=0
                pity.rampFrom=0
                pity.tier=five
                reward:dust=NOTHING 0 0
                reward:hero=NOTHING 0 0
                tier:dust=three
                tier:hero=up
                weight:dust=1
                weight:hero=1
                wheel.tiers.tier:up=five
                wheel.tiers.weight:five=3
                wheel.tiers.weight:three=497
                wheel.tiers.weight:up=1
                wheel.tiers[0]=five
                wheel.tiers[1]=three
                wheel.tiers[2]=up
                wheel[0]=hero
                wheel[1]=dust
                """, "="));
        assertThat(settings(Campaign.fromDefinition("banner", 1, campaign.definition())))
                .isEqualTo(settings(campaign));
    }

    private static Map<String, String> pairs(String lines, String separator) {
        return lines.lines()
                .map(line -> line.split(separator, 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    }

    @Property(tries = 300, seed = "1")
    void anyCampaignComesBackAsItWasStored(@ForAll long seed) {
        Campaign campaign = Campaigns.random(new Random(seed)).build();

        Campaign read = Campaign.fromDefinition(campaign.id(), campaign.version(), campaign.definition());

        assertThat(settings(read)).isEqualTo(settings(campaign));
    }

    @ParameterizedTest
    @CsvSource({
        "luckyHours, 18-20, luckyHours",
        "weight:absent, 1, weight:absent",
        "pity.twice, true, pity.twice",
        "withoutChest, false, withoutChest",
        "wheel[4], miss, wheel[4]",
        "reward:miss, CARD 1 1, CARD",
        "reward:miss, NOTHING, NOTHING",
        "calendar.cycle.kind, YEARS, Years",
        "calendar.day.zone, Mars/Olympus, Mars/Olympus",
        "dailySpins, many, many",
        "weight:miss, -1, miss"
    })
    void aSettingThatIsNotUnderstoodIsRefusedByName(String name, String value, String culprit) {
        Map<String, String> stored = new HashMap<>(STORED);
        stored.put(name, value);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> Campaign.fromDefinition("wheel", 1, stored))
                .withMessageContaining(culprit);
    }

    @Test
    void aMissingSettingIsRefusedByName() {
        Map<String, String> stored = new HashMap<>(STORED);
        stored.remove("weight:gold");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> Campaign.fromDefinition("wheel", 1, stored))
                .withMessageContaining("weight:gold is missing");
    }

    private static List<Object> settings(Campaign c) {
        return List.of(
                c.id(),
                c.version(),
                c.effectiveAt(),
                c.startsAt(),
                c.endsAt(),
                c.cycle(),
                c.dailySpins(),
                c.day(),
                c.target(),
                c.pity(),
                c.grantCaps(),
                c.wheels(),
                c.chest(),
                c.hasChest(),
                c.refill(),
                c.milestones());
    }

    @Test
    void aStoredVersionThatBuildWouldRefuseIsStillRead() {
        Map<String, String> stored = new HashMap<>(STORED);
        stored.put("reward:again", "SPINS 500 500");

        assertThat(Campaign.fromDefinition("wheel", 1, stored).definition()).isEqualTo(stored);
    }
}
