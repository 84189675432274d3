package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.jdbi.internal.table.LedgerRow;
import dev.luckyreward.jdbi.internal.table.PlayerRow;
import dev.luckyreward.jdbi.internal.table.RecordRow;
import dev.luckyreward.jdbi.internal.table.Table;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.statement.SqlLogger;
import org.jdbi.v3.core.statement.StatementContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a campaign costs once it has many versions, many capped prizes or a long history. */
class LongCampaignTest {
    private static final String SETTINGS = "FROM lucky_reward_campaign_setting";

    private final Queue<String> statements = new ConcurrentLinkedQueue<>();
    private final String id = "long-" + UUID.randomUUID();

    @ParameterizedTest
    @EnumSource
    void aNewNodeReadsOneVersionOnceHoweverManyThereAre(TestDatabase database) {
        try (HikariDataSource pool = SharedSchema.pool(SharedSchema.url(database), config -> {});
                JdbiSpinRepository repository = logged(pool)) {
            LuckyReward earlier = node(repository);
            IntStream.rangeClosed(1, 40).forEach(version -> earlier.publish(banner(id, version, 10)));
            statements.clear();

            LuckyReward node = node(repository);
            List<Caller<Integer>> callers = IntStream.range(0, 64)
                    .mapToObj(
                            uid -> new Caller<>(() -> node.engine(id).odds(uid).version()))
                    .toList();
            assertThat(callers).allMatch(caller -> caller.answer() == 40);
            assertThat(count(SETTINGS)).as("play").isEqualTo(1);

            assertThat(node(repository).review(banner(id, 41, 10)).refusals()).isEmpty();
            assertThat(count(SETTINGS)).as("a review").isEqualTo(1);

            node(repository).publish(banner(id, 41, 10));
            assertThat(count(SETTINGS)).as("publishing").isEqualTo(1);

            node.engine(id).buyAndSpin(1, "test", 1, "order");
            earlier.publish(banner(id, 42, 10));
            statements.clear();
            assertThat(node(repository)
                            .engine(id)
                            .operator()
                            .reconcile(Instant.EPOCH)
                            .players())
                    .isOne();
            assertThat(count(SETTINGS))
                    .as("reconciling players: the newest and the one that drew, and their hashes")
                    .isEqualTo(2 + 2);
            assertThat(node(repository).engine(id).operator().reconcile().players())
                    .isOne();
            assertThat(count(SETTINGS))
                    .as("reconciling all: those two, and the hash of each")
                    .isEqualTo(2 + 42);
        }
    }

    @Tag("slow")
    @Test
    void fiveHundredVersionsOfAThousandPrizesArePublishedAndPlayedIn64Megabytes(@TempDir Path directory)
            throws Exception {
        String url = SharedSchema.migrated(TestDatabase.POSTGRESQL.freshUrl());

        assertThat(SmallHeap.run(ManyVersions.class, url, directory)).contains("drew from version 500");
    }

    @ParameterizedTest
    @EnumSource
    void theWinsBeforeALateCapAreCountedOnceForEachPlayer(TestDatabase database) {
        try (HikariDataSource pool = SharedSchema.pool(SharedSchema.url(database), config -> {});
                JdbiSpinRepository repository = logged(pool)) {
            Prize gems = Prize.of("gems", 1, Reward.asset("gem", 1));
            Prize miss = Prize.of("miss", 0, Reward.nothing());
            SpinEngine engine = node(repository)
                    .publish(Campaign.builder(id).wheel(gems, miss).build());
            engine.buyAndSpin(1, "test", 5, "looks first");
            engine.buyAndSpin(2, "test", 5, "spins first");
            Campaign.Builder capped =
                    Campaign.builder(id).wheel(gems.capPerPlayer(9).fallback("miss"), miss);
            engine.operator().publish(capped.version(2).build());
            statements.clear();

            for (int call = 0; call < 4; call++) {
                assertThat(engine.odds(1).prizes())
                        .extracting(Odds.Line::availability)
                        .containsOnly(Availability.AVAILABLE);
            }
            for (long uid = 1; uid <= 3; uid++) {
                for (int spin = 6; spin <= 10; spin++) {
                    assertThat(engine.buyAndSpin(uid, "test", 1, uid + "-" + spin)
                                    .get(0)
                                    .prizeId())
                            .isEqualTo(uid < 3 && spin > 9 ? "miss" : "gems");
                }
            }
            engine.operator().publish(capped.version(3).build());
            engine.buyAndSpin(3, "test", 1, "same caps");

            assertThat(count("GROUP BY prize_id")).isEqualTo(2);
            assertThat(engine.operator().reconcile().discrepancies()).isEmpty();
        }
    }

