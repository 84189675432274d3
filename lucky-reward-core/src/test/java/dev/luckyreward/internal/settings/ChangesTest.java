package dev.luckyreward.internal.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.CampaignFile;
import dev.luckyreward.campaign.Campaigns;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangesTest {
    private static final String FILE = """
            id: spring
            version: 1
            zone: Asia/Seoul
            endsAt: 2030-06-01 05:00
            cycle: 72h
            dailySpins: 3
            grantCap: {invite: 10}
            wheel:
              - {id: coins, weight: 70, assets: {coin: 20}, display: {name: Coins}}
              - {id: crown, weight: 4, stockPerDay: 5, fallback: coins}
              - {id: miss, weight: 1}
            wheels:
              - named: vip
                tiers: {five: 1, three: 9}
                prizes: [{id: hero, tier: five, weight: 1}, {id: dust, tier: three, weight: 2}]
            pity: [{named: top, prizes: [crown], guaranteedAt: 90, rampFrom: {74: 6%}}]
            milestones: [{at: 150, spins: 1}]
            """;

    @ParameterizedTest(name = "{2}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            coin: 20          | coin: 200                | Prize 'coins' gave 20 coin, and now gives 200
            coin: 20          | gem: 1-3                 | Prize 'coins' gave 20 coin, and now gives 1 to 3 gem
            72h               | 7d                       | The cycle was 72h, and is now 7d
            72h               | weekly monday            | The cycle was 72h, and is now weekly monday
            06-01 05:00       | 06-08 05:00              | The end was 2030-06-01 05:00, and is now 2030-06-08 05:00
            dailySpins: 3     | dailySpins: 4            | The number of daily spins was 3, and is now 4
            invite: 10        | invite: 5                | The cap on grants 'invite' was 10, and is now 5
            stockPerDay: 5    | stockPerDay: 7           | The daily stock of prize 'crown' was 5, and is now 7
            stockPerDay: 5    | stockPerDay: 5, stock: 9 | The stock of prize 'crown' was not set, and is now 9
            guaranteedAt: 90, | ""                       | The guaranteed spin of pity 'top' was 90, and is no longer set
            Day: 5            | Day: 5, releasedEvenly: true | The even release of prize 'crown' was off, and is now on
            name: Coins       | name: Gold               | The display field 'name' of prize 'coins' was Coins, and is now Gold
            74: 6%            | 70: 0.5%                 | The ramp of pity 'top' was {74: 6%}, and is now {70: 0.5%}
            [crown]           | [coins]                  | The prizes of pity 'top' gain [coins] and lose [crown]
            five: 1           | five: 2                  | The weight of tier 'five' in wheel 'vip' was 1, and is now 2
            weight: 2}        | weight: 3}               | The weight of prize 'dust' in wheel 'vip' was 2, and is now 3
            id: miss          | id: gem, spins: 2        | Prize 'gem' is new: weight 1, reward 2 spins; Prize 'miss' is dropped
            at: 150           | at: 200                  | The milestone at spin 200 is new: reward 1 spin; The milestone at spin 150 is dropped
            five: 1, three: 9 | three: 9, five: 1        | The tiers in wheel 'vip' are in another order
            """)
    void aChangeIsSaidInPlainWordsAndTheFilesOwnSpelling(String was, String now, String sentences) {
        Campaign next = read(FILE.replace("version: 1", "version: 2").replace(was, now));

        assertThat(Changes.between(read(FILE), next)).containsExactly(sentences.split("; ", -1));
    }

    @ParameterizedTest
    @CsvSource({"3%, 5%", "1%, 10%", "0.6%, 0.7%"})
    void aWeightThatWasWrittenAsAPercentageIsListedAsOne(String was, String now) {
        String file = "id: a\nwheel: [{id: jackpot, weight: N}, {id: coins, weight: rest}]";

        assertThat(Changes.between(read(file.replace("N", was)), read(file.replace("N", now))))
                .hasSize(2)
                .startsWith("The weight of prize 'jackpot' was " + was + ", and is now " + now);
    }

    /** Each stored setting in turn takes the value that it has in another campaign, or is dropped. Only a week has a first day. */
    @Property(tries = 100, seed = "1")
    void noChangeToWhatIsStoredGoesUnsaid(@ForAll long seed) {
        Random random = new Random(seed);
        Campaign campaign = Campaigns.random(random).build();
        Map<String, String> other = Campaigns.random(random).build().definition();
        assertThat(Changes.between(campaign, Campaign.fromDefinition("wheel", 1, campaign.definition())))
                .isEmpty();

        for (String name : campaign.definition().keySet()) {
            if (name.endsWith("firstDay")
                    && !"WEEKS".equals(campaign.definition().get("calendar.cycle.kind"))) {
                continue;
            }
            SortedMap<String, String> changed = campaign.definition();
            changed.compute(name, (key, value) -> value.equals(other.get(key)) ? null : other.get(key));
            Campaign next;
            try {
                next = Campaign.fromDefinition("wheel", 1, changed);
            } catch (IllegalArgumentException notACampaign) {
                continue;
            }
            assertThat(Changes.between(campaign, next)).as(name).isNotEmpty();
            assertThat(Changes.between(next, campaign)).as(name).isNotEmpty();
        }
    }

    private static Campaign read(String text) {
        return CampaignFile.read("a.yaml", Map.of("a.yaml", text.getBytes(StandardCharsets.UTF_8)));
    }
}
