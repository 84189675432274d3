package dev.luckyreward;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Campaigns;
import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.EveryRoll;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.internal.rules.Chances;
import dev.luckyreward.internal.rules.ReplayableRandom;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;

class EngineOddsTest extends EngineFixture {
    private static final Campaign LIMITED = Campaigns.wheel(
                    Prize.of("gold", 1, Reward.nothing()).stock(1).fallback("miss"),
                    Prize.of("rare", 1, Reward.nothing()).capPerPlayer(1).fallback("miss"),
                    Prize.of("miss", 0, Reward.nothing()))
            .dailySpins(10, ZoneOffset.UTC, LocalTime.MIDNIGHT)
            .pity(Pity.of("gold").rampFrom(3, 1_234).guaranteedAt(4))
            .build();

    private volatile LongUnaryOperator dice = bound -> 0;

    @Test
    void theOddsShownAreThoseOfTheEnginesOwnDecisionOverEveryRoll() {
        SpinEngine engine = builder(LIMITED)
                .clock(() -> now)
                .random(() -> new ReplayableRandom(new Random(1)) {
                    @Override
                    public LongUnaryOperator dice(Chances chances) {
                        return dice;
                    }
                })
                .build();
        dice = bound -> bound - 1;
        engine.openChest(UID, "test");
        List<Map<String, Chance>> shown = new ArrayList<>();
        List<Map<String, Chance>> drawn = new ArrayList<>();
        repository.deciding(decision -> view -> {
            drawn.add(EveryRoll.chances(rolls -> {
                dice = rolls;
                return decision.decide(view).orElseThrow().records().get(0).prizeId();
            }));
            dice = bound -> bound - 1;
            return decision.decide(view);
        });

        for (int spin = 0; spin < 8; spin++) {
            shown.add(EveryRoll.shown(engine.odds(UID)));
            engine.spin(UID, "test");
        }

        assertThat(shown).isEqualTo(drawn);
        // The highest roll misses until the guarantee, which passes through a cap, the ramp and an empty stock.
        assertThat(shown)
                .startsWith(
                        Map.of("gold", Chance.of(1, 2), "miss", Chance.of(1, 2)),
                        Map.of("gold", Chance.of(6_234, 10_000), "miss", Chance.of(3_766, 10_000)),
                        Map.of("gold", Chance.of(1, 1)),
                        Map.of("miss", Chance.of(1, 1)));
    }
}
