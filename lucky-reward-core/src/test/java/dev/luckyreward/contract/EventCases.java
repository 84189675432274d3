package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.assertSpins;
import static dev.luckyreward.contract.Checks.prizeIds;
import static dev.luckyreward.contract.Rig.AWKWARD_TEXT;
import static dev.luckyreward.contract.Rig.CROWN;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.MILLI;
import static dev.luckyreward.contract.Rig.MISS;
import static dev.luckyreward.contract.Rig.NEXT_RESET;
import static dev.luckyreward.contract.Rig.RESET;
import static dev.luckyreward.contract.Rig.SHANGHAI;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.STEP;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.luckyreward.Grant;
import dev.luckyreward.PlayerStatus;
import dev.luckyreward.SetupException;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.SpinResult;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.books.StockLeft;
import dev.luckyreward.books.Totals;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Target;
import dev.luckyreward.campaign.Wheel;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Campaigns with no cycle or no chest, free spins that refill, bundles, milestones, and limits by day or cycle. */
interface EventCases {
    Duration HOUR = Duration.ofHours(1);

    @Test
    default void aCampaignWithNoCycleIsSpunAtOnceAndHasNoChest(Rig rig) {
        SpinEngine engine = rig.start(
                Campaign.builder(rig.id).dailySpins(1, SHANGHAI, RESET).wheel(STEP));
        engine.grant(UID, Grant.forCycle("invite", 2));

        assertThat(engine.status(UID))
                .extracting(PlayerStatus::chestOpened, PlayerStatus::cycleEndsAt)
                .containsExactly(true, null);
        assertSpins(engine, 1, 2, 0, 0);
        assertRefused(Reason.CHEST_ALREADY_OPENED, () -> engine.openChest(UID, WEB));
        assertThat(engine.spin(UID, WEB).spinId()).startsWith("manual:42:1:");
        rig.advance(Duration.ofDays(400));
        assertThat(engine.spin(UID, WEB, 3)).extracting(SpinResult::myAmount).containsExactly(20L, 30L, 40L);
    }

    @Test
    default void aCycleWithoutAChestBeginsWithItsFirstSpin(Rig rig) {
        SpinEngine engine =
                rig.start(rig.daily(2).chest(List.of()).withoutChest().target(20, CROWN));
        rig.advance(HOUR);

        assertThat(engine.spin(UID, WEB, 2))
                .extracting(SpinResult::targetReward)
                .containsExactly(null, CROWN);

        assertThat(engine.status(UID).cycleEndsAt()).isEqualTo(rig.now().plus(CYCLE));
        rig.advance(DAY);
        assertRefused(Reason.CYCLE_COMPLETE, () -> engine.spin(UID, WEB));
        rig.advance(CYCLE);
        assertThat(engine.spin(UID, WEB))
                .extracting(SpinResult::cycleId, SpinResult::myAmount)
                .containsExactly(2L, 10L);
    }

    @Test
    default void freeSpinsComeBackOneAtATimeUpToTheirMaximum(Rig rig) {
        Duration interval = Duration.ofHours(4);
        SpinEngine engine =
                rig.start(Campaign.builder(rig.id).refillSpins(1, interval, 3).wheel(STEP));
        assertThat(engine.status(UID).nextRefill()).isNull();

        engine.spin(UID, WEB, 2);
        rig.advance(HOUR);
        engine.spin(UID, WEB);

        rig.setTime(START.plus(interval).minus(MILLI));
        assertRefused(Reason.NO_SPINS, () -> engine.spin(UID, WEB));
        assertThat(engine.status(UID).nextRefill()).isEqualTo(START.plus(interval));
        rig.advance(HOUR);
        engine.revoke(UID, "writes the row");
        assertSpins(engine, 1, 0, 0, 0);
        assertThat(engine.status(UID).nextRefill()).isEqualTo(START.plus(interval.multipliedBy(2)));
        rig.advance(DAY);
        assertSpins(engine, 3, 0, 0, 0);
        engine.spin(UID, WEB);
        assertThat(engine.status(UID).nextRefill()).isEqualTo(rig.now().plus(interval));
        assertThatThrownBy(() -> engine.operator()
                        .publish(Campaign.builder(rig.id).version(2).wheel(STEP).build()))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("refillSpins");
    }

