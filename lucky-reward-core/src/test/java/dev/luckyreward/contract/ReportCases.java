package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertBadInput;
import static dev.luckyreward.contract.Rig.AWKWARD_TEXT;
import static dev.luckyreward.contract.Rig.CROWN;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.MILLI;
import static dev.luckyreward.contract.Rig.MISS;
import static dev.luckyreward.contract.Rig.SECOND;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.STEP;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static dev.luckyreward.contract.Waiting.done;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.luckyreward.Grant;
import dev.luckyreward.Operator;
import dev.luckyreward.Rollover;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRecord.PaidWith;
import dev.luckyreward.SpinResult;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.books.Totals;
import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Campaigns;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Target;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Reconciliation, totals and exports. */
interface ReportCases {
    @Test
    default void reconcileNamesEachPlayerWhoIsOffAndSaysHow(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign());
        LongStream.rangeClosed(1, 6).forEach(uid -> rig.join(engine, uid, 2));
        PlayerState.Spins right = rig.stored(1).spins();
        rig.write(Change.of(player(2, 2, new PlayerState.Spins(0, 1, 0, 2, 0, 2), 100)));
        rig.write(Change.of(player(3, 2, new PlayerState.Spins(0, 1, 0, 1, 0, 2), 100)));
        rig.write(Change.of(player(4, 3, right, 100)));
        rig.write(Change.of(player(5, 2, right, 999)));
        Payout unearned = new Payout(
                UUID.randomUUID().toString().replace("-", ""),
                rig.id,
                6,
                1,
                "",
                "",
                Payout.Cause.PRIZE,
                0,
                "gem",
                5,
                START,
                Payout.State.PENDING,
                0,
                START,
                "",
                "");
        rig.write(new Change(rig.stored(6), List.of(), List.of(unearned), List.of(), List.of(), List.of()));

        Reconciliation books = engine.operator().reconcile();

