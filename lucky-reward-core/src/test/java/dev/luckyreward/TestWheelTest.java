package dev.luckyreward;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Campaigns;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TestWheelTest {
    private static final Instant NOON = Instant.parse("2026-06-01T12:00:00Z");
    private static final Campaign CAMPAIGN = Campaigns.wheel(
                    Campaigns.blank("miss", 1_000_000),
                    Campaigns.blank("never", 0),
                    Prize.of("step", 1, Reward.progress(10, 20)),
                    Prize.of("gold", 1, Reward.asset("gold", 1)).stock(1).fallback("miss"))
            .dailySpins(5, ZoneOffset.UTC, LocalTime.MIDNIGHT)
            .pity(Pity.of("gold").rampFrom(2, 1))
            .build();

    private final TestWheel wheel = TestWheel.of(CAMPAIGN, NOON);
    private final SpinEngine engine = wheel.engine();

    @Test
    void scriptedPrizesComeInOrderObeyLimitsAndLeaveRecordsThatVerify() {
        wheel.nextPrizes("miss", "step", "gold", "gold");
        engine.openChest(1, "test");

        List<SpinResult> won = engine.spin(1, "test", 3);

        assertThat(won).extracting(SpinResult::prizeId).containsExactly("step", "gold", "miss");
        assertThat(won.get(0).myAmount()).isBetween(10L, 20L);
        assertThat(engine.records(1, 10)).hasSize(4).allMatch(engine.operator()::verify);
    }

    @Test
    void aRefusedCallUsesUpNoPrizeAndAnEmptyScriptDrawsAtRandom() {
        wheel.nextPrizes("gold");

        assertThatThrownBy(() -> engine.spin(1, "test")).isInstanceOf(SpinRejectedException.class);

        assertThat(engine.openChest(1, "test").prizeId()).isEqualTo("gold");
        assertThat(engine.spin(1, "test").prizeId()).isIn("miss", "step");
    }

    @ParameterizedTest
    @ValueSource(strings = {"never", "absent"})
    void aPrizeThatCannotBeDrawnFailsTheCallByName(String prizeId) {
        wheel.nextPrizes(prizeId);

        assertThatThrownBy(() -> engine.openChest(1, "test")).hasMessageContaining("'" + prizeId + "'");
        assertThat(engine.status(1).chestOpened()).isFalse();
    }

    @Test
    void theTestMovesTheClock() {
        engine.openChest(1, "test");

        wheel.advance(Duration.ofDays(3).minusMillis(1));
        assertThat(engine.status(1).chestOpened()).isTrue();

        wheel.setTime(NOON.plus(Duration.ofDays(3)));
        assertThat(engine.status(1).chestOpened()).isFalse();
    }

    @Test
    void twoWheelsShareNothing() {
        engine.openChest(1, "test");

        assertThat(TestWheel.of(CAMPAIGN, NOON).engine().records(1, 10)).isEmpty();
    }
}
