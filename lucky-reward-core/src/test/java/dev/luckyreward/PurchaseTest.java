package dev.luckyreward;

import static dev.luckyreward.contract.Checks.assertBadInput;
import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Waiting.done;
import static dev.luckyreward.contract.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

import dev.luckyreward.FaultyRepository.Fault;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.books.Payments;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Price;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Tier;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.contract.MemoryWallet;
import dev.luckyreward.payout.Charge;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A purchase's terms, threads and faults. What it stores is in the repository's contract. */
class PurchaseTest extends EngineFixture {
    private static final Prize STEP = Prize.of("step", 1, Reward.progress(1));
    private static final Price HUNDRED_GEMS = Price.of("gem", 100);
    private static final Order ONE = Order.of("order", 1);

    private final MemoryWallet wallet = new MemoryWallet().give(UID, "gem", 1_000);

    private static Campaign.Builder campaign(Wheel wheel) {
        return Campaign.builder("shop")
                .dailySpins(0, ZoneOffset.UTC, LocalTime.MIDNIGHT)
                .wheel(wheel);
    }

    private SpinEngine.Builder shop(Wheel wheel) {
        return builder(campaign(wheel).build()).clock(() -> now).wallet(wallet);
    }

    private SpinEngine.Builder shop(Price price) {
        return shop(Wheel.named("", STEP).price(price));
    }

    private static SpinEngine selling(SpinEngine.Builder shop) {
        return ManualRefunds.on(shop.build());
    }

    private long spent() {
        return 1_000 - wallet.balance(UID, "gem");
    }

    private void refundWhatIsOpen(SpinEngine engine) {
        now = now.plus(Duration.ofHours(1));
        try (PayoutDispatcher dispatcher = engine.payouts(payout -> {}).build()) {
            dispatcher.drain();
        }
    }

    @Test
    void theFirstPriceIsChargedUnlessTheOrderNamesAnother() {
        SpinEngine engine =
                selling(shop(Wheel.named("", STEP).price(HUNDRED_GEMS).price(Price.of("ticket", 1))));
        wallet.give(UID, "ticket", 2);

        engine.purchase(UID, "test", ONE);
        engine.purchase(UID, "test", Order.of("tickets", 2).payWith("ticket"));

        assertRefused(
                Reason.NOT_FOR_SALE,
                () -> engine.purchase(UID, "test", Order.of("coins", 1).payWith("coin")));
        assertThat(wallet.debits)
                .extracting(Charge::asset, Charge::amount)
                .containsExactly(tuple("gem", 100L), tuple("ticket", 2L));
    }

    @Test
    void aWheelWithNoPriceIsNotForSale() {
        SpinEngine engine = selling(shop(Wheel.named("", STEP)));

        assertRefused(Reason.NOT_FOR_SALE, () -> engine.purchase(UID, "test", ONE));
    }

    @Test
    void aPriceOrVersionThatNoLongerHoldsIsRefusedBeforeTheWalletIsAsked() {
        SpinEngine engine = selling(shop(HUNDRED_GEMS.risesBy(10)));
        List<SpinResult> won =
                engine.purchase(UID, "test", ONE.seenPrice("gem", 100).seenVersion(1));

        assertRefused(
                Reason.OFFER_CHANGED,
                () -> engine.purchase(UID, "test", Order.of("next", 1).seenPrice("gem", 100)));
        assertRefused(
                Reason.OFFER_CHANGED,
                () -> engine.purchase(UID, "test", Order.of("next", 1).seenPrice("coin", 110)));
        assertRefused(
                Reason.OFFER_CHANGED,
                () -> engine.purchase(UID, "test", Order.of("next", 1).seenVersion(2)));
        assertRefused(
                Reason.OFFER_CHANGED,
                () -> engine.buyAndSpin(UID, "test", Order.of("next", 1).seenVersion(2)));

        assertThat(engine.purchase(UID, "test", ONE.seenPrice("gem", 100)))
                .as("a repeat")
                .isEqualTo(won);
        assertThat(wallet.debits).hasSize(1);
        assertBadInput("Use purchase", () -> engine.buyAndSpin(UID, "test", ONE.seenPrice("gem", 100)));
    }

