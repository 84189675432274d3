package dev.luckyreward.internal.engine;

import static dev.luckyreward.contract.Checks.assertConflict;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.Grant;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.contract.Relay;
import dev.luckyreward.contract.Rig;
import dev.luckyreward.contract.Waiting;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.port.TextIdStore;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Rig.InMemory.class)
class TextIdsTest {
    private final AtomicInteger storeCalls = new AtomicInteger();
    private final List<Payout> paid = new CopyOnWriteArrayList<>();
    private volatile boolean down;
    private LuckyReward events;

    @BeforeEach
    void start(Rig rig) {
        events = rig.entryPoint(
                new Relay(rig.store) {
                    @Override
                    public Optional<TextIdStore> textIds() {
                        storeCalls.incrementAndGet();
                        if (down) {
                            throw new UnavailableException("down");
                        }
                        return super.textIds();
                    }
                },
                Duration.ofMinutes(1));
    }

    @Test
    void aNodeRemembersAnIdUntilFiftyThousandOthersHaveCome() {
        long uid = events.uid("first");
        IntStream.range(1, 50_000).forEach(i -> events.uid("id " + i));
        storeCalls.set(0);
        assertThat(events.uid("first")).isEqualTo(uid);
        assertThat(storeCalls).hasValue(0);

        events.uid("one too many");
        storeCalls.set(0);
        assertThat(events.uid("first")).isEqualTo(uid);
        assertThat(storeCalls).hasValue(1);
    }

    @Test
    void anAccountThatAnotherNodeErasedHasItsTextAgainWithinAMinuteOfPlay(Rig rig) {
        long uid = events.uid("ann");
        rig.entryPoint().erase(uid);
        rig.advance(Duration.ofMinutes(1));

        assertThat(events.uid("ann")).isEqualTo(uid);
        assertThat(events.textId(uid)).hasValue("ann");
    }

    @Test
    void aPlayerHasAHundredIdsAtMost() {
        IntStream.range(1, 100).forEach(i -> events.link("guest", "device " + i));

        assertThat(events.link("guest", "device 1")).isEqualTo(events.uid("guest"));
        assertConflict("100 text ids", () -> events.link("guest", "device 100"));
    }

    @Test
    void aLinkToAnAccountThatHasAUidSaysWhichIdIsAtFault() {
        events.uid("account");

        assertConflict("The account's id", () -> events.link("a guest who never played", "account"));
    }

    @Test
    void numericUidsNeverTouchTheStoreOfTextIds(Rig rig) {
        SpinEngine engine = win(rig, UID);

        rig.dispatcher(events.payouts(paid::add)).drain();
        events.exportPlayer(UID);
        engine.operator().erase(UID);

        assertThat(paid).hasSize(1);
        assertThat(storeCalls).hasValue(0);
    }

    @Test
    void aHostWithNoTextIdsMayUseAnyNumber(Rig rig) {
        long hashed = -6_000_000_000_000_000L;
        SpinEngine engine = win(rig, hashed);

        rig.dispatcher(engine.payouts(paid::add)).drain();

        assertThat(paid).singleElement().returns(hashed, Payout::uid).returns("", Payout::textId);
    }

    @Test
    void onlyAPlayersFirstWriteAsksForTheText(Rig rig) {
        long uid = events.uid("ann");
        SpinEngine engine = win(rig, uid);
        storeCalls.set(0);

        engine.grant(uid, Grant.kept("gift", 1));
        engine.spin(uid, WEB);

        assertThat(storeCalls).hasValue(0);
    }

    @Test
    void aPayoutThatThisNodeWinsHasItsText(Rig rig) {
        rig.dispatcher(events.payouts(paid::add)).start();

        win(rig, events.uid("ann"));

        Waiting.eventually("it is paid", () -> !paid.isEmpty());
        assertThat(paid).extracting(Payout::textId).containsExactly("ann");
    }

    @Test
    void aPayoutWaitsWhileItsTextCannotBeReadAndLosesNoAttempt(Rig rig) {
        win(rig, events.uid("ann"));
        PayoutDispatcher dispatcher = rig.dispatcher(events.payouts(paid::add));
        down = true;
        assertThatThrownBy(dispatcher::drain).isInstanceOf(UnavailableException.class);
        assertThat(paid).isEmpty();

        down = false;
        dispatcher.drain();

        assertThat(paid).singleElement().returns("ann", Payout::textId).returns(1, Payout::attempts);
    }

    private SpinEngine win(Rig rig, long uid) {
        SpinEngine engine = events.publish(rig.campaign().wheel(GEMS).build());
        rig.join(engine, uid, 1);
        engine.spin(uid, WEB);
        return engine;
    }
}
