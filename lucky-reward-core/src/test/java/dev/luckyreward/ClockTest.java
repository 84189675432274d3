package dev.luckyreward;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.luckyreward.FaultyRepository.Fault;
import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Campaigns;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutDispatcher;
import java.time.Clock;
import java.time.Duration;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClockTest extends EngineFixture {
    @Test
    void eachCallReadsTheClockOnceEvenIfItsDecisionRunsAgainOrItsReplyIsLost() {
        AtomicInteger reads = new AtomicInteger();
        SpinEngine engine =
                builder().clock(() -> NOON.plusSeconds(reads.incrementAndGet())).build();
        List<Runnable> calls = List.of(
                () -> engine.operator().importPlayer(UID, PlayerImport.withKeptSpins(1)),
                () -> engine.openChest(UID, "test"),
                () -> engine.spin(UID, "test", 3),
                () -> engine.grant(UID, Grant.kept("order", 1)),
                () -> engine.revoke(UID, "order"),
                () -> engine.status(UID),
                () -> engine.odds(UID),
                () -> {
                    repository.next(Fault.REPLY_LOST);
                    engine.spin(UID, "test");
                });

        for (Runnable call : calls) {
            repository.next(Fault.RERUN);
            int before = reads.get();
            call.run();
            assertThat(reads).as("call %d", calls.indexOf(call)).hasValue(before + 1);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"P365D", "P-365D", "PT90S", "PT-90S"})
    void aSystemClockFarFromTheStoresWritesNothingAndStillReads(Duration error) {
        repository.clockError(error);
        SpinEngine engine = builder(CAMPAIGN).build();

        assertRefusedForItsClock(() -> engine.openChest(UID, "test"));
        assertRefusedForItsClock(() -> engine.spin(UID, "test"));
        assertRefusedForItsClock(() -> engine.grant(UID, Grant.kept("order", 1)));
        assertRefusedForItsClock(() -> engine.revoke(UID, "order"));
        assertRefusedForItsClock(() -> engine.operator().importPlayer(UID, PlayerImport.withKeptSpins(1)));
        assertRefusedForItsClock(() -> engine.operator().redriveAll());

        assertThat(engine.operator().exportPlayer(UID).state().sequence()).isZero();
        assertThat(engine.status(UID).spinAvailable()).isEqualTo(5);
        assertThat(lockIsFree()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"PT30S", "PT-30S"})
    void aSmallDifferenceIsTolerated(Duration error) {
        repository.clockError(error);

        assertThat(builder(CAMPAIGN).build().openChest(UID, "test").cycleId()).isEqualTo(1);
    }

    @Test
    void theSystemClockIsCheckedInAnyGuiseAndAnyOtherIsBelieved() {
        repository.clockError(Duration.ofDays(365));

        for (InstantSource system :
                List.of(InstantSource.system(), Clock.systemUTC(), Clock.system(ZoneId.of("Asia/Tokyo")))) {
            assertRefusedForItsClock(() -> builder().clock(system).build().openChest(UID, "test"));
        }
        assertThat(builder()
                        .clock(Clock.fixed(NOON, ZoneOffset.UTC))
                        .build()
                        .openChest(UID, "test")
                        .cycleId())
                .isEqualTo(1);
    }

    @Test
    void writingResumesWithNoRestartOnceTheClocksAgree() {
        repository.clockError(Duration.ofDays(365));
        SpinEngine engine = builder(CAMPAIGN).build();
        assertRefusedForItsClock(() -> engine.openChest(UID, "test"));

        repository.clockError(Duration.ZERO);

        Background.eventually(
                "a chest opens",
                () -> catchThrowableOfType(SetupException.class, () -> engine.openChest(UID, "test")) == null);
        assertThat(engine.status(UID).chestOpened()).isTrue();
    }

    @Test
    void aDispatcherOnAWrongClockClaimsNothing() {
        Campaign paying =
                Campaigns.wheel(Prize.of("gems", 1, Reward.asset("gem", 5))).build();
        builder(paying).build().openChest(UID, "test");
        repository.clockError(Duration.ofDays(365));
        SpinEngine engine = builder(paying).build();

        try (PayoutDispatcher dispatcher = engine.payouts(payout -> {}).build()) {
            assertRefusedForItsClock(dispatcher::drain);
        }

        assertThat(engine.operator().exportPlayer(UID).payouts())
                .extracting(Payout::attempts)
                .containsExactly(0);
    }

    @Test
    void aNodeWhoseClockStandsStillLearnsOfAPauseByItself() {
        SpinEngine engine = playing();

        builder().build().operator().pause();

        Background.eventually("it is paused", () -> engine.status(UID).campaignState() == CampaignState.PAUSED);
    }

    private static void assertRefusedForItsClock(Runnable call) {
        assertThatExceptionOfType(SetupException.class)
                .isThrownBy(call::run)
                .withMessageContaining("clock")
                .matches(fault -> !fault.mayHaveWritten());
    }
}