    @Test
    void aPriceThatChangesWhileTheWalletIsAskedIsRefunded() {
        SpinEngine engine = selling(shop(HUNDRED_GEMS.firstOfDay(50)));
        engine.purchase(UID, "test", Order.of("first", 1));
        wallet.duringNextDebit(() -> now = now.plus(Duration.ofDays(1)));

        assertRefused(Reason.OFFER_CHANGED, () -> engine.purchase(UID, "test", ONE));
        engine.purchase(UID, "test", ONE);

        assertThat(spent()).isEqualTo(100);
        assertThat(engine.operator().reconcile().discrepancies()).isEmpty();
    }

    @Test
    void twoOpenOrdersCannotBothHaveTheDaysFirstPrice() {
        SpinEngine engine = selling(shop(HUNDRED_GEMS.firstOfDay(50)));
        wallet.loseNextReply();
        assertThatExceptionOfType(OutcomeUnknownException.class).isThrownBy(() -> engine.purchase(UID, "test", ONE));
        engine.purchase(UID, "test", Order.of("other", 1));

        engine.purchase(UID, "test", ONE);

        assertThat(spent()).isEqualTo(150);
        assertThat(engine.operator().reconcile().payments()).isEqualTo(Map.of("gem", new Payments(200, 50)));
    }

    @Test
    void aFreeSpinAsksNoWalletAndComesOnceADay() {
        SpinEngine engine = selling(shop(HUNDRED_GEMS.firstOfDay(0)));

        engine.purchase(UID, "test", ONE);
        assertThat(wallet.debits).isEmpty();
        engine.purchase(UID, "test", Order.of("second", 1));

        assertThat(spent()).isEqualTo(100);
        assertThat(engine.operator().reconcile().discrepancies()).isEmpty();
    }

    @Test
    void whatThePlayerOwnsIsLeftOutAndIsNotChargedFor() {
        SpinEngine engine = selling(shop(Wheel.named(
                                "",
                                Prize.of("hat", 1_000, Reward.asset("hat", 1)).unique(),
                                Prize.of("cape", 1, Reward.asset("cape", 1)).unique())
                        .price(HUNDRED_GEMS)))
                .owning(Set.of("hat"));

        assertRefused(Reason.ALL_OWNED, () -> engine.purchase(UID, "test", Order.of("two", 2)));
        assertThat(engine.purchase(UID, "test", ONE))
                .extracting(SpinResult::prizeId)
                .containsExactly("cape");
        assertThat(wallet.debits).hasSize(1);
    }

    @Test
    void noSpinIsSoldThatAnEmptiedTierCouldLeaveUndrawn() {
        Prize hat = Prize.of("hat", 1, Reward.asset("hat", 1)).unique().tier("rare");
        Prize cape = Prize.of("cape", 1, Reward.asset("cape", 1)).unique().tier("rare");
        SpinEngine engine = selling(shop(
                Wheel.named("", hat, cape, Prize.of("miss", 1, Reward.nothing()).tier("common"))
                        .tiers(Tier.of("rare", 1_000), Tier.of("common", 1))
                        .price(HUNDRED_GEMS)));

        assertRefused(Reason.ALL_OWNED, () -> engine.purchase(UID, "test", Order.of("three", 3)));
        assertRefused(Reason.ALL_OWNED, () -> engine.owning(Set.of("hat")).purchase(UID, "test", Order.of("two", 2)));
        assertThat(wallet.debits).isEmpty();
        assertThat(engine.purchase(UID, "test", Order.of("two", 2))).hasSize(2);
    }

    @Test
    void noSpinIsSoldBeyondTheBoxThatALaterStageEndsWith() {
        Prize miss = Prize.of("miss", 1, Reward.nothing());
        Wheel box =
                Wheel.named("box", Prize.of("hat", 1, Reward.asset("hat", 1)).copies(2));
        SpinEngine engine = selling(builder(campaign(Wheel.named("", miss).price(HUNDRED_GEMS))
                        .wheel(box.afterSpins(3).price(HUNDRED_GEMS))
                        .build())
                .wallet(wallet));

        assertRefused(Reason.BOX_EMPTY, () -> engine.purchase(UID, "test", Order.of("six", 6)));
        assertThat(wallet.debits).isEmpty();
        assertThat(engine.purchase(UID, "test", Order.of("five", 5))).hasSize(5);
    }

    @Test
    void noSpinIsSoldBeyondATargetThatNoCycleFollows() {
        SpinEngine engine = selling(builder(campaign(Wheel.named("", STEP).price(HUNDRED_GEMS))
                        .target(3, Reward.asset("cup", 1))
                        .build())
                .wallet(wallet));
        engine.purchase(UID, "test", ONE);

        assertRefused(Reason.CYCLE_COMPLETE, () -> engine.purchase(UID, "test", Order.of("three", 3)));
        assertThat(engine.purchase(UID, "test", Order.of("two", 2))).hasSize(2);
        assertThat(spent()).isEqualTo(300);
    }

