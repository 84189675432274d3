package dev.luckyreward.jdbi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.luckyreward.Grant;
import dev.luckyreward.Operator;
import dev.luckyreward.SetupException;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.jdbi.internal.table.InCampaign;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StoredRowsTest {
    private static final long UID = 7_654_321_987L;

    @ParameterizedTest
    @EnumSource
    void reconcileNamesExactlyThePlayersWhoseRowsWereEditedByHand(TestDatabase database) {
        List<String> edits = List.of(
                "UPDATE lucky_reward_player SET kept_spins = kept_spins + 1 WHERE",
                "UPDATE lucky_reward_player SET details = REPLACE(details, '&p=', '&p=1') WHERE",
                "DELETE FROM lucky_reward_player WHERE",
                "DELETE FROM lucky_reward_spin_record WHERE paid_with = 'KEPT' AND",
                "DELETE FROM lucky_reward_spin_record WHERE paid_with = 'CHEST' AND",
                "UPDATE lucky_reward_spin_record SET prize_id = 'miss' WHERE paid_with = 'KEPT' AND",
                "UPDATE lucky_reward_payout SET amount = 500 WHERE",
                "UPDATE lucky_reward_payout SET payout_key = 'other' WHERE",
                "DELETE FROM lucky_reward_ledger WHERE");
        try (Rig rig = new Rig(database)) {
            for (long uid = 0; uid <= edits.size(); uid++) {
                rig.seat(uid);
                rig.engine.spin(uid, "test");
            }
            rig.assertBalanced();

            for (int uid = 0; uid < edits.size(); uid++) {
                String campaign = edits.get(uid).contains("payout")
                        ? "campaign = '" + rig.campaignId + "'"
                        : "campaign_no = " + rig.campaignNo;
                assertThat(rig.sql.execute(edits.get(uid) + " uid = ? AND " + campaign, uid))
                        .isOne();
            }

            assertThat(rig.engine.operator().reconcile().discrepancies())
                    .extracting(Reconciliation.Discrepancy::uid)
                    .hasSameElementsAs(LongStream.range(0, edits.size()).boxed().toList());
        }
    }

    @ParameterizedTest
    @EnumSource
    void reconcileNoticesAPayoutThatWasDeletedByHand(TestDatabase database) {
        try (Rig rig = new Rig(database)) {
            rig.seat(1, 2);
            rig.engine.spin(1, "test");
            rig.engine.spin(2, "test");

            rig.sql.execute("DELETE FROM lucky_reward_payout WHERE uid = 1 AND campaign = ?", rig.campaignId);

            assertThat(rig.payEverything()).isOne();
            assertThat(rig.engine.operator().reconcile().discrepancies())
                    .singleElement()
                    .asString()
                    .contains("1 of the payouts won", "neither paid nor stored");
        }
    }

    @ParameterizedTest
    @EnumSource
    void afterErasureOnlyTheTombstoneNamesThePlayer(TestDatabase database) throws SQLException {
        try (Rig rig = new Rig(database)) {
            long uid = UID + 1;
            rig.engine.grant(uid, Grant.kept("secret-order", 3).reason("secret-reason"));
            rig.engine.openChest(uid, "secret-source");
            String spinId = rig.engine.spin(uid, "secret-source").spinId();
            rig.engine.revoke(uid, "secret-order");
            rig.payEverything();
            String payoutKey =
                    rig.engine.operator().exportPlayer(uid).payouts().get(0).key();
            List<String> traces =
                    List.of(Long.toString(uid), "secret-", spinId.substring(spinId.lastIndexOf(':')), payoutKey);
            assertThat(columnsHolding(rig, traces)).hasSizeGreaterThan(7);

            rig.engine.operator().erase(uid);

            assertThat(columnsHolding(rig, traces)).containsExactly("lucky_reward_player.uid");
        }
    }

    @ParameterizedTest
    @EnumSource
    void neitherAFaultNorTheLogQuotesABoundValue(TestDatabase database) throws SQLException {
        PrintStream log = System.err;
        ByteArrayOutputStream written = new ByteArrayOutputStream();
        try (Rig rig = new Rig(database)) {
            rig.seat(UID);
            try (OpenTransaction other = rig.transaction()) {
                other.insertRecord(UID, 1);
                other.commit();
            }
            System.setErr(new PrintStream(written, true, UTF_8));

            // The servers' own messages about a duplicate key quote it.
            Throwable fault = catchThrowable(() -> rig.engine.spin(UID, "secret-source"));

            assertThat(fault).isInstanceOf(UnavailableException.class).hasCauseInstanceOf(SQLException.class);
            fault.printStackTrace(new PrintStream(written, true, UTF_8));
            assertThat(written.toString(UTF_8)).doesNotContain(Long.toString(UID), "secret-source", rig.campaignId);
        } finally {
            System.setErr(log);
        }
    }

    /** The SHA-256 of these two keys starts with the same four bytes. */
    @ParameterizedTest
    @EnumSource
    void twoKeysWithOnePrefixInTheLedgerAreToldApart(TestDatabase database) {
        try (Rig rig = new Rig(database)) {
            rig.engine.grant(1, Grant.kept("order-19537", 3));
            rig.engine.grant(1, Grant.kept("order-32133", 40));

            rig.engine.revoke(1, "order-32133");

            assertThat(rig.storedBalance(1)).isEqualTo(3);
            assertThat(rig.sql
                            .select(
                                    "SELECT COUNT(DISTINCT key_prefix) FROM lucky_reward_ledger WHERE campaign_no = ?",
                                    rig.campaignNo)
                            .mapTo(int.class)
                            .one())
                    .isOne();
            rig.assertBalanced();
        }
    }

    @ParameterizedTest
    @EnumSource
    void anIdWhoseNumberIsTakenIsRefusedByName(TestDatabase database) {
        try (Rig rig = new Rig(database)) {
            String twin = rig.campaignId + "-twin";
            rig.sql.execute(
                    "UPDATE lucky_reward_campaign SET campaign_no = ? WHERE campaign = ?",
                    InCampaign.number(twin),
                    rig.campaignId);

            assertThat(catchThrowable(() -> rig.builder(Rig.campaign(twin)).build()))
                    .isInstanceOf(SetupException.class)
                    .hasMessageContainingAll("'" + twin + "'", "'" + rig.campaignId + "'", "Choose another id");
        }
    }

    /** SQLite has one writer, so its commits cannot overtake each other. */
    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void aRecordThatCommitsBehindAPagedExportComesWithTheNextOne(TestDatabase database) throws SQLException {
        try (Rig rig = new Rig(database);
                OpenTransaction late = rig.transaction()) {
            Operator operator = rig.engine.operator();
            rig.seat(1, 2);
            late.insertRecord(1, 1);
            rig.engine.grant(2, Grant.kept("plenty", 1_100));
            IntStream.range(0, 11).forEach(call -> rig.engine.spin(2, "test", 100));
            Set<String> exported = new HashSet<>();

            Instant complete =
                    operator.exportRecords(Instant.EPOCH, Instant.now().plusMillis(1), record -> {
                        if (exported.add(record.spinId()) && exported.size() == 500) {
                            late.commit();
                        }
                    });
            assertThat(exported).hasSize(1_102).doesNotContain("held-1");
            operator.exportRecords(complete, Instant.now().plusMillis(1), record -> exported.add(record.spinId()));

            assertThat(exported).hasSize(1_103).contains("held-1");
        }
    }

    private static Set<String> columnsHolding(Rig rig, List<String> traces) throws SQLException {
        Set<String> columns = new HashSet<>();
        for (String table : SharedSchema.tables(rig.sql.getConnection())) {
            rig.sql
                    .select("SELECT * FROM " + table)
                    .mapToMap()
                    .forEach(row -> row.forEach((column, value) -> {
                        String text =
                                value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : String.valueOf(value);
                        if (traces.stream().anyMatch(text::contains)) {
                            columns.add(table + "." + column);
                        }
                    }));
        }
        return columns;
    }
}
