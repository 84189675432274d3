package dev.luckyreward.internal.audit;

import static dev.luckyreward.campaign.Campaigns.blank;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.Operator;
import dev.luckyreward.StoredVersion;
import dev.luckyreward.StoredVersion.Period;
import dev.luckyreward.TestWheel;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Pity;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class VersionHistoryTest {
    private final TestWheel wheel = TestWheel.of(version(1).startsAt(hour(1)).build(), hour(0));
    private final Operator operator = wheel.engine().operator();

    @Test
    void aVersionDrawsFromItsStartUntilAHigherOneTakesOver() {
        operator.publish(version(2).effectiveAt(hour(5)).build());
        operator.publish(version(3).effectiveAt(hour(7)).build());
        operator.withdraw(3);
        assertThat(periods()).containsExactly(List.of(), List.of(), List.of());

        wheel.setTime(hour(4));
        assertThat(periods()).containsExactly(List.of(since(1)), List.of(), List.of());

        wheel.setTime(hour(9));
        operator.publish(version(4).build());
        assertThat(periods())
                .containsExactly(List.of(between(1, 5)), List.of(between(5, 9)), List.of(), List.of(since(9)));
    }

    @Test
    void pausesAreLeftOutAndAVersionThatCameAndWentInOneNeverDrew() {
        at(2, operator::pause);
        at(3, operator::resume);
        at(4, operator::pause);
        at(5, () -> operator.publish(version(2).build()));
        at(6, () -> operator.publish(version(3).build()));
        at(7, operator::resume);
        at(8, operator::pause);

        assertThat(periods()).containsExactly(List.of(between(1, 2), between(3, 4)), List.of(), List.of(between(7, 8)));
    }

    @Test
    void noVersionDrawsBetweenAnEndAndAReopening() {
        at(2, () -> operator.publish(version(2).endsAt(hour(4)).build()));
        assertThat(periods().get(1)).containsExactly(since(2));

        at(6, () -> operator.publish(version(3).endsAt(hour(5)).build()));
        at(8, () -> operator.publish(version(4).effectiveAt(hour(-9_000)).build()));

        assertThat(periods())
                .containsExactly(List.of(between(1, 2)), List.of(between(2, 4)), List.of(), List.of(since(8)));
    }

    /** The expected hash was worked out with sha256sum. */
    @Test
    void aHashCoversTheRulesAndNotWhenOrUnderWhatNumberTheyApply() {
        String hash = version(1).build().hash();

        assertThat(hash).isEqualTo("d53014564b8bc7904ee7bd38bb739a0cbdc77ad33dac0006ac237787687ad72a");
        assertThat(version(2).effectiveAt(hour(3)).build().hash()).isEqualTo(hash);
        assertThat(version(1).pity(Pity.of("miss").guaranteedAt(9)).build().hash())
                .isNotEqualTo(hash);
    }

    private void at(int hour, Runnable action) {
        wheel.setTime(hour(hour));
        action.run();
    }

    private List<List<Period>> periods() {
        return operator.versions().stream().map(StoredVersion::periods).toList();
    }

    private static Campaign.Builder version(int number) {
        return Campaign.builder("wheel").version(number).wheel(blank("miss", 1));
    }

    private static Period between(int from, int until) {
        return new Period(hour(from), hour(until), false);
    }

    private static Period since(int from) {
        return new Period(hour(from), null, true);
    }

    private static Instant hour(int hour) {
        return Instant.parse("2030-01-01T00:00:00Z").plus(Duration.ofHours(hour));
    }
}