    @Test
    void spinsBeyondATargetAreSoldOnlyIfTheNextCycleTakesThemAtTheirPrice() {
        Wheel wheel = Wheel.named("", STEP).price(HUNDRED_GEMS);
        Supplier<Campaign.Builder> rounds = () -> Campaign.builder("shop")
                .wheel(wheel)
                .withoutChest()
                .cycle(Cycle.perPlayer(Duration.ofDays(3)))
                .target(2, Reward.asset("cup", 1));
        Instant now = Instant.parse("2030-01-01T00:00:00Z");
        Function<Campaign.Builder, List<SpinResult>> buyThree = campaign ->
                TestWheel.of(campaign.build(), now, wallet).engine().purchase(UID, "test", Order.of("three", 3));

        assertRefused(Reason.CYCLE_COMPLETE, () -> buyThree.apply(rounds.get().endsAt(now.plus(Duration.ofDays(3)))));
        assertRefused(
                Reason.CYCLE_COMPLETE,
                () -> buyThree.apply(
                        rounds.get().wheel(Wheel.named("dear", STEP).price(Price.of("gem", 900)))));
        assertThat(wallet.debits).isEmpty();
        assertThat(buyThree.apply(rounds.get().endsAt(now.plus(Duration.ofDays(4)))))
                .hasSize(2);
    }

    @Test
    void reconcileFindsAnOrderThatWasNotChargedItsPrice() {
        SpinEngine engine = selling(shop(HUNDRED_GEMS));
        repository.deciding(decision -> view -> decision.decide(view).map(PurchaseTest::forOneGem));

        engine.purchase(UID, "test", ONE);

        assertThat(engine.operator().reconcile().discrepancies())
                .singleElement()
                .satisfies(
                        found -> assertThat(found.problem()).endsWith("was bought for 1 gem, which was not its price"));
    }

    private static Change forOneGem(Change change) {
        List<SpinRecord> records = change.records().stream()
                .map(real -> new SpinRecord(
                        real.uid(),
                        real.sequence(),
                        real.spinId(),
                        real.cycleId(),
                        real.source(),
                        real.at(),
                        real.paidWith(),
                        real.draw(),
                        real.myAmount(),
                        real.targetReward(),
                        real.balance(),
                        real.rollover(),
                        real.payoutKeys(),
                        real.orderKey(),
                        new SpinRecord.Payment("gem", 1, 1)))
                .toList();
        return new Change(
                change.player(),
                records,
                change.payouts(),
                change.stock(),
                change.entries(),
                change.claimedKeys(),
                null,
                change.removedPayouts(),
                change.ownerless());
    }

    enum Step {
        OPEN,
        DRAW,
        CANCEL,
        CLOSE
    }

    static Stream<Arguments> everyFaultAtEveryStep() {
        return Stream.of(Step.values())
                .flatMap(step -> Stream.of(Fault.RERUN, Fault.STORE_DOWN, Fault.COMMIT_LOST, Fault.REPLY_LOST)
                        .flatMap(
                                fault -> Stream.of(Arguments.of(step, fault, true), Arguments.of(step, fault, false))));
    }

    @ParameterizedTest
    @MethodSource("everyFaultAtEveryStep")
    void thePlayerEndsWithTheSpinOrTheMoney(Step step, Fault fault, boolean repeats) {
        SpinEngine engine = selling(shop(HUNDRED_GEMS));
        switch (step) {
            case OPEN -> repository.next(fault);
            case DRAW -> wallet.duringNextDebit(() -> repository.next(fault));
            case CANCEL ->
                wallet.duringNextDebit(() -> {
                    engine.operator().pause();
                    repository.around(refusedDraw -> {
                        repository.around(Supplier::get);
                        repository.next(fault);
                        return refusedDraw.get();
                    });
                });
            case CLOSE -> {
                wallet.duringNextDebit(engine.operator()::pause);
                wallet.nextRefunds.add(charge -> {
                    repository.next(fault);
                    return wallet.giveBack(charge);
                });
            }
        }

        Throwable failure = catchThrowable(() -> engine.purchase(UID, "test", ONE));
        if (failure instanceof LuckyRewardException known && !known.mayHaveWritten()) {
            assertThat(spent()).as("what a call cost that wrote nothing").isZero();
        }
        engine.operator().resume();
        if (repeats) {
            assertThat(engine.purchase(UID, "test", ONE)).hasSize(1);
        }
        refundWhatIsOpen(engine);

        assertThat(spent()).isEqualTo(100L * engine.records(UID, 9).size());
        long taken =
                100 * wallet.debits.stream().distinct().filter(wallet::wasTaken).count();
        assertThat(engine.operator().reconcile()).satisfies(books -> {
            assertThat(books.discrepancies()).isEmpty();
            assertThat(books.payments().getOrDefault("gem", new Payments(0, 0)))
                    .isEqualTo(new Payments(taken, taken - spent()));
        });
        assertThat(engine.operator().payoutBacklog().pending()).isZero();
    }

