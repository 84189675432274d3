package dev.luckyreward.internal.engine;

import static dev.luckyreward.contract.Checks.assertBadInput;
import static dev.luckyreward.contract.Checks.assertConflict;
import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static dev.luckyreward.contract.Waiting.done;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.Grant;
import dev.luckyreward.GrantOutcome;
import dev.luckyreward.Revocation;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinListener;
import dev.luckyreward.SpinListener.Operation;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.SpinResult;
import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.contract.Gate;
import dev.luckyreward.contract.Rig;
import dev.luckyreward.contract.Waiting;
import dev.luckyreward.port.SpinLock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What the engine does around a decision: the tap lock, bad input and the listener. */
@ExtendWith(Rig.InMemory.class)
class PlayerCallsTest {
    @Test
    void grantsAndRefundsNeverTakeTheTapLock(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign(), (uid, call) -> {
            throw new AssertionError("The lock was asked");
        });

        assertThat(engine.grant(UID, Grant.kept("order", 5))).isEqualTo(GrantOutcome.APPLIED);
        assertThat(engine.revoke(UID, "order")).isEqualTo(new Revocation(5, 0));
    }

    @Test
    void aRepeatOfAnOrderGetsItsResultsWhileAnotherTapHoldsTheLock(Rig rig) {
        SpinEngine engine =
                rig.playing(rig.campaign().wheel(Prize.of("range", 1, Reward.progress(1, 1_000_000_000))), 0);
        List<SpinResult> won = engine.buyAndSpin(UID, WEB, 3, "order");
        assertThat(Waiting.<Optional<SpinLock.Lease>>await(call -> rig.lock.tryAcquire(UID, call)))
                .isPresent();

        assertThat(engine.buyAndSpin(UID, WEB, 3, "order")).isEqualTo(won);

        assertConflict("3 bought spins", () -> engine.buyAndSpin(UID, WEB, 4, "order"));
        assertRefused(Reason.SPIN_IN_PROGRESS, () -> engine.buyAndSpin(UID, WEB, 3, "new"));
        assertThat(engine.records(UID, 99)).hasSize(4);
        assertThat(engine.revoke(UID, "new")).isEqualTo(new Revocation(0, 0));
        assertRefused(Reason.ORDER_REVOKED, () -> engine.buyAndSpin(UID, WEB, 3, "new"));
    }

    @Test
    void aSecondTapIsRefusedWithoutReachingTheStore(Rig rig) {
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
    void badInputIsNamedAndWritesNothing(Rig rig) {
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
    void aBrokenOrForeignCursorIsRefused(Rig rig) {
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
    void theListenerHearsEachOutcomeAndCannotHurtACall(Rig rig) {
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
}
