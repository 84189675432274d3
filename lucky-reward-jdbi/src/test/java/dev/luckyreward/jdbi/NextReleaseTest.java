package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.Grant;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.SetupException;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.jdbi.internal.session.SchemaVersion;
import dev.luckyreward.jdbi.internal.table.Fields;
import dev.luckyreward.payout.PayoutDispatcher;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** This release on the schema of a made-up next one, and beside its nodes, whose writes are made here in SQL. */
class NextReleaseTest {
    private static final int NEXT = SchemaVersion.KNOWN + 1;
    private static final int PLAYERS = 4;
    private static final int VISITS = 5;

    @ParameterizedTest
    @EnumSource
    void nodesServeThroughTheNextMigrationAndKeepWhatItsNodesWrite(TestDatabase database) throws SQLException {
        String url = SharedSchema.migrated(database.freshUrl());
        Set<String> paid = ConcurrentHashMap.newKeySet();
        AtomicInteger orders = new AtomicInteger();
        AtomicBoolean done = new AtomicBoolean();
        try (Rig rig = new Rig(url, config -> {});
                Rig other = new Rig(url, config -> {});
                PayoutDispatcher dispatcher =
                        rig.engine.payouts(payout -> paid.add(payout.key())).build()) {
            List<SpinEngine> nodes =
                    List.of(rig.engine, Rig.engine(other.repository, Rig.campaign(rig.campaignId), Caller.PATIENCE));
            rig.seat(LongStream.range(0, PLAYERS).toArray());
            dispatcher.start();
            List<Caller<Boolean>> players = IntStream.range(0, PLAYERS)
                    .mapToObj(uid -> new Caller<>(() -> {
                        for (int turn = 0; !done.get(); turn++) {
                            nodes.get(turn / 3 % 2).buyAndSpin(uid, "test", 1, "order-" + orders.incrementAndGet());
                            // On SQLite, one who writes without a pause would keep the file from everyone else.
                            Thread.sleep(database == TestDatabase.SQLITE ? 50 : 1);
                        }
                        return true;
                    }))
                    .toList();
            Runnable morePlay = () -> {
                int enough = orders.get() + PLAYERS;
                Caller.until(
                        "play goes on",
                        () -> orders.get() > enough || players.stream().anyMatch(Caller::isDone));
            };
            try {
                for (String statement : nextMigration(rig.sql)) {
                    rig.sql.execute(statement);
                    morePlay.run();
                }
                for (int visit = 0; visit < VISITS; visit++) {
                    IntStream.range(0, PLAYERS).forEach(uid -> visitOnNextRelease(rig, uid));
                    morePlay.run();
                }
            } finally {
                done.set(true);
            }
            players.forEach(Caller::answer);
            addFieldsToHistory(rig, database);

            LuckyRewardSchema.migrate(other.pool);
            try (JdbiSpinRepository restarted = JdbiSpinRepository.create(other.pool)) {
                SpinEngine engine = Rig.engine(restarted, Rig.campaign(rig.campaignId), Caller.PATIENCE);
                for (long uid = 0; uid < PLAYERS; uid++) {
                    engine.spin(uid, "test");
                    engine.revoke(uid, "seat-" + uid);
                    assertThat(engine.records(uid, 100).stream().toList())
                            .isNotEmpty()
                            .allMatch(engine.operator()::verify);
                    Map<String, Object> row = row(rig, uid);
                    assertThat(List.of(
                                    ((Number) row.get("next_column")).longValue(),
                                    fields(row, "details").number("next.visits"),
                                    fields(row, "named_counts").number("next:visits")))
                            .containsOnly((long) VISITS);
                    assertThat(fields(row, "details").get("next.name", "")).isEqualTo("100% a+b=c&d 名");
                }
                Caller.until(
                        "all is paid", () -> engine.operator().payoutBacklog().pending() == 0);
                assertThat(paid).hasSize(orders.get() + PLAYERS);
                assertThat(engine.operator().reconcile().discrepancies()).isEmpty();
                assertThat(engine.operator()
                                .totals(Instant.EPOCH, Instant.now().plusSeconds(1))
                                .amountByAsset())
                        .isEqualTo(Map.of("gem", 5L * paid.size()));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void erasureDropsAPlayersUnknownFieldsAndKeepsThoseThatTheBooksNeed(TestDatabase database) {
        try (Rig rig = new Rig(database)) {
            rig.seat(1);
            String own = " WHERE campaign_no = " + rig.campaignNo;
            rig.sql.execute(
                    "UPDATE lucky_reward_player SET details = REPLACE(details, 's=', 'next.name=personal&s=')" + own);
            rig.sql.execute("UPDATE lucky_reward_spin_record SET extra_rewards = 'PRICE.ASSET.gem=160'" + own);

            rig.engine.operator().erase(1);

            assertThat(row(rig, 1)).containsEntry("details", "x=1");
            assertThat(rig.sql
                            .select("SELECT extra_rewards FROM lucky_reward_erased_win" + own)
                            .mapTo(String.class)
                            .list())
                    .containsExactly("PRICE.ASSET.gem=160");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aSchemaThatNeedsANewerNodeRefusesStartUpAndStopsARunningNodeInASecondUntilThatIsTakenBack(
            TestDatabase database) throws InterruptedException {
        try (Rig rig = new Rig(SharedSchema.migrated(database.freshUrl()), config -> {});
                PayoutDispatcher dispatcher = rig.engine.payouts(payout -> {}).build()) {
            LuckyReward node = LuckyReward.builder(rig.repository, Rig.NO_LOCK)
                    .deadline(Caller.PATIENCE)
                    .build();
            rig.seat(1);
            var win = rig.engine.spin(1, "test");

            rig.sql.execute("INSERT INTO lucky_reward_schema (version, needs_version) VALUES (?, ?)", NEXT, NEXT);

            assertThatThrownBy(() -> JdbiSpinRepository.create(rig.pool))
                    .isInstanceOf(SetupException.class)
                    .hasMessageContainingAll("version " + NEXT, "Upgrade this node");
            Thread.sleep(1_000);
            assertThat(List.<Runnable>of(
                            () -> rig.engine.spin(1, "test"),
                            () -> rig.engine.openChest(2, "test"),
                            () -> rig.engine.grant(1, Grant.kept("more", 1)),
                            () -> rig.engine.revoke(1, "seat-1"),
                            () -> rig.engine.operator().erase(3),
                            () -> rig.engine.operator().redriveAll(),
                            () -> rig.engine.operator().pause(),
                            () -> rig.engine
                                    .operator()
                                    .publish(Rig.campaign(rig.campaignId)
                                            .version(2)
                                            .build()),
                            () -> node.publish(Rig.campaign("another").build()),
                            dispatcher::drain))
                    .allSatisfy(call -> assertThatThrownBy(call::run)
                            .isInstanceOf(UnavailableException.class)
                            .hasMessageContaining("Upgrade this node"));
            rig.assertStored(1, win);

            rig.sql.execute("DELETE FROM lucky_reward_schema WHERE version = ?", NEXT);

            rig.assertStored(1, win, rig.engine.spin(1, "test"));
            assertThat(dispatcher.drain()).isEqualTo(2);
        }
    }

    /** A new table, a new index, and a column in every table. */
    private static List<String> nextMigration(Handle sql) throws SQLException {
        List<String> statements = new ArrayList<>();
        SharedSchema.tables(sql.getConnection()).stream()
                .filter(table -> table.startsWith("lucky_reward_") && !table.contains("flyway"))
                .forEach(
                        table -> statements.add("ALTER TABLE " + table + " ADD next_column BIGINT NOT NULL DEFAULT 0"));
        statements.add("CREATE TABLE lucky_reward_next (id BIGINT NOT NULL PRIMARY KEY)");
        statements.add("CREATE INDEX ix_lucky_reward_next ON lucky_reward_ledger (next_column)");
        statements.add("INSERT INTO lucky_reward_schema (version, needs_version) VALUES (" + NEXT + ", "
                + SchemaVersion.KNOWN + ")");
        return statements;
    }

    /** Counts a visit in a column, a field and a count that this release does not know, under the revision guard. */
    private static void visitOnNextRelease(Rig rig, long uid) {
        Caller.until("the next release has written", () -> {
            Map<String, Object> row = row(rig, uid);
            Fields details = fields(row, "details");
            Fields counts = fields(row, "named_counts");
            return rig.sql.execute(
                            "UPDATE lucky_reward_player SET revision = revision + 1, next_column = next_column + 1,"
                                    + " details = ?, named_counts = ? WHERE campaign_no = ? AND uid = ? AND revision = ?",
                            details.put("next.visits", details.number("next.visits") + 1)
                                    .put("next.name", "100% a+b=c&d 名")
                                    .text(),
                            counts.put("next:visits", counts.number("next:visits") + 1)
                                    .text(),
                            rig.campaignNo,
                            uid,
                            row.get("revision"))
                    == 1;
        });
    }

    /** Makes the rows that are never rewritten look as if the next release had stored them. */
    private static void addFieldsToHistory(Rig rig, TestDatabase database) {
        String append = database == TestDatabase.MYSQL ? "%1$s = CONCAT(%1$s, '%2$s')" : "%1$s = %1$s || '%2$s'";
        rig.sql.execute("UPDATE lucky_reward_spin_record SET extra_rewards = 'PRICE.ASSET.gem=160', "
                + append.formatted("details", "&order=a%26b"));
        rig.sql.execute("UPDATE lucky_reward_ledger SET " + append.formatted("details", "&price=160 gem"));
        rig.sql.execute("UPDATE lucky_reward_version SET " + append.formatted("outline", " publishedBy=someone"));
    }

    private static Map<String, Object> row(Rig rig, long uid) {
        return rig.sql
                .select("SELECT * FROM lucky_reward_player WHERE campaign_no = ? AND uid = ?", rig.campaignNo, uid)
                .mapToMap()
                .one();
    }

    private static Fields fields(Map<String, Object> row, String column) {
        return new Fields(String.valueOf(row.get(column)));
    }
}
