package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertConflict;
import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.assertSpins;
import static dev.luckyreward.contract.Rig.CROWN;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.MISS;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.Grant;
import dev.luckyreward.GrantOutcome;
import dev.luckyreward.Revocation;
import dev.luckyreward.Rollover;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.Reconciliation;
import java.util.List;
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
                        new Rollover(0, 0, 0)));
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
    default void aCycleGrantWaitsForTheNextChestHoweverLongThatTakes(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 0);
        engine.grant(UID, Grant.forCycle("during", 2));
        rig.advance(CYCLE);

        engine.grant(UID, Grant.forCycle("between", 3));
        rig.advance(CYCLE.multipliedBy(3));

        assertSpins(engine, 0, 0, 0, 3);
        assertThat(engine.openChest(UID, WEB).spinAvailable()).isEqualTo(3);
        assertSpins(engine, 0, 3, 0, 0);
    }

    @Test
    default void aCycleGrantAfterTheTargetWaitsForTheNextChest(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign().target(110, CROWN), 0);
        engine.grant(UID, Grant.forCycle("during", 2));
        engine.spin(UID, WEB);

        engine.grant(UID, Grant.forCycle("after", 3));

        assertSpins(engine, 0, 1, 0, 3);
        rig.advance(CYCLE);
        assertThat(engine.openChest(UID, WEB).spinAvailable()).isEqualTo(3);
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

    @Test
    default void grantsAfterTheTargetCountAgainstTheNextCyclesCap(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign().grantCap("invite", 1).target(120, CROWN), 0);
        invite(engine, "first");
        engine.spin(UID, WEB);
        assertThat(invite(engine, "second")).isEqualTo(GrantOutcome.CAPPED);
        engine.spin(UID, WEB);

        assertThat(invite(engine, "third")).isEqualTo(GrantOutcome.APPLIED);

        rig.advance(CYCLE);
        engine.openChest(UID, WEB);
        assertThat(invite(engine, "fourth")).isEqualTo(GrantOutcome.CAPPED);
    }

    @Test
    default void startingANewCycleForgetsGrantsButNotWins(Rig rig) {
        SpinEngine engine = rig.playing(
                rig.campaign().grantCap("invite", 1).wheel(GEMS.capPerPlayer(1).fallback("miss"), MISS), 0);
        invite(engine, "first");
        engine.spin(UID, WEB);
        rig.advance(CYCLE);
        engine.openChest(UID, WEB);

        assertThat(invite(engine, "second")).isEqualTo(GrantOutcome.APPLIED);
        assertThat(engine.spin(UID, WEB).prizeId()).isEqualTo("miss");
    }

    @Test
    default void grantsWorkBeforeTheStartAndDuringAPause(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign().startsAt(START.plus(DAY)));
        assertThat(engine.grant(UID, Grant.kept("early", 1))).isEqualTo(GrantOutcome.APPLIED);
        rig.advance(DAY);
        engine.operator().pause();

        assertThat(engine.grant(UID, Grant.kept("paused", 2))).isEqualTo(GrantOutcome.APPLIED);

        assertSpins(engine, 0, 0, 3, 0);
    }

    @Test
    default void afterTheEndOnlyKeptSpinsRemainAndOnlyANewKeyIsRefused(Rig rig) {
        SpinEngine engine = rig.start(rig.daily(1).endsAt(START.plus(DAY)));
        engine.grant(UID, Grant.kept("order", 5));
        engine.grant(UID, Grant.forCycle("invite", 2));
        rig.advance(DAY);

        assertRefused(Reason.CAMPAIGN_CLOSED, () -> engine.grant(UID, Grant.kept("late", 1)));
        assertThat(engine.grant(UID, Grant.kept("order", 5))).isEqualTo(GrantOutcome.REPLAYED);
        assertSpins(engine, 0, 0, 5, 0);
        assertThat(engine.revoke(UID, "order")).isEqualTo(new Revocation(5, 0));
        assertThat(engine.operator().reconcile().spins()).isEqualTo(new Reconciliation.Spins(8, 0, 1, 5, 2));
    }

    @Test
    default void grantsAndRefundsNeverTakeTheTapLock(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign(), (uid, call) -> {
            throw new AssertionError("The lock was asked");
        });

        assertThat(engine.grant(UID, Grant.kept("order", 5))).isEqualTo(GrantOutcome.APPLIED);
        assertThat(engine.revoke(UID, "order")).isEqualTo(new Revocation(5, 0));
    }

    private static GrantOutcome invite(SpinEngine engine, String key) {
        return engine.grant(UID, Grant.forCycle(key, 3).reason("invite"));
    }
}
