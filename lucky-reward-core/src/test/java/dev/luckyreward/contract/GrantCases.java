package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertConflict;
import static dev.luckyreward.contract.Checks.assertSpins;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.Grant;
import dev.luckyreward.GrantOutcome;
import dev.luckyreward.Rollover;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.books.LedgerEntry;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Spins that the host gives. */
interface GrantCases {
    @Test
    default void aGrantIsAppliedOnceForGood(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 0);
        Grant grant = Grant.kept("order", Grant.MAX_SPINS).reason("purchase");
        assertThat(engine.grant(UID, grant)).isEqualTo(GrantOutcome.APPLIED);
        rig.advance(CYCLE.multipliedBy(1_000));

        assertThat(rig.start(rig.campaign()).grant(UID, grant)).isEqualTo(GrantOutcome.REPLAYED);

        long spins = Grant.MAX_SPINS;
        assertSpins(engine, 0, 0, spins, 0);
        assertThat(engine.operator().exportPlayer(UID).ledger())
                .containsExactly(new LedgerEntry(
                        UID,
                        2,
                        START,
                        LedgerEntry.Kind.GRANT,
                        "order",
                        "purchase",
                        true,
                        spins,
                        spins,
                        spins,
                        spins,
                        new Rollover(0, 0, 0),
                        Map.of()));
    }

    @Test
    default void aKeyWithAnotherPlayerAmountOrKindIsAConflict(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign());
        engine.grant(UID, Grant.kept("order", 5));
        engine.grant(UID, Grant.forCycle("invite", 2));

        assertConflict("another player", () -> engine.grant(UID + 1, Grant.kept("order", 5)));
        assertConflict("5 kept spins", () -> engine.grant(UID, Grant.kept("order", 6)));
        assertConflict("2 cycle spins", () -> engine.grant(UID, Grant.kept("invite", 2)));

        assertSpins(engine, 0, 0, 5, 2);
        assertThat(engine.operator().reconcile().players()).isEqualTo(1);
    }

    @Test
    default void keysAreComparedByteForByte(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign());
        List<String> keys = List.of("Ab", "ab", "ab ", "áb", "🎡", "🎁", "k".repeat(199) + "1", "k".repeat(199) + "2");

        assertThat(keys)
                .allSatisfy(
                        key -> assertThat(engine.grant(UID, Grant.kept(key, 1))).isEqualTo(GrantOutcome.APPLIED));

        assertThat(engine.operator().exportPlayer(UID).ledger())
                .extracting(LedgerEntry::key)
                .isEqualTo(keys);
        assertSpins(engine, 0, 0, 8, 0);
    }

    @Test
    default void aCapCountsTheCycleGrantsOfOneReasonInOneCycle(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign().grantCap("invite", 2));
        assertThat(invite(engine, "before the chest")).isEqualTo(GrantOutcome.APPLIED);
        engine.openChest(UID, WEB);
        assertThat(invite(engine, "second")).isEqualTo(GrantOutcome.APPLIED);
        assertThat(invite(engine, "second")).isEqualTo(GrantOutcome.REPLAYED);

        assertThat(invite(engine, "third")).isEqualTo(GrantOutcome.CAPPED);
        assertThat(engine.grant(UID, Grant.kept("kept", 1).reason("invite"))).isEqualTo(GrantOutcome.APPLIED);
        assertThat(engine.grant(UID, Grant.forCycle("ad", 1).reason("video"))).isEqualTo(GrantOutcome.APPLIED);
        assertSpins(engine, 0, 7, 1, 0);

        rig.advance(CYCLE);
        assertThat(invite(engine, "third")).isEqualTo(GrantOutcome.CAPPED);
        assertThat(invite(engine, "fourth")).isEqualTo(GrantOutcome.APPLIED);
        assertConflict("another player", () -> engine.grant(UID + 1, Grant.forCycle("third", 3)));
    }

    private static GrantOutcome invite(SpinEngine engine, String key) {
        return engine.grant(UID, Grant.forCycle(key, 3).reason("invite"));
    }
}
