package dev.luckyreward.contract;

import static dev.luckyreward.contract.Rig.AWKWARD_TEXT;
import static dev.luckyreward.contract.Rig.CROWN;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.MILLI;
import static dev.luckyreward.contract.Rig.SECOND;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static dev.luckyreward.contract.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import dev.luckyreward.Operator;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutBacklog;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.payout.PayoutHandler;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What real dispatchers need of the store. */
interface DeliveryCases {
    @Test
    default void theTargetsRewardIsDeliveredLikeAnyPrize(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign().target(100, CROWN), 0);
        Queue<Payout> sent = new ConcurrentLinkedQueue<>();

        rig.dispatcher(engine.payouts(sent::add)).drain();

        assertThat(sent)
                .extracting(Payout::uid, Payout::cause, Payout::asset, Payout::amount)
                .containsExactly(tuple(UID, Payout.Cause.TARGET, "crown", 1L));
        assertThat(engine.operator().payoutBacklog().pending()).isZero();
    }

    @Test
    default void aWinOnANodeWithADispatcherIsPaidWithNoClaim(Rig rig) {
        rig.owing(0);
        PayoutTap tap = new PayoutTap(rig.store);
        SpinEngine engine = tap.node(rig);
        Queue<Payout> sent = new ConcurrentLinkedQueue<>();
        tap.start(rig, engine.payouts(sent::add));

        engine.spin(UID, WEB, 3);

        eventually("all are paid", () -> engine.operator().payoutBacklog().pending() == 0);
        assertThat(sent).extracting(Payout::attempts).containsExactly(1, 1, 1);
        assertThat(tap.requests).isEmpty();
    }

    @Test
    default void theWinsOfAProcessThatDiedComeBackOneByOneWhenTheirLeaseEnds(Rig rig) {
        SpinEngine other = rig.owing(0);
        PayoutTap tap = new PayoutTap(rig.store);
        SpinEngine engine = tap.node(rig);
        tap.start(rig, engine.payouts(payout -> {}).lease(DAY));
        tap.cutOff = true;
        engine.spin(UID, WEB, 3);
        Queue<List<Payout>> sent = new ConcurrentLinkedQueue<>();
        PayoutDispatcher survivor = rig.dispatcher(other.payoutsInBatches(9, sent::add));

        rig.advance(DAY.minus(MILLI));
        assertThat(survivor.drain()).isZero();
        rig.advance(MILLI);

        assertThat(survivor.drain()).isEqualTo(3);
        assertThat(sent).hasSize(3);
    }

    @Test
    default void twoDispatchersCreditEachPayoutOnceThroughAnUnreliableWallet(Rig rig) {
        assertCreditedOnce(rig, 300);
    }

    @Test
    @Tag("slow")
    default void twoDispatchersCreditTenThousandPayoutsOnceThroughAnUnreliableWallet(Rig rig) {
        assertCreditedOnce(rig, 10_000);
    }

    private static void assertCreditedOnce(Rig rig, int count) {
        List<SpinEngine> nodes = rig.twoNodes(rig.daily(100).wheel(GEMS), rig.lock);
        for (int uid = 0; uid < count / 100; uid++) {
            nodes.get(0).openChest(uid, WEB);
            nodes.get(0).spin(uid, WEB, 100);
        }
        Map<String, Long> wallet = new ConcurrentHashMap<>();
        Queue<String> attempts = new ConcurrentLinkedQueue<>();
        PayoutHandler unreliable = payout -> {
            attempts.add(payout.key() + " " + payout.attempts());
            // Three in ten fail: two before the credit, and one after it.
            int roll = new SplittableRandom((payout.uid() * 1_000 + payout.sequence()) * 1_000 + payout.attempts())
                    .nextInt(10);
            if (roll >= 2) {
                wallet.putIfAbsent(payout.key(), payout.amount());
            }
            if (roll < 3) {
                throw new IllegalStateException("The wallet failed");
            }
        };

        nodes.forEach(node -> rig.dispatcher(node.payouts(unreliable)
                        .concurrency(32)
                        .backoff(MILLI, MILLI)
                        .maxAttempts(100))
                .start());
        // Waiting a hundred at a time keeps the limit on a stall, and off the whole run.
        IntStream.iterate(count - 100, left -> left >= 0, left -> left - 100)
                .forEach(left -> eventually("another hundred are paid", () -> {
                    rig.advance(Duration.ofMillis(50));
                    return nodes.get(0).operator().payoutBacklog().pending() <= left;
                }));

        assertThat(wallet.values()).hasSize(count).containsOnly(5L);
        assertThat(attempts).hasSizeGreaterThan(count);
        assertThat(new HashSet<>(attempts))
                .as("no attempt goes to both dispatchers")
                .hasSameSizeAs(attempts);
        assertThat(nodes.get(1).operator().reconcile().assets())
                .containsOnly(entry("gem", new Reconciliation.Asset(5L * count, 5L * count, 0, 0, 0)));
    }

    @Test
    default void repeatedFailureParksAPayoutUntilItIsRedriven(Rig rig) {
        SpinEngine engine = rig.owing(1);
        Operator operator = engine.operator();
        PayoutDispatcher failing =
                rig.dispatcher(engine.payouts(DeliveryCases::fail).maxAttempts(2));
        failing.drain();
        assertThat(operator.payoutBacklog()).isEqualTo(new PayoutBacklog(1, START, 0));
        engine.spin(UID, WEB, 2);
        for (int round = 0; round < 3; round++) {
            rig.advance(SECOND);
            failing.drain();
        }

        List<Payout> parked = operator.parkedPayouts(9);
        assertThat(parked).extracting(Payout::attempts).containsExactly(2, 2, 2);
        assertThat(parked.get(0).lastError())
                .hasSize(200)
                .contains(AWKWARD_TEXT)
                .doesNotContain("\0", "\n");
        assertThat(operator.parkedPayouts(1))
                .extracting(Payout::sequence, Payout::dueAt)
                .containsExactly(tuple(2L, START.plus(SECOND)));
        assertThat(operator.reconcile().assets()).containsOnly(entry("gem", new Reconciliation.Asset(15, 0, 0, 15, 0)));

        String key = parked.get(0).key();
        assertThat(operator.redrive("' OR ''='")).isFalse();
        assertThat(operator.redrive(key)).isTrue();
        assertThat(operator.redrive(key)).isFalse();
        assertThat(operator.payoutBacklog()).isEqualTo(new PayoutBacklog(1, START, 2));
        Queue<Payout> sent = new ConcurrentLinkedQueue<>();
        PayoutDispatcher working = rig.dispatcher(engine.payouts(sent::add).maxAttempts(2));
        working.drain();
        assertThat(sent).extracting(Payout::key, Payout::attempts).containsExactly(tuple(key, 1));
        assertThat(operator.redriveAll()).isEqualTo(2);
        assertThat(working.drain()).isEqualTo(2);
    }

    @Test
    default void pagesOfParkedPayoutsHoldEachOnceThoughAllWereParkedAtOneInstant(Rig rig) {
        SpinEngine engine = rig.owing(25);
        rig.dispatcher(engine.payouts(payout -> {
                            throw new IllegalStateException("down");
                        })
                        .maxAttempts(1))
                .drain();
        Operator operator = engine.operator();

        assertThat(IntStream.of(0, 10, 20, 30).boxed().flatMap(offset -> operator.parkedPayouts(10, offset).stream()))
                .hasSize(25)
                .containsExactlyElementsOf(operator.parkedPayouts(100));
        Checks.assertBadInput("offset", () -> operator.parkedPayouts(10, -1));
    }

    @Test
    default void aPayoutThatKillsTheProcessIsParkedInTheEnd(Rig rig) {
        SpinEngine engine = rig.owing(1);
        for (int death = 0; death < 3; death++) {
            PayoutTap tap = new PayoutTap(rig.store);
            assertThatThrownBy(rig.dispatcher(
                            tap.node(rig).payouts(payout -> tap.cutOff = true).maxAttempts(2))::drain)
                    .isInstanceOf(UnavailableException.class);
            rig.advance(DAY);
        }
        Queue<Payout> sent = new ConcurrentLinkedQueue<>();

        rig.dispatcher(engine.payouts(sent::add).maxAttempts(2)).drain();

        assertThat(sent).isEmpty();
        assertThat(engine.operator().parkedPayouts(9))
                .singleElement()
                .extracting(Payout::lastError)
                .asString()
                .contains("no outcome stored");
    }

    @Test
    default void oneDispatcherPaysEveryCampaignEvenOnePublishedLaterOnAnotherNode(Rig rig) {
        rig.owing(2);
        Queue<String> paidIn = new ConcurrentLinkedQueue<>();
        rig.dispatcher(rig.entryPoint().payouts(payout -> {
                    if (payout.campaignId().startsWith(rig.id)) {
                        paidIn.add(payout.campaignId());
                    }
                }))
                .start();
        eventually("the first campaign is paid", () -> paidIn.size() == 2);

        rig.owingIn(rig.id + "-later", 1);

        eventually("the new campaign is paid", () -> paidIn.size() == 3);
        assertThat(paidIn).containsExactly(rig.id, rig.id, rig.id + "-later");
    }

    private static void fail(Payout payout) {
        throw new IllegalStateException("No wallet for " + payout.asset() + AWKWARD_TEXT + "\0\n" + "x".repeat(500));
    }
}
