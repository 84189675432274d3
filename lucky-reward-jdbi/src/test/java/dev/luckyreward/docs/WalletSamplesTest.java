package dev.luckyreward.docs;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.contract.Waiting;
import dev.luckyreward.jdbi.TestDatabase;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutBatchHandler;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.payout.PayoutHandler;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs the handlers of {@code docs/payouts.md}, from the page's own text, on the page's own tables. */
class WalletSamplesTest {
    private static final long UID = 42;

    private static final String SAMPLE = """
            import dev.luckyreward.*;
            import dev.luckyreward.payout.*;

            public class Sample {
                public static Object run(SpinEngine engine, org.jdbi.v3.core.Jdbi jdbi, Runnable whileRunning) {
                    %s
                    whileRunning.run();
                    dispatcher.close();
                    return wallet;
                }
            }""";

    @ParameterizedTest
    @CsvSource({"0, POSTGRESQL", "0, MYSQL", "0, SQLITE", "1, POSTGRESQL", "1, MYSQL", "1, SQLITE"})
    void aPlayerWithNoRowForTheAssetIsCreditedOnceForEachPayout(int sample, TestDatabase database, @TempDir Path folder)
            throws Exception {
        SpinEngine engine = owingThreeTimesFiveGems();
        Runnable untilPaid = () -> Waiting.eventually(
                "all are paid", () -> engine.operator().payoutBacklog().pending() == 0);
        compile(folder, wallet(sample, database));

        try (HikariDataSource pool = database.freshPool();
                URLClassLoader loader = new URLClassLoader(
                        new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            Jdbi jdbi = Jdbi.create(pool);
            List<String> tables = statements("CREATE TABLE");
            jdbi.useHandle(handle -> tables.forEach(handle::execute));

            Object wallet = loader.loadClass("Sample")
                    .getMethod("run", SpinEngine.class, Jdbi.class, Runnable.class)
                    .invoke(null, engine, jdbi, untilPaid);
            assertThat(balances(jdbi)).containsExactly("42 has 15 gem");

            for (Payout again : engine.operator().exportPlayer(UID).payouts()) {
                if (wallet instanceof PayoutHandler single) {
                    single.pay(again);
                } else {
                    ((PayoutBatchHandler) wallet).pay(List.of(again));
                }
            }
            assertThat(balances(jdbi)).containsExactly("42 has 15 gem");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL", "SQLITE"})
    void eachPayoutGetsAGiftCodeOfItsOwnAndWaitsIfNoneIsLeft(TestDatabase database, @TempDir Path folder)
            throws Exception {
        SpinEngine engine = owingThreeTimesFiveGems();
        String code = blocks("java")
                .filter(block -> block.contains("gift_code"))
                .findFirst()
                .orElseThrow();
        compile(folder, code + "Object wallet = codes; var dispatcher = engine.payouts(codes).build();");

        try (HikariDataSource pool = database.freshPool();
                URLClassLoader loader = new URLClassLoader(
                        new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            Jdbi jdbi = Jdbi.create(pool);
            List<String> tables = statements("CREATE TABLE");
            jdbi.useHandle(handle -> tables.forEach(handle::execute));
            jdbi.useHandle(handle -> handle.execute(
                    "INSERT INTO gift_code (code, asset) VALUES ('A', 'gem'), ('B', 'gem'), ('C', 'other')"));
            PayoutHandler codes = (PayoutHandler) loader.loadClass("Sample")
                    .getMethod("run", SpinEngine.class, Jdbi.class, Runnable.class)
                    .invoke(null, engine, jdbi, (Runnable) () -> {});

            // Each is handed over twice, as after a crash. SQLite has one writer at a time.
            try (PayoutDispatcher dispatcher = engine.payouts(payout -> {
                        codes.pay(payout);
                        codes.pay(payout);
                    })
                    .concurrency(database == TestDatabase.SQLITE ? 1 : 3)
                    .build()) {
                assertThat(dispatcher.drain()).isEqualTo(2);
            }

            List<String> paid = engine.operator().exportPlayer(UID).payouts().stream()
                    .filter(payout -> !payout.isOwed())
                    .map(Payout::key)
                    .toList();
            List<String> given = jdbi.withHandle(
                    handle -> handle.select("SELECT payout_key FROM gift_code WHERE payout_key IS NOT NULL")
                            .mapTo(String.class)
                            .list());
            assertThat(given).containsExactlyInAnyOrderElementsOf(paid);
        }
    }

    /** The sample, but for its closing of the dispatcher. On MySQL it has the statements that the page gives for that. */
    private static String wallet(int sample, TestDatabase database) throws IOException {
        String code = blocks("java")
                .filter(block -> block.contains("jdbi."))
                .toList()
                .get(sample)
                .replace("dispatcher.close();", "");
        if (database != TestDatabase.MYSQL) {
            return code;
        }
        Iterator<String> forMySql = statements("INSERT").iterator();
        return Pattern.compile("\"\"\".*?\"\"\"|\"INSERT[^\"]*\"", Pattern.DOTALL)
                .matcher(code)
                .replaceAll(literal -> '"' + forMySql.next() + '"');
    }

    private static List<String> statements(String start) throws IOException {
        return blocks("sql")
                .flatMap(Pattern.compile(";\\s*")::splitAsStream)
                .filter(statement -> statement.startsWith(start))
                .map(statement -> statement.replace('\n', ' '))
                .toList();
    }

    private static Stream<String> blocks(String language) throws IOException {
        return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of("..", "docs", "payouts.md")))
                .results()
                .map(block -> block.group(1));
    }

    private static void compile(Path folder, String code) throws IOException {
        Path file = Files.writeString(folder.resolve("Sample.java"), SAMPLE.formatted(code));
        String classPath = System.getProperty("java.class.path");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", classPath, file.toString()))
                .isZero();
    }

    private static SpinEngine owingThreeTimesFiveGems() {
        Campaign campaign = Campaign.builder("wheel")
                .cycle(Cycle.perPlayer(Duration.ofDays(3)))
                .dailySpins(3, ZoneOffset.UTC, LocalTime.MIDNIGHT)
                .chest(Prize.of("opening", 1, Reward.progress(1)))
                .wheel(Prize.of("gems", 1, Reward.asset("gem", 5)))
                .build();
        SpinEngine engine = SpinEngine.builder(campaign, SpinRepository.inMemory(), SpinLock.inProcess())
                .deadline(Duration.ofMinutes(1))
                .build();
        engine.openChest(UID, "docs");
        engine.spin(UID, "docs", 3);
        return engine;
    }

    private static List<String> balances(Jdbi jdbi) {
        return jdbi.withHandle(handle -> handle.select("SELECT uid, balance, asset FROM wallet")
                .map((row, context) -> row.getLong(1) + " has " + row.getLong(2) + " " + row.getString(3))
                .list());
    }
}
