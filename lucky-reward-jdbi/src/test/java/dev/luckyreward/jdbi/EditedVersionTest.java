package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A version's rows are edited by hand, behind a node that still holds the version as it was published. */
class EditedVersionTest {
    private static final String SETTINGS = "lucky_reward_campaign_setting";
    private static final List<String> EDITS = List.of(
            "UPDATE " + SETTINGS + " SET content = '900' WHERE setting = 'pity.guaranteedAt'",
            "UPDATE " + SETTINGS + " SET content = 'soon' WHERE setting = 'pity.guaranteedAt'",
            "UPDATE " + SETTINGS + " SET content = '2001-01-01T00:00:00Z' WHERE setting = 'effectiveAt'",
            "UPDATE " + SETTINGS + " SET content = 'never' WHERE setting = 'endsAt'",
            "DELETE FROM " + SETTINGS + " WHERE setting LIKE 'pity%'",
            "UPDATE lucky_reward_version SET outline = REPLACE(outline, 'endsAt=29', 'endsAt=28') WHERE 1 = 1",
            "DELETE FROM " + SETTINGS + " WHERE 1 = 1",
            "UPDATE lucky_reward_version SET outline = REPLACE(outline, 'refill=', 'refill=9,PT1H,9') WHERE 1 = 1",
            "UPDATE lucky_reward_version SET outline = REPLACE(outline, 'hash=', 'gone=') WHERE 1 = 1");

    @ParameterizedTest
    @EnumSource
    void reconcileNamesTheVersionOnEveryNode(TestDatabase database) {
        try (HikariDataSource pool = SharedSchema.pool(SharedSchema.url(database), config -> {});
                JdbiSpinRepository repository = JdbiSpinRepository.create(pool)) {
            for (String edit : EDITS) {
                String id = "edited-" + UUID.randomUUID();
                Campaign.Builder banner = Campaign.builder(id)
                        .endsAt(Instant.parse("2999-01-01T00:00:00Z"))
                        .wheel(Prize.of("hero", 0, Reward.nothing()), Prize.of("miss", 1, Reward.nothing()))
                        .pity(Pity.of("hero").guaranteedAt(90));
                Campaign first = banner.build();
                SpinEngine engine = node(repository).publish(first);
                engine.buyAndSpin(1, "test", 2, "order");
                engine.operator().publish(banner.version(2).build());
                assertThat(engine.operator().reconcile().discrepancies()).isEmpty();

                Jdbi.create(pool).useHandle(sql -> sql.execute(edit + " AND campaign = ? AND version = 1", id));

                SpinEngine other = node(repository).engine(id);
                for (Reconciliation books : List.of(
                        engine.operator().reconcile(),
                        engine.operator().reconcile(Instant.EPOCH),
                        other.operator().reconcile())) {
                    assertThat(books.discrepancies())
                            .as(edit)
                            .extracting(Reconciliation.Discrepancy::problem)
                            .anyMatch(problem -> problem.startsWith("Version 1 was edited after it was stored"))
                            .noneMatch(problem -> problem.startsWith("Version 2"));
                }
            }
        }
    }

    private static LuckyReward node(JdbiSpinRepository repository) {
        return LuckyReward.builder(repository, Rig.NO_LOCK)
                .deadline(Duration.ofMinutes(1))
                .build();
    }
}
