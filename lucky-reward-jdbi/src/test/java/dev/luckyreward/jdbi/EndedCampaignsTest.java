package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.CampaignState;
import dev.luckyreward.CampaignSummary;
import dev.luckyreward.Grant;
import dev.luckyreward.LuckyReward;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.statement.SqlLogger;
import org.jdbi.v3.core.statement.StatementContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a host pays for the campaigns that it has run and kept. */
class EndedCampaignsTest {
    private final Queue<String> statements = new ConcurrentLinkedQueue<>();

    @ParameterizedTest
    @EnumSource
    void listingAndErasureTakeAFewStatements(TestDatabase database) {
        listAndErase(database, 40);
    }

    @Tag("slow")
    @ParameterizedTest
    @EnumSource
    void listingAndErasureTakeAFewStatementsAfterTwoThousandCampaigns(TestDatabase database) {
        listAndErase(database, 2_000);
    }

    private void listAndErase(TestDatabase database, int ended) {
        try (HikariDataSource pool = database.freshPool()) {
            LuckyRewardSchema.migrate(pool);
            Jdbi jdbi = Jdbi.create(pool).setSqlLogger(new SqlLogger() {
                @Override
                public void logBeforeExecution(StatementContext context) {
                    if (context.getRawSql().matches("(?s).*(FROM|INTO|UPDATE) lucky_reward_.*")) {
                        statements.add(context.getRawSql());
                    }
                }
            });
            try (JdbiSpinRepository repository = JdbiSpinRepository.create(jdbi)) {
                LuckyReward earlier = node(repository);
                IntStream.range(0, ended)
                        .parallel()
                        .forEach(n -> earlier.publish(Rig.campaign("ended-" + n)
                                .endsAt(Instant.parse("2020-01-01T00:00:00Z"))
                                .build()));
                earlier.publish(Rig.campaign("live").build()).grant(42, Grant.kept("order", 1));
                LuckyReward node = node(repository);

                statements.clear();
                List<CampaignSummary> listed = node.campaigns();
                assertThat(statements.size()).as("the first listing").isBetween(1, 4);
                assertThat(listed).hasSize(ended + 1);
                assertThat(listed.subList(0, ended)).allMatch(campaign -> campaign.state() == CampaignState.ENDED);

                statements.clear();
                assertThat(node.campaigns()).isEqualTo(listed);
                assertThat(statements).as("a later listing").hasSize(1);

                statements.clear();
                node.erase(42);
                assertThat(statements.size()).as("the erasure").isBetween(1, 22);
                List<String> rows = jdbi.withHandle(sql -> sql.select(
                                "SELECT campaign FROM lucky_reward_player JOIN lucky_reward_campaign USING (campaign_no) WHERE uid = 42")
                        .mapTo(String.class)
                        .list());
                assertThat(rows).containsExactly("live");
                assertThat(node.exportPlayer(42).get("live").state().erased()).isTrue();
            }
        }
    }

    private static LuckyReward node(JdbiSpinRepository repository) {
        return LuckyReward.builder(repository, Rig.NO_LOCK)
                .deadline(Duration.ofMinutes(1))
                .build();
    }
}
