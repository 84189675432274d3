package dev.luckyreward.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.LuckyReward;
import dev.luckyreward.Operator;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.jdbi.LuckyRewardSchema;
import dev.luckyreward.jdbi.TestDatabase;
import dev.luckyreward.payout.PayoutDispatcher;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What each release stored opens whole, and play goes on. The README beside the dumps says who each player is. */
class UpgradeTest {
    static Stream<Arguments> databases() {
        return Stream.of(Release.values())
                .flatMap(release -> Stream.of(TestDatabase.values()).map(database -> Arguments.of(release, database)));
    }

    @ParameterizedTest
    @MethodSource("databases")
    void afterFlywayEveryAnswerIsTheSameAndPlayGoesOn(Release release, TestDatabase database) throws SQLException {
        try (OldDatabase old = new OldDatabase(release, database)) {
            LuckyRewardSchema.migrate(old.pool);

            assertWhole(old);
        }
    }

    @ParameterizedTest
    @MethodSource("databases")
    void afterTheFilesAreAppliedByHandEveryAnswerIsTheSameAndPlayGoesOn(Release release, TestDatabase database)
            throws SQLException {
        try (OldDatabase old = new OldDatabase(release, database)) {
            for (List<String> migration : old.migrations()) {
                old.execute(migration);
            }

            assertWhole(old);
        }
    }

    @ParameterizedTest
    @EnumSource
    void allThatAReleaseStoredCanBePurgedAndTheBooksStayTheSame(Release release) throws SQLException {
        try (OldDatabase old = new OldDatabase(release, TestDatabase.SQLITE)) {
            LuckyRewardSchema.migrate(old.pool);
            old.now = old.now.plus(Duration.ofDays(3));
            for (Release.Stored stored : release.campaigns()) {
                SpinEngine engine = old.node().engine(stored.id());
                Operator operator = engine.operator();
                operator.redriveAll();
                try (PayoutDispatcher dispatcher = engine.payouts(payout -> {}).build()) {
                    dispatcher.drain();
                }
                Reconciliation before = operator.reconcile();

                assertThat(operator.purgeBefore(release.dumpedAt.plusSeconds(1)))
                        .as(stored.id())
                        .isPositive();

                assertThat(operator.reconcile()).isEqualTo(before);
                assertThat(stored.uids()).allMatch(uid -> engine.records(uid, 1).isEmpty());
            }
        }
    }

    @Test
    void onShardsUnderTheOldRulesEveryAnswerIsTheSameAndPlayGoesOn() throws Exception {
        try (OldDatabase old = OldDatabase.sharded(Release.V0_2_0)) {
            LuckyRewardSchema.migrate(old.pool);

            assertWhole(old);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aNodeStartsWithAnyVersionOfRelease010InItsCodeAndTheScheduledOneStillComes(TestDatabase database)
            throws SQLException {
        try (OldDatabase old = new OldDatabase(Release.V0_1_0, database)) {
            LuckyRewardSchema.migrate(old.pool);

            for (List<Campaign> versions : List.of(Campaigns010.SPRING, Campaigns010.WEEKLY)) {
                assertThat(versions)
                        .extracting(version ->
                                old.node(version).operator().campaign().version())
                        .containsOnly(3);
            }
            old.now = Instant.parse("2026-03-10T00:00:00Z");
            assertThat(old.node(Campaigns010.WEEKLY.get(0)).odds(1).version()).isEqualTo(3);
            old.now = Campaigns010.SCHEDULED;
            assertThat(old.node(Campaigns010.SPRING.get(0)).odds(1).version()).isEqualTo(4);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aNodeStartsWithAnyVersionOfRelease020InItsCodeAndOnlyTheScheduledOneComes(TestDatabase database)
            throws SQLException {
        try (OldDatabase old = new OldDatabase(Release.V0_2_0, database)) {
            LuckyRewardSchema.migrate(old.pool);

            LuckyReward node = old.node();
            old.release.campaigns().forEach(stored -> stored.versions().forEach(node::publishAtStart));
            Campaigns010.WEEKLY.forEach(node::publishAtStart);

            old.assertAnswersAsBefore();
            old.now = Campaigns020.WITHDRAWN;
            assertThat(old.node().engine("banner").odds(1).version()).isEqualTo(3);
            old.now = Campaigns020.SCHEDULED;
            assertThat(old.node().engine("banner").odds(1).version()).isEqualTo(5);
        }
    }

    private static void assertWhole(OldDatabase old) {
        old.assertAnswersAsBefore();
        old.release.playOn(old);
    }
}
