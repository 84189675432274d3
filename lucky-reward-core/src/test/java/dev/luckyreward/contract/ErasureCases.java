package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertConflict;
import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.outcomeOf;
import static dev.luckyreward.contract.Rig.CROWN;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.MILLI;
import static dev.luckyreward.contract.Rig.NEXT_RESET;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static dev.luckyreward.contract.Waiting.done;
import static dev.luckyreward.contract.Waiting.together;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.luckyreward.Grant;
import dev.luckyreward.Operator;
import dev.luckyreward.PlayerStatus;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.books.Totals;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.payout.Payout;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Exporting and erasing one player. */
interface ErasureCases {
    @Test
    default void aPlayersExportHoldsAllTheirRowsOldestFirstAndNoOneElses(Rig rig) {
        SpinEngine engine = rig.owing(2);
        engine.grant(UID, Grant.kept("order", 1));
        engine.revoke(UID, "order");
        rig.join(engine, UID + 1, 1);
        engine.spin(UID + 1, WEB);

        PlayerExport export = engine.operator().exportPlayer(UID);

        PlayerStatus status = engine.status(UID);
        assertThat(export.state())
                .isEqualTo(new PlayerExport.State(
                        UID,
                        false,
                        5,
                        START,
                        status.dailySpins(),
                        status.cycleSpins(),
                        0,
                        status.keptSpins(),
                        1,
                        START.plus(CYCLE),
                        status.myAmount(),
                        status.target(),
                        rig.stored(UID).counters(),
                        false,
                        0,
                        Map.of()));
        assertThat(export.records()).extracting(SpinRecord::sequence).containsExactly(1L, 2L, 3L);
        assertThat(export.ledger()).extracting(LedgerEntry::sequence).containsExactly(4L, 5L);
        assertThat(export.payouts()).extracting(Payout::sequence).containsExactly(2L, 3L);
        assertThat(engine.operator().exportPlayer(7)).isEqualTo(empty(7, false));
    }

    @Test
    default void erasureIsRefusedWhileAPayoutIsPendingOrParked(Rig rig) {
        SpinEngine engine = rig.owing(1);
        assertConflict("1 pending or parked", () -> engine.operator().erase(UID));

        rig.dispatcher(engine.payouts(payout -> {
                            throw new IllegalStateException("No wallet");
                        })
                        .maxAttempts(1))
                .drain();

        assertThat(engine.operator().payoutBacklog().parked()).isEqualTo(1);
        assertConflict("1 pending or parked", () -> engine.operator().erase(UID));
        assertThat(engine.records(UID, 9)).hasSize(2);
    }

    @Test
    default void erasureLeavesATombstoneAndTheFinanceTotals(Rig rig) {
        SpinEngine engine = rig.start(rig.daily(1)
                .target(110, CROWN)
                .wheel(GEMS.capPerPlayer(2).fallback("step"), Prize.of("step", 0, Reward.progress(10))));
        Operator operator = engine.operator();
        for (long uid = 1; uid <= 3; uid++) {
            rig.join(engine, uid, 5);
            engine.grant(uid, Grant.kept("refunded-" + uid, 2));
            engine.revoke(uid, "refunded-" + uid);
            rig.advance(DAY);
            engine.spin(uid, WEB, 3);
        }
        rig.dispatcher(engine.payouts(payout -> {})).drain();
        Supplier<List<Totals>> totals = () -> List.of(
                operator.totals(START, Instant.MAX),
                operator.totals(START.plus(DAY), START.plus(DAY).plus(MILLI)),
                operator.totals(START, START.plus(DAY)));
        List<Totals> before = totals.get();

        operator.erase(1);
        operator.erase(2);
        operator.erase(2);

        assertThat(operator.exportPlayer(1)).isEqualTo(empty(1, true));
        assertThat(engine.records(1, 9)).isEmpty();
        assertThat(operator.timeline(1, 9)).isEmpty();
        List<Long> owners = new ArrayList<>();
        operator.exportRecords(START, Instant.MAX, record -> owners.add(record.uid()));
        assertThat(owners).containsExactly(3L, 3L, 3L, 3L);
        assertThat(totals.get()).isEqualTo(before);
        Reconciliation books = operator.reconcile();
        assertThat(books.spins()).isEqualTo(new Reconciliation.Spins(27, 9, 9, 6, 3));
        assertThat(books.assets())
                .containsOnly(
                        entry("gem", new Reconciliation.Asset(30, 30, 0, 0, 0)),
                        entry("crown", new Reconciliation.Asset(3, 3, 0, 0, 0)));
    }

