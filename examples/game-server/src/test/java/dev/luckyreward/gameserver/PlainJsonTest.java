package dev.luckyreward.gameserver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.TestWheel;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What the library returns needs no annotation, module or setting to become JSON. */
class PlainJsonTest {
    private final SpinEngine engine = TestWheel.of(DemoCampaign.create(), Instant.parse("2030-01-01T00:00:00Z"))
            .nextPrizes("flying-start", "gems")
            .engine();

    @Test
    void aWinHasItsFieldsAndItsRewardOneAmount() {
        engine.openChest(1, "test");

        JsonNode won = json(engine.spin(1, "test"));

        assertThat(won.propertyNames())
                .contains("spinId", "prizeId", "spinAvailable", "myAmount", "cycleId", "targetReward", "isDuplicate");
        assertThat(won.get("reward")).hasToString("{\"kind\":\"ASSET\",\"asset\":\"gem\",\"amount\":5}");
        assertThat(json(engine.records(1, 1)).at("/0/draw/reward")).isEqualTo(won.get("reward"));
        assertThat(json(engine.operator().exportPlayer(1)).at("/state/myAmount").asLong())
                .isEqualTo(7_000);
    }

    @Test
    void theOddsShowEachPrizeWithItsLimitsAndItsRange() {
        JsonNode prizes = json(engine.odds(1)).get("prizes");

        assertThat(prizes.at("/4/prize/stock").asLong()).isEqualTo(100);
        assertThat(prizes.at("/7/prize/reward"))
                .hasToString("{\"kind\":\"PROGRESS\",\"asset\":\"\",\"min\":400,\"max\":600}");
    }

    private static JsonNode json(Object value) {
        return JsonMapper.shared().valueToTree(value);
    }
}
