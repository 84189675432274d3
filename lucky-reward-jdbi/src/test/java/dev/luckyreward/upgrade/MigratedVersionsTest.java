package dev.luckyreward.upgrade;

import static dev.luckyreward.upgrade.Campaigns020.blank;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.HistoryEntry;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.Operator;
import dev.luckyreward.SetupException;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinResult;
import dev.luckyreward.StoredVersion;
import dev.luckyreward.StoredVersion.Period;
import dev.luckyreward.books.Reconciliation.Discrepancy;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.jdbi.LuckyRewardSchema;
import dev.luckyreward.jdbi.TestDatabase;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The versions and players that earlier releases stored are under the same laws as new ones. */
@ParameterizedClass
@EnumSource
class MigratedVersionsTest {
    private static final Reward FRAME = Reward.asset("frame", 1);

    private final TestDatabase database;
    private OldDatabase old;
    private LuckyReward node;

    MigratedVersionsTest(TestDatabase database) {
        this.database = database;
    }

    @BeforeEach
    void upgrade() throws SQLException {
        old = new OldDatabase(Release.V0_2_0, database);
        LuckyRewardSchema.migrate(old.pool);
        node = old.node();
    }

    @AfterEach
    void close() throws SQLException {
        old.close();
    }

    @Test
    void whatAnEarlierReleaseDidNotStoreIsUnknownAndWhatFollowsIsExact() {
        Operator banner = node.engine("banner").operator();
        Period past = new Period(null, null, false);

        assertThat(banner.history()).extracting(HistoryEntry::at).hasSize(6).containsOnlyNulls();
        assertThat(banner.history().get(4)).isEqualTo(new HistoryEntry(HistoryEntry.Kind.WITHDRAWN, 4, null, ""));
        assertThat(banner.versions())
                .allMatch(version -> version.publishedAt() == null && version.withdrawnAt() == null);
        assertThat(banner.versions())
                .extracting(StoredVersion::periods)
                .containsExactly(
                        List.of(past), List.of(past), List.of(new Period(null, null, true)), List.of(), List.of());

        old.now = Campaigns020.SCHEDULED;
        assertThat(banner.versions())
                .extracting(StoredVersion::periods)
                .containsExactly(
                        List.of(past),
                        List.of(past),
                        List.of(new Period(null, old.now, false)),
                        List.of(),
                        List.of(new Period(old.now, null, true)));
    }

    @Test
    void anEditAfterTheUpgradeIsReportedEvenByANodeThatStartsLater() throws SQLException {
        assertThat(node.engine("banner").operator().reconcile().discrepancies()).isEmpty();
        String hash =
                node.engine("banner").operator().versions().get(4).campaign().hash();

        old.execute(List.of("UPDATE lucky_reward_campaign_setting SET content = '900'"
                + " WHERE campaign = 'banner' AND version = 5 AND setting LIKE '%guaranteedAt'"));

        assertThat(old.node().engine("banner").operator().reconcile().discrepancies())
                .extracting(Discrepancy::problem)
                .containsExactly("Version 5 was edited after it was stored with the hash " + hash);
    }

    @Test
    void anEditedVersionThatHasLostItsHashGetsNoNewOne() throws SQLException {
        old.execute(
                List.of(
                        "UPDATE lucky_reward_campaign_setting SET content = '900' WHERE campaign = 'banner' AND version = 5 AND setting LIKE '%guaranteedAt'",
                        "UPDATE lucky_reward_version SET outline = REPLACE(outline, 'hash=', 'gone=') WHERE campaign = 'banner' AND version = 5"));

        assertThat(old.node().engine("banner").operator().reconcile().discrepancies())
                .extracting(Discrepancy::problem)
                .singleElement()
                .asString()
                .startsWith("Version 5 was edited");
    }

    @Test
    void aPauseFromBeforeTheUpgradeHasNoStart() {
        Operator stages = node.engine("stages").operator();
        Period past = new Period(null, null, false);
        assertThat(stages.versions()).extracting(StoredVersion::periods).containsExactly(List.of(past), List.of(past));

        stages.by("ana").resume();

        List<HistoryEntry> history = stages.history();
        assertThat(history).hasSize(4).contains(new HistoryEntry(HistoryEntry.Kind.PAUSED, 0, null, ""));
        assertThat(stages.versions())
                .extracting(StoredVersion::periods)
                .containsExactly(
                        List.of(past), List.of(past, new Period(history.get(3).at(), null, true)));
    }

