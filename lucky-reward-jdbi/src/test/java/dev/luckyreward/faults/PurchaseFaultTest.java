package dev.luckyreward.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.books.Payments;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.docs.SqlWallet;
import dev.luckyreward.faults.Trap.Damage;
import dev.luckyreward.jdbi.JdbiSpinRepository;
import dev.luckyreward.jdbi.LuckyRewardSchema;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.port.SpinLock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Two {@link Shop}s sell spins from a {@link SqlWallet}, while they are killed and each kind of commit is cut in each way. */
@Tag("slow")
class PurchaseFaultTest {
    /** What the library's transactions say when they open, draw, cancel and end an order. */
    private static final List<String> STEPS = List.of("ORDER", "BOUGHT", "order-\\d+-\\d+=-", "REFUND");

    /** The same for the wallet's debit and refund. */
    private static final List<String> WALLET_CALLS = List.of("TAKEN", "REFUNDED");

    private static final List<Damage> CUTS =
            List.of(Damage.CUT_BEFORE_COMMIT, Damage.CUT_BEFORE_REPLY, Damage.CUT_WITH_COMMIT_HELD);

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void noGemOrSpinIsLostOrDoubled(Database database) throws Exception {
        SqlServer server = database.server();
        String url = server.createDatabase();
        Jdbi sql = Jdbi.create(url);
        sql.useHandle(handle -> {
            SqlWallet.TABLES.forEach(handle::execute);
            for (long uid = 0; uid < Shop.PLAYERS; uid++) {
                handle.execute("INSERT INTO wallet VALUES (?, 'gem', ?)", uid, gemsAtFirst(uid));
            }
        });
        Path journal = Files.createFile(Machine.directory("shop").resolve("journal"));
        HikariDataSource pool = (HikariDataSource) GameServer.open(url, 4);
        LuckyRewardSchema.migrate(pool);

        try (pool;
                JdbiSpinRepository repository = JdbiSpinRepository.create(pool)) {
            SpinEngine observer = SpinEngine.builder(Shop.CAMPAIGN, repository, SpinLock.inProcess())
                    .deadline(Duration.ofMinutes(1))
                    .wallet(new SqlWallet(pool))
                    .build();
            sellUnderFaults(server, url, journal);
            try (PayoutDispatcher dispatcher = Shop.dispatcher(observer)) {
                dispatcher.start();
                Await.until(
                        "no order is open",
                        () -> observer.operator().payoutBacklog().pending() == 0);
            }
            check(database, observer, sql, journal);
        }
    }

    /** Every fourth player soon runs out. */
    private static long gemsAtFirst(long uid) {
        return uid % 4 == 0 ? 1_000 : 100_000_000;
    }

    private static void sellUnderFaults(SqlServer server, String url, Path journal) throws Exception {
        try (Proxy library = new Proxy(server.port);
                Proxy wallet = new Proxy(server.port);
                Child a = shop(through(library, server, url), through(wallet, server, url), journal);
                Child b = shop(through(library, server, url), through(wallet, server, url), journal)) {
            List<Child> shops = List.of(a, b);
            for (Damage damage : CUTS) {
                for (Child shop : shops) {
                    shop.start(() -> true);
                }
                awaitWins(journal);
                for (String step : STEPS) {
                    spring(library, damage, step);
                }
                for (String call : WALLET_CALLS) {
                    spring(wallet, damage, call);
                }
                for (String answer : List.of("OutcomeUnknownException", "OFFER_CHANGED", "INSUFFICIENT_FUNDS")) {
                    Await.until(
                            "a shop answers " + answer, () -> answers(journal).containsKey(answer));
                }
                // One dies with a debit that is committed and unanswered, and the other wherever it is.
                Trap debit = wallet.set(new Trap(Damage.SILENCE_BEFORE_REPLY, Pattern.compile("TAKEN"), 1));
                Await.until("a debit is committed", debit::wasAnswered);
                shops.forEach(Child::kill);
            }
        }
    }