    @Tag("slow")
    @Test
    void playersWithThreeHundredCappedPrizesAreReconciledIn64Megabytes(@TempDir Path directory) throws Exception {
        String url = SharedSchema.migrated(TestDatabase.POSTGRESQL.freshUrl());
        try (HikariDataSource pool = SharedSchema.pool(url, config -> {});
                JdbiSpinRepository repository = JdbiSpinRepository.create(pool);
                Handle sql = Jdbi.open(url)) {
            List<Prize> prizes =
                    prizes(300, prize -> prize.capPerPlayer(9).capPerDay(9).fallback("miss"));
            SpinEngine engine = node(repository)
                    .publish(Campaign.builder("capped")
                            .dailySpins(0, ZoneOffset.UTC, LocalTime.NOON)
                            .wheel(prizes)
                            .build());
            IntStream.range(0, 4).forEach(order -> engine.buyAndSpin(0, "test", 100, "order-" + order));
            for (Table<?> table : List.of(PlayerRow.TABLE, LedgerRow.TABLE, RecordRow.TABLE)) {
                sql.execute(OpenTransaction.copy(
                        table, Map.of("uid", "n"), "CROSS JOIN generate_series(1, 999) n WHERE t.uid = 0"));
            }
            sql.execute("ANALYZE");
        }

        assertThat(SmallHeap.run(Reconcile.class, url, directory))
                .contains("reconciled 1000 players, discrepancies []");
    }

    /** Each version brings a stocked prize of its own, and raises the stock of a lasting one. */
    private static Campaign banner(String id, int version, int size) {
        List<Prize> prizes = prizes(size, prize -> prize);
        prizes.add(Prize.of("hero-" + version, 1, Reward.asset("hero", 1))
                .stock(5)
                .capPerPlayer(1)
                .fallback("miss"));
        prizes.add(Prize.of("phone", 1, Reward.asset("phone", 1)).stock(version).fallback("miss"));
        return Campaign.builder(id)
                .version(version)
                .refillSpins(1, Duration.ofHours(1 + version % 2), 5)
                .wheel(prizes)
                .build();
    }

    private static List<Prize> prizes(int count, UnaryOperator<Prize> limits) {
        List<Prize> prizes = IntStream.range(0, count)
                .mapToObj(n -> limits.apply(Prize.of("prize-" + n, 10, Reward.progress(1))))
                .collect(Collectors.toCollection(ArrayList::new));
        prizes.add(Prize.of("miss", 0, Reward.nothing()));
        return prizes;
    }

    /** How many statements with this text have run since it was last asked. */
    private long count(String text) {
        long count = statements.stream().filter(sql -> sql.contains(text)).count();
        statements.clear();
        return count;
    }

    private JdbiSpinRepository logged(HikariDataSource pool) {
        return JdbiSpinRepository.create(Jdbi.create(pool).setSqlLogger(new SqlLogger() {
            @Override
            public void logBeforeExecution(StatementContext context) {
                statements.add(context.getRawSql());
            }
        }));
    }

    private static LuckyReward node(JdbiSpinRepository repository) {
        return LuckyReward.builder(repository, Rig.NO_LOCK)
                .deadline(Duration.ofMinutes(1))
                .build();
    }

    static final class ManyVersions {
        public static void main(String[] arguments) {
            try (HikariDataSource pool = SharedSchema.pool(System.getenv("JDBC_URL"), config -> {});
                    JdbiSpinRepository repository = JdbiSpinRepository.create(pool)) {
                LuckyReward publisher = node(repository);
                IntStream.rangeClosed(1, 500).forEach(version -> publisher.publish(banner("long", version, 1_000)));
                SpinEngine engine = node(repository).engine("long");
                engine.spin(1, "test");
                System.out.println("drew from version "
                        + engine.records(1, 1).get(0).draw().version());
            }
        }
    }

    static final class Reconcile {
        public static void main(String[] arguments) {
            try (HikariDataSource pool = SharedSchema.pool(System.getenv("JDBC_URL"), config -> {});
                    JdbiSpinRepository repository = JdbiSpinRepository.create(pool)) {
                Reconciliation books =
                        node(repository).engine("capped").operator().reconcile();
                System.out.println(
                        "reconciled " + books.players() + " players, discrepancies " + books.discrepancies());
            }
        }
    }
}
