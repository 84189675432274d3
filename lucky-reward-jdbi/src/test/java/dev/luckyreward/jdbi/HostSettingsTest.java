package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.alibaba.druid.pool.DruidDataSource;
import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.Grant;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.Operator;
import dev.luckyreward.SetupException;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinResult;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.Reconciliation;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostSettingsTest {
    private static final String AWKWARD = "安卓 🎡 ' \\ \" ? ; --";

    @ParameterizedTest
    @MethodSource("dev.luckyreward.jdbi.HostSetting#all")
    void everythingWorksAlikeOnHikariUnder(HostSetting setting) throws SQLException {
        assertEverythingWorks(setting.rig());
    }

    @ParameterizedTest
    @MethodSource("dev.luckyreward.jdbi.HostSetting#all")
    void everythingWorksAlikeOnDruidUnder(HostSetting setting) throws SQLException {
        assertEverythingWorks(setting.rigOnDruid());
    }

    /** Druid asks for the catalog when it prepares a statement, which on a new connection is a query. */
    @ParameterizedTest
    @EnumSource
    void everythingWorksOnConnectionsThatDruidHasJustOpened(TestDatabase database) throws SQLException {
        assertEverythingWorks(new Rig(SharedSchema.url(database), "", config -> {}, Druid::ofNewConnections));
    }

    @ParameterizedTest
    @ValueSource(strings = {"mysql", "mariadb"})
    void everythingWorksOnMySqlBehindDruidsWallFilter(String driver) throws SQLException {
        String url = SharedSchema.throughDriver(driver, SharedSchema.url(TestDatabase.MYSQL));
        assertEverythingWorks(new Rig(url, "", config -> {}, Druid.with("wall")));
    }

    @Test
    void onPostgresStartUpSaysWhatDruidsWallFilterMustAllowAndThatIsEnough() throws SQLException {
        String url = SharedSchema.url(TestDatabase.POSTGRESQL);
        try (HikariDataSource settings = SharedSchema.pool(url, config -> {});
                DruidDataSource pool = Druid.with("wall").apply(settings)) {
            assertThatThrownBy(() -> JdbiSpinRepository.create(pool))
                    .isInstanceOf(SetupException.class)
                    .hasMessageContaining("multiStatementAllow");
        }

        assertEverythingWorks(new Rig(url, "", config -> {}, Druid::withWallThatAllowsSeveralStatements));
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void everythingWorksUnderTheAwsJdbcWrapper(TestDatabase database) throws SQLException {
        String url = SharedSchema.url(database);
        assertEverythingWorks(new Rig(url, config -> config.setJdbcUrl(url.replace("jdbc:", "jdbc:aws-wrapper:"))));
    }

    @ParameterizedTest
    @CsvSource({"off, on", "remote_apply, remote_apply"})
    void aWinIsCommittedSynchronouslyAndNoLessSoThanTheHostAsks(String hosts, String used) {
        String url = SharedSchema.migrated(TestDatabase.POSTGRESQL.freshUrl());
        SharedSchema.execute(
                url,
                "ALTER TABLE lucky_reward_spin_record"
                        + " ADD durability TEXT DEFAULT current_setting('synchronous_commit')");
        try (Rig rig = new Rig(url, "options=-c%20synchronous_commit=" + hosts, config -> {})) {
            rig.seat(1);
            rig.startGuessing();
            rig.engine.spin(1, "test");

            assertThat(rig.sql
                            .select("SELECT durability FROM lucky_reward_spin_record")
                            .mapTo(String.class)
                            .list())
                    .containsExactly(used, used);
            Jdbi.create(rig.pool)
                    .useHandle(host -> assertThat(host.select("SHOW synchronous_commit")
                                    .mapTo(String.class)
                                    .one())
                            .isEqualTo(hosts));
        }
    }

    /** RDS Proxy pins a connection for {@code set_config}, even a local one, and for a {@code SET} of the session. */
    @Test
    void onPostgresEverySettingIsASetLocal() throws SQLException {
        Rig rig = new Rig(TestDatabase.POSTGRESQL);
        assertEverythingWorks(rig);

        assertThat(rig.wire.statements.stream().flatMap(text -> Stream.of(text.split("; ", -1))))
                .noneMatch(text -> text.contains("set_config"))
                .filteredOn(text -> text.startsWith("SET "))
                .isNotEmpty()
                .allMatch(text -> text.matches("SET (LOCAL|TRANSACTION) .*"));
    }

    /** The driver would repeat a cut transaction's writes on a new connection, though what it had read has changed. */
    @Test
    void aDriverThatReplaysTransactionsIsRefusedAtStartUp() {
        String url = SharedSchema.throughDriver("mariadb", SharedSchema.url(TestDatabase.MYSQL));
        try (HikariDataSource pool =
                SharedSchema.pool(url, config -> config.addDataSourceProperty("transactionReplay", "true"))) {
            assertThatThrownBy(() -> JdbiSpinRepository.create(pool))
                    .isInstanceOf(SetupException.class)
                    .hasMessageContaining("transactionReplay");
        }
    }

    private static void assertEverythingWorks(Rig rig) throws SQLException {
        try (rig) {
            rig.seat(1, 2, 3);
            rig.startGuessing();

            aBatchIsVisibleOnReturnAndItsFailedSpinLeavesNothing(rig);
            readsSeeNothingUncommitted(rig);
            textIsKeptAndComparedExactly(rig);
            operatorWorkAddsUp(rig);
            queriesOverAllCampaignsWork(rig);
        }
    }

    private static void queriesOverAllCampaignsWork(Rig rig) {
        LuckyReward events = LuckyReward.builder(rig.repository, Rig.NO_LOCK)
                .deadline(Caller.PATIENCE)
                .build();
        long uid = Integer.toUnsignedLong(rig.campaignId.hashCode()) + 1_000;
        events.engine(rig.campaignId).grant(uid, Grant.kept("listed", 1));
        events.publish(Rig.campaign(rig.campaignId)
                .version(2)
                .effectiveAt(Instant.now().plusSeconds(3_600))
                .build());

        assertThat(events.campaigns()).anyMatch(listed -> listed.id().equals(rig.campaignId) && listed.version() == 1);
        assertThat(events.exportPlayer(uid)).containsOnlyKeys(rig.campaignId);
    }

    private static void aBatchIsVisibleOnReturnAndItsFailedSpinLeavesNothing(Rig rig) {
        List<Caller<SpinResult>> spins =
                rig.together(3, uid -> rig.engine.spin(uid, uid == 3 ? SharedSchema.POISON : AWKWARD));

        rig.assertStored(1, spins.get(0).answer());
        rig.assertStored(2, spins.get(1).answer());
        assertThatThrownBy(spins.get(2)::answer).isInstanceOf(UnavailableException.class);
        rig.assertStored(3);
    }

    private static void readsSeeNothingUncommitted(Rig rig) throws SQLException {
        try (OpenTransaction other = rig.transaction()) {
            other.lockPlayer(3);

            assertThat(rig.engine.status(3).spinAvailable()).isEqualTo(Rig.SPINS);
            rig.assertBalanced();
        }
    }

    private static void textIsKeptAndComparedExactly(Rig rig) {
        List<String> keys = List.of("Ab", "ab", "ab ", AWKWARD);
        for (String key : keys) {
            rig.engine.grant(4, Grant.kept(key, 1));
            rig.engine.grant(4, Grant.kept(key, 1));
        }

        assertThat(rig.storedBalance(4)).isEqualTo(keys.size());
        assertThat(rig.engine.operator().exportPlayer(4).ledger())
                .extracting(LedgerEntry::key)
                .isEqualTo(keys);
        assertThat(rig.engine.records(1, 1).get(0).source()).isEqualTo(AWKWARD);
    }

    private static void operatorWorkAddsUp(Rig rig) {
        Operator operator = rig.engine.operator();
        assertThat(rig.payEverything()).isEqualTo(2);
        operator.resume();
        operator.erase(2);
        List<SpinRecord> exported = new ArrayList<>();
        operator.exportRecords(Instant.EPOCH, Instant.MAX, exported::add);

        assertThat(exported).extracting(SpinRecord::uid).containsExactlyInAnyOrder(1L, 1L, 3L);
        assertThat(operator.totals(Instant.EPOCH, Instant.MAX).winsByPrize())
                .isEqualTo(Map.of("opening", 3L, "gems", 2L));
        assertThat(operator.reconcile().assets()).isEqualTo(Map.of("gem", new Reconciliation.Asset(10, 10, 0, 0, 0)));
        assertThat(operator.payoutBacklog().pending()).isZero();
    }
}
