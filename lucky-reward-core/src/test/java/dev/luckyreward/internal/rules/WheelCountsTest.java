package dev.luckyreward.internal.rules;

import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.SetupException;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinResult;
import dev.luckyreward.TestWheel;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Price;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.contract.Rig;
import dev.luckyreward.port.Change;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What versions may do to what a wheel counts for itself. */
@ExtendWith(Rig.InMemory.class)
class WheelCountsTest {
    private static final Reward SPARK = Reward.asset("spark", 1);
    private static final Price FLAT = Price.of("gem", 160);
    private static final Pity HERO = Pity.of("hero").guaranteedAt(9);

    @Test
    void aMilestoneThatComesLateToABannerCountsItsEarlierSpins(Rig rig) {
        SpinEngine engine =
                rig.start(version(rig, 1, wheel("summer").price(FLAT))).wheel("summer");
        engine.buyAndSpin(UID, WEB, 5, "before");

        engine.operator().publish(version(rig, 2, sparkAt(3, "summer")).build());

        assertThat(engine.buyAndSpin(UID, WEB, 2, "after"))
                .extracting(SpinResult::milestoneReward)
                .containsExactly(SPARK, null);
    }

    @Test
    void aSparkThatIsLeftOutAndReturnsElsewhereIsNotPaidAgain(Rig rig) {
        SpinEngine engine = rig.start(version(rig, 1, sparkAt(2, "summer"))).wheel("summer");
        engine.buyAndSpin(UID, WEB, 2, "before");

        engine.operator()
                .publish(version(rig, 2, wheel("summer").price(FLAT), sparkAt(2, "rerun"))
                        .build());
        engine.operator()
                .publish(version(rig, 3, sparkAt(2, "rerun"), sparkAt(4, "summer"))
                        .build());

        assertThat(engine.buyAndSpin(UID, WEB, 3, "after"))
                .extracting(SpinResult::milestoneReward)
                .containsOnlyNulls();
        assertThat(engine.wheel("rerun").buyAndSpin(UID, WEB, 2, "rerun"))
                .extracting(SpinResult::milestoneReward)
                .containsExactly(null, SPARK);
    }

    @Test
    void aWheelThatWasEverPlayedUncountedCannotComeToReadItsSpins(Rig rig) {
        SpinEngine engine = rig.start(version(rig, 1, wheel("vip"), wheel("")));
        engine.operator()
                .publish(version(rig, 2, wheel("vip").price(FLAT), wheel("").price(FLAT))
                        .build());

        assertNotPublished(
                engine,
                version(rig, 3, sparkAt(3, "vip")).build(),
                "gives wheel 'vip' a milestone or a price that goes by its spins, which version 1 did not count");
        assertNotPublished(
                engine, version(rig, 3, wheel("").price(FLAT.risesBy(1))).build(), "a new name, and afterSpins 0");
        engine.operator()
                .publish(version(rig, 3, wheel("main").afterSpins(0).price(FLAT.risesBy(1)))
                        .build());
        assertThat(engine.quote(UID, 2).amounts()).containsEntry("gem", 321L);
    }

    @Test
    void aRunningBannerCannotBeRenamedButOneThatHasEndedCanBeRerun(Rig rig) {
        SpinEngine engine = rig.start(version(rig, 1, wheel("summer").pity(HERO).endsAt(START.plus(DAY))));
        engine.wheel("summer").buyAndSpin(UID, WEB, 5, "order");
        Campaign.Builder renamed = version(rig, 2, wheel("sumer").pity(HERO));

        assertNotPublished(engine, renamed.build(), "renames wheel 'summer' to wheel 'sumer' while it runs");
        engine.operator().publish(renamed.effectiveAt(START.plus(DAY)).build());
        rig.advance(DAY);

        assertThat(engine.wheel("sumer").odds(UID).misses()).isZero();
    }

    @Test
    void aRuleCannotBeRenamedOnItsWheelOrMovedBetweenItAndTheCampaign(Rig rig) {
        SpinEngine engine = rig.start(version(rig, 1, wheel("summer").pity(HERO)));

        assertNotPublished(
                engine,
                version(rig, 2, wheel("summer").pity(HERO.named("spark"))).build(),
                "from pity rule 'summer/pity' to 'summer/spark'");
        assertNotPublished(
                engine, version(rig, 2, wheel("summer")).pity(HERO).build(), "from pity rule 'summer/pity' to 'pity'");
    }

    @Test
    void aMilestoneCannotMoveBetweenTheCampaignAndAWheel(Rig rig) {
        SpinEngine engine =
                rig.start(version(rig, 1, wheel("summer").price(FLAT)).milestone(Milestone.at(3, SPARK)));

        assertNotPublished(
                engine,
                version(rig, 2, sparkAt(3, "summer")).build(),
                "adds one at spin 3 of wheel 'summer' with the same reward");
    }

    @Test
    void reconcileFindsAWheelsCountThatWasChanged(Rig rig) {
        SpinEngine engine = rig.start(version(rig, 1, sparkAt(9, "summer"))).wheel("summer");
        engine.buyAndSpin(UID, WEB, 2, "order");
        Map<String, Long> counts = new HashMap<>(rig.stored(UID).counters());
        counts.put("t:summer", 8L);

        rig.write(Change.of(rig.stored(UID).withCounters(counts)));

        assertThat(engine.operator().reconcile().discrepancies())
                .singleElement()
                .asString()
                .contains("t:summer=8", "t:summer=2");
    }

    @Test
    void aRecordFromOutsideItsWheelsDatesDoesNotVerify(Rig rig) {
        SpinEngine engine = rig.start(version(rig, 1, wheel("summer").endsAt(START.plus(DAY))))
                .wheel("summer");
        engine.buyAndSpin(UID, WEB, 1, "order");
        SpinRecord real = engine.records(UID, 1).get(0);
        TestWheel endedSooner =
                TestWheel.of(version(rig, 1, wheel("summer").endsAt(START)).build(), START);

        assertThat(engine.operator().verify(real)).isTrue();
        assertThat(endedSooner.engine().operator().verify(real)).isFalse();
    }

    private static void assertNotPublished(SpinEngine engine, Campaign version, String message) {
        assertThatThrownBy(() -> engine.operator().publish(version))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining(message);
    }

    private static Campaign.Builder version(Rig rig, int number, Wheel... wheels) {
        Campaign.Builder builder = Campaign.builder(rig.id).version(number);
        Stream.of(wheels).forEach(builder::wheel);
        return builder;
    }

    private static Wheel sparkAt(int spin, String name) {
        return wheel(name).milestone(Milestone.at(spin, SPARK));
    }

    private static Wheel wheel(String name) {
        return Wheel.named(name, Prize.of("hero", 0, Reward.asset("hero", 1)), GEMS);
    }
}