        assertThat(books.balanced()).isFalse();
        assertThat(books.discrepancies())
                .extracting(off -> off.uid() + " " + off.problem())
                .containsExactly(
                        "2 granted 2 is not spent 0 + lapsed 0 + revoked 0 + available 3",
                        "3 holds 1 kept spins, but the history leaves 2",
                        "4 has 2 records and ledger entries, but should have 3",
                        "5 myAmount is 999, but the last spin left 100",
                        "6 won 0 gem is not paid 0 + pending 5 + parked 0");
    }

    @Test
    default void aRecordWhosePrizeWasAlteredFailsItsCheckAndTheBooks(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign().wheel(STEP, MISS), 0);
        rig.write(new Change(
                player(UID, 2, rig.stored(UID).spins(), 100),
                List.of(forged(1, "miss", Reward.nothing())),
                List.of(),
                List.of(),
                List.of(),
                List.of()));
        Operator operator = engine.operator();

        assertThat(operator.verify(forged(1, "step", Reward.progress(10)))).isTrue();
        assertThat(operator.verify(forged(1, "step", Reward.progress(11)))).isFalse();
        assertThat(operator.verify(forged(2, "step", Reward.progress(10)))).isFalse();
        assertThat(operator.verify(engine.records(UID, 1).get(0))).isFalse();
        assertThat(operator.reconcile().discrepancies())
                .contains(new Reconciliation.Discrepancy(UID, "", "spin manual:42:1:0 is not what its rolls draw"));
    }

    @Test
    default void reportsReachEveryPlayerBeyondTheirFirstPage(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign());
        List<Long> uids = LongStream.rangeClosed(-500, 501).boxed().toList();
        PlayerState.Spins unearned = new PlayerState.Spins(0, 0, 0, 1, 0, 1);
        rig.write(
                uids.stream().map(uid -> Change.of(player(uid, 0, unearned, 0))).toArray(Change[]::new));

        List<Long> holders = new ArrayList<>();
        engine.operator().unspentKeptSpins((uid, spins) -> holders.add(uid));
        Reconciliation books = engine.operator().reconcile();

        assertThat(holders).isEqualTo(uids);
        assertThat(books.players()).isEqualTo(1_002);
        assertThat(books.discrepancies().stream()
                        .map(Reconciliation.Discrepancy::uid)
                        .distinct())
                .isEqualTo(uids);
    }

    @Test
    default void unspentKeptSpinsAreListedAfterTheEnd(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign().endsAt(START.plus(DAY)));
        rig.join(engine, 3, 5);
        rig.join(engine, 2, 1);
        rig.join(engine, 1, 1);
        engine.spin(2, WEB);
        engine.grant(4, Grant.forCycle("invite", 9));
        rig.advance(DAY);

        List<String> listed = new ArrayList<>();
        engine.operator().unspentKeptSpins((uid, spins) -> listed.add(uid + " holds " + spins));

        assertThat(listed).containsExactly("1 holds 1", "3 holds 5");
        assertThat(engine.operator().reconcile().balanced()).isTrue();
    }

    @Test
    default void totalsAddUpPrizesAndAssetsFromOneInstantToJustBeforeAnother(Rig rig) {
        SpinEngine engine = rig.playing(
                rig.daily(9)
                        .target(110, Reward.asset("gem", 100))
                        .wheel(GEMS.stock(2).fallback("step"), Prize.of("step", 0, Reward.progress(10))),
                0);
        Instant spun = START.plus(MILLI);
        rig.setTime(spun);
        engine.spin(UID, WEB, 3);
        Operator operator = engine.operator();

        Totals totals = operator.totals(spun, spun.plus(MILLI));

        assertThat(totals.lines())
                .containsExactly(
                        new Totals.Line(1, "", "", Reward.Kind.ASSET, "gem", 1, 100),
                        new Totals.Line(1, "gems", "gems", Reward.Kind.ASSET, "gem", 2, 10),
                        new Totals.Line(1, "gems", "step", Reward.Kind.PROGRESS, "", 1, 10));
        assertThat(totals.winsByPrize()).containsOnly(entry("gems", 2L), entry("step", 1L));
        assertThat(totals.amountByAsset()).containsOnly(entry("gem", 110L));
        assertThat(operator.totals(START, spun).winsByPrize()).containsOnly(entry("opening", 1L));
        assertThat(operator.totals(START.plusNanos(1), spun.plusNanos(1))).isEqualTo(totals);
        assertThat(operator.totals(spun, spun).lines()).isEmpty();
        assertThat(operator.totals(Instant.MIN, Instant.MAX).lines()).hasSize(4);
        assertBadInput("before it starts", () -> operator.totals(spun, START));
    }

    @Test
    default void anExportStreamsItsPeriodOldestFirstAndSaysHowFarItIsFinal(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign());
        for (long uid : new long[] {4, 3, 2, 1}) {
            engine.openChest(uid, WEB);
            rig.advance(SECOND);
        }
        Instant from = START.plusSeconds(1);
        Instant to = START.plusSeconds(3);
        Operator operator = engine.operator();
        List<SpinRecord> exported = new ArrayList<>();

        assertThat(operator.exportRecords(from, to, exported::add)).isEqualTo(from);

        assertThat(exported)
                .containsExactly(
                        engine.records(3, 1).get(0), engine.records(2, 1).get(0));
        rig.setTime(START.plusSeconds(302));
        assertThat(operator.exportRecords(from, to, record -> {})).isEqualTo(START.plusSeconds(2));
        rig.advance(DAY);
        assertThat(operator.exportRecords(from, to, record -> {})).isEqualTo(to);
        assertBadInput("before it starts", () -> operator.exportRecords(to, from, record -> {}));
    }

    @Test
    default void exportsThatResumeWhereTheyAreToldMissNoRecordThatCommitsOutOfOrder(Rig rig) {
        SpinEngine engine = rig.start(rig.daily(400));
        Gate gate = new Gate(rig.store);
        SpinEngine slow = rig.node(rig.daily(400), gate, rig.lock).build();
        CompletableFuture<SpinResult> late = gate.hold(() -> slow.openChest(UID, WEB));
        rig.advance(SECOND);
        for (int batch = 0; batch < 11; batch++) {
            if (batch < 3) {
                engine.openChest(batch, WEB);
            }
            engine.spin(batch % 3, WEB, 100);
        }
        rig.advance(SECOND);
        List<String> exported = new ArrayList<>();

        Instant resume = engine.operator().exportRecords(START.minus(DAY), rig.now(), record -> {
            gate.open();
            done(late);
            exported.add(record.spinId());
        });
        assertThat(exported).hasSize(1_103).doesNotHaveDuplicates();
        rig.advance(DAY);
        engine.operator().exportRecords(resume, rig.now(), record -> exported.add(record.spinId()));

        assertThat(new HashSet<>(exported)).hasSize(1_104).contains("auto_first:42:1");
    }

    @Test
    default void everyAssetOfABundleAMilestoneAndATargetIsPaidAndCountedEvenAfterErasure(Rig rig) {
        Reward pack = Reward.bundle(Reward.asset("gem", 5), Reward.progress(10), Reward.asset(AWKWARD_TEXT, 50, 150));
        Reward goal = Reward.bundle(CROWN, Reward.asset("gem", 100));
        SpinEngine engine = rig.playing(
                rig.campaign()
                        .wheel(Prize.of("pack", 1, pack))
                        .target(120, goal)
                        .milestone(Milestone.at(2, Reward.asset("gem", 1_000)))
                        .milestone(Milestone.every(2, Reward.bundle(CROWN, Reward.spins(1)))),
                2);
        assertThat(engine.status(UID).target()).isEqualTo(new Target(120, goal));

        List<SpinResult> won = engine.spin(UID, WEB, 2);

        List<Long> drawn =
                won.stream().map(spin -> spin.reward().parts().get(1).amount()).toList();
        assertThat(drawn).allMatch(amount -> amount >= 50 && amount <= 150);
        assertThat(won.get(1))
                .extracting(SpinResult::targetReward, SpinResult::milestoneReward, SpinResult::spinAvailable)
                .containsExactly(goal, Reward.bundle(Reward.asset("gem", 1_000), CROWN, Reward.spins(1)), 1L);
        assertThat(engine.records(UID, 1).get(0))
                .extracting(SpinRecord::reward, SpinRecord::targetReward)
                .containsExactly(won.get(1).reward(), goal);
        Map<String, Long> owed = Map.of("gem", 1_110L, "crown", 2L, AWKWARD_TEXT, drawn.get(0) + drawn.get(1));
        Map<String, Long> paid = new ConcurrentHashMap<>();
        assertThat(rig.dispatcher(engine.payouts(payout -> paid.merge(payout.asset(), payout.amount(), Long::sum)))
                        .drain())
                .isEqualTo(8);
        assertThat(paid).isEqualTo(owed);
        Totals totals = engine.operator().totals(START, START.plus(DAY));
        assertThat(totals.amountByAsset()).isEqualTo(owed);
        assertThat(totals.winsByPrize()).containsOnly(entry("opening", 1L), entry("pack", 2L));
        Map<String, Reconciliation.Asset> books = engine.operator().reconcile().assets();

        engine.operator().erase(UID);

        assertThat(engine.operator().totals(START, START.plus(DAY))).isEqualTo(totals);
        assertThat(engine.operator().reconcile().assets()).isEqualTo(books);
    }

    private static PlayerState player(long uid, long sequence, PlayerState.Spins spins, long myAmount) {
        PlayerState.CurrentCycle round =
                new PlayerState.CurrentCycle(1, PlayerState.Phase.PLAYING, START.plus(CYCLE), myAmount, null);
        return new PlayerState(uid, sequence, START, 0, spins, round, Map.of(), "", false);
    }

    private static SpinRecord forged(int version, String prizeId, Reward reward) {
        Draw draw = Campaigns.draw(version, 0, List.of(0L), prizeId, Availability.AVAILABLE, prizeId, reward);
        return new SpinRecord(
                UID,
                2,
                "manual:42:1:0",
                1,
                WEB,
                START,
                PaidWith.DAILY,
                draw,
                100,
                null,
                0,
                new Rollover(0, 0, 0),
                List.of(),
                "",
                null);
    }
}
