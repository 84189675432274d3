package dev.luckyreward.internal.rules;

import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.prizeIds;
import static dev.luckyreward.contract.Rig.CROWN;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.MISS;
import static dev.luckyreward.contract.Rig.RESET;
import static dev.luckyreward.contract.Rig.SHANGHAI;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.STEP;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.Grant;
import dev.luckyreward.SetupException;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.InvalidCampaignException;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.contract.Rig;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerState;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** An example of each way in which a new version could wrong a player. The laws' own test searches for others. */
@ExtendWith(Rig.InMemory.class)
class LiveChangeTest {
    private static final Duration HOUR = Duration.ofHours(1);
    private static final Prize HERO = Prize.of("hero", 0, Reward.asset("hero", 1));
    private static final Prize RARE = Prize.of("rare", 0, Reward.asset("rare", 1));

    @Test
    void theEndOfAHappyHourTakesNoSpinAndSlowsOnlyWhatIsStillToCome(Rig rig) {
        SpinEngine engine = rig.start(plain(rig, 1).refillSpins(1, HOUR, 10));
        engine.operator()
                .publish(plain(rig, 2)
                        .refillSpins(1, HOUR.multipliedBy(8), 10)
                        .effectiveAt(START.plus(Duration.ofMinutes(330)))
                        .build());
        engine.spin(UID, WEB, 10);

        rig.advance(Duration.ofMinutes(330));

        assertThat(engine.status(UID).dailySpins()).isEqualTo(5);
        assertThat(engine.status(UID).nextRefill())
                .as("half of the interval had passed")
                .isEqualTo(rig.now().plus(HOUR.multipliedBy(4)));
        engine.spin(UID, WEB, 5);
        assertThat(engine.operator().reconcile().spins().lapsed()).isZero();
    }

    @Test
    void aLowerMaximumTakesNoSpinAndNoneComesBackUntilThePlayerIsBelowIt(Rig rig) {
        SpinEngine engine = rig.start(plain(rig, 1).refillSpins(1, HOUR, 10));
        engine.spin(1, WEB, 5);
        engine.spin(2, WEB, 3);

        engine.operator().publish(plain(rig, 2).refillSpins(1, HOUR, 5).build());
        rig.advance(DAY);

        assertThat(List.of(engine.status(1).dailySpins(), engine.status(2).dailySpins()))
                .containsExactly(5L, 7L);
        engine.spin(2, WEB, 4);
        rig.advance(DAY);
        assertThat(engine.status(2).dailySpins()).isEqualTo(5);
    }

    @Test
    void aHigherMaximumGivesNothingAtOnceAndFillsWithTime(Rig rig) {
        SpinEngine engine = rig.start(plain(rig, 1).refillSpins(1, HOUR, 3));
        engine.spin(UID, WEB, 3);

        engine.operator().publish(plain(rig, 2).refillSpins(1, HOUR, 10).build());

        assertThat(engine.status(UID).dailySpins()).isZero();
        rig.advance(HOUR.multipliedBy(9));
        assertThat(engine.status(UID).dailySpins()).isEqualTo(9);
        rig.advance(DAY);
        assertThat(engine.status(UID).dailySpins()).isEqualTo(10);
    }

    @Test
    void aLowerAllowanceBeginsAtTheNextReset(Rig rig) {
        SpinEngine engine = rig.start(plain(rig, 1).dailySpins(5, SHANGHAI, RESET));

        engine.operator().publish(plain(rig, 2).dailySpins(2, SHANGHAI, RESET).build());

        assertThat(engine.status(UID).dailySpins()).isEqualTo(5);
        rig.advance(DAY);
        assertThat(engine.status(UID).dailySpins()).isEqualTo(2);
    }

    @Test
    void aMilestoneThatMovesLaterIsNotPaidAgain(Rig rig) {
        assertPaidOnceAt(rig, 150, 200, 150);
    }

    @Test
    void aMilestoneThatMovesBehindThePlayerIsPaidAtTheNextSpin(Rig rig) {
        assertPaidOnceAt(rig, 200, 150, 171);
    }

    @Test
    void aMilestoneThatIsLeftOutAndComesBackElsewhereIsNotPaidAgain(Rig rig) {
        SpinEngine engine = rig.start(plain(rig, 1).milestone(Milestone.at(2, CROWN)));
        buy(engine, 3);

        engine.operator().publish(plain(rig, 2).build());
        engine.operator()
                .publish(plain(rig, 3).milestone(Milestone.at(5, CROWN)).build());
        buy(engine, 4);

        assertThat(milestoneSpins(engine)).containsExactly(2);
    }