    @Test
    void spinsThatWereNotCountedDecideTheStage() {
        SpinEngine stages = node.engine("stages");
        stages.operator().resume();

        assertThat(stages.spin(1, "test").wheel()).isEqualTo("late");
        assertThat(stages.operator().reconcile().discrepancies()).isEmpty();
    }

    @Test
    void aMilestoneThatWasPassedComesAtTheNextSpinUnlessItWasPaid() {
        SpinEngine banner = node.engine("banner");

        assertThat(banner.spin(1, "test", 3))
                .extracting(won -> gives(won, FRAME))
                .containsExactly(true, false, false);
        assertThat(banner.spin(7, "test", 3)).noneMatch(won -> gives(won, FRAME));
        assertThat(banner.operator().reconcile().discrepancies()).isEmpty();
    }

    /** Release 0.2.0 moved it from 4 to 6 and would have paid it there, so the upgrade does not take that away. */
    @Test
    void aMilestoneThatTheOldReleaseMovedAheadOfAPlayerStillComesThere() {
        SpinEngine banner = node.engine("banner");

        assertThat(banner.spin(5, "test", 3))
                .extracting(won -> gives(won, FRAME))
                .containsExactly(true, false, false);
    }

    @Test
    void aPaidMilestoneThatANewVersionBringsBackLaterIsNotPaidAgain() {
        SpinEngine names = node.publish(names().wheel(blank("miss"))
                .milestone(Milestone.at(3, Campaigns020.LONG_REWARD))
                .build());
        old.now = old.now.plus(Duration.ofMinutes(5));

        assertThat(names.spin(1, "test", 2)).allMatch(won -> won.milestoneReward() == null);
        assertThat(names.buyAndSpin(2, "test", 3, "new-player").get(2).milestoneReward())
                .isEqualTo(Campaigns020.LONG_REWARD);
        assertThat(names.operator().reconcile().discrepancies()).isEmpty();
    }

    @Test
    void aNewVersionIsCheckedAgainstWhatOnlyAnOlderOneHad() {
        assertRefused(
                names().wheel(blank("miss"), blank("copies:x[0]").stock(5).fallback("miss")), "stock", "copies:x[0]");
        assertRefused(
                names().wheel(blank("miss"), blank("Milestone.repeats"))
                        .pity(Pity.of("Milestone.repeats").named("other").guaranteedAt(9)),
                "a.b:c");
        assertRefused(
                names().wheel(blank("miss"))
                        .wheel(Wheel.named("other", blank("💎").copies(1))),
                "pity[0]");
    }

    /** The migration makes them in SQL, and publishing in Java. Each version is published again, as a campaign of its own. */
    @Test
    void theMigrationGivesEachVersionTheTagsAndTheOutlineThatPublishingWould() {
        List<Campaign> versions = old.release.campaigns().stream()
                .flatMap(stored -> stored.versions().stream())
                .toList();
        assertThat(versions).hasSize(18);
        for (Campaign version : versions) {
            String copy = version.id() + "-" + version.version();
            node.publish(Campaign.fromDefinition(copy, 1, version.definition()));

            assertThat(tags(version.id(), version.version()))
                    .as(copy)
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(tags(copy, 1));
            assertThat(outline(version.id(), version.version()))
                    .as(copy)
                    .containsExactlyInAnyOrderElementsOf(outline(copy, 1));
        }
    }

    private List<String> tags(String campaignId, int version) {
        return select("tag FROM lucky_reward_version_tag", campaignId, version);
    }

    /** The words that come from the version's settings, but for those that only say that it lacks one. */
    private List<String> outline(String campaignId, int version) {
        String line =
                select("outline FROM lucky_reward_version", campaignId, version).get(0);
        return Stream.of(line.split(" ", -1))
                .filter(word -> word.matches("(effectiveAt|startsAt|endsAt|dailySpins|refill)=.*"))
                .filter(word -> !word.matches(".*=(|0|,,|1970-01-01T00:00:00Z)"))
                .toList();
    }

    private List<String> select(String what, String campaignId, int version) {
        return Jdbi.create(old.pool)
                .withHandle(handle -> handle.select(
                                "SELECT " + what + " WHERE campaign = ? AND version = ?", campaignId, version)
                        .mapTo(String.class)
                        .list());
    }

    private static Campaign.Builder names() {
        return Campaign.builder("names").version(3);
    }

    private void assertRefused(Campaign.Builder next, String... words) {
        Campaign version = next.build();
        assertThatThrownBy(() -> node.publish(version))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll(words);
    }

    private static boolean gives(SpinResult won, Reward part) {
        Reward milestones = won.milestoneReward();
        return milestones != null && milestones.parts().contains(part);
    }
}
