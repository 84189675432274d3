package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertConflict;
import static dev.luckyreward.contract.Checks.assertSpins;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static dev.luckyreward.contract.Waiting.together;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.Grant;
import dev.luckyreward.GrantOutcome;
import dev.luckyreward.Operator;
import dev.luckyreward.Revocation;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.books.PlayerExport;
import java.util.List;
import java.util.Map;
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
    default void aRefundOfACappedGrantTakesNothing(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign().grantCap("invite", 0), 0);
        engine.grant(UID, Grant.forCycle("gift", 2));
        engine.grant(UID, Grant.forCycle("friend", 3).reason("invite"));

        assertThat(engine.revoke(UID, "friend")).isEqualTo(new Revocation(0, 0));

        assertSpins(engine, 0, 2, 0, 0);
    }

    @Test
    default void ofSimultaneousRevokesOneIsToldThatItWasTheFirst(Rig rig) {
        List<SpinEngine> nodes = rig.twoNodes(rig.campaign(), rig.lock);
        nodes.get(0).grant(UID, Grant.kept("order", 5));

        assertThat(together(8, thread -> nodes.get(thread % 2).operator().revoke(UID, "order")))
                .containsOnlyOnce(true);

        assertThat(nodes.get(1).operator().previewRevoke(UID, "order")).isEqualTo(new Revocation(5, 0));
        assertSpins(nodes.get(0), 0, 0, 0, 0);
    }

    @Test
    default void aGrantOrAPurchaseIsFoundByItsKeyAloneUntilItsPlayerIsErased(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 0);
        Operator operator = engine.operator();
        engine.buyAndSpin(UID, WEB, 1, "order");
        engine.grant(UID + 1, Grant.kept("gift-41785", 5));
        engine.revoke(UID + 1, "gift-41785");
        engine.revoke(UID, "blocked");
        rig.entryPoint().publish(rig.campaign(rig.id + "-2").build()).grant(UID, Grant.kept("elsewhere", 1));

        assertThat(operator.findGrant("order"))
                .contains(operator.ledger(UID, "order").get(0));
        assertThat(operator.findGrant("gift-41785"))
                .contains(operator.ledger(UID + 1, "gift-41785").get(0));
        // The hashes of gift-41785 and gift-64173 begin with the same four bytes.
        assertThat(List.of("gift-64173", "Order", "blocked", "elsewhere"))
                .allMatch(key -> operator.findGrant(key).isEmpty());
        operator.erase(UID + 1);
        assertThat(operator.findGrant("gift-41785")).isEmpty();
    }
}