    @Test
    void aMilestoneThatMovesIsNotTakenForARepeatingOneWithTheSameReward(Rig rig) {
        SpinEngine engine =
                rig.start(plain(rig, 1).milestone(Milestone.every(2, CROWN)).milestone(Milestone.at(5, CROWN)));
        buy(engine, 3);

        engine.operator()
                .publish(plain(rig, 2).milestone(Milestone.at(6, CROWN)).build());
        buy(engine, 4);

        assertThat(milestoneSpins(engine)).containsExactly(2, 6);
    }

    @Test
    void aNewMilestoneIsNotTakenForARepeatingOneAtTheSameSpin(Rig rig) {
        SpinEngine engine = rig.start(plain(rig, 1).milestone(Milestone.every(2, Reward.asset("gem", 1))));
        buy(engine, 2);

        engine.operator()
                .publish(plain(rig, 2).milestone(Milestone.at(2, CROWN)).build());
        buy(engine, 2);

        assertThat(milestoneSpins(engine)).containsExactly(2, 3);
    }

    @Test
    void aMilestoneThatMayHaveMovedOrMayBeNewIsRefused(Rig rig) {
        SpinEngine engine = rig.start(plain(rig, 1).milestone(Milestone.at(150, Reward.asset("gem", 100))));

        assertNotPublished(
                engine,
                plain(rig, 2).milestone(Milestone.at(200, Reward.asset("gem", 120))),
                "change its spin in one version and its reward in the next");
    }

    @Test
    void aPityCountCannotPassToAnotherRuleOrBeCutDownToOneCall(Rig rig) {
        Pity top = Pity.of("hero").guaranteedAt(90);
        SpinEngine engine = rig.start(plain(rig, 1).wheel(STEP, HERO, RARE).pity(top));
        buy(engine, 89);

        assertNotPublished(
                engine,
                plain(rig, 2)
                        .wheel(STEP, HERO, RARE)
                        .pity(top.named("five"))
                        .pity(Pity.of("rare").guaranteedAt(10)),
                "keep the name 'pity'");
        assertNotPublished(
                engine,
                plain(rig, 2).wheel(STEP, HERO, RARE).pity(top.withinCall()),
                "would take every player's count");
        assertNotPublished(
                engine, plain(rig, 2).wheel(STEP, HERO).pity(top.named("five").withinCall()), "keep the name 'pity'");
        assertThat(engine.odds(UID).misses()).isEqualTo(89);

        engine.operator().publish(plain(rig, 2).build());
        assertNotPublished(
                engine,
                plain(rig, 3)
                        .wheel(STEP, RARE)
                        .pity(Pity.of("rare").guaranteedAt(9).withinCall()),
                "would take every player's count");
        assertNotPublished(
                engine, plain(rig, 3).wheel(STEP, HERO).pity(top.withinCall()), "would take every player's count");
    }

    @Test
    void spinsCountBeforeAnyVersionNeedsThem(Rig rig) {
        SpinEngine engine = rig.start(plain(rig, 1));
        buy(engine, 100);

        engine.operator()
                .publish(plain(rig, 2)
                        .wheel(GEMS)
                        .wheel(Wheel.named("usual", STEP).afterSpins(1))
                        .build());

        assertThat(buy(engine, 1)).containsExactly("step");
        assertThat(engine.buyAndSpin(7, WEB, 1, "new").get(0).prizeId()).isEqualTo("gems");
    }

    @Test
    void aPlayerWhoDrewFromABoxGoesOnToAStageThatIsAddedBehindIt(Rig rig) {
        SpinEngine engine = rig.start(plain(rig, 1).wheel(GEMS.copies(5)));
        buy(engine, 2);

        engine.operator()
                .publish(plain(rig, 2)
                        .wheel(GEMS.copies(5))
                        .wheel(Wheel.named("next", STEP).afterSpins(5))
                        .build());

        assertThat(buy(engine, 4)).containsExactly("gems", "gems", "gems", "step");
    }

    @Test
    void anEmptyBoxHandsOverToAStageThatAVersionHasMovedOutOfReach(Rig rig) {
        Wheel next = Wheel.named("next", GEMS);
        SpinEngine engine = rig.start(plain(rig, 1).wheel(STEP.copies(5)).wheel(next.fromAmount(50)));
        buy(engine, 3);

        engine.operator()
                .publish(plain(rig, 2)
                        .wheel(Prize.of("step", 1, Reward.progress(20)).copies(5))
                        .wheel(next.fromAmount(100))
                        .build());

        assertThat(buy(engine, 3)).containsExactly("step", "step", "gems");
    }

