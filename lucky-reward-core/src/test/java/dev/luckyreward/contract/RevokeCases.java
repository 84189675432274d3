package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertConflict;
import static dev.luckyreward.contract.Checks.assertSpins;
import static dev.luckyreward.contract.Rig.CROWN;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.STEP;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.Grant;
import dev.luckyreward.GrantOutcome;
import dev.luckyreward.Operator;
import dev.luckyreward.Revocation;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinListener;
import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.port.SpinLock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Refunds, which take back only what is left of one grant. */
interface RevokeCases {
    @ParameterizedTest(name = "kept: {0}, in the order {1}")
    @CsvSource({"true, abcd", "true, dcba", "true, cbda", "false, abcd", "false, dbac"})
    default void theOldestSpinsAreSpentFirstInWhateverOrderRefundsCome(boolean kept, String order, Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 0);
        Map<String, Revocation> expected = Map.of(
                "a",
                new Revocation(0, 3),
                "b",
                new Revocation(3, 1),
                "c",
                new Revocation(5, 0),
                "d",
                new Revocation(6, 0));
        List<String> keys = List.of("a", "b", "c", "d");
        keys.forEach(key -> engine.grant(UID, new Grant(key, 3 + keys.indexOf(key), kept, "")));
        engine.spin(UID, WEB, 4);

        order.chars()
                .mapToObj(Character::toString)
                .forEach(key -> assertThat(engine.revoke(UID, key)).as(key).isEqualTo(expected.get(key)));

        assertSpins(engine, 0, 0, 0, 0);
    }

    @Test
    default void spendingSkipsAGrantThatWasRefunded(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 0);
        List.of("a", "b", "c").forEach(key -> engine.grant(UID, Grant.kept(key, 3)));
        engine.spin(UID, WEB);
        assertThat(engine.revoke(UID, "b")).isEqualTo(new Revocation(3, 0));

        engine.spin(UID, WEB, 3);

        assertThat(engine.revoke(UID, "a")).isEqualTo(new Revocation(0, 3));
        assertThat(engine.revoke(UID, "c")).isEqualTo(new Revocation(2, 1));
    }

    @Test
    default void aRefundLeavesTheSpinsThatItsGrantWon(Rig rig) {
        SpinEngine engine = rig.playing(
                rig.campaign()
                        .wheel(STEP, Prize.of("again", 0, Reward.spins(2)))
                        .pity(Pity.of("again").guaranteedAt(3)),
                0);
        engine.grant(UID, Grant.kept("a", 4));
        engine.spin(UID, WEB, 3);
        engine.grant(UID, Grant.kept("b", 5));

        assertThat(engine.revoke(UID, "a")).isEqualTo(new Revocation(1, 3));
        assertSpins(engine, 0, 0, 7, 0);
        engine.spin(UID, WEB, 2);
        assertThat(engine.revoke(UID, "b")).isEqualTo(new Revocation(5, 0));
    }

    @Test
    default void aRefundLooksOnlyAtItsOwnKindOfSpin(Rig rig) {
        SpinEngine engine = rig.playing(rig.daily(1), 0);
        engine.grant(UID, Grant.forCycle("invite", 3));
        engine.grant(UID, Grant.kept("order", 9));
        engine.spin(UID, WEB, 2);

        assertThat(engine.revoke(UID, "order")).isEqualTo(new Revocation(9, 0));
        assertThat(engine.revoke(UID, "invite")).isEqualTo(new Revocation(2, 1));
    }

    @Test
    default void aRefundGivesTheSameAnswerAgainAndItsKeyStaysDead(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 0);
        engine.grant(UID, Grant.kept("order", 5));
        engine.spin(UID, WEB, 2);
        assertThat(engine.revoke(UID, "order")).isEqualTo(new Revocation(3, 2));
        engine.grant(UID, Grant.kept("next", 4));
        PlayerExport before = engine.operator().exportPlayer(UID);

        assertThat(engine.revoke(UID, "order")).isEqualTo(new Revocation(3, 2));
        assertThat(engine.grant(UID, Grant.kept("order", 5))).isEqualTo(GrantOutcome.REVOKED);

        assertThat(engine.operator().exportPlayer(UID)).isEqualTo(before);
    }

    @Test
    default void aRefundThatComesFirstBlocksItsGrant(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign());

        assertThat(engine.revoke(UID, "order")).isEqualTo(new Revocation(0, 0));

        assertThat(engine.grant(UID, Grant.kept("order", 5))).isEqualTo(GrantOutcome.REVOKED);
        assertThat(engine.revoke(UID, "order")).isEqualTo(new Revocation(0, 0));
        assertConflict("another player", () -> engine.grant(UID + 1, Grant.kept("order", 5)));
        assertSpins(engine, 0, 0, 0, 0);
    }

    @Test
    default void lapsedSpinsAreAShortfallAndDoNotCostALaterGrant(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 0);
        engine.grant(UID, Grant.forCycle("old", 3));
        rig.advance(CYCLE);
        engine.grant(UID, Grant.forCycle("new", 4));

        assertThat(engine.revoke(UID, "old")).isEqualTo(new Revocation(0, 3));

        assertSpins(engine, 0, 0, 0, 4);
    }

    @Test
    default void aRefundTellsWaitingSpinsFromThoseOfACompleteCycle(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign().target(110, CROWN), 0);
        engine.grant(UID, Grant.forCycle("during", 3));
        engine.spin(UID, WEB);
        engine.grant(UID, Grant.forCycle("after", 4));

        assertThat(engine.revoke(UID, "during")).isEqualTo(new Revocation(2, 1));
        assertSpins(engine, 0, 0, 0, 4);
        assertThat(engine.revoke(UID, "after")).isEqualTo(new Revocation(4, 0));
        assertSpins(engine, 0, 0, 0, 0);
    }

    @Test
    default void aRefundOfACappedGrantTakesNothing(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign().grantCap("invite", 0), 0);
        engine.grant(UID, Grant.forCycle("gift", 2));
        engine.grant(UID, Grant.forCycle("friend", 3).reason("invite"));

        assertThat(engine.revoke(UID, "friend")).isEqualTo(new Revocation(0, 0));

        assertSpins(engine, 0, 2, 0, 0);
    }

    @Test
    default void aPreviewGivesTheAnswerOfARevokeAndLeavesNoTrace(Rig rig) {
        List<SpinListener.Operation> heard = new CopyOnWriteArrayList<>();
        SpinEngine engine = rig.start(rig.campaign());
        Operator watched = rig.node(rig.campaign(), rig.repository(), SpinLock.inProcess())
                .listener(new SpinListener() {
                    @Override
                    public void callEnded(Operation operation, String outcome, Duration latency) {
                        heard.add(operation);
                    }
                })
                .build()
                .operator();
        assertThat(watched.previewRevoke(UID, "order")).isEqualTo(new Revocation(0, 0));
        assertThat(watched.reconcile().players()).isZero();
        assertThat(engine.grant(UID, Grant.kept("order", 5))).isEqualTo(GrantOutcome.APPLIED);
        engine.openChest(UID, WEB);
        engine.spin(UID, WEB, 2);

        assertThat(watched.previewRevoke(UID, "order")).isEqualTo(new Revocation(3, 2));

        assertThat(engine.status(UID).keptSpins()).isEqualTo(3);
        assertThat(engine.revoke(UID, "order")).isEqualTo(new Revocation(3, 2));
        assertThat(heard).isEmpty();
    }
}
