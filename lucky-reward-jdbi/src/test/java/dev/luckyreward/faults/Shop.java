package dev.luckyreward.faults;

import dev.luckyreward.LuckyRewardException;
import dev.luckyreward.Order;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinResult;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Price;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.docs.SqlWallet;
import dev.luckyreward.jdbi.JdbiSpinRepository;
import dev.luckyreward.payout.Charge;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.payout.Wallet;
import dev.luckyreward.port.SpinLock;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/**
 * A host in a JVM of its own, whose players buy spins until it is killed. Two of them send the same orders for the same
 * players, and share no lock. Each answer is a line of the journal: the order's key, the outcome and the spin ids.
 */
final class Shop {
    static final int PLAYERS = 24;

    /** The price rises, so two orders of one player that overlap cannot both be drawn at the price that they were charged. */
    static final Campaign CAMPAIGN = Campaign.builder("shop")
            .wheel(Wheel.named("", Prize.of("hero", 1, Reward.asset("hero", 1)), Prize.of("dust", 3, Reward.nothing()))
                    .price(Price.of("gem", 100).risesBy(1)))
            .build();

    private static final int BUYERS = 6;
    private static final long ORDER_MILLIS = 500;

    private Shop() {}

    /** Takes the URLs of the library's database and of the wallet's, and the journal's file. */
    public static void main(String[] arguments) throws Exception {
        SpinEngine engine = SpinEngine.builder(
                        CAMPAIGN, JdbiSpinRepository.create(GameServer.open(arguments[0], 6)), SpinLock.inProcess())
                .wallet(new Straggling(new SqlWallet(GameServer.open(arguments[1], 6))))
                .build();
        dispatcher(engine).start();
        FileOutputStream journal = new FileOutputStream(arguments[2], true);
        for (int i = 0; i < BUYERS; i++) {
            var unused = Executors.newSingleThreadExecutor().submit(() -> buy(engine, journal));
        }
    }

    static PayoutDispatcher dispatcher(SpinEngine engine) {
        return engine.payouts(payout -> {})
                .lease(Duration.ofSeconds(4))
                .backoff(Duration.ofMillis(100), Duration.ofSeconds(1))
                .build();
    }

    /** Half of the orders that meet a fault are repeated, and the others are left to the dispatchers. */
    private static Void buy(SpinEngine engine, FileOutputStream journal) throws Exception {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        while (true) {
            long uid = random.nextInt(PLAYERS);
            long slot = System.currentTimeMillis() / ORDER_MILLIS;
            Order order = Order.of("order-" + uid + "-" + slot, 1 + (int) (slot % 3));
            String outcome;
            do {
                outcome = outcome(engine, uid, order);
                journal.write((order.key() + " " + outcome + "\n").getBytes(StandardCharsets.UTF_8));
                Thread.sleep(50);
            } while (outcome.endsWith("Exception") && random.nextBoolean());
        }
    }

    private static String outcome(SpinEngine engine, long uid, Order order) {
        try {
            List<SpinResult> won = engine.purchase(uid, "shop", order);
            return "WON " + won.stream().map(SpinResult::spinId).collect(Collectors.joining(","));
        } catch (SpinRejectedException e) {
            return e.reason().name();
        } catch (LuckyRewardException e) {
            return e.getClass().getSimpleName();
        }
    }

    /**
     * Now and then a debit times out, and reaches the database up to 20 s later, which may be after its refund. Another
     * is so slow that the other shop can sell the player's next order first, and so raise the price.
     */
    private record Straggling(Wallet wallet) implements Wallet {
        private static final ScheduledExecutorService LATER = Executors.newSingleThreadScheduledExecutor();

        @Override
        public boolean debit(Charge charge) throws Exception {
            ThreadLocalRandom random = ThreadLocalRandom.current();
            if (random.nextInt(20) == 0) {
                var unused = LATER.schedule(() -> wallet.debit(charge), random.nextInt(20_000), TimeUnit.MILLISECONDS);
                throw new IOException("The debit timed out");
            }
            if (random.nextInt(50) == 0) {
                Thread.sleep(2 * ORDER_MILLIS);
            }
            return wallet.debit(charge);
        }

        @Override
        public boolean refund(Charge charge) throws Exception {
            return wallet.refund(charge);
        }
    }
}