    @Test
    void aWalletThatThrowsIsNamedAsWhyTheOutcomeIsUnknown() {
        SpinEngine engine = selling(shop(HUNDRED_GEMS));
        wallet.loseNextReply();

        assertThatExceptionOfType(OutcomeUnknownException.class)
                .isThrownBy(() -> engine.purchase(UID, "test", ONE))
                .withMessageStartingWith("The outcome is unknown: The wallet failed");
    }

    @Test
    void aDeclineIsARefusalEvenIfItsOrderCannotBeEndedYet() {
        SpinEngine engine = selling(shop(Price.of("gem", 1_001)));
        wallet.nextRefunds.add(charge -> {
            throw new IllegalStateException("The wallet is down");
        });

        assertRefused(Reason.INSUFFICIENT_FUNDS, () -> engine.purchase(UID, "test", ONE));

        wallet.give(UID, "gem", 1);
        assertThat(engine.purchase(UID, "test", ONE)).hasSize(1);
    }

    @Test
    void aWalletThatHangsHoldsUpNeitherItsCallerNorAnotherPlayer() {
        SpinEngine engine = selling(shop(HUNDRED_GEMS));
        CompletableFuture<Boolean> gate = new CompletableFuture<>();
        List<CompletableFuture<List<SpinResult>>> stuck = new ArrayList<>();
        for (long uid = 100; uid < 164; uid++) {
            wallet.give(uid, "gem", 100).duringNextDebit(gate::join);
            stuck.add(engine.async()
                    .purchase(uid, "test", Order.of("order-" + uid, 1))
                    .toCompletableFuture());
        }
        eventually("all are with the wallet", wallet.nextDebits::isEmpty);

        assertThat(engine.purchase(UID, "test", ONE)).hasSize(1);
        assertRefused(Reason.SPIN_IN_PROGRESS, () -> engine.purchase(100, "test", Order.of("double tap", 1)));
        assertThat(stuck.get(0).cancel(true))
                .as("cancelled after its debit was sent")
                .isFalse();

        gate.complete(true);
        assertThat(stuck).allSatisfy(call -> assertThat(done(call)).hasSize(1));
    }

    @Test
    void refundsThatHangHoldUpNoPrize() {
        SpinEngine engine = selling(shop(
                Wheel.named("", Prize.of("hat", 1, Reward.asset("hat", 1))).price(HUNDRED_GEMS)));
        CompletableFuture<Boolean> gate = new CompletableFuture<>();
        for (int i = 0; i < 8; i++) {
            Order order = Order.of("order-" + i, 1);
            wallet.loseNextReply();
            wallet.nextRefunds.add(charge -> gate.join() && wallet.giveBack(charge));
            assertThatExceptionOfType(OutcomeUnknownException.class)
                    .isThrownBy(() -> engine.purchase(UID, "test", order));
        }
        now = now.plus(Duration.ofHours(1));
        CompletableFuture<Integer> refundsNotBegun = new CompletableFuture<>();

        try (PayoutDispatcher dispatcher = engine.payouts(hat -> refundsNotBegun.complete(wallet.nextRefunds.size()))
                .build()) {
            dispatcher.start();
            eventually("four refunds hang", () -> wallet.nextRefunds.size() <= 4);
            engine.purchase(UID, "test", ONE);

            assertThat(done(refundsNotBegun)).isEqualTo(4);
            gate.complete(true);
            eventually("all are refunded", () -> spent() == 100);
        }
    }

