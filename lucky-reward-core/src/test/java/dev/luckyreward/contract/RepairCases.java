package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertBadInput;
import static dev.luckyreward.contract.Checks.assertConflict;
import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.assertSpins;
import static dev.luckyreward.contract.Checks.prizeIds;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.MISS;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.STEP;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static dev.luckyreward.contract.Waiting.together;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.Grant;
import dev.luckyreward.Operator;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.books.TimelineEntry;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.SpinRepository;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** An operator sets counts and ends cycles. */
interface RepairCases {
    /** The hero comes by its guarantee alone. */
    static Campaign.Builder withPity(Rig rig) {
        return rig.campaign()
                .wheel(STEP, Prize.of("hero", 0, Reward.progress(1)))
                .pity(Pity.of(List.of("hero")).named("five").guaranteedAt(10));
    }

    static Campaign.Builder withCap(Rig rig, int version, Prize prize) {
        return rig.campaign().version(version).wheel(prize, MISS);
    }

    @Test
    default void aCountThatIsSetDecidesTheNextDrawAndShowsInTheTimeline(Rig rig) {
        SpinEngine engine = rig.playing(withPity(rig), 9);
        Operator operator = engine.operator();
        engine.spin(UID, WEB, 2);

        assertThat(operator.setCount(UID, "pity:five", 8, "ticket-1", Rig.AWKWARD_TEXT))
                .isTrue();

        assertThat(operator.counts(UID)).isEqualTo(Map.of("pity:five", 8L, "spins_made", 2L));
        assertThat(operator.timeline(UID, 1))
                .containsExactly(new TimelineEntry(
                        5,
                        START,
                        TimelineEntry.Kind.SET_COUNT,
                        0,
                        7,
                        "ticket-1",
                        "pity:five from 2 to 8: " + Rig.AWKWARD_TEXT));
        assertThat(operator.reconcile().discrepancies()).isEmpty();
        assertThat(prizeIds(engine.spin(UID, WEB, 3))).containsExactly("step", "hero", "step");
    }

    @Test
    default void aRepairHappensOnceAndItsKeyDoesNothingElse(Rig rig) {
        List<SpinEngine> nodes = rig.twoNodes(withPity(rig), rig.lock);
        SpinEngine engine = nodes.get(0);
        Operator operator = engine.operator();
        rig.join(engine, UID, 5);

        assertThat(together(8, thread -> nodes.get(thread % 2).operator().setCount(UID, "pity:five", 3, "k", "lost")))
                .containsOnlyOnce(true);
        engine.spin(UID, WEB);
        PlayerExport before = operator.exportPlayer(UID);

        assertThat(operator.setCount(UID, "pity:five", 3, "k", "lost")).isFalse();
        assertConflict("was used", () -> operator.setCount(UID, "pity:five", 0, "k", "lost"));
        assertConflict("was used", () -> operator.setCount(UID, "spins_made", 3, "k", "lost"));
        assertConflict("was used", () -> operator.setCount(UID, "pity:five", 3, "stake-" + UID, "lost"));
        assertConflict("another player", () -> operator.setCount(UID + 1, "pity:five", 3, "k", "lost"));
        assertConflict("was used", () -> operator.endCycle(UID, START, "k", "lost"));
        assertConflict("was used", () -> operator.endCycles(START, "k", "lost"));
        assertConflict("was used", () -> engine.grant(UID, Grant.kept("k", 1)));
        assertConflict("was used", () -> engine.revoke(UID, "k"));
        assertConflict("was used", () -> engine.buyAndSpin(UID, WEB, 1, "k"));
        assertThat(operator.exportPlayer(UID)).isEqualTo(before);
    }

    @Test
    default void aRepairThatMakesNoSenseIsRefusedWithTheCause(Rig rig) {
        SpinEngine engine = rig.start(withPity(rig));
        Operator operator = engine.operator();

        assertConflict(
                "no count 'pity:fiv'. It has pity:five, spins_made",
                () -> operator.setCount(UID, "pity:fiv", 1, "k", "r"));
        assertConflict("the player is in none", () -> operator.setCount(UID, "spins_made", 1, "k", "r"));
        assertBadInput("not -1", () -> operator.setCount(UID, "pity:five", -1, "k", "r"));
        assertBadInput("needs a reason", () -> operator.setCount(UID, "pity:five", 1, "k", " "));
        assertConflict("no running cycle", () -> operator.endCycle(UID, START, "k", "r"));
        engine.openChest(UID, WEB);
        assertConflict("only be shortened", () -> operator.endCycle(UID, Instant.MAX, "k", "r"));
        operator.erase(UID);
        assertRefused(Reason.PLAYER_ERASED, () -> operator.setCount(UID, "pity:five", 1, "k", "r"));

        SpinEngine daily = rig.entryPoint()
                .publish(rig.campaign(rig.id + "-day")
                        .cycle(Cycle.daily(Rig.SHANGHAI, Rig.RESET))
                        .build());
        daily.openChest(UID, WEB);
        assertConflict("perPlayer", () -> daily.operator().endCycle(UID, START, "k", "r"));
        assertConflict("perPlayer", () -> daily.operator().endCycles(START, "k", "r"));
    }