    @Test
    default void everyAssetOfABundleAMilestoneAndATargetIsPaidAndCountedEvenAfterErasure(Rig rig) {
        Reward pack = Reward.bundle(Reward.asset("gem", 5), Reward.progress(10), Reward.asset(AWKWARD_TEXT, 50, 150));
        Reward goal = Reward.bundle(CROWN, Reward.asset("gem", 100));
        SpinEngine engine = rig.playing(
                rig.campaign()
                        .wheel(Prize.of("pack", 1, pack))
                        .target(120, goal)
                        .milestone(Milestone.at(2, Reward.asset("gem", 1_000)))
                        .milestone(Milestone.every(2, Reward.bundle(CROWN, Reward.spins(1)))),
                2);
        assertThat(engine.status(UID).target()).isEqualTo(new Target(120, goal));

        List<SpinResult> won = engine.spin(UID, WEB, 2);

        List<Long> drawn =
                won.stream().map(spin -> spin.reward().parts().get(1).amount()).toList();
        assertThat(drawn).allMatch(amount -> amount >= 50 && amount <= 150);
        assertThat(won.get(1))
                .extracting(SpinResult::targetReward, SpinResult::milestoneReward, SpinResult::spinAvailable)
                .containsExactly(goal, Reward.bundle(Reward.asset("gem", 1_000), CROWN, Reward.spins(1)), 1L);
        assertThat(engine.records(UID, 1).get(0))
                .extracting(SpinRecord::reward, SpinRecord::targetReward)
                .containsExactly(won.get(1).reward(), goal);
        Map<String, Long> owed = Map.of("gem", 1_110L, "crown", 2L, AWKWARD_TEXT, drawn.get(0) + drawn.get(1));
        Map<String, Long> paid = new ConcurrentHashMap<>();
        assertThat(rig.dispatcher(engine.payouts(payout -> paid.merge(payout.asset(), payout.amount(), Long::sum)))
                        .drain())
                .isEqualTo(8);
        assertThat(paid).isEqualTo(owed);
        Totals totals = engine.operator().totals(START, START.plus(DAY));
        assertThat(totals.amountByAsset()).isEqualTo(owed);
        assertThat(totals.winsByPrize()).containsOnly(entry("opening", 1L), entry("pack", 2L));
        Map<String, Reconciliation.Asset> books = engine.operator().reconcile().assets();

        engine.operator().erase(UID);

        assertThat(engine.operator().totals(START, START.plus(DAY))).isEqualTo(totals);
        assertThat(engine.operator().reconcile().assets()).isEqualTo(books);
    }

    @Test
    default void milestonesCountTheSpinsOfEachCycleAndNotItsChest(Rig rig) {
        SpinEngine engine = rig.playing(
                rig.campaign()
                        .chest(List.of())
                        .milestone(Milestone.at(1, CROWN))
                        .milestone(Milestone.every(3, GEMS.reward())),
                20);

        assertThat(engine.spin(UID, WEB, 7))
                .extracting(SpinResult::milestoneReward)
                .containsExactly(CROWN, null, GEMS.reward(), null, null, GEMS.reward(), null);

        assertThat(engine.status(UID).spinsMade()).isEqualTo(7);
        rig.advance(CYCLE);
        assertThat(engine.status(UID).spinsMade()).isZero();
        assertThat(engine.openChest(UID, WEB).milestoneReward()).isNull();
        assertThat(engine.spin(UID, WEB).milestoneReward()).isEqualTo(CROWN);
    }

    @Test
    default void capsByDayAndByCycleCountEarlierWinsAndStartAnew(Rig rig) {
        SpinEngine engine = rig.playing(rig.daily(0).wheel(GEMS), 30);
        engine.spin(UID, WEB);
        engine.operator()
                .publish(rig.daily(0)
                        .version(2)
                        .wheel(GEMS.capPerDay(2).capPerCycle(3).fallback("miss"), MISS)
                        .build());

        assertThat(prizeIds(engine.spin(UID, WEB, 2))).containsExactly("gems", "miss");
        rig.setTime(NEXT_RESET);
        assertThat(engine.odds(UID).chance("gems")).isEqualTo(Chance.of(1, 1));
        assertThat(prizeIds(engine.spin(UID, WEB, 2))).containsExactly("gems", "miss");
        rig.setTime(START.plus(CYCLE));
        assertThat(engine.odds(UID).chance("gems")).as("before the chest").isEqualTo(Chance.of(1, 1));
        engine.openChest(UID, WEB);
        assertThat(prizeIds(engine.spin(UID, WEB, 3))).containsExactly("gems", "gems", "miss");
    }

    @Test
    default void aDaysStockCanBeReleasedEvenlyAndWhatIsNotWonAddsUp(Rig rig) {
        rig.setTime(NEXT_RESET);
        SpinEngine engine = rig.playing(
                rig.daily(0).wheel(GEMS.stockPerDay(48).releasedEvenly().fallback("miss"), MISS), 100);
        LongSupplier wins = () -> Collections.frequency(prizeIds(engine.spin(UID, WEB, 10)), "gems");

        assertThat(wins.getAsLong()).isOne();
        rig.advance(Duration.ofMinutes(30).minus(MILLI));
        assertThat(wins.getAsLong()).isZero();
        rig.setTime(NEXT_RESET.plus(HOUR.multipliedBy(3)));
        assertThat(wins.getAsLong()).isEqualTo(6);
        rig.setTime(NEXT_RESET.plus(DAY).minus(MILLI));
        assertThat(engine.operator().stock()).containsExactly(new StockLeft("gems", 7, null, 41L));
    }

    @Test
    default void theLongestDisplayFieldsAndBundlesComeBackWithTheirVersion(Rig rig) {
        String longest = "名".repeat(64);
        Reward bundle = Reward.bundle(IntStream.range(10, 26)
                .mapToObj(i -> Reward.asset(longest.substring(2) + i, 100_000_000_000_000L, 1_000_000_000_000_000L))
                .toList());
        Prize prize =
                Prize.of(longest, 1, bundle).display(longest, "🎡".repeat(500)).display("name", AWKWARD_TEXT);
        rig.start(rig.campaign().version(2).wheel(Wheel.named(longest, prize)));
        SpinEngine engine = rig.playing(rig.campaign(), 1).wheel(longest);

        assertThat(engine.odds(UID).prizes()).extracting(Odds.Line::prize).containsExactly(prize);
        assertThat(engine.spin(UID, WEB).reward())
                .isEqualTo(engine.records(UID, 1).get(0).reward());
    }
}