    @Test
    void aDebitThatOutlivesTheDeadlineIsNotDrawnAndOnePlayerHoldsOnlyAFewThreads() {
        SpinEngine patient = selling(shop(HUNDRED_GEMS));
        SpinEngine engine = selling(shop(HUNDRED_GEMS).deadline(SHORT));
        CompletableFuture<Boolean> gate = new CompletableFuture<>();
        Stream.generate(() -> gate).limit(9).forEach(each -> wallet.duringNextDebit(each::join));

        eventually("a call is turned away", () -> {
            Throwable fault = catchThrowable(() -> engine.purchase(UID, "test", ONE));
            return String.valueOf(fault.getCause()).contains("Too many calls of the wallet");
        });
        assertThat(wallet.debits).hasSize(8);
        gate.complete(true);
        refundWhatIsOpen(patient);

        assertThat(patient.records(UID, 9)).isEmpty();
        assertThat(spent()).isZero();
    }

    @Test
    void theWalletIsNeverCalledOnTheCallersThread() {
        List<Thread> threads = new CopyOnWriteArrayList<>();
        wallet.duringNextDebit(() -> threads.add(Thread.currentThread()));

        selling(shop(HUNDRED_GEMS)).purchase(UID, "test", ONE);

        assertThat(threads).extracting(Thread::getName).containsExactly("lucky-reward-wallet");
    }

    @Test
    void aPlayerHasOnlyAFewOrdersOpen() {
        SpinEngine engine = selling(shop(Price.of("gem", 1)));
        for (int i = 0; i < 16; i++) {
            Order order = Order.of("order-" + i, 1);
            wallet.loseNextReply();
            assertThatExceptionOfType(OutcomeUnknownException.class)
                    .isThrownBy(() -> engine.purchase(UID, "test", order));
        }

        assertNothingWritten(() -> engine.purchase(UID, "test", ONE));
        assertThat(engine.purchase(UID, "test", Order.of("order-0", 1))).hasSize(1);
        refundWhatIsOpen(engine);
        assertThat(spent()).isOne();
    }

    @Test
    void aNodeSellsNothingUntilItRunsADispatcherThatWouldRefundTheOrder() {
        SpinEngine engine = shop(HUNDRED_GEMS).build();
        try (PayoutDispatcher dispatcher = engine.payouts(payout -> {}).build()) {
            assertThatExceptionOfType(SetupException.class)
                    .isThrownBy(() -> engine.purchase(UID, "test", ONE))
                    .withMessageContaining("no payout dispatcher for shop");
            assertThat(wallet.debits).isEmpty();
            assertThat(engine.operator().payoutBacklog().pending()).isZero();

            dispatcher.start();

            assertThat(engine.purchase(UID, "test", ONE)).hasSize(1);
        }
    }

    @Test
    void aDispatcherThatIsDrainedCountsForTheCampaignsThatItServes() {
        LuckyReward events = LuckyReward.builder(SpinRepository.inMemory(), SpinLock.inProcess())
                .wallet(wallet)
                .build();
        Wheel wheel = Wheel.named("", STEP).price(HUNDRED_GEMS);
        SpinEngine served = events.publish(campaign(wheel).build());
        SpinEngine other = events.publish(Campaign.builder("other").wheel(wheel).build());

        refundWhatIsOpen(served);

        assertThat(served.purchase(UID, "test", ONE)).hasSize(1);
        assertThat(other.async().purchase(UID, "test", ONE))
                .failsWithin(Duration.ofMinutes(1))
                .withThrowableThat()
                .withCauseInstanceOf(SetupException.class);
        try (PayoutDispatcher forAll = events.payouts(payout -> {}).build()) {
            forAll.drain();
        }
        assertThat(other.purchase(UID, "test", ONE)).hasSize(1);
    }

    @Test
    void aNodeWithNoWalletSellsNothingAndLeavesRefundsToOthers() {
        SpinEngine engine = selling(shop(HUNDRED_GEMS));
        SpinEngine without =
                builder(engine.operator().campaign()).clock(() -> now).build();
        assertThatExceptionOfType(SetupException.class)
                .isThrownBy(() -> without.purchase(UID, "test", ONE))
                .withMessageContaining("no wallet");
        wallet.loseNextReply();
        assertThatExceptionOfType(OutcomeUnknownException.class).isThrownBy(() -> engine.purchase(UID, "test", ONE));

        refundWhatIsOpen(without);
        assertThat(engine.operator().exportPlayer(UID).payouts())
                .extracting(Payout::lastError)
                .singleElement()
                .asString()
                .contains("no wallet");

        refundWhatIsOpen(engine);
        assertThat(spent()).isZero();
    }
}
