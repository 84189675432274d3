package dev.luckyreward.internal.checks;

import static dev.luckyreward.campaign.Campaigns.blank;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.luckyreward.LuckyReward;
import dev.luckyreward.SetupException;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.InvalidCampaignException;
import dev.luckyreward.contract.RawVersions;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import java.time.Duration;
import java.time.Instant;
import java.util.SortedMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A campaign can reach {@code publish} without passing through {@code build()}. */
class UncheckedVersionTest {
    private static final Campaign SOUND =
            Campaign.builder("a").wheel(blank("miss", 1)).build();

    private final SpinRepository repository = SpinRepository.inMemory();
    private final LuckyReward node = LuckyReward.builder(repository, SpinLock.inProcess())
            .deadline(Duration.ofMinutes(1))
            .build();

    @ParameterizedTest
    @CsvSource({"reward:miss, SPINS 5 5, play never ends", "stock:miss, 5, needs a fallback", "weight:miss, 0, is zero"
    })
    void aNewVersionFromADefinitionIsChecked(String setting, String value, String mistake) {
        Campaign campaign = with(setting, value);

        assertThatExceptionOfType(SetupException.class)
                .isThrownBy(() -> node.publish(campaign))
                .withMessageContaining(mistake);
        assertThatExceptionOfType(SetupException.class)
                .isThrownBy(() -> node.publishAtStart(campaign))
                .withMessageContaining(mistake);
        assertThat(node.review(campaign).refusals()).singleElement().asString().contains(mistake);
        assertThat(node.campaigns()).isEmpty();
    }

    @Test
    void soIsOneThatIsScheduledForAnotherTime() {
        assertThatExceptionOfType(SetupException.class)
                .isThrownBy(() -> node.publish(SOUND.scheduledFor(Instant.parse("+10000-01-01T00:00:00Z"))))
                .withMessageContaining("years 1970 to 9999");
    }

    @Test
    void aVersionThatIsStoredIsNeverCheckedAgain() {
        Campaign old = with("reward:miss", "SPINS 5 5");
        RawVersions.store(repository, "a", 1, old.definition());

        node.publishAtStart(old);

        assertThat(node.review(old).alreadyStored()).isTrue();
        assertThat(node.engine("a").operator().campaign().definition()).isEqualTo(old.definition());
    }

    @ParameterizedTest
    @ValueSource(strings = {".", "..", "..."})
    void anIdOfOnlyDotsIsRefusedButOneThatIsStoredStillOpens(String id) {
        Campaign old = Campaign.fromDefinition(id, 1, SOUND.definition());
        assertThatExceptionOfType(InvalidCampaignException.class)
                .isThrownBy(() -> Campaign.builder(id).wheel(SOUND.wheel()).build())
                .withMessageContaining("only dots");
        assertThatExceptionOfType(SetupException.class)
                .isThrownBy(() -> node.publish(old))
                .withMessageContaining("only dots");

        RawVersions.store(repository, id, 1, old.definition());

        assertThat(node.engine(id).buyAndSpin(1, "test", 1, "order")).hasSize(1);
    }

    private static Campaign with(String setting, String value) {
        SortedMap<String, String> definition = SOUND.definition();
        definition.put(setting, value);
        return Campaign.fromDefinition("a", 1, definition);
    }
}
