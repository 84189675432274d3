package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertBadInput;
import static dev.luckyreward.contract.Checks.assertConflict;
import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.assertSpins;
import static dev.luckyreward.contract.Checks.prizeIds;
import static dev.luckyreward.contract.Rig.AWKWARD_TEXT;
import static dev.luckyreward.contract.Rig.CROWN;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.MILLI;
import static dev.luckyreward.contract.Rig.MISS;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static dev.luckyreward.contract.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.luckyreward.Grant;
import dev.luckyreward.GrantOutcome;
import dev.luckyreward.Operator;
import dev.luckyreward.Revocation;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.books.TimelineEntry;
import dev.luckyreward.books.Totals;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.OpeningBalance;
import dev.luckyreward.port.StockLevel;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Purging old history, and reconciling only the active players. */
interface PurgeCases {
    @Test
    default void aPurgeRemovesOldStepsAndChangesNoBalanceCountOrBook(Rig rig) {
        Prize rare = Prize.of(AWKWARD_TEXT, 0, Reward.asset(AWKWARD_TEXT, 1));
        SpinEngine engine =
                rig.start(endless(rig, GEMS, rare).pity(Pity.of(AWKWARD_TEXT).guaranteedAt(100)));
        for (int order = 0; order < 5; order++) {
            engine.buyAndSpin(UID, WEB, 90, "order-" + order);
        }
        engine.buyAndSpin(-7, WEB, 1, "other");
        Instant cut = payAndWait(rig, engine);
        engine.buyAndSpin(UID, WEB, 3, "recent");
        Operator operator = engine.operator();
        List<Object> before = List.of(engine.status(UID), rig.stored(UID), operator.reconcile());

        assertThat(operator.purgeBefore(cut)).isEqualTo(457);
        assertThat(operator.purgeBefore(cut)).isZero();

        assertThat(List.of(engine.status(UID), rig.stored(UID), operator.reconcile()))
                .isEqualTo(before);
        PlayerExport left = operator.exportPlayer(UID);
        assertThat(left.ledger()).extracting(LedgerEntry::key).containsExactly("recent");
        assertThat(left.records()).extracting(SpinRecord::sequence).containsExactly(457L, 458L, 459L);
        assertThat(left.payouts()).extracting(Payout::sequence).containsExactly(457L, 458L, 459L);
        assertThat(left.state().purgedSequence()).isEqualTo(455);
        assertThat(left.state().purgedSums()).containsEntry("spent", 450L).containsEntry("won/" + AWKWARD_TEXT, 4L);
        assertThat(prizeIds(engine.buyAndSpin(UID, WEB, 47, "next")).indexOf(AWKWARD_TEXT))
                .isEqualTo(46);
    }

    @Test
    default void aStepAtTheInstantStaysAndTheLastTwoDaysCannotBePurged(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 0);
        rig.advance(DAY.multipliedBy(2));

