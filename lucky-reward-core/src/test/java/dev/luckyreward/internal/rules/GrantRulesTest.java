package dev.luckyreward.internal.rules;

import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.assertSpins;
import static dev.luckyreward.contract.Rig.CROWN;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.MISS;
import static dev.luckyreward.contract.Rig.START;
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
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.contract.Rig;
import dev.luckyreward.port.SpinLock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Spins that the host gives, and refunds of them. */
@ExtendWith(Rig.InMemory.class)
class GrantRulesTest {
    @Test
    void aCycleGrantWaitsForTheNextChestHoweverLongThatTakes(Rig rig) {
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
    void aCycleGrantAfterTheTargetWaitsForTheNextChest(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign().target(110, CROWN), 0);
        engine.grant(UID, Grant.forCycle("during", 2));
        engine.spin(UID, WEB);

        engine.grant(UID, Grant.forCycle("after", 3));

        assertSpins(engine, 0, 1, 0, 3);
        rig.advance(CYCLE);
        assertThat(engine.openChest(UID, WEB).spinAvailable()).isEqualTo(3);
    }

    @Test
    void grantsAfterTheTargetCountAgainstTheNextCyclesCap(Rig rig) {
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
    void startingANewCycleForgetsGrantsButNotWins(Rig rig) {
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
    void grantsWorkBeforeTheStartAndDuringAPause(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign().startsAt(START.plus(DAY)));
        assertThat(engine.grant(UID, Grant.kept("early", 1))).isEqualTo(GrantOutcome.APPLIED);
        rig.advance(DAY);
        engine.operator().pause();

        assertThat(engine.grant(UID, Grant.kept("paused", 2))).isEqualTo(GrantOutcome.APPLIED);

        assertSpins(engine, 0, 0, 3, 0);
    }

    @Test
    void afterTheEndOnlyKeptSpinsRemainAndOnlyANewKeyIsRefused(Rig rig) {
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
    void spendingSkipsAGrantThatWasRefunded(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 0);
        List.of("a", "b", "c").forEach(key -> engine.grant(UID, Grant.kept(key, 3)));
        engine.spin(UID, WEB);
        assertThat(engine.revoke(UID, "b")).isEqualTo(new Revocation(3, 0));

        engine.spin(UID, WEB, 3);

        assertThat(engine.revoke(UID, "a")).isEqualTo(new Revocation(0, 3));
        assertThat(engine.revoke(UID, "c")).isEqualTo(new Revocation(2, 1));
    }

    @Test
    void aRefundLeavesTheSpinsThatItsGrantWon(Rig rig) {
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
    void lapsedSpinsAreAShortfallAndDoNotCostALaterGrant(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 0);
        engine.grant(UID, Grant.forCycle("old", 3));
        rig.advance(CYCLE);
        engine.grant(UID, Grant.forCycle("new", 4));

        assertThat(engine.revoke(UID, "old")).isEqualTo(new Revocation(0, 3));

        assertSpins(engine, 0, 0, 0, 4);
    }

    @Test
    void aRefundTellsWaitingSpinsFromThoseOfACompleteCycle(Rig rig) {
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
    void aPreviewGivesTheAnswerOfARevokeAndLeavesNoTrace(Rig rig) {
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

    private static GrantOutcome invite(SpinEngine engine, String key) {
        return engine.grant(UID, Grant.forCycle(key, 3).reason("invite"));
    }
}
