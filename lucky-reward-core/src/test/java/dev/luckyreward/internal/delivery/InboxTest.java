package dev.luckyreward.internal.delivery;

import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.SECOND;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static dev.luckyreward.contract.Waiting.done;
import static dev.luckyreward.contract.Waiting.eventually;
import static dev.luckyreward.contract.Waiting.inBackground;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.FaultyRepository;
import dev.luckyreward.FaultyRepository.Fault;
import dev.luckyreward.Grant;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.OutcomeUnknownException;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.contract.PayoutTap;
import dev.luckyreward.contract.Rig;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PayoutClaim;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A win goes straight to its node's dispatcher, but only if that delays nothing. The clock stands, so no lease ends. */
@ExtendWith(Rig.InMemory.class)
class InboxTest {
    private final Queue<Payout> sent = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<Boolean> release = new CompletableFuture<>();

    @Test
    void whatWaitsBehindAHungHandlerGoesToAnotherNodeAndLaterWinsAreNotLeased(Rig rig) {
        SpinEngine other = rig.owing(0);
        PayoutTap tap = new PayoutTap(rig.store);
        SpinEngine engine = tap.node(rig);
        tap.start(rig, engine.payouts(payout -> release.join()).concurrency(1));

        engine.spin(UID, WEB, 3);
        PayoutDispatcher elsewhere = rig.dispatcher(other.payouts(sent::add));
        eventually("another node has paid two", () -> elsewhere.drain() >= 0 && sent.size() == 2);
        engine.spin(UID, WEB);

        assertThat(elsewhere.drain()).isOne();
        assertThat(sent).extracting(Payout::attempts).containsOnly(1);
        release.complete(true);
        eventually("all are paid", () -> other.operator().payoutBacklog().pending() == 0);
        eventually("it takes wins again", () -> isLeasedAtOnce(engine, tap));
    }

    @Test
    void aDispatcherThatWaitsForTheStoreIsSoonGivenNoMore(Rig rig) {
        rig.owingIn(rig.id, 0);
        PayoutTap tap = new PayoutTap(rig.store) {
            @Override
            public CompletableFuture<?> settle(List<PayoutClaim> claims, Call call) {
                return release.thenCompose(open -> super.settle(claims, call));
            }
        };
        LuckyReward node = rig.entryPoint(tap, Duration.ofMinutes(1));
        tap.start(rig, node.payouts(sent::add));

        eventually("a win is left to others", () -> {
            node.engine(rig.id).grant(UID, Grant.kept("more-" + tap.added.size(), 1));
            return !isLeasedAtOnce(node.engine(rig.id), tap);
        });
        assertThat(tap.added).hasSizeLessThan(1_000);
        release.complete(true);
    }

    @Test
    void aDispatcherOfAnotherCampaignOrOneThatIsClosedOrNotStartedLeasesNothing(Rig rig) {
        rig.owing(0);
        PayoutTap tap = new PayoutTap(rig.store);
        LuckyReward node = rig.entryPoint(tap, Duration.ofMinutes(1));
        tap.start(rig, node.payouts(sent::add)).close();
        tap.start(rig, node.publish(rig.campaign("other").build()).payouts(sent::add));
        PayoutDispatcher idle = rig.dispatcher(node.payouts(sent::add));

        assertThat(isLeasedAtOnce(node.engine(rig.id), tap)).isFalse();
        assertThat(idle.drain()).isOne();
    }

    @Test
    void aWinWhoseCommitEndsAfterTheDispatcherHasClosedIsGivenBack(Rig rig) {
        SpinEngine other = rig.owing(0);
        PayoutTap tap = new PayoutTap(rig.store) {
            @Override
            public CompletableFuture<Integer> update(String campaignId, long uid, Decision decision, Call call) {
                return super.update(campaignId, uid, decision, call).thenCombine(release, (size, open) -> size);
            }
        };
        SpinEngine engine = tap.node(rig);
        PayoutDispatcher closing = tap.start(rig, engine.payouts(payout -> {}));
        CompletableFuture<?> spin = inBackground(() -> engine.spin(UID, WEB));
        eventually("it is stored", () -> other.operator().payoutBacklog().pending() == 1);
        PayoutDispatcher elsewhere = rig.dispatcher(other.payouts(sent::add));
        assertThat(elsewhere.drain()).isZero();

        closing.close();
        release.complete(true);
        done(spin);

        assertThat(elsewhere.drain()).isOne();
    }

    @Test
    void aWinIsPaidIfAndOnlyIfItsCommitArrivedWhateverTheCallerHeard(Rig rig) {
        SpinEngine other = rig.owing(0);
        FaultyRepository faulty = new FaultyRepository(rig.store);
        PayoutTap tap = new PayoutTap(faulty);
        SpinEngine engine = rig.node(rig.daily(200).wheel(GEMS), tap, Rig.ADMITS_EVERYONE)
                .deadline(SECOND)
                .build();
        tap.start(rig, engine.payouts(sent::add));

        faulty.next(Fault.COMMIT_LOST);
        assertThatThrownBy(() -> engine.spin(UID, WEB)).isInstanceOf(UnavailableException.class);
        for (Fault fault : List.of(Fault.COMMIT_LOST, Fault.REPLY_LOST)) {
            faulty.next(fault, Fault.STORE_DOWN);
            assertThatThrownBy(() -> engine.spin(UID, WEB)).isInstanceOf(OutcomeUnknownException.class);
        }
        for (Fault fault : List.of(Fault.REPLY_LOST, Fault.RERUN)) {
            faulty.next(fault);
            engine.spin(UID, WEB);
        }

        eventually("all are paid", () -> other.operator().payoutBacklog().pending() == 0);
        assertThat(sent)
                .extracting(Payout::key)
                .hasSize(3)
                .containsExactlyInAnyOrderElementsOf(other.operator().exportPlayer(UID).payouts().stream()
                        .map(Payout::key)
                        .toList());
    }

    private static boolean isLeasedAtOnce(SpinEngine engine, PayoutTap tap) {
        engine.spin(UID, WEB);
        return tap.added.get(tap.added.size() - 1).dueAt().isAfter(START);
    }
}
