package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.Grant;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.jdbi.internal.dialect.Access;
import dev.luckyreward.jdbi.internal.dialect.BulkStatement;
import dev.luckyreward.jdbi.internal.dialect.TimeLimit;
import dev.luckyreward.jdbi.internal.session.ConnectionSource;
import dev.luckyreward.jdbi.internal.session.Database;
import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.table.Table;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.StockLevel;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** However much work waits together, no statement passes a limit of the database. */
class StatementLimitsTest {
    /** SQLite refuses an expression that is more than 1,000 deep. */
    @ParameterizedTest
    @EnumSource
    void threeThousandReadsOfOneRecordAtOnceAreAllAnswered(TestDatabase database) throws SQLException {
        try (Rig rig = new Rig(SharedSchema.url(database), config -> config.setMaximumPoolSize(1))) {
            rig.seat(0, 1, 2);
            List<CompletableFuture<List<SpinRecord>>> reads;
            try (Connection onlyOne = rig.pool.getConnection()) {
                reads = LongStream.range(0, 3_000)
                        .mapToObj(n -> rig.repository.records(
                                rig.campaignId, n % 3, Long.MAX_VALUE, 1, Call.within(Caller.PATIENCE)))
                        .toList();
                assertThat(onlyOne.isClosed()).isFalse();
            }

            for (int n = 0; n < reads.size(); n++) {
                assertThat(reads.get(n).join()).extracting(SpinRecord::uid).containsExactly(n % 3L);
            }
        }
    }

    @Test
    void aBusyNodeSendsMySqlOnlyStatementsThatItsDriverCanKeep() throws SQLException {
        try (Rig rig = new Rig(SharedSchema.url(TestDatabase.MYSQL), config -> config.setMaximumPoolSize(1))) {
            List<SpinEngine> engines = IntStream.range(0, 7)
                    .mapToObj(n -> Rig.engine(rig.repository, Rig.campaign(rig.campaignId + n), Caller.PATIENCE))
                    .toList();
            engines.forEach(engine -> engine.grant(1, Grant.kept("hundred", 100)));
            engines.get(0).openChest(1, "test");
            Set<String> texts = ConcurrentHashMap.newKeySet();
            rig.wire.rewrite(text -> {
                texts.add(text);
                return text;
            });

            engines.get(0).spin(1, "test", 100);
            List<CompletableFuture<?>> reads = new ArrayList<>();
            try (Connection onlyOne = rig.pool.getConnection()) {
                for (int n = 0; n < 700; n++) {
                    reads.add(rig.repository.records(
                            rig.campaignId + n % 7, 1, Long.MAX_VALUE, 10, Call.within(Caller.PATIENCE)));
                }
                assertThat(onlyOne.isClosed()).isFalse();
            }
            reads.forEach(CompletableFuture::join);

            assertThat(texts)
                    .anyMatch(text -> text.contains("(campaign_no,uid) IN"))
                    .allMatch(text -> text.length() < 2_048);
        }
    }

    @Test
    void listsOfUpTo256KeysArePaddedToSixteenLengths() {
        Set<Integer> lengths = new HashSet<>();
        for (int size = 1; size <= 256; size++) {
            List<Integer> keys = IntStream.range(0, size).boxed().toList();
            List<Integer> padded = BulkStatement.padded(keys);
            assertThat(padded.stream().distinct().toList()).isEqualTo(keys);
            lengths.add(padded.size());
        }

        assertThat(lengths).hasSize(16).allMatch(length -> length <= 256);
    }

    /** The limit is SQLite's own default, which the driver raises. */
    @Test
    void theStockOfMorePrizesThanAStatementHasArgumentsIsRead() {
        try (Rig rig = new Rig(SharedSchema.url(TestDatabase.SQLITE), "limit_variable_number=32766", config -> {})) {
            String id = rig.campaignId + "-stocked";
            SpinEngine engine = Rig.engine(rig.repository, Rig.stockedCampaign(id, 3), Caller.PATIENCE);
            Rig.seat(engine, 1);
            engine.spin(1, "test");
            Set<String> prizeIds = IntStream.range(0, 40_000)
                    .mapToObj(n -> n == 0 ? "phone" : "prize-" + n)
                    .collect(Collectors.toSet());

            assertThat(rig.repository
                            .campaigns()
                            .read(id, 1, prizeIds, Call.within(Caller.PATIENCE))
                            .join()
                            .stock())
                    .extracting(StockLevel::prizeId)
                    .containsExactly("phone");
        }
    }

    /** PostgreSQL forgets the limit with each transaction, and each of these queries is one. */
    @Test
    void everyQueryOfALongListKeepsItsTimeLimit() throws SQLException {
        try (HikariDataSource pool = SharedSchema.pool(SharedSchema.url(TestDatabase.POSTGRESQL), config -> {});
                Session session =
                        Database.on(ConnectionSource.of(pool)).open(Access.QUERY, Call.within(Caller.PATIENCE))) {
            session.begin(TimeLimit.atLeast(Duration.ofSeconds(20)));

            List<String> limits = session.select(
                    Collections.nCopies(600, "key"),
                    some -> new BulkStatement("SELECT current_setting('statement_timeout')", List.of()),
                    (row, context) -> row.getString(1));

            assertThat(limits).containsExactly("20s", "20s", "20s");
        }
    }

    @Test
    void wideRowsGoInPacketsOfUnderFourMegabytes() throws SQLException {
        String url = SharedSchema.throughDriver("mysql", TestDatabase.MYSQL.freshUrl());
        SharedSchema.execute(url, "CREATE TABLE wide (campaign TEXT, content MEDIUMTEXT) CHARACTER SET utf8mb4");
        Table<String> wide = new Table<>("wide", List.of("campaign"), List.of(Table.text("content", text -> text)));
        try (HikariDataSource pool = SharedSchema.pool(url + "&maxAllowedPacket=4194304", config -> {});
                Session session =
                        Database.on(ConnectionSource.of(pool)).open(Access.WRITE, Call.within(Caller.PATIENCE))) {
            session.begin(TimeLimit.atLeast(Caller.PATIENCE));

            session.insert(
                    wide,
                    "wheel",
                    IntStream.range(0, 100)
                            .mapToObj(n -> n + "奖".repeat(20_000))
                            .toList());

            assertThat(session.query("SELECT COUNT(DISTINCT LEFT(content, 3)) FROM wide")
                            .mapTo(int.class)
                            .one())
                    .isEqualTo(100);
        }
    }
}
