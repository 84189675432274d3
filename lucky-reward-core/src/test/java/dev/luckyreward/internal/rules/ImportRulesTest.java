package dev.luckyreward.internal.rules;

import static dev.luckyreward.contract.Checks.assertBadInput;
import static dev.luckyreward.contract.Checks.assertConflict;
import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.assertSpins;
import static dev.luckyreward.contract.Rig.CROWN;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.MILLI;
import static dev.luckyreward.contract.Rig.RESET;
import static dev.luckyreward.contract.Rig.SHANGHAI;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.Grant;
import dev.luckyreward.GrantOutcome;
import dev.luckyreward.Operator;
import dev.luckyreward.Revocation;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.SpinResult;
import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Price;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.contract.Rig;
import dev.luckyreward.port.PlayerState;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Taking players over from another service. */
@ExtendWith(Rig.InMemory.class)
class ImportRulesTest {
    @Test
    void aTargetReachedInTheOldServiceIsNotPaidAgain(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign().target(500, CROWN));

        engine.operator().importPlayer(UID, PlayerImport.withKeptSpins(1).cycle(1, START, 500, 2));

        assertRefused(Reason.CYCLE_COMPLETE, () -> engine.spin(UID, WEB));
        assertThat(engine.operator().payoutBacklog().pending()).isZero();
        assertSpins(engine, 0, 0, 1, 0);
    }

    @Test
    void aCycleOrAnAllowanceThatHasEndedBringsNoSpins(Rig rig) {
        SpinEngine engine = rig.start(rig.daily(3));

        engine.operator()
                .importPlayer(
                        UID,
                        PlayerImport.withKeptSpins(0)
                                .cycle(7, START.minus(CYCLE), 50, 2)
                                .allowance(START.minus(DAY), 1));

        assertSpins(engine, 3, 0, 0, 0);
        assertThat(engine.openChest(UID, WEB))
                .extracting(SpinResult::cycleId, SpinResult::myAmount)
                .containsExactly(8L, 100L);
    }

    @Test
    void aCalendarCycleTakesItsIdFromTheCalendar(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign().cycle(Cycle.daily(SHANGHAI, RESET)));

        engine.operator().importPlayer(UID, PlayerImport.withKeptSpins(0).cycle(7, START, 50, 1));

        assertThat(engine.spin(UID, WEB).cycleId()).isEqualTo(20260302);
    }

    @Test
    void anImportKeepsWhatWasGrantedHereAndGivesNoSecondAllowance(Rig rig) {
        SpinEngine engine = rig.start(rig.daily(3));
        engine.grant(UID, Grant.kept("order", 5));
        engine.grant(UID, Grant.forCycle("invite", 1));

        engine.operator()
                .importPlayer(
                        UID, PlayerImport.withKeptSpins(4).cycle(1, START, 0, 2).allowance(START, 0));

        assertSpins(engine, 0, 3, 9, 0);
        assertThat(engine.revoke(UID, "order")).isEqualTo(new Revocation(5, 0));
    }

    @Test
    void anImportThatCannotBeRightIsRefused(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 0);
        Operator operator = engine.operator();
        PlayerImport none = PlayerImport.withKeptSpins(0);
        Instant slightlyAhead = START.plus(Duration.ofMinutes(5));

        assertConflict("already opened a chest", () -> operator.importPlayer(UID, none));
        assertConflict("no daily spins", () -> operator.importPlayer(1, none.allowance(START, 1)));
        assertConflict("openedAt", () -> operator.importPlayer(1, none.cycle(1, slightlyAhead.plus(MILLI), 0, 0)));
        assertConflict("openedAt", () -> operator.importPlayer(1, none.cycle(1, Instant.EPOCH.minus(MILLI), 0, 0)));
        assertBadInput("kept spins", () -> PlayerImport.withKeptSpins(-1));
        assertBadInput("cycleId", () -> none.cycle(0, START, 0, 0));
        assertBadInput("myAmount", () -> none.cycle(1, START, Long.MAX_VALUE, 0));
        assertBadInput("cycle spins", () -> none.cycle(1, START, 0, Grant.MAX_SPINS + 1));
        assertBadInput("allowance", () -> none.allowance(START, -1));
        assertThat(rig.stored(1)).isEqualTo(PlayerState.blank(1));

        operator.importPlayer(1, none.cycle(1, slightlyAhead, 0, Grant.MAX_SPINS));
        assertThat(engine.status(1).cycleEndsAt()).isEqualTo(START.plus(CYCLE));
    }

    @Test
    void theCountsOfACycleEndWithItAndNeedOneUnlessTheCampaignHasNone(Rig rig) {
        Operator operator = rig.start(rig.campaign()
                        .wheel(Rig.STEP, Rig.GEMS)
                        .pity(Pity.of("gems").named("five").guaranteedAt(9)))
                .operator();
        PlayerImport data = PlayerImport.withKeptSpins(0).pity("five", 3).spinsMade(9);
        Operator permanent =
                rig.entryPoint().publish(permanent(rig).wheel(Rig.GEMS).build()).operator();

        assertConflict("spins_made lasts for a cycle", () -> operator.importPlayer(UID, data));
        operator.importPlayer(UID, data.cycle(7, START.minus(CYCLE), 0, 0));
        permanent.importPlayer(UID, PlayerImport.withKeptSpins(0).spinsMade(9));

        assertThat(operator.counts(UID)).isEqualTo(Map.of("pity:five", 3L, "spins_made", 0L));
        assertThat(permanent.counts(UID)).isEqualTo(Map.of("spins_made", 9L));
        assertThat(permanent.reconcile().discrepancies()).isEmpty();
    }

    @Test
    void aCountThatTheCampaignCannotHaveImportsNothing(Rig rig) {
        Operator operator = rig.start(rig.campaign().wheel(Wheel.named("box", List.of(Rig.GEMS.copies(2)))))
                .operator();
        PlayerImport data = PlayerImport.withKeptSpins(1);

        assertConflict("no count 'pity:five'", () -> operator.importPlayer(UID, data.pity("five", 1)));
        assertConflict("no count 'wins:gem'", () -> operator.importPlayer(UID, data.wins("gem", 1)));
        assertConflict("can be 2 at most, not 3", () -> operator.importPlayer(UID, data.copiesWon("box", "gems", 3)));
        assertBadInput("pity:five must be from 0", () -> data.pity("five", -1));
        assertThat(operator.timeline(UID, 1)).isEmpty();
    }

    @Test
    void theCountsOfBannersGuaranteesAndCollectionsCanAllBeImported(Rig rig) {
        Prize hero = Prize.of("hero", 1, Reward.asset("hero", 1));
        Wheel summer = Wheel.named("summer", List.of(hero.convertAfter(7).convertTo(Reward.asset("dust", 1))))
                .price(Price.of("gem", 100).risesBy(10).firstOfDay(1))
                .pity(Pity.of("hero").named("spark").guaranteedAt(200).once())
                .milestone(new Milestone(5, false, CROWN));
        SpinEngine engine = rig.entryPoint()
                .publish(permanent(rig)
                        .dailySpins(9, Rig.SHANGHAI, Rig.RESET)
                        .wheel(Rig.GEMS, Prize.of("star", 0, CROWN), Prize.of("moon", 0, CROWN))
                        .pity(Pity.of("star", "moon")
                                .named("five")
                                .guaranteedAt(90)
                                .featured("star")
                                .featuredAfter(2)
                                .featuredFrom(151))
                        .wheel(summer)
                        .wheel(Wheel.named(
                                "hats",
                                List.of(
                                        Prize.of("cap", 99, CROWN).unique(),
                                        Prize.of("fez", 1, CROWN).unique())))
                        .grantCap("invite", 3)
                        .build());
        Map<String, Long> counts = new HashMap<>(Map.of(
                "pity:five",
                89L,
                "featured_misses:five",
                1L,
                "spins_unfeatured:five",
                150L,
                "featured_won:five",
                0L,
                "pity:summer/spark",
                20L,
                "rule_ended:summer/spark",
                1L));
        counts.putAll(Map.of(
                "wheel_spins:summer",
                20L,
                "first_price_used:summer/gem",
                1L,
                "wins:hero",
                7L,
                "wins:cap",
                1L,
                "wins:fez",
                0L,
                "grants:invite",
                3L,
                "spins_made",
                170L));

        engine.operator().importPlayer(UID, new PlayerImport(0, null, null, counts));

        assertThat(engine.operator().counts(UID)).isEqualTo(counts);
        assertThat(engine.wheel("summer").quote(UID, 1).amounts()).isEqualTo(Map.of("gem", 300L));
        assertThat(engine.spin(UID, WEB).prizeId()).isEqualTo("star");
        assertThat(engine.wheel("summer").spin(UID, WEB))
                .returns(true, SpinResult::converted)
                .returns(null, SpinResult::milestoneReward);
        assertThat(engine.wheel("hats").spin(UID, WEB).prizeId()).isEqualTo("fez");
        assertThat(engine.grant(UID, Grant.forCycle("k", 1).reason("invite"))).isEqualTo(GrantOutcome.CAPPED);
        assertThat(engine.operator().reconcile().discrepancies()).isEmpty();
    }

    private static Campaign.Builder permanent(Rig rig) {
        return Campaign.builder(rig.id + "-permanent").withoutChest();
    }
}