    @Test
    void aTargetCannotMoveOutOfReachOfAPlayerWhoHasUsedUpSomeOfItsBox(Rig rig) {
        SpinEngine engine = rig.start(plain(rig, 1).wheel(STEP.copies(5)).target(50, CROWN));
        Prize doubled = Prize.of("step", 1, Reward.progress(20));

        assertNotPublished(engine, plain(rig, 2).wheel(doubled.copies(5)).target(100, CROWN), "its progress runs out");
        assertNotPublished(engine, plain(rig, 2).wheel(STEP.copies(5)).target(30, CROWN), "its progress runs out");
        engine.operator()
                .publish(plain(rig, 2).wheel(STEP.copies(10)).target(100, CROWN).build());
    }

    @Test
    void aBoxThatRefillsWithTheCycleComesBackFullWhetherOrNotThePlayerHasSpunThatDay(Rig rig) {
        Wheel box = Wheel.named("box", GEMS.copies(1)).refillWithCycle();
        SpinEngine engine = rig.start(dailyRounds(rig, 1).wheel(box));
        engine.wheel("box").buyAndSpin(1, WEB, 1, "first");
        engine.wheel("box").buyAndSpin(2, WEB, 1, "second");
        engine.operator().publish(dailyRounds(rig, 2).build());
        rig.advance(DAY.multipliedBy(7));
        engine.buyAndSpin(1, WEB, 1, "that day");

        engine.operator().publish(dailyRounds(rig, 3).wheel(box).build());

        for (long uid : List.of(1L, 2L)) {
            assertThat(engine.wheel("box").buyAndSpin(uid, WEB, 1, "back-" + uid))
                    .hasSize(1);
            assertRefused(Reason.BOX_EMPTY, () -> engine.wheel("box").buyAndSpin(uid, WEB, 1, "again-" + uid));
        }
    }

    @Test
    void aVersionCannotBeWithdrawnOnceANodeWhoseClockLeadsMayDrawFromIt(Rig rig) {
        SpinEngine engine = rig.start(plain(rig, 1));
        engine.operator().publish(plain(rig, 2).effectiveAt(START.plus(HOUR)).build());

        for (Duration early : List.of(Duration.ofMillis(100), Duration.ofSeconds(13), Duration.ofSeconds(64))) {
            rig.setTime(START.plus(HOUR).minus(early));
            assertThatThrownBy(() -> engine.operator().withdraw(2)).hasMessageContaining("takes effect within 64 s");
        }
        rig.setTime(START.plus(HOUR).minusSeconds(65));
        engine.operator().withdraw(2);
    }

    @Test
    void reconciliationNoticesADrawUnderAWithdrawnVersion(Rig rig) {
        SpinEngine engine = rig.entryPoint().publish(plain(rig, 1).build());
        engine.operator().publish(plain(rig, 2).effectiveAt(START.plus(HOUR)).build());
        buy(rig.stoppedAt(START.plus(HOUR), plain(rig, 1)), 1);

        engine.operator().withdraw(2);

        assertThat(engine.operator().reconcile().discrepancies())
                .singleElement()
                .satisfies(off -> assertThat(off.problem()).endsWith("was drawn under version 2, which is withdrawn"));
    }

    @Test
    void oddsOnANodeThatIsAlreadyInTomorrowDoNotHideTodaysWinsFromALateCap(Rig rig) {
        SpinEngine engine = rig.playing(rig.daily(5).wheel(GEMS, MISS), 0);
        engine.spin(UID, WEB);
        Campaign.Builder capped =
                rig.daily(5).version(2).wheel(GEMS.capPerDay(1).fallback("miss"), MISS);
        engine.operator().publish(capped.build());
        rig.setTime(Rig.NEXT_RESET.minusSeconds(10));

        rig.stoppedAt(Rig.NEXT_RESET, capped).odds(UID);

        assertThat(engine.spin(UID, WEB).prizeId()).isEqualTo("miss");
    }