    @Test
    default void aMistypedCalendarIsLeftInTheWayThatBothRefusalsName(Rig rig) {
        String remedy = "with an endsAt, and start a new campaign";
        Cycle daily = Cycle.daily(Rig.SHANGHAI, Rig.RESET);
        Campaign.Builder monthly = rig.campaign().cycle(Cycle.monthly(Rig.SHANGHAI, Rig.RESET));
        SpinEngine engine = rig.playing(monthly, 2);
        Operator operator = engine.operator();

        assertConflict(remedy, () -> operator.endCycles(START, "k", "r"));
        assertThatThrownBy(() ->
                        operator.publish(rig.campaign().cycle(daily).version(2).build()))
                .hasMessageContaining(remedy);
        operator.publish(monthly.version(2).endsAt(START.plusSeconds(60)).build());

        assertThat(engine.status(UID).cycleEndsAt()).isEqualTo(START.plusSeconds(60));
    }

    @Test
    default void aCountThatWasChangedWithNoRecordIsReportedUntilItIsSetRight(Rig rig) {
        SpinEngine engine = rig.playing(withPity(rig), 9);
        Operator operator = engine.operator();
        engine.spin(UID, WEB, 7);
        rig.write(Change.of(rig.stored(UID).withCounters(Map.of("s:", 7L))));
        assertThat(operator.reconcile().discrepancies()).hasSize(1);

        operator.setCount(UID, "pity:five", 7, "k", "lost in the outage");

        assertThat(operator.reconcile().discrepancies()).isEmpty();
    }

    @Test
    default void theBooksFollowRepairsThroughAPurge(Rig rig) {
        SpinEngine engine = rig.playing(withPity(rig), 9);
        Operator operator = engine.operator();
        engine.spin(UID, WEB);
        operator.setCount(UID, "pity:five", 4, "a", "r");
        engine.spin(UID, WEB);
        operator.endCycle(UID, START, "b", "r");
        operator.setCount(UID, "pity:five", 9, "c", "r");
        rig.advance(CYCLE);

        assertThat(operator.purgeBefore(START.plus(DAY))).isEqualTo(6);

        assertThat(operator.reconcile().discrepancies()).isEmpty();
        assertRefused(Reason.KEY_PURGED, () -> operator.setCount(UID, "pity:five", 4, "a", "r"));
        engine.openChest(UID, WEB);
        assertThat(engine.spin(UID, WEB).prizeId()).isEqualTo("hero");
    }

    @Test
    default void winsThatWereSetStillCountWhenACapIsLiftedAndComesBack(Rig rig) {
        Prize prize = Prize.of("hat", 1, Reward.progress(1));
        SpinEngine engine = rig.playing(withCap(rig, 1, prize.capPerPlayer(4).fallback("miss")), 20);
        Operator operator = engine.operator();
        engine.spin(UID, WEB, 4);
        operator.setCount(UID, "wins:hat", 1, "k", "three were never delivered");
        operator.publish(withCap(rig, 2, prize).build());
        engine.spin(UID, WEB);

        operator.publish(withCap(rig, 3, prize.capPerPlayer(3).fallback("miss")).build());
        assertThat(prizeIds(engine.spin(UID, WEB, 2))).containsExactly("hat", "miss");

        operator.publish(withCap(rig, 4, prize).build());
        engine.spin(UID, WEB);
        rig.advance(CYCLE);
        operator.purgeBefore(START.plus(DAY));
        operator.publish(withCap(rig, 5, prize.capPerPlayer(5).fallback("miss")).build());
        engine.openChest(UID, WEB);
        assertThat(prizeIds(engine.spin(UID, WEB, 2))).containsExactly("hat", "miss");
    }

    @Test
    default void aCycleThatIsShortenedEndsThenAndItsKeyEndsNoOther(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 1);
        Operator operator = engine.operator();
        engine.grant(UID, Grant.forCycle("invite", 2));
        Instant end = START.plus(DAY);

        assertThat(operator.endCycle(UID, end, "k", "72d was meant as 72h")).isTrue();

