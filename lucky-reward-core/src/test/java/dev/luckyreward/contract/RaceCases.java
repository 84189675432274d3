package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertSpins;
import static dev.luckyreward.contract.Checks.outcomeOf;
import static dev.luckyreward.contract.Checks.prizeIds;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.MISS;
import static dev.luckyreward.contract.Rig.NEXT_RESET;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.STEP;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static dev.luckyreward.contract.Waiting.eventually;
import static dev.luckyreward.contract.Waiting.together;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import dev.luckyreward.ConflictException;
import dev.luckyreward.Grant;
import dev.luckyreward.GrantOutcome;
import dev.luckyreward.Operator;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinResult;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.books.StockLeft;
import dev.luckyreward.books.Totals;
import dev.luckyreward.campaign.Campaign;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Many threads on two nodes. The store alone must keep every balance right. */
interface RaceCases {
    @ParameterizedTest(name = "the lock admits everyone: {0}")
    @ValueSource(booleans = {false, true})
    default void sixtyFourThreadsSpendFiftySpinsExactlyOnce(boolean admitsEveryone, Rig rig) {
        List<SpinEngine> nodes = rig.twoNodes(rig.campaign(), admitsEveryone ? Rig.ADMITS_EVERYONE : rig.lock);
        rig.join(nodes.get(0), UID, 50);
        Queue<SpinResult> wins = new ConcurrentLinkedQueue<>();

        together(64, thread -> {
            eventually(
                    "the spins run out",
                    () -> outcomeOf(() -> wins.add(nodes.get(thread % 2).spin(UID, WEB)))
                            .equals("NO_SPINS"));
            return thread;
        });

        assertThat(wins)
                .extracting(SpinResult::spinAvailable)
                .containsExactlyInAnyOrderElementsOf(
                        LongStream.range(0, 50).boxed().toList());
        assertThat(nodes.get(1).records(UID, 1_000))
                .extracting(SpinRecord::spinId)
                .filteredOn(id -> id.startsWith("manual:"))
                .containsExactlyInAnyOrderElementsOf(
                        wins.stream().map(SpinResult::spinId).toList());
        assertThat(nodes.get(1).status(UID).myAmount()).isEqualTo(600);
    }

    @Test
    default void mixedCallsOfANewPlayerGiveOneAllowanceOneChestAndNoOverdraft(Rig rig) {
        List<SpinEngine> nodes = rig.twoNodes(rig.daily(3), Rig.ADMITS_EVERYONE);

        List<String> outcomes = together(50, thread -> {
            SpinEngine node = nodes.get(thread % 2);
            return switch (thread % 3) {
                case 0 -> "chest " + outcomeOf(() -> node.openChest(UID, WEB));
                case 1 -> "spin " + outcomeOf(() -> node.spin(UID, WEB));
                default -> "status " + node.status(UID).spinAvailable();
            };
        });

        int spent = Collections.frequency(outcomes, "spin OK");
        assertThat(outcomes)
                .containsOnlyOnce("chest OK")
                .allMatch(outcome -> outcome.matches(
                        "chest (OK|CHEST_ALREADY_OPENED)|spin (OK|CHEST_NOT_OPENED|NO_SPINS)|status [0-3]"));
        assertThat(spent).isLessThanOrEqualTo(3);
        assertThat(nodes.get(0).records(UID, 100)).hasSize(1 + spent);
        assertThat(nodes.get(0).operator().reconcile().spins())
                .isEqualTo(new Reconciliation.Spins(3, spent, 0, 0, 3 - spent));
    }

    @Test
    default void twoHundredNewPlayersOpenTheirChestsAtOnce(Rig rig) {
        List<SpinEngine> nodes = rig.twoNodes(rig.daily(1), rig.lock);

        List<String> ids =
                together(200, uid -> nodes.get(uid % 2).openChest(uid, WEB).spinId());

        assertThat(ids)
                .isEqualTo(IntStream.range(0, 200)
                        .mapToObj(uid -> "auto_first:" + uid + ":1")
                        .toList());
        assertThat(nodes.get(0).operator().reconcile().players()).isEqualTo(200);
    }

    @ParameterizedTest(name = "{0} players, a stock of {1}")
    @CsvSource({"100, 1", "200, 10"})
    default void aStockIsWonExactlyAndEveryoneElseGetsARecordedFallback(int players, int stock, Rig rig) {
        List<SpinEngine> nodes =
                rig.twoNodes(rig.daily(1).wheel(GEMS.stock(stock).fallback("miss"), MISS), rig.lock);
        together(players, uid -> nodes.get(uid % 2).openChest(uid, WEB));

        List<SpinResult> results = together(players, uid -> nodes.get(uid % 2).spin(uid, WEB));

        Operator operator = nodes.get(0).operator();
        assertThat(prizeIds(results)).filteredOn("gems"::equals).hasSize(stock);
        assertThat(operator.totals(START, NEXT_RESET).lines())
                .extracting(Totals.Line::drawnPrizeId, Totals.Line::prizeId, line -> (int) line.wins())
                .containsExactly(
                        tuple("gems", "gems", stock),
                        tuple("gems", "miss", players - stock),
                        tuple("opening", "opening", players));
        assertThat(operator.stock()).containsExactly(new StockLeft("gems", stock, 0L, null));
        assertThat(operator.payoutBacklog().pending()).isEqualTo(stock);
    }