    private static String through(Proxy proxy, SqlServer server, String url) {
        return url.replace(":" + server.port + "/", ":" + proxy.port() + "/");
    }

    private static Child shop(String libraryUrl, String walletUrl, Path journal) throws IOException {
        List<String> command = new ArrayList<>(Jvm.command(Shop.class));
        command.addAll(List.of(libraryUrl, walletUrl, journal.toString()));
        return new Child("shop", Machine.directory("shop"), command);
    }

    private static void awaitWins(Path journal) throws Exception {
        int before = wins(journal).size();
        Await.until("the shops sell", () -> wins(journal).size() > before + 300);
    }

    private static void spring(Proxy proxy, Damage damage, String text) throws Exception {
        Trap trap = proxy.set(new Trap(damage, Pattern.compile(text), 1));
        Await.until(damage + " hits " + text, () -> !trap.caught().isEmpty());
    }

    private static List<String> wins(Path journal) throws IOException {
        return Files.readAllLines(journal).stream()
                .filter(line -> line.contains(" WON "))
                .toList();
    }

    private static Map<String, Long> answers(Path journal) throws IOException {
        return Files.readAllLines(journal).stream()
                .map(line -> line.split(" ", -1))
                .filter(words -> words.length > 1)
                .collect(Collectors.groupingBy(words -> words[1], TreeMap::new, Collectors.counting()));
    }

    private static void check(Database database, SpinEngine observer, Jdbi sql, Path journal) throws IOException {
        List<String> drawn = new ArrayList<>();
        List<String> paidFor = new ArrayList<>();
        for (long uid = 0; uid < Shop.PLAYERS; uid++) {
            List<SpinRecord> records = observer.operator().exportPlayer(uid).records();
            records.stream()
                    .collect(Collectors.groupingBy(SpinRecord::orderKey))
                    .forEach((key, spins) -> {
                        assertThat(spins).as(key).hasSize(spins.get(0).payment().spins());
                        drawn.add(key + " WON "
                                + spins.stream().map(SpinRecord::spinId).collect(Collectors.joining(",")));
                        paidFor.add(key + " " + spins.get(0).payment().amount());
                    });
            long spins = records.size();
            assertThat(gemsAtFirst(uid) - sum(sql, "balance FROM wallet WHERE uid = " + uid))
                    .as("what player %d has paid for %d spins", uid, spins)
                    .isEqualTo(100 * spins + spins * (spins - 1) / 2);
        }
        assertThat(drawn).as("the orders in the records").containsAll(wins(journal));
        List<String> taken = sql.withHandle(
                handle -> handle.select("SELECT order_key, amount FROM wallet_charge WHERE state = 'TAKEN'")
                        .map((row, context) -> row.getString(1) + " " + row.getLong(2))
                        .list());
        assertThat(taken).as("the charges that stuck").containsExactlyInAnyOrderElementsOf(paidFor);

        long refunded = sum(sql, "amount FROM wallet_charge WHERE state = 'REFUNDED'");
        Map<String, Payments> moved = Map.of(
                "gem", new Payments(sum(sql, "amount FROM wallet_charge WHERE state = 'TAKEN'") + refunded, refunded));
        Reconciliation books = observer.operator().reconcile();
        assertThat(books.discrepancies()).isEmpty();
        assertThat(books.payments()).isEqualTo(moved);
        assertThat(observer.operator().totals(Instant.EPOCH, Instant.MAX).payments())
                .isEqualTo(moved);

        System.out.printf(
                "purchases, %s: %d orders drawn, %d charges refunded, answers %s%n",
                database, drawn.size(), sum(sql, "1 FROM wallet_charge WHERE state = 'REFUNDED'"), answers(journal));
    }

    private static long sum(Jdbi sql, String query) {
        return sql.withHandle(
                handle -> handle.select("SELECT " + query).mapTo(Long.class).reduce(0L, Long::sum));
    }
}