    @Test
    default void erasureBuysNoFreshChestGrantOrImport(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign());
        engine.grant(UID, Grant.kept("order", 5));
        engine.operator().erase(UID);
        rig.advance(CYCLE);

        assertRefused(Reason.PLAYER_ERASED, () -> engine.openChest(UID, WEB));
        assertRefused(Reason.PLAYER_ERASED, () -> engine.status(UID));
        assertRefused(Reason.PLAYER_ERASED, () -> engine.odds(UID));
        assertRefused(Reason.PLAYER_ERASED, () -> engine.grant(UID, Grant.kept("order", 5)));
        assertRefused(Reason.KEY_PURGED, () -> engine.revoke(UID, "order"));
        assertRefused(Reason.PLAYER_ERASED, () -> engine.operator().importPlayer(UID, PlayerImport.withKeptSpins(1)));
        assertConflict("another player", () -> engine.grant(UID + 1, Grant.kept("order", 5)));
    }

    @Test
    default void aPlayerWhoNeverPlayedCanBeErasedAheadOfACallOnItsWay(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign());
        Gate gate = new Gate(rig.store);
        SpinEngine slow = rig.node(rig.campaign(), gate, rig.lock).build();
        CompletableFuture<String> chest = gate.hold(() -> outcomeOf(() -> slow.openChest(UID, WEB)));

        engine.operator().erase(UID);
        gate.open();

        assertThat(done(chest)).isEqualTo("PLAYER_ERASED");
    }

    @Test
    default void anErasureThatRacesASpinLosesNoWin(Rig rig) {
        List<SpinEngine> nodes = rig.twoNodes(rig.daily(1), rig.lock);
        together(8, uid -> nodes.get(0).openChest(uid, WEB));

        List<String> outcomes = together(
                16,
                thread -> thread % 2 == 0
                        ? "spin " + outcomeOf(() -> nodes.get(0).spin(thread / 2, WEB))
                        : "erase " + outcomeOf(() -> nodes.get(1).operator().erase(thread / 2)));

        long spun = Collections.frequency(outcomes, "spin OK");
        Operator operator = nodes.get(0).operator();
        assertThat(operator.reconcile().spins()).isEqualTo(new Reconciliation.Spins(8, spun, 8 - spun, 0, 0));
        assertThat(operator.totals(START, NEXT_RESET).winsByPrize().getOrDefault("step", 0L))
                .isEqualTo(spun);
    }

    @Test
    default void aLongHistoryIsExportedInPagesThatAddUpToTheWhole(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 1_200);
        for (int call = 0; call < 11; call++) {
            engine.spin(UID, WEB, 100);
        }
        PlayerExport whole = engine.operator().exportPlayer(UID);
        List<PlayerExport> pages = new ArrayList<>();

        engine.operator().exportPlayer(UID, page -> {
            pages.add(page);
            engine.spin(UID, WEB);
        });

        assertThat(pages).hasSize(2).flatMap(PlayerExport::records).isEqualTo(whole.records());
        assertThat(pages).flatMap(PlayerExport::ledger).isEqualTo(whole.ledger());
        assertThat(pages).extracting(PlayerExport::state).containsOnly(whole.state());
        assertConflict(
                "erased or purged during",
                () -> engine.operator()
                        .exportPlayer(UID, page -> engine.operator().erase(UID)));
    }

    private static PlayerExport empty(long uid, boolean erased) {
        return new PlayerExport(
                new PlayerExport.State(
                        uid,
                        erased,
                        0,
                        Instant.EPOCH,
                        0,
                        0,
                        0,
                        0,
                        0,
                        Instant.EPOCH,
                        0,
                        null,
                        Map.of(),
                        false,
                        0,
                        Map.of()),
                List.of(),
                List.of(),
                List.of(),
                List.of());
    }
}