    @Test
    default void twoStocksAndACapHoldWhenSeveralSpinsTakeThemInAnyOrder(Rig rig) {
        Campaign.Builder campaign = rig.daily(20)
                .wheel(
                        GEMS.stock(7).fallback("miss"),
                        STEP.stock(5).capPerPlayer(1).fallback("miss"),
                        MISS);
        List<SpinEngine> nodes = rig.twoNodes(campaign, Rig.ADMITS_EVERYONE);
        together(16, uid -> nodes.get(uid % 2).openChest(uid, WEB));

        together(32, thread -> nodes.get(thread % 2).spin(thread / 2, WEB, 10));

        assertThat(nodes.get(0).operator().totals(START, NEXT_RESET).winsByPrize())
                .containsOnly(entry("opening", 16L), entry("gems", 7L), entry("step", 5L), entry("miss", 308L));
        assertThat(LongStream.range(0, 16)
                        .mapToObj(uid -> nodes.get(0).status(uid).myAmount()))
                .containsOnly(100L, 110L);
    }

    @Test
    default void oneKeySentManyTimesForANewPlayerIsAppliedOnce(Rig rig) {
        List<SpinEngine> nodes = rig.twoNodes(rig.campaign(), rig.lock);

        List<GrantOutcome> outcomes =
                together(32, thread -> nodes.get(thread % 2).grant(UID, Grant.kept("order", 5)));

        assertThat(outcomes)
                .containsOnlyOnce(GrantOutcome.APPLIED)
                .containsOnly(GrantOutcome.APPLIED, GrantOutcome.REPLAYED);
        assertSpins(nodes.get(0), 0, 0, 5, 0);
    }

    @ParameterizedTest(name = "on {0} nodes")
    @ValueSource(ints = {1, 2})
    default void oneKeySentForTwoPlayersGoesToOneOfThem(int nodeCount, Rig rig) {
        List<SpinEngine> nodes = rig.twoNodes(rig.campaign(), rig.lock);

        List<String> outcomes = together(32, uid -> {
            try {
                return nodes.get(uid % nodeCount)
                        .grant(uid, Grant.kept("order-" + uid / 2, 5))
                        .name();
            } catch (ConflictException e) {
                return "CONFLICT";
            }
        });

        for (int uid = 0; uid < 32; uid += 2) {
            assertThat(outcomes.subList(uid, uid + 2)).containsExactlyInAnyOrder("APPLIED", "CONFLICT");
        }
        assertThat(nodes.get(0).operator().reconcile().spins().available()).isEqualTo(16 * 5);
    }

    @Test
    default void aGrantCapHoldsAgainstSimultaneousGrants(Rig rig) {
        List<SpinEngine> nodes = rig.twoNodes(rig.campaign().grantCap("invite", 10), rig.lock);

        List<GrantOutcome> outcomes = together(
                24,
                thread -> nodes.get(thread % 2)
                        .grant(UID, Grant.forCycle("friend-" + thread, 1).reason("invite")));

        assertThat(outcomes).filteredOn(GrantOutcome.CAPPED::equals).hasSize(14);
        assertSpins(nodes.get(0), 0, 0, 0, 10);
    }

    @Test
    default void aRefundThatRacesItsGrantLeavesNoSpins(Rig rig) {
        List<SpinEngine> nodes = rig.twoNodes(rig.campaign(), rig.lock);

        together(
                32,
                thread -> thread % 2 == 0
                        ? nodes.get(0).grant(thread / 2, Grant.kept("order-" + thread / 2, 5))
                        : nodes.get(1).revoke(thread / 2, "order-" + thread / 2));

        Reconciliation books = nodes.get(0).operator().reconcile();
        assertThat(books.players()).isEqualTo(16);
        assertThat(books.spins().available()).isZero();
    }

    @Test
    default void theBooksBalanceWhileSpinsAreRunning(Rig rig) {
        List<SpinEngine> nodes = rig.twoNodes(rig.daily(100_000).wheel(GEMS, STEP), rig.lock);
        AtomicBoolean audited = new AtomicBoolean();
        Set<Long> spentSoFar = new HashSet<>();

        together(5, thread -> {
            if (thread > 0) {
                nodes.get(0).openChest(thread, WEB);
                eventually(
                        "the audits end", () -> nodes.get(0).spin(thread, WEB).spinAvailable() == 0 || audited.get());
                return thread;
            }
            try {
                eventually("twenty different moments are audited", () -> {
                    Reconciliation books = nodes.get(1).operator().reconcile();
                    assertThat(books.discrepancies()).isEmpty();
                    spentSoFar.add(books.spins().spent());
                    return spentSoFar.size() == 20;
                });
            } finally {
                audited.set(true);
            }
            return thread;
        });
    }
}