        assertThat(engine.status(UID).cycleEndsAt()).isEqualTo(end);
        assertThat(operator.timeline(UID, 1).get(0).detail())
                .isEqualTo("the cycle's end from " + START.plus(CYCLE) + " to " + end + ": 72d was meant as 72h");
        assertSpins(engine, 0, 2, 1, 0);
        rig.setTime(end);
        assertSpins(engine, 0, 0, 1, 0);
        assertThat(engine.openChest(UID, WEB).cycleId()).isEqualTo(2);
        assertThat(operator.endCycle(UID, end, "k", "again")).isFalse();
        assertThat(engine.status(UID).cycleEndsAt()).isEqualTo(end.plus(CYCLE));
    }

    @Test
    default void allCyclesEndOnceUnderOneKeyEvenIfTheFirstCallIsCutShort(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign());
        Operator operator = engine.operator();
        List.of(-1L, 1L, 2L, 3L).forEach(uid -> engine.openChest(uid, WEB));
        operator.erase(3);
        engine.grant(4, Grant.kept("no cycle", 1));
        SpinRepository losingPlayer2 = new Relay(rig.repository()) {
            @Override
            public CompletableFuture<Integer> update(String campaignId, long uid, Decision decision, Call call) {
                return uid == 2
                        ? CompletableFuture.failedFuture(new IllegalStateException("down"))
                        : super.update(campaignId, uid, decision, call);
            }
        };
        Operator cutShort =
                rig.node(rig.campaign(), losingPlayer2, rig.lock).build().operator();

        assertThatThrownBy(() -> cutShort.endCycles(START, "k", "typo")).isInstanceOf(UnavailableException.class);
        engine.openChest(1, WEB);
        rig.advance(Duration.ofHours(1));
        assertConflict("was used", () -> operator.endCycles(START.plus(DAY), "k", "typo"));
        assertThat(operator.endCycles(START, "k", "typo")).isEqualTo(1);
        engine.openChest(4, WEB);
        assertThat(operator.endCycles(START, "k", "typo")).isZero();

        assertThat(List.of(-1L, 1L, 2L, 4L))
                .map(uid -> engine.status(uid).cycleEndsAt())
                .containsExactly(null, START.plus(CYCLE), null, rig.now().plus(CYCLE));
        assertThat(operator.ledger(2, "k")).extracting(LedgerEntry::reason).containsExactly("typo");
        assertConflict("key", () -> engine.grant(4, Grant.kept("k", 1)));
    }

    @Test
    default void cyclesThatWereTypedTooLongEndTheRightTimeAfterEachOpening(Rig rig) {
        Duration meant = Duration.ofDays(3);
        Campaign.Builder campaign = rig.campaign().wheel(GEMS);
        SpinEngine engine = rig.start(campaign.cycle(Cycle.perPlayer(Duration.ofDays(72))));
        Operator operator = engine.operator();
        List.of(1L, 2L).forEach(uid -> engine.openChest(uid, WEB));
        operator.endCycle(2, START, "first cycle", "r");
        rig.advance(DAY.multipliedBy(2));
        rig.join(engine, 2, 600);
        engine.openChest(3, WEB);
        operator.endCycle(3, START.plus(DAY.multipliedBy(9)), "shortened before", "r");
        rig.advance(DAY.multipliedBy(2));
        IntStream.range(0, 6).forEach(call -> engine.spin(2, WEB, 100));
        operator.publish(campaign.version(2).cycle(Cycle.perPlayer(meant)).build());
        engine.openChest(4, WEB);

        assertThat(operator.endCycle(3, meant, "one", "typo")).isTrue();
        assertThat(operator.endCycles(meant, "all", "typo")).isEqualTo(2);

        Instant fifthDay = START.plus(DAY.multipliedBy(5));
        assertThat(List.of(1L, 2L, 3L, 4L))
                .map(uid -> engine.status(uid).cycleEndsAt())
                .containsExactly(null, fifthDay, fifthDay, rig.now().plus(meant));
        assertThat(operator.timeline(2, 1).get(0).detail()).endsWith(" to " + fifthDay + ": typo");
        assertThat(operator.endCycle(3, meant, "one", "typo")).isFalse();
        assertThat(operator.endCycles(meant, "all", "typo")).isZero();
        assertConflict("was used", () -> operator.endCycle(3, DAY, "one", "typo"));
        assertConflict("was used", () -> operator.endCycles(Instant.ofEpochMilli(meant.toMillis()), "all", "typo"));
        assertConflict("only be shortened", () -> operator.endCycle(4, meant, "k", "typo"));
        assertBadInput("length", () -> operator.endCycles(DAY.negated(), "k", "typo"));
    }

    @Test
    default void aGrantIsFoundByItsKeyWithItsRefund(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign().wheel(GEMS), 3);
        engine.grant(UID, Grant.kept("order", 2));
        engine.revoke(UID, "order");

        assertThat(engine.operator().ledger(UID, "order"))
                .extracting(LedgerEntry::kind)
                .containsExactly(LedgerEntry.Kind.GRANT, LedgerEntry.Kind.REVOKE);
        assertThat(engine.operator().ledger(UID, "Order")).isEmpty();
        assertThat(engine.operator().ledger(UID + 1, "order")).isEmpty();
    }
}
