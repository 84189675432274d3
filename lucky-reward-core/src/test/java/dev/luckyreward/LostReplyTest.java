package dev.luckyreward;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.luckyreward.FaultyRepository.Fault;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Campaigns;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class LostReplyTest extends EngineFixture {
    /** Long enough to reach the commit on a busy machine, and it passes in full. */
    private static final Duration DEADLINE = Duration.ofSeconds(1);

    private final SpinEngine engine = playing();
    private final List<Change> decided = decisions();

    @Test
    void theStoredWinComesBackWithNoSecondDraw() {
        repository.next(Fault.REPLY_LOST);

        SpinResult won = engine.spin(UID, "test");

        assertStoredOnce(engine, won);
        assertThat(drawnIds()).containsExactly(won.spinId());
    }

    @Test
    void aWinThatIsPurgedBeforeItIsLookedForIsNotReportedAsUnwritten() {
        SpinEngine purger = SpinEngine.builder(CAMPAIGN, store, realLock)
                .deadline(Duration.ofMinutes(1))
                .clock(() -> NOON.plus(Duration.ofDays(3)))
                .build();
        repository.next(Fault.REPLY_LOST, Fault.STORE_DOWN);
        int calls = repository.calls();
        Background<OutcomeUnknownException> spin = Background.start(
                () -> catchThrowableOfType(OutcomeUnknownException.class, () -> engine.spin(UID, "test")));
        Background.eventually("it is looking", () -> repository.calls() > calls + 4);
        try (PayoutDispatcher dispatcher = purger.payouts(payout -> {}).build()) {
            dispatcher.drain();
        }
        assertThat(purger.operator().purgeBefore(NOON.plusSeconds(1))).isEqualTo(2);

        repository.next(Fault.NONE);

        assertThat(spin.get().spinIds()).isEqualTo(drawnIds());
    }

    @Test
    void aChestComesBackToo() {
        repository.next(Fault.REPLY_LOST);

        SpinResult won = engine.openChest(7, "test");

        assertThat(engine.records(7, 10)).extracting(SpinRecord::reward).containsExactly(won.reward());
    }

    @Test
    void aCommitThatNeverArrivedIsReportedAsNothingWrittenAndNotDrawnAgain() {
        repository.next(Fault.COMMIT_LOST);

        assertNothingWritten(() -> engine.spin(UID, "test"));

        assertUnspent(engine);
        assertThat(drawnIds()).hasSize(1);
    }

    @Test
    void findingNothingRewritesThePlayerSoThatACommitInFlightCannotFollow() {
        repository.next(Fault.COMMIT_LOST);

        assertNothingWritten(() -> engine.openChest(7, "test"));

        assertThat(decided).hasSize(2).endsWith(Change.of(PlayerState.blank(7)));
    }

    @Test
    void theSearchOutlastsAnOutageAndKeepsTheLockMeanwhile() {
        repository.next(Fault.REPLY_LOST, Fault.STORE_DOWN);
        int calls = repository.calls();
        Background<SpinResult> spin = Background.start(() -> engine.spin(UID, "test"));
        Background.eventually("it has asked several times", () -> repository.calls() > calls + 4);

        assertThat(lockIsFree()).isFalse();
        repository.next(Fault.NONE);

        assertStoredOnce(engine, spin.get());
        assertThat(lockIsFree()).isTrue();
    }

    @Test
    void anOutageUntilTheDeadlineLeavesTheOutcomeUnknownWithEveryId() {
        SpinEngine hasty = builder().deadline(DEADLINE).build();
        repository.next(Fault.REPLY_LOST, Fault.STORE_DOWN);

        OutcomeUnknownException doubt =
                catchThrowableOfType(OutcomeUnknownException.class, () -> hasty.spin(UID, "test", 3));

        assertThat(doubt.mayHaveWritten()).isTrue();
        assertThat(doubt.spinIds()).hasSize(3).isEqualTo(drawnIds());
        assertThat(engine.records(UID, 3)).extracting(SpinRecord::spinId).hasSameElementsAs(doubt.spinIds());
        assertThat(lockIsFree()).isTrue();
    }

    @Test
    void aReplyThatNeverComesLeavesTheOutcomeUnknownWithTheId() {
        SpinEngine hasty = builder().deadline(DEADLINE).build();
        CompletableFuture<Boolean> gate = holdReplies();

        OutcomeUnknownException doubt =
                catchThrowableOfType(OutcomeUnknownException.class, () -> hasty.spin(UID, "test"));
        gate.complete(true);

        assertThat(doubt.spinIds())
                .containsExactly(engine.records(UID, 1).get(0).spinId());
    }

    @Test
    void aChestThatAnotherNodeOpenedUnderTheSameIdIsNotMistakenForOurs() {
        SpinEngine other = SeededRolls.on(otherNode(), 1).build();
        SpinEngine ours = SeededRolls.on(builder(), 2).build();
        repository.next(Fault.COMMIT_LOST);
        beforeTheSearch(() -> other.openChest(7, "other"));

        assertNothingWritten(() -> ours.openChest(7, "test"));

        assertThat(engine.records(7, 10)).extracting(SpinRecord::source).containsExactly("other");
    }

    @Test
    void aChestWithTheSameRollsAndAnotherPrizeIsNotMistakenForOurs() {
        Campaign lastGold = Campaigns.wheel(
                        Campaigns.blank("gold", 1).stock(1).fallback("miss"), Campaigns.blank("miss", 0))
                .dailySpins(5, ZoneOffset.UTC, LocalTime.MIDNIGHT)
                .version(2)
                .build();
        engine.operator().publish(lastGold);
        SpinEngine other = otherNode().build();
        repository.next(Fault.COMMIT_LOST);
        beforeTheSearch(() -> {
            other.openChest(8, "test");
            other.openChest(7, "test");
        });

        assertNothingWritten(() -> engine.openChest(7, "test"));

        assertThat(engine.records(7, 10)).extracting(SpinRecord::prizeId).containsExactly("miss");
    }

    @Test
    void aPlayerErasedMeanwhileLeavesTheOutcomeUnknown() {
        SpinEngine other = otherNode().build();
        repository.next(Fault.REPLY_LOST);
        beforeTheSearch(() -> other.operator().erase(7));

        assertThatThrownBy(() -> engine.openChest(7, "test"))
                .isInstanceOf(OutcomeUnknownException.class)
                .hasMessageContaining("auto_first:7:1");
    }

    @Test
    void aCommittedPauseIsNotDeniedBecauseTheReadAfterItFails() {
        repository.failCampaignReads();

        engine.operator().pause();

        assertThat(SpinEngine.builder(CAMPAIGN, store, realLock)
                        .build()
                        .operator()
                        .state())
                .isEqualTo(CampaignState.PAUSED);
    }

    @Test
    void aGrantInDoubtSaysSoAndIsSafeToRepeat() {
        repository.next(Fault.REPLY_LOST);

        assertThatThrownBy(() -> engine.grant(UID, Grant.kept("order", 2))).isInstanceOf(OutcomeUnknownException.class);

        assertThat(engine.grant(UID, Grant.kept("order", 2))).isEqualTo(GrantOutcome.REPLAYED);
        assertThat(engine.status(UID).keptSpins()).isEqualTo(2);
    }

    @Test
    void aDecisionThatRunsAgainGetsTheSameRollsIdsAndPayoutKeys() {
        engine.grant(UID, Grant.kept("order", 45));
        decided.clear();
        repository.next(Fault.RERUN);

        List<SpinResult> won = engine.spin(UID, "test", 50);

        assertThat(decided).hasSize(2).containsOnly(decided.get(0));
        assertThat(won).extracting(SpinResult::spinId).hasSize(50).doesNotHaveDuplicates();
    }

    private SpinEngine.Builder otherNode() {
        return SpinEngine.builder(CAMPAIGN, store, SpinLock.inProcess())
                .clock(() -> now)
                .deadline(Duration.ofMinutes(1));
    }

    /** Only an update without a fault is wrapped, and the first such is the search. */
    private void beforeTheSearch(Runnable action) {
        repository.around(update -> {
            action.run();
            return update.get();
        });
    }

    private List<String> drawnIds() {
        return decided.stream()
                .flatMap(change -> change.records().stream())
                .map(SpinRecord::spinId)
                .toList();
    }

    @Test
    void aLateAttemptToFindOutCannotOverruleTheOneThatAnswered() {
        List<SpinRepository.Decision> decisions = new CopyOnWriteArrayList<>();
        repository.deciding(decision -> {
            decisions.add(decision);
            return decision;
        });
        SpinRepository beforeTheSpin = SpinRepository.inMemory();
        repository.around(update -> decisions.size() == 2
                ? CompletableFuture.failedFuture(new IllegalStateException("The first attempt is cut off"))
                : update.get()
                        .thenCompose(size -> beforeTheSpin.update(
                                "wheel", UID, decisions.get(1), Call.within(Duration.ofMinutes(1)))));
        repository.next(Fault.REPLY_LOST);

        assertStoredOnce(engine, engine.spin(UID, "test"));
        assertThat(decisions).hasSize(3);
    }
}
