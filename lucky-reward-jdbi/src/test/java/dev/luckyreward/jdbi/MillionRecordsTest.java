package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.Grant;
import dev.luckyreward.Operator;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.jdbi.internal.table.LedgerRow;
import dev.luckyreward.jdbi.internal.table.PlayerRow;
import dev.luckyreward.jdbi.internal.table.RecordRow;
import dev.luckyreward.jdbi.internal.table.Table;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class MillionRecordsTest {
    private static final int RECORDS_EACH = 1_000;
    /** So many players have a million records with one timestamp. */
    private static final int AT_ONE_INSTANT = 1_000;

    private static final int PLAYERS = 1_100;

    @ParameterizedTest
    @EnumSource
    void reportsOverAMillionRecordsFitInA64MegabyteHeap(TestDatabase database, @TempDir Path directory)
            throws Exception {
        String url = SharedSchema.migrated(database.freshUrl());
        fill(database, url);
        List<String> urls = database == TestDatabase.MYSQL
                ? List.of(SharedSchema.throughDriver("mysql", url), SharedSchema.throughDriver("mariadb", url))
                : List.of(url);

        for (String each : urls) {
            assertThat(SmallHeap.run(Reports.class, each, directory))
                    .contains(
                            "totals {opening=1100, step=1098900}",
                            "exported 1100000 in order",
                            "reconciled 1100 players, 1098900 spins spent, discrepancies []");
        }
    }

    /** Plays one player through the engine, and copies the rows for the rest. */
    private static void fill(TestDatabase database, String url) {
        try (HikariDataSource pool = SharedSchema.pool(url, config -> {});
                JdbiSpinRepository repository = JdbiSpinRepository.create(pool);
                Handle sql = Jdbi.open(url)) {
            SpinEngine engine = engine(repository);
            engine.grant(0, Grant.kept("order", RECORDS_EACH));
            engine.openChest(0, "test");
            IntStream.range(0, 9).forEach(call -> engine.spin(0, "test", 100));
            engine.spin(0, "test", 99);
            sql.execute("CREATE TABLE copies (n BIGINT PRIMARY KEY)");
            sql.execute("INSERT INTO copies VALUES "
                    + IntStream.range(1, PLAYERS).mapToObj(n -> "(" + n + ")").collect(Collectors.joining(",")));
            Map<String, String> replaced = Map.of(
                    "uid",
                    "n",
                    "spun_at",
                    "spun_at + CASE WHEN n < " + AT_ONE_INSTANT + " THEN 0 ELSE seq * 7 + n END");
            for (Table<?> table : List.of(PlayerRow.TABLE, LedgerRow.TABLE, RecordRow.TABLE)) {
                sql.execute(OpenTransaction.copy(table, replaced, "CROSS JOIN copies WHERE t.uid = 0 ORDER BY n, seq"));
            }
            if (database == TestDatabase.POSTGRESQL) {
                sql.execute("ANALYZE");
            }
        }
    }

    private static SpinEngine engine(SpinRepository repository) {
        Campaign campaign = Rig.campaign("wheel")
                .wheel(Prize.of("step", 1, Reward.progress(1, 9)))
                .build();
        return SpinEngine.builder(campaign, repository, SpinLock.inProcess())
                .clock(Clock.fixed(Instant.parse("2026-03-01T12:00:00Z"), ZoneOffset.UTC))
                .deadline(Duration.ofMinutes(1))
                .build();
    }

    /** Runs the reports in a JVM of its own, and prints what they found. */
    static final class Reports implements Consumer<SpinRecord> {
        private static final Comparator<SpinRecord> ORDER = Comparator.comparing(SpinRecord::at)
                .thenComparingLong(SpinRecord::uid)
                .thenComparingLong(SpinRecord::sequence);

        private SpinRecord last;
        private long inOrder;

        public static void main(String[] arguments) {
            try (HikariDataSource pool = SharedSchema.pool(System.getenv("JDBC_URL"), config -> {});
                    JdbiSpinRepository repository = JdbiSpinRepository.create(pool)) {
                Operator operator = engine(repository).operator();
                System.out.println(
                        "totals " + operator.totals(Instant.EPOCH, Instant.MAX).winsByPrize());
                Reports export = new Reports();
                operator.exportRecords(Instant.EPOCH, Instant.MAX, export);
                System.out.println("exported " + export.inOrder + " in order");
                Reconciliation books = operator.reconcile();
                System.out.println("reconciled " + books.players() + " players, "
                        + books.spins().spent() + " spins spent, discrepancies " + books.discrepancies());
            }
        }

        @Override
        public void accept(SpinRecord record) {
            if (last != null && ORDER.compare(last, record) >= 0) {
                throw new IllegalStateException(record + " came after " + last);
            }
            last = record;
            inOrder++;
        }
    }
}
