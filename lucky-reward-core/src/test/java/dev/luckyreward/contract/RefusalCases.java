package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertBadInput;
import static dev.luckyreward.contract.Checks.assertConflict;
import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.assertSpins;
import static dev.luckyreward.contract.Rig.CROWN;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.MILLI;
import static dev.luckyreward.contract.Rig.SECOND;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static dev.luckyreward.contract.Waiting.await;
import static dev.luckyreward.contract.Waiting.done;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.CampaignState;
import dev.luckyreward.Grant;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinListener;
import dev.luckyreward.SpinListener.Operation;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.SpinResult;
import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Refusals and bad input, neither of which writes anything. */
interface RefusalCases {
    @Test
    default void eachRefusalGivesWayToTheOneBeforeIt(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign().target(110, CROWN).endsAt(START.plus(DAY)));
        assertRefused(Reason.CHEST_NOT_OPENED, () -> engine.spin(UID, WEB));

        engine.openChest(UID, WEB);
        assertRefused(Reason.CHEST_ALREADY_OPENED, () -> engine.openChest(UID, WEB));
        assertRefused(Reason.NO_SPINS, () -> engine.spin(UID, WEB));

        engine.grant(UID, Grant.kept("order", 1));
        engine.spin(UID, WEB);
        assertBothRefused(Reason.CYCLE_COMPLETE, engine);

        engine.operator().pause();
        assertBothRefused(Reason.CAMPAIGN_PAUSED, engine);

        rig.advance(DAY);
        assertBothRefused(Reason.CAMPAIGN_CLOSED, engine);

        rig.dispatcher(engine.payouts(payout -> {})).drain();
        engine.operator().erase(UID);
        assertBothRefused(Reason.PLAYER_ERASED, engine);