        assertBadInput("two days", () -> engine.operator().purgeBefore(START.plus(MILLI)));
        assertThat(engine.operator().purgeBefore(START)).isZero();
        assertThat(engine.operator().purgeBefore(Instant.MIN)).isZero();
        rig.advance(MILLI);
        assertThat(engine.operator().purgeBefore(START.plusNanos(1))).isOne();
    }

    @Test
    default void anOldKeyNeverPaysAgainAndARepeatSaysThatItWasPurged(Rig rig) {
        SpinEngine engine = rig.start(endless(rig, GEMS));
        engine.buyAndSpin(UID, WEB, 2, "order");
        engine.buyAndSpin(UID, WEB, 2, "refunded late");
        engine.grant(UID, Grant.kept("gift", 1));
        engine.spin(UID, WEB);
        engine.revoke(UID, "refunded early");
        Instant cut = payAndWait(rig, engine);
        engine.revoke(UID, "refunded late");
        engine.operator().purgeBefore(cut);

        assertRefused(Reason.KEY_PURGED, () -> engine.buyAndSpin(UID, WEB, 2, "order"));
        assertRefused(Reason.KEY_PURGED, () -> engine.revoke(UID, "order"));
        assertRefused(Reason.KEY_PURGED, () -> engine.grant(UID, Grant.kept("gift", 1)));
        assertRefused(Reason.KEY_PURGED, () -> engine.grant(UID, Grant.kept("refunded early", 1)));
        assertRefused(Reason.KEY_PURGED, () -> engine.buyAndSpin(UID, WEB, 2, "refunded late"));
        assertThat(engine.revoke(UID, "refunded late")).isEqualTo(new Revocation(0, 2));
        assertThat(engine.revoke(UID, "refunded early")).as("it gave nothing").isEqualTo(new Revocation(0, 0));
        assertConflict("another player", () -> engine.grant(UID + 1, Grant.kept("gift", 1)));
        assertSpins(engine, 0, 0, 0, 0);
        assertThat(engine.grant(UID, Grant.kept("new", 1))).isEqualTo(GrantOutcome.APPLIED);
    }

    @Test
    default void aGrantStaysForAsLongAsARefundCouldTakeAnyOfItBack(Rig rig) {
        SpinEngine engine = rig.start(endless(rig, GEMS));
        engine.grant(UID, Grant.kept("spent", 2));
        engine.grant(UID, Grant.kept("half spent", 4));
        engine.grant(UID, Grant.kept("refunded", 5));
        engine.grant(UID, Grant.kept("refunded late", 7));
        engine.grant(UID, Grant.kept("whole", 3));
        engine.spin(UID, WEB, 4);
        engine.revoke(UID, "refunded");
        Instant cut = payAndWait(rig, engine);
        engine.revoke(UID, "refunded late");
        Operator operator = engine.operator();

        operator.purgeBefore(cut);

        assertThat(keys(operator)).containsExactly("half spent", "whole", "refunded", "refunded late");
        assertThat(operator.reconcile().discrepancies()).isEmpty();
        assertThat(engine.grant(UID, Grant.kept("whole", 3))).isEqualTo(GrantOutcome.REPLAYED);
        assertThat(engine.revoke(UID, "half spent")).isEqualTo(new Revocation(2, 2));
        engine.spin(UID, WEB, 3);
        operator.purgeBefore(payAndWait(rig, engine));
        assertThat(keys(operator)).isEmpty();
    }

    @Test
    default void whatAPurgedOrderCouldNotDrawCanStillBeRefunded(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign().target(130, CROWN), 4);
        assertThat(engine.buyAndSpin(UID, WEB, 10, "order")).hasSize(3);
        engine.operator().purgeBefore(payAndWait(rig, engine));

        assertThat(engine.records(UID, 10)).isEmpty();
        assertRefused(Reason.KEY_PURGED, () -> engine.buyAndSpin(UID, WEB, 10, "order"));
        assertThat(engine.revoke(UID, "order")).isEqualTo(new Revocation(7, 3));
    }

    @Test
    default void whatIsUnpaidStaysWithItsWholeOrder(Rig rig) {
        Prize blank = Prize.of("blank", 1, Reward.nothing());
        SpinEngine engine = rig.start(endless(rig, blank, Prize.of("gems", 0, GEMS.reward()))
                .pity(Pity.of("gems").guaranteedAt(4)));
        engine.buyAndSpin(UID, WEB, 2, "blanks");
        List<?> won = engine.buyAndSpin(UID, WEB, 3, "owed");
        rig.advance(DAY.multipliedBy(3));

        assertThat(engine.operator().purgeBefore(START.plus(DAY))).isEqualTo(3);

        assertThat(engine.buyAndSpin(UID, WEB, 3, "owed")).isEqualTo(won);
        assertThat(engine.operator().payoutBacklog().pending()).isOne();
        assertThat(engine.operator().purgeBefore(payAndWait(rig, engine))).isEqualTo(4);
    }

    @Test
    default void aCapThatIsAddedLaterCountsPurgedWinsOfItsOwnPeriod(Rig rig) {
        Prize gems = GEMS.fallback("miss");
        Campaign.Builder monthly = rig.daily(9).cycle(Cycle.perPlayer(Duration.ofDays(30)));
        SpinEngine engine = rig.playing(monthly.wheel(GEMS, MISS), 0);
        engine.spin(UID, WEB, 2);
        rig.advance(Duration.ofDays(30));
        engine.openChest(UID, WEB);
        engine.spin(UID, WEB, 3);
        engine.operator().purgeBefore(payAndWait(rig, engine));

        engine.operator()
                .publish(monthly.version(2).wheel(gems.capPerCycle(4), MISS).build());
        assertThat(prizeIds(engine.spin(UID, WEB, 2))).containsExactly("gems", "miss");
        engine.operator()
                .publish(monthly.version(3).wheel(gems.capPerPlayer(7), MISS).build());
        assertThat(prizeIds(engine.spin(UID, WEB, 2))).containsExactly("gems", "miss");
        engine.operator()
                .publish(monthly.version(4).wheel(gems.capPerDay(3), MISS).build());
        assertThat(prizeIds(engine.spin(UID, WEB, 2))).containsExactly("gems", "miss");
        rig.advance(Duration.ofDays(30));
        engine.operator()
                .publish(monthly.version(5).wheel(gems.capPerCycle(1), MISS).build());
        engine.openChest(UID, WEB);
        assertThat(prizeIds(engine.spin(UID, WEB, 2))).containsExactly("gems", "miss");
    }

    @Test
    default void stockIsStillAuditedAgainstPurgedWins(Rig rig) {
        SpinEngine engine = rig.start(endless(rig, GEMS.stock(3).fallback("miss"), MISS));
        engine.buyAndSpin(UID, WEB, 2, "first");
        engine.operator().purgeBefore(payAndWait(rig, engine));

        assertThat(prizeIds(engine.buyAndSpin(UID, WEB, 2, "second"))).containsExactly("gems", "miss");
        Reconciliation books = engine.operator().reconcile();
        assertThat(books.discrepancies()).isEmpty();
        assertThat(books.assets()).containsOnly(Map.entry("gem", new Reconciliation.Asset(15, 10, 5, 0, 0)));
        rig.writeStock(new StockLevel("gems", 1, 0, 1));
        assertThat(engine.operator().reconcile().discrepancies())
                .extracting(Reconciliation.Discrepancy::problem)
                .containsExactly("the stock of 'gems' counts 1 wins, but there are 3");
    }

    @Test
    default void reportsRefuseAPurgedPeriodAndStayRightForALaterOne(Rig rig) {
        SpinEngine engine = rig.start(endless(rig, GEMS.stock(9).fallback("miss"), MISS));
        engine.buyAndSpin(UID, WEB, 2, "old");
        Instant cut = payAndWait(rig, engine);
        engine.buyAndSpin(UID, WEB, 1, "recent");
        Operator operator = engine.operator();
        Totals totals = operator.totals(cut, Instant.MAX);

        operator.purgeBefore(cut);
        operator.purgeBefore(START);

        Instant early = cut.minus(MILLI);
        assertConflict(cut.toString(), () -> operator.totals(early, Instant.MAX));
        assertConflict(cut.toString(), () -> operator.fairness(early, Instant.MAX));
        List<SpinRecord> exported = new ArrayList<>();
        assertConflict(cut.toString(), () -> operator.exportRecords(early, Instant.MAX, exported::add));
        operator.exportRecords(cut, Instant.MAX, exported::add);
        assertThat(exported).extracting(SpinRecord::sequence).containsExactly(5L);
        assertThat(operator.totals(cut, Instant.MAX)).isEqualTo(totals);
    }

    @Test
    default void theTimelineEndsWithALineForWhatWasPurged(Rig rig) {
        SpinEngine engine = rig.start(endless(rig, GEMS));
        engine.grant(UID, Grant.kept("old", 5));
        engine.spin(UID, WEB, 2);
        engine.operator().purgeBefore(payAndWait(rig, engine));
        engine.grant(UID, Grant.kept("recent", 1));

        assertThat(engine.operator().timeline(UID, 10))
                .extracting(TimelineEntry::kind, TimelineEntry::sequence, TimelineEntry::balance, TimelineEntry::at)
                .containsExactly(
                        tuple(TimelineEntry.Kind.GRANT, 4L, 4L, rig.now()),
                        tuple(TimelineEntry.Kind.PURGED, 3L, 3L, START));
        assertThat(engine.operator().timeline(UID, 1)).hasSize(1);
        assertThat(engine.operator().timeline(UID, 10, 3)).isEmpty();
    }

    @Test
    default void erasureRemovesTheOpeningBalanceAndTheBooksKeepItsSums(Rig rig) {
        SpinEngine engine = rig.start(endless(rig, GEMS.stock(9).fallback("miss"), MISS));
        engine.grant(UID, Grant.kept("old", 5));
        engine.spin(UID, WEB, 2);
        Instant cut = payAndWait(rig, engine);
        engine.spin(UID, WEB);
        payAndWait(rig, engine);
        Operator operator = engine.operator();
        operator.purgeBefore(cut);

        operator.erase(UID);

        assertThat(operator.exportPlayer(UID).state().purgedSums()).isEmpty();
        assertThat(keys(operator)).isEmpty();
        assertThat(operator.reconcile().spins()).isEqualTo(new Reconciliation.Spins(5, 3, 2, 0, 0));
        assertThat(operator.reconcile().assets())
                .containsOnly(Map.entry("gem", new Reconciliation.Asset(15, 15, 0, 0, 0)));
        assertThat(operator.totals(cut, Instant.MAX).amountByAsset()).containsOnly(Map.entry("gem", 5L));
    }

    @Test
    default void deletionRemovesOpeningBalances(Rig rig) {
        SpinEngine engine = rig.node(endless(rig, GEMS).endsAt(START.plus(DAY)), rig.repository(), rig.lock)
                .build();
        engine.buyAndSpin(UID, WEB, 1, "order");
        engine.operator().purgeBefore(payAndWait(rig, engine));

        rig.deletingNode().delete(rig.id);

        assertThat(engine.operator().exportPlayer(UID).state().purgedSums()).isEmpty();
    }

    @Test
    default void anExportInPagesHasEveryRowThatStaysAndSaysIfAPurgeCutsIt(Rig rig) {
        SpinEngine engine = rig.start(endless(rig, Prize.of("blank", 1, Reward.nothing())));
        for (int order = 0; order < 11; order++) {
            engine.buyAndSpin(UID, WEB, 100, "order-" + order);
        }
        engine.grant(UID, Grant.kept("unspent", 1));
        Instant cut = payAndWait(rig, engine);
        engine.buyAndSpin(UID, WEB, 1, "recent");
        Operator operator = engine.operator();

        assertConflict("purged", () -> operator.exportPlayer(UID, page -> operator.purgeBefore(cut)));

        List<LedgerEntry> entries = new ArrayList<>();
        operator.exportPlayer(UID, page -> entries.addAll(page.ledger()));
        assertThat(entries).extracting(LedgerEntry::key).containsExactly("unspent", "recent");
    }

    @Test
    default void aPurgeHidesNoDiscrepancy(Rig rig) {
        SpinEngine engine = rig.start(endless(rig, GEMS, Prize.of("rare", 0, Reward.nothing()))
                .pity(Pity.of("rare").guaranteedAt(9)));
        for (long uid : List.of(UID, UID + 1)) {
            engine.buyAndSpin(uid, WEB, 2, "order-" + uid);
            rig.write(Change.of(rig.stored(uid).withCounters(Map.of())));
        }
        engine.buyAndSpin(UID, WEB, 1, "on wrong counts");
        Instant cut = payAndWait(rig, engine);
        Reconciliation before = engine.operator().reconcile();

        assertThat(engine.operator().purgeBefore(cut)).isEqualTo(3);

        assertThat(before.discrepancies()).hasSize(2);
        assertThat(engine.operator().reconcile()).isEqualTo(before);
        assertThat(engine.records(UID, 10)).hasSize(3);
    }

    @Test
    default void twoPurgesBesidePlayRemoveEachStepOnce(Rig rig) {
        List<SpinEngine> nodes = rig.twoNodes(endless(rig, GEMS.stock(500).fallback("miss"), MISS), rig.lock);
        for (int order = 0; order < 8; order++) {
            nodes.get(0).buyAndSpin(order % 4, WEB, 100, "order-" + order);
        }
        Instant cut = payAndWait(rig, nodes.get(0));

        List<CompletableFuture<Long>> purges = nodes.stream()
                .map(node -> CompletableFuture.supplyAsync(
                        () -> node.operator().purgeBefore(cut), work -> new Thread(work).start()))
                .toList();
        for (int order = 0; order < 20; order++) {
            nodes.get(order % 2).buyAndSpin(order % 4, WEB, 1, "live-" + order);
        }

        assertThat(purges.stream().mapToLong(Waiting::done).sum()).isEqualTo(808);
        assertThat(nodes.get(0).operator().reconcile().spins().spent()).isEqualTo(820);
    }

    @Test
    default void theStoreNeitherPurgesNorErasesOverAPurgeThatItWasNotToldOf(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 0);
        engine.operator().purgeBefore(payAndWait(rig, engine));
        engine.operator().erase(UID + 1);
        BookStore books = rig.store.books();

        for (long uid : List.of(UID, UID + 1, UID + 2)) {
            BookStore.Purged stale =
                    new BookStore.Purged(0, new OpeningBalance(uid, 1, Map.of()), List.of(), List.of());
            assertThat(Waiting.<Boolean>await(call -> books.purge(rig.id, stale, call)))
                    .isFalse();
        }
        BookStore.Closing stale = new BookStore.Closing(UID, 1, 0, Reconciliation.Spins.NONE, List.of());
        assertThat(Waiting.<Boolean>await(call -> books.erase(rig.id, stale, call)))
                .isFalse();
    }

    @Test
    default void aPurgeCarriesThroughFiguresThatItDoesNotKnow(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 0);
        engine.operator().purgeBefore(payAndWait(rig, engine));
        Map<String, Long> figures =
                new HashMap<>(engine.operator().exportPlayer(UID).state().purgedSums());
        figures.put("charged/gem", -160L);
        BookStore.Purged newer = new BookStore.Purged(1, new OpeningBalance(UID, 1, figures), List.of(), List.of());
        await(call -> rig.store.books().purge(rig.id, newer, call));
        engine.openChest(UID, WEB);

        assertThat(engine.operator().purgeBefore(payAndWait(rig, engine))).isOne();

        assertThat(engine.operator().exportPlayer(UID).state().purgedSums()).containsEntry("charged/gem", -160L);
    }

    @Test
    default void reconcilingSinceAnInstantChecksOnlyThePlayersWhoWereActive(Rig rig) {
        SpinEngine engine = rig.start(endless(rig, GEMS));
        for (long uid = 1; uid <= 6; uid++) {
            engine.buyAndSpin(uid, WEB, 1, "old-" + uid);
        }
        rig.advance(DAY);
        List.of(2L, 3L, 6L).forEach(uid -> engine.buyAndSpin(uid, WEB, 1, "recent-" + uid));
        List.of(3L, 4L).forEach(uid -> rig.write(Change.of(rig.stored(uid).withCounters(Map.of("s:", 9L)))));

        Reconciliation active = engine.operator().reconcile(rig.now());

        assertThat(active.players()).isEqualTo(3);
        assertThat(active.spins().spent()).isEqualTo(6);
        assertThat(active.discrepancies())
                .extracting(Reconciliation.Discrepancy::uid)
                .containsExactly(3L);
        assertThat(engine.operator().reconcile(rig.now().plus(MILLI)).players()).isZero();
    }

    private static Campaign.Builder endless(Rig rig, Prize... prizes) {
        return Campaign.builder(rig.id).wheel(prizes);
    }

    /** Pays what is owed and lets three days pass. Everything so far is older than the instant that it returns. */
    private static Instant payAndWait(Rig rig, SpinEngine engine) {
        try (var dispatcher = rig.dispatcher(engine.payouts(payout -> {}))) {
            dispatcher.drain();
        }
        Instant cut = rig.now().plus(DAY);
        rig.advance(DAY.multipliedBy(3));
        return cut;
    }

    private static List<String> keys(Operator operator) {
        return operator.exportPlayer(UID).ledger().stream()
                .map(LedgerEntry::key)
                .toList();
    }
}
