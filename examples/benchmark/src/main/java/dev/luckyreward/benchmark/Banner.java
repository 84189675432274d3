package dev.luckyreward.benchmark;

import dev.luckyreward.LuckyReward;
import dev.luckyreward.Order;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Price;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Tier;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.payout.Charge;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.payout.Wallet;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/** Paid pulls on the manual's banner. Each order has a UUID as its key, and every pull wins an asset that is delivered. */
final class Banner implements AutoCloseable {
    private static final String POSTGRES_BYTES = "SELECT pg_total_relation_size(CAST(? AS regclass))";
    private static final String MYSQL_BYTES = "SELECT data_length + index_length FROM information_schema.tables"
            + " WHERE table_schema = database() AND table_name = ?";

    final Tally tally = new Tally();

    private final SpinEngine engine;
    private final PayoutDispatcher dispatcher;
    private final long firstUid;

    Banner(Servers servers) {
        LuckyReward all = LuckyReward.builder(servers.repository, servers.lock)
                .wallet(new EndlessWallet())
                .build();
        this.firstUid = servers.reserveUids();
        this.engine = all.publish(Campaign.builder("banner")
                .wheel(Wheel.of(
                                Prize.of("hero", 1, Reward.asset("hero", 1)).tier("five"),
                                Prize.of("other", 1, Reward.asset("other", 1)).tier("five"),
                                Prize.of("rare", 1, Reward.asset("rare", 1)).tier("four"),
                                Prize.of("common", 1, Reward.asset("dust", 15)).tier("three"))
                        .tiers(Tier.percent("five", 0.6), Tier.percent("four", 5.1), Tier.rest("three"))
                        .price(Price.of("gem", 160)))
                .pity(Pity.ofTier("five")
                        .named("five")
                        .guaranteedAt(90)
                        .rampFrom(74, 600)
                        .featured("hero"))
                .pity(Pity.ofTier("four").named("four").guaranteedAt(10).rampFrom(9, 5_100))
                .build());
        this.dispatcher = all.payouts(payout -> tally.pay()).build().start();
    }

    void buy(int player, int pulls) {
        engine.buyAndSpin(firstUid + player, "pc", pulls, UUID.randomUUID().toString())
                .forEach(won -> tally.won(true));
    }

    void purchase(int player, int pulls) {
        engine.purchase(firstUid + player, "pc", Order.of(UUID.randomUUID().toString(), pulls))
                .forEach(won -> tally.won(true));
    }

    /** Takes no time, so that only the library's part of a purchase is measured. */
    private static final class EndlessWallet implements Wallet {
        @Override
        public boolean debit(Charge charge) {
            return true;
        }

        @Override
        public boolean refund(Charge charge) {
            throw new IllegalStateException("No order of the benchmark should be refunded");
        }
    }

    /** Prints what a single pull leaves in each table with its indexes, after a plain {@code VACUUM}. */
    static void printBytes(Servers servers, Options options) throws SQLException {
        try (Banner banner = new Banner(servers)) {
            for (int pull = 0; pull < options.history(); pull++) {
                Load.each(options.players(), player -> Load.patiently(() -> banner.buy(player, 1)));
                banner.tally.awaitPayouts();
            }
        }
        double pulls = (double) options.players() * options.history();
        double total = 0;
        System.out.printf("%nBytes for each of %.0f paid pulls by %d players%n", pulls, options.players());
        try (Handle sql = Jdbi.open(servers.connect())) {
            List<String> tables = sql.select("SELECT table_name FROM information_schema.tables WHERE table_schema = "
                            + (servers.postgres ? "current_schema()" : "database()") + " ORDER BY 1")
                    .mapTo(String.class)
                    .list();
            for (String table : tables) {
                sql.execute((servers.postgres ? "VACUUM " : "ANALYZE TABLE ") + table);
                double bytes = sql.select(servers.postgres ? POSTGRES_BYTES : MYSQL_BYTES, table)
                        .mapTo(Double.class)
                        .one();
                total += bytes;
                System.out.printf("%8.1f  %s%n", bytes / pulls, table);
            }
        }
        System.out.printf("%8.1f  in all%n", total / pulls);
    }

    /** Stops delivering, and throws unless what is stored agrees with the tally. */
    @Override
    public void close() {
        dispatcher.close();
        Reconciliation books = engine.operator().reconcile();
        if (!books.balanced()
                || books.spins().spent() != tally.spins.sum()
                || books.assets().values().stream().anyMatch(asset -> asset.paid() != asset.won())) {
            throw new IllegalStateException("The books of the banner are off: " + tally + ", but " + books);
        }
        System.out.printf("The books of the banner agree: %s%n", tally);
    }
}
