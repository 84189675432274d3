package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.Grant;
import dev.luckyreward.Operator;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.SpinRepository;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Some servers and proxies take a locking read for a plain one. Here the lock clause is stripped from every query. */
class IgnoredLockTest {
    private static final int RACERS = 8;
    private static final int ROUNDS = 40;

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void grantsThatRaceSpinsAreNeitherLostNorDoubled(TestDatabase database) {
        try (Rig rig = withoutLocks(database)) {
            rig.seat(1);
            rig.engine.grant(1, Grant.kept("plenty", 400));
            AtomicInteger net = new AtomicInteger();
            List<Caller<Object>> racers = IntStream.range(0, 2 * RACERS)
                    .mapToObj(racer -> new Caller<Object>(() -> {
                        for (int round = 0; round < ROUNDS; round++) {
                            try {
                                if (racer < RACERS) {
                                    rig.engine.grant(1, Grant.kept(racer + "-" + round, 1));
                                } else {
                                    rig.engine.spin(1, "test");
                                }
                                net.addAndGet(racer < RACERS ? 1 : -1);
                            } catch (UnavailableException nothingWritten) {
                                // It lost the race too often.
                            }
                        }
                        return true;
                    }))
                    .toList();
            racers.forEach(Caller::answer);

            assertThat(rig.storedSpinIds(1)).hasSizeGreaterThan(ROUNDS);
            assertThat(rig.storedBalance(1)).isEqualTo(Rig.SPINS + 400L + net.get());
            rig.assertBalanced();
        }
    }

    /** Commit recovery writes a player back unchanged, to make sure that a commit in flight can no longer land. */
    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void evenAWriteOfTheSameValuesMakesAnEarlierDecisionRunAgain(TestDatabase database) {
        try (Rig rig = withoutLocks(database);
                JdbiSpinRepository otherNode = JdbiSpinRepository.create(rig.wire.dataSource)) {
            rig.seat(1);
            AtomicInteger decisions = new AtomicInteger();

            update(rig, rig.repository, view -> {
                if (decisions.incrementAndGet() == 1) {
                    update(rig, otherNode, same -> Optional.of(Change.of(same.player())));
                }
                return Optional.of(Change.of(view.player()));
            });

            assertThat(decisions).hasValue(2);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void theLastPrizeInStockIsWonOnce(TestDatabase database) {
        try (Rig rig = withoutLocks(database);
                JdbiSpinRepository otherNode = JdbiSpinRepository.create(rig.pool)) {
            Campaign.Builder campaign = Rig.stockedCampaign(rig.campaignId + "-stocked", 1);
            SpinEngine engine = Rig.engine(rig.repository, campaign, Caller.PATIENCE);
            SpinEngine other = Rig.engine(otherNode, campaign, Caller.PATIENCE);
            Rig.seat(engine, 1, 2);
            Queue<String> prizes = new ConcurrentLinkedQueue<>();
            beforeNextWrite(
                    rig, "player", () -> prizes.add(other.spin(2, "test").prizeId()));

            prizes.add(engine.spin(1, "test").prizeId());

            assertThat(prizes).containsExactly("phone", "miss");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void anErasureBooksAGrantThatCameJustBeforeItsWrite(TestDatabase database) {
        try (Rig rig = withoutLocks(database);
                JdbiSpinRepository otherNode = JdbiSpinRepository.create(rig.pool)) {
            SpinEngine other = Rig.engine(otherNode, Rig.campaign(rig.campaignId), Caller.PATIENCE);
            rig.seat(1);
            beforeNextWrite(rig, "player", () -> other.grant(1, Grant.kept("late", 3)));

            rig.engine.operator().erase(1);

            assertThat(rig.engine.operator().reconcile().spins().granted()).isEqualTo(Rig.SPINS + 3);
            assertThat(rig.storedBalance(1)).isZero();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void aPayoutThatAnotherNodeHasJustPaidIsNotClaimedAgain(TestDatabase database) {
        try (Rig rig = withoutLocks(database);
                JdbiSpinRepository otherNode = JdbiSpinRepository.create(rig.pool);
                PayoutDispatcher other = Rig.engine(otherNode, Rig.campaign(rig.campaignId), Caller.PATIENCE)
                        .payouts(payout -> {})
                        .build()) {
            rig.seat(1);
            rig.engine.spin(1, "test");
            AtomicInteger paid = new AtomicInteger();
            beforeNextWrite(rig, "payout", () -> paid.addAndGet(other.drain()));

            paid.addAndGet(rig.payEverything());

            assertThat(paid).hasValue(1);
            assertThat(rig.sql
                            .select("SELECT state FROM lucky_reward_payout WHERE campaign = ?", rig.campaignId)
                            .mapTo(String.class)
                            .list())
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void aPayoutThatIsBeingCancelledGoesToNoDispatcher(TestDatabase database) {
        CompletableFuture<String> delivered = new CompletableFuture<>();
        try (Rig rig = withoutLocks(database);
                JdbiSpinRepository otherNode = JdbiSpinRepository.create(rig.pool);
                PayoutDispatcher other = Rig.engine(otherNode, Rig.campaign(rig.campaignId), Caller.PATIENCE)
                        .payouts(payout -> delivered.complete(payout.key()))
                        .build()) {
            rig.seat(1);
            List<String> keys = rig.engine.spin(1, "test", 2).stream()
                    .map(won -> won.payoutKeys().get(0))
                    .toList();
            Operator elsewhere = Rig.engine(otherNode, Rig.campaign(rig.campaignId), Caller.PATIENCE)
                    .operator();
            CompletableFuture<Integer> paid = new CompletableFuture<>();

            // The dispatcher claims between the cancellation's read and its write. On MariaDB it can store the outcome
            // only afterwards, since its delete also locks the neighbouring row.
            beforeNextWrite(rig, "player", () -> {
                new Thread(() -> paid.complete(other.drain())).start();
                Caller.until("the other payout is delivered", delivered::isDone);
            });
            rig.engine.operator().cancelPayout(1, keys.get(0), false, "first", "race");
            assertThat(paid).succeedsWithin(Caller.PATIENCE).isEqualTo(1);
            assertThat(delivered).isCompletedWithValue(keys.get(1));

            // The cancellation comes between the dispatcher's read and its write.
            String third = rig.engine.spin(1, "test").payoutKeys().get(0);
            beforeNextWrite(rig, "payout", () -> elsewhere.cancelPayout(1, third, false, "second", "race"));
            assertThat(rig.payEverything()).isZero();
            rig.assertBalanced();
        }
    }

    /** MySQL runs without its strict mode, in which a bad value is only a warning. */
    private static Rig withoutLocks(TestDatabase database) {
        String lax = database == TestDatabase.MYSQL ? "SET sql_mode = ''" : null;
        Rig rig = new Rig(SharedSchema.url(database), config -> config.setConnectionInitSql(lax));
        rig.wire.rewrite(IgnoredLockTest::strip);
        return rig;
    }

    private static String strip(String query) {
        return query.replaceAll(" FOR UPDATE( SKIP LOCKED)?", "");
    }

    private static void beforeNextWrite(Rig rig, String table, Runnable race) {
        AtomicBoolean raced = new AtomicBoolean();
        rig.wire.rewrite(text -> {
            if (text.contains("INTO lucky_reward_" + table) && !raced.getAndSet(true)) {
                race.run();
            }
            return strip(text);
        });
    }

    private static void update(Rig rig, SpinRepository repository, SpinRepository.Decision decision) {
        repository
                .update(rig.campaignId, 1, decision, Call.within(Caller.PATIENCE))
                .join();
    }
}