        assertThat(await(call -> rig.lock.tryAcquire(UID, call)).isPresent()).isTrue();
        assertBothRefused(Reason.SPIN_IN_PROGRESS, engine);
    }

    @Test
    default void aRefusalStoresNeitherANewPlayerNorARollover(Rig rig) {
        SpinEngine engine = rig.playing(rig.daily(1), 0);
        PlayerExport before = engine.operator().exportPlayer(UID);
        rig.advance(CYCLE);

        assertRefused(Reason.CHEST_NOT_OPENED, () -> engine.spin(UID, WEB));
        assertRefused(Reason.CHEST_NOT_OPENED, () -> engine.spin(UID + 1, WEB));

        assertThat(engine.operator().exportPlayer(UID)).isEqualTo(before);
        assertThat(engine.operator().reconcile().players()).isEqualTo(1);
    }

    @Test
    default void aCampaignRunsFromItsStartToJustBeforeItsEnd(Rig rig) {
        Instant start = START.plus(SECOND);
        Instant end = start.plus(DAY);
        SpinEngine engine = rig.start(rig.daily(2).startsAt(start).endsAt(end));

        rig.setTime(start.minus(MILLI));
        assertBothRefused(Reason.CAMPAIGN_CLOSED, engine);
        assertThat(engine.status(UID).campaignState()).isEqualTo(CampaignState.NOT_STARTED);
        assertSpins(engine, 0, 0, 0, 0);

        rig.setTime(start);
        engine.openChest(UID, WEB);
        assertThat(engine.status(UID).cycleEndsAt()).isEqualTo(end);
        rig.setTime(end.minus(MILLI));
        assertThat(engine.spin(UID, WEB).spinAvailable()).isEqualTo(1);

        rig.setTime(end);
        assertBothRefused(Reason.CAMPAIGN_CLOSED, engine);
        assertThat(engine.operator().state()).isEqualTo(CampaignState.ENDED);
        assertSpins(engine, 0, 0, 0, 0);
    }

    @Test
    default void aSecondTapIsRefusedWithoutReachingTheStore(Rig rig) {
        SpinEngine other = rig.playing(rig.campaign(), 5);
        Gate gate = new Gate(rig.store);
        SpinEngine engine = rig.node(rig.campaign(), gate, rig.lock).build();
        CompletableFuture<SpinResult> first = gate.hold(() -> engine.spin(UID, WEB));

        assertThatThrownBy(() -> engine.spin(UID, WEB)).hasMessage("Spin is in progress, please try again");
        assertRefused(Reason.SPIN_IN_PROGRESS, () -> other.spin(UID, WEB));
        assertThat(gate.arrivals()).isEqualTo(1);

        gate.open();
        assertThat(done(first).spinAvailable()).isEqualTo(4);
        assertThat(other.spin(UID, WEB).spinAvailable()).isEqualTo(3);
    }

    @Test
    default void badInputIsNamedAndWritesNothing(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 200);
        PlayerExport before = engine.operator().exportPlayer(UID);

        assertBadInput("source must not be null", () -> engine.spin(UID, null));
        assertBadInput("source must not be null", () -> engine.openChest(UID + 1, null));
        assertBadInput("source has 65 characters", () -> engine.spin(UID, "x".repeat(65)));
        assertBadInput("source has a NUL", () -> engine.spin(UID, "a\0b"));
        assertBadInput("unpaired surrogate", () -> engine.spin(UID, "🎡".substring(0, 1)));
        assertBadInput("count must be from 1 to 100, not 0", () -> engine.spin(UID, WEB, 0));
        assertBadInput("count must be from 1 to 100, not 101", () -> engine.spin(UID, WEB, 101));
        assertBadInput("limit must be from 1 to 1000, not 0", () -> engine.records(UID, 0));
        assertBadInput("limit must be from 1 to 1000, not 1001", () -> engine.records(UID, 1_001));
        for (long spins : new long[] {0, -1, Grant.MAX_SPINS + 1, Long.MAX_VALUE}) {
            assertBadInput("spins must be from 1", () -> engine.grant(UID, Grant.kept("order", spins)));
        }
        assertBadInput("key must not be empty", () -> engine.grant(UID, Grant.forCycle("", 1)));
        assertBadInput("key has 201 characters", () -> engine.grant(UID, Grant.kept("k".repeat(201), 1)));
        assertBadInput(
                "reason has 65", () -> engine.grant(UID, Grant.kept("k", 1).reason("r".repeat(65))));
        assertBadInput("key must not be empty", () -> engine.revoke(UID, ""));
        assertBadInput("key has 201 characters", () -> engine.revoke(UID, "k".repeat(201)));

        assertThat(engine.operator().exportPlayer(UID)).isEqualTo(before);
        assertThat(engine.operator().reconcile().players()).isEqualTo(1);
    }

    @Test
    default void aBrokenOrForeignCursorIsRefused(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 0);
        String cursor = engine.records(UID, 1).get(0).cursor();

        for (String broken :
                List.of("", cursor.substring(1), cursor + "0", "1" + cursor.substring(1), "z" + cursor.substring(1))) {
            assertBadInput("cursor", () -> engine.records(UID, 1, broken));
        }
        assertBadInput("cursor must not be null", () -> engine.records(UID, 1, null));
        assertBadInput("another player", () -> engine.records(UID + 1, 1, cursor));
    }

    @Test
    default void aSpinThatCouldOverflowMyAmountIsRefused(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 2);
        PlayerState state = rig.stored(UID);
        long limit = 9_000_000_000_000_000_000L;
        PlayerState.CurrentCycle rich =
                new PlayerState.CurrentCycle(1, PlayerState.Phase.PLAYING, START.plus(CYCLE), limit, null);
        rig.write(
                Change.of(new PlayerState(UID, state.sequence(), START, 0, state.spins(), rich, Map.of(), "", false)));

        assertThat(engine.spin(UID, WEB).myAmount()).isEqualTo(limit + 10);

        assertConflict("overflow", () -> engine.spin(UID, WEB));
        assertSpins(engine, 0, 0, 1, 0);
    }

    @Test
    default void theListenerHearsEachOutcomeAndCannotHurtACall(Rig rig) {
        List<String> heard = new ArrayList<>();
        SpinListener listener = new SpinListener() {
            @Override
            public void callEnded(Operation operation, String outcome, Duration latency) {
                heard.add(operation + " " + outcome);
            }

            @Override
            public void committed(int batchSize) {
                heard.add("batch of " + batchSize);
                if (heard.size() == 1) {
                    throw new IllegalStateException("A listener that is broken on purpose");
                }
            }
        };
        SpinEngine engine =
                rig.node(rig.campaign(), rig.store, rig.lock).listener(listener).build();

        engine.openChest(UID, WEB);
        assertRefused(Reason.NO_SPINS, () -> engine.spin(UID, WEB));
        engine.grant(UID, Grant.kept("order", 1));
        assertConflict("another player", () -> engine.revoke(UID + 1, "order"));
        engine.operator().importPlayer(UID + 1, PlayerImport.withKeptSpins(1));

        assertThat(heard)
                .containsExactly(
                        "batch of 1",
                        "OPEN_CHEST OK",
                        "SPIN NO_SPINS",
                        "batch of 1",
                        "GRANT OK",
                        "REVOKE CONFLICT",
                        "batch of 1",
                        "IMPORT OK");
    }

    private static void assertBothRefused(Reason reason, SpinEngine engine) {
        assertRefused(reason, () -> engine.openChest(UID, WEB));
        assertRefused(reason, () -> engine.spin(UID, WEB));
    }
}