    @Test
    void aRecountUnderAVersionThatDropsALateCapDoesNotServeANodeThatStillHasIt(Rig rig) {
        SpinEngine engine = rig.start(plain(rig, 1).wheel(GEMS, MISS));
        buy(engine, 1);
        Prize hero = HERO.capPerPlayer(1).fallback("miss");
        engine.operator()
                .publish(plain(rig, 2)
                        .wheel(GEMS.capPerPlayer(1).fallback("miss"), hero, MISS)
                        .build());
        engine.operator()
                .publish(plain(rig, 3)
                        .wheel(GEMS, hero, MISS)
                        .effectiveAt(START.plusSeconds(10))
                        .build());

        rig.stoppedAt(START.plusSeconds(10), plain(rig, 1).wheel(GEMS, MISS)).odds(UID);

        assertThat(buy(engine, 1)).containsExactly("miss");
    }

    @Test
    void aVersionBelowTheOneInEffectIsRefusedButANodeThatBringsItStarts(Rig rig) {
        SpinEngine engine = rig.start(plain(rig, 5));

        assertNotPublished(engine, plain(rig, 3), "would never draw, because version 5 is in effect");
        rig.entryPoint().publishAtStart(plain(rig, 3).build());

        assertThat(rig.start(plain(rig, 3)).odds(UID).version()).isEqualTo(5);
        assertThat(engine.operator().versions()).hasSize(1);
    }

    @Test
    void aBoxThatCanRunOutBeforeTheNextStageIsRefused(Rig rig) {
        Campaign.Builder campaign =
                plain(rig, 1).wheel(Prize.of("step", 1, Reward.progress(1, 10)).copies(5));

        assertThatThrownBy(campaign.wheel(Wheel.named("next", GEMS).fromAmount(30))::build)
                .isInstanceOf(InvalidCampaignException.class)
                .hasMessageContainingAll("'next' may never be reached", "can be empty at 5 progress");
    }

    @Test
    void aTenPullCrossesFromABoxIntoTheStageBehindIt(Rig rig) {
        SpinEngine engine = rig.start(plain(rig, 1)
                .wheel(GEMS.copies(25))
                .wheel(Wheel.named("next", STEP).afterSpins(25)));
        buy(engine, 10);
        buy(engine, 10);

        assertThat(buy(engine, 10)).filteredOn("step"::equals).hasSize(5);
    }

    @Test
    void aCountOfAnUnknownKindIsCarriedThroughPlayAndReconciliation(Rig rig) {
        SpinEngine engine = rig.start(dailyRounds(rig, 1)
                .wheel(GEMS.capPerDay(5).fallback("miss"), MISS)
                .dailySpins(1, SHANGHAI, RESET));
        engine.spin(UID, WEB);
        PlayerState was = rig.stored(UID);
        Map<String, Long> counts = new HashMap<>(was.counters());
        counts.put("zz:later", 7L);
        rig.write(Change.of(new PlayerState(
                UID, was.sequence(), was.seenAt(), was.day(), was.spins(), was.cycle(), counts, "", false)));

        rig.advance(DAY);
        engine.grant(UID, Grant.kept("gift", 1));
        engine.spin(UID, WEB, 2);

        assertThat(rig.stored(UID).counters()).containsEntry("zz:later", 7L);
        assertThat(engine.operator().reconcile().discrepancies()).isEmpty();
    }

    private static void assertPaidOnceAt(Rig rig, int from, int to, int paidAt) {
        SpinEngine engine = rig.start(plain(rig, 1).milestone(Milestone.at(from, CROWN)));
        buy(engine, 100);
        buy(engine, 70);

        engine.operator()
                .publish(plain(rig, 2).milestone(Milestone.at(to, CROWN)).build());
        buy(engine, 100);

        assertThat(milestoneSpins(engine)).containsExactly(paidAt);
    }

    /** The numbers of the spins that paid a milestone. */
    private static List<Integer> milestoneSpins(SpinEngine engine) {
        List<SpinRecord> records = engine.operator().exportPlayer(UID).records();
        return IntStream.rangeClosed(1, records.size())
                .filter(spin -> records.get(spin - 1).draw().milestoneReward() != null)
                .boxed()
                .toList();
    }

    private static void assertNotPublished(SpinEngine engine, Campaign.Builder version, String remedy) {
        Campaign campaign = version.build();
        assertThatThrownBy(() -> engine.operator().publish(campaign))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining(remedy);
    }

    private static List<String> buy(SpinEngine engine, int spins) {
        return prizeIds(engine.buyAndSpin(UID, WEB, spins, UUID.randomUUID().toString()));
    }

    private static Campaign.Builder plain(Rig rig, int version) {
        return Campaign.builder(rig.id).version(version).wheel(STEP);
    }

    private static Campaign.Builder dailyRounds(Rig rig, int version) {
        return plain(rig, version).cycle(Cycle.daily(SHANGHAI, RESET)).withoutChest();
    }
}
