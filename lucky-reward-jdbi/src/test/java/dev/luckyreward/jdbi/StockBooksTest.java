package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.port.SpinLock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StockBooksTest {
    @ParameterizedTest
    @EnumSource
    void reconcileNamesExactlyThePrizesWhoseStockWasEditedByHand(TestDatabase database) {
        List<String> edits = List.of(
                "UPDATE lucky_reward_stock SET won = won - 1",
                "UPDATE lucky_reward_stock SET won = won + 1",
                "UPDATE lucky_reward_stock SET won_that_day = won_that_day - 1",
                "UPDATE lucky_reward_stock SET won_that_day = won_that_day + 1",
                "UPDATE lucky_reward_stock SET day_id = day_id - 1",
                "DELETE FROM lucky_reward_stock");
        List<Prize> prizes = new ArrayList<>(List.of(Prize.of("miss", 0, Reward.nothing())));
        for (int i = 0; i <= edits.size(); i++) {
            prizes.add(Prize.of("p" + i, 1, Reward.progress(1))
                    .stock(1_000)
                    .stockPerDay(900)
                    .fallback("miss"));
        }
        String id = "stock-" + UUID.randomUUID();
        Campaign campaign = Campaign.builder(id)
                .cycle(Cycle.perPlayer(Duration.ofDays(1)))
                .dailySpins(100, ZoneOffset.UTC, LocalTime.MIDNIGHT)
                .wheel(prizes)
                .build();
        try (Rig rig = new Rig(database);
                JdbiSpinRepository repository = JdbiSpinRepository.create(rig.pool)) {
            SpinEngine engine = SpinEngine.builder(campaign, repository, SpinLock.inProcess())
                    .clock(() -> Instant.parse("2026-03-02T12:00:00Z"))
                    .deadline(Duration.ofMinutes(1))
                    .build();
            for (long uid = 1; uid <= 2; uid++) {
                engine.openChest(uid, "test");
                engine.spin(uid, "test", 100);
            }
            engine.operator().erase(2);
            assertThat(engine.operator().reconcile().discrepancies()).isEmpty();

            for (int i = 0; i < edits.size(); i++) {
                assertThat(rig.sql.execute(edits.get(i) + " WHERE campaign = ? AND prize_id = ?", id, "p" + i))
                        .isOne();
            }

            assertThat(engine.operator().reconcile().discrepancies())
                    .extracting(off -> off.problem().replaceAll(".*'(p.)'.*", "$1"))
                    .containsExactly("p0", "p1", "p2", "p3", "p4", "p5");
        }
    }
}
