package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertConflict;
import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.assertSpins;
import static dev.luckyreward.contract.Checks.prizeIds;
import static dev.luckyreward.contract.Rig.CROWN;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.NEXT_RESET;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static dev.luckyreward.contract.Waiting.together;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.luckyreward.CampaignState;
import dev.luckyreward.Grant;
import dev.luckyreward.Operator;
import dev.luckyreward.PlayerStatus;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.SpinResult;
import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Target;
import dev.luckyreward.campaign.Wheel;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Taking players over from another service. */
interface ImportCases {
    @Test
    default void anImportedPlayerGoesOnWhereTheyLeftOff(Rig rig) {
        SpinEngine engine = rig.start(rig.daily(3).target(500, CROWN));
        Instant opened = START.minus(DAY);

        assertThat(engine.operator()
                        .importPlayer(
                                UID,
                                PlayerImport.withKeptSpins(4)
                                        .cycle(7, opened.plusNanos(1), 490, 2)
                                        .allowance(START, 1)))
                .isTrue();

        assertThat(engine.status(UID))
                .isEqualTo(new PlayerStatus(
                        7,
                        true,
                        false,
                        7,
                        1,
                        2,
                        4,
                        0,
                        490,
                        new Target(500, CROWN),
                        opened.plus(CYCLE),
                        NEXT_RESET,
                        null,
                        0,
                        "",
                        CampaignState.OPEN));
        assertRefused(Reason.CHEST_ALREADY_OPENED, () -> engine.openChest(UID, WEB));
        assertThat(engine.spin(UID, WEB).targetReward()).isEqualTo(CROWN);
        rig.advance(CYCLE);
        assertThat(engine.openChest(UID, WEB).cycleId()).isEqualTo(8);
    }

    @Test
    default void anImportIsSafeToRepeatButNotToChange(Rig rig) {
        SpinEngine engine = rig.start(rig.daily(3));
        Operator operator = engine.operator();
        PlayerImport data = PlayerImport.withKeptSpins(4).cycle(7, START, 50, 2).allowance(START, 1);
        operator.importPlayer(UID, data);
        engine.spin(UID, WEB);
        PlayerExport before = operator.exportPlayer(UID);

        assertThat(operator.importPlayer(UID, data)).isFalse();
        for (PlayerImport other : List.of(
                new PlayerImport(5, data.cycle(), data.allowance(), data.counts()),
                data.spinsMade(1),
                data.cycle(7, START, 51, 2),
                data.allowance(START, 2),
                PlayerImport.withKeptSpins(4))) {
            assertConflict("with other data", () -> operator.importPlayer(UID, other));
        }

        assertThat(operator.exportPlayer(UID)).isEqualTo(before);
    }

    @Test
    default void anImportBringsEveryCountAndPaysNoMilestoneTwice(Rig rig) {
        Prize hero = Prize.of("hero", 0, Reward.progress(1));
        Prize hat = Prize.of("hat", 1, Reward.progress(1));
        SpinEngine engine = rig.start(rig.daily(20)
                .wheel(Rig.STEP, hero, Prize.of("other", 0, Reward.progress(2)))
                .pity(Pity.of(List.of("hero", "other"))
                        .named("five")
                        .guaranteedAt(90)
                        .featured("hero"))
                .wheel(Wheel.named("hats", List.of(hat.capPerPlayer(3).fallback("miss"), Rig.MISS)))
                .wheel(Wheel.named(
                        "box",
                        List.of(
                                Prize.of("a", 1, Reward.nothing()).copies(5),
                                Prize.of("b", 1, Reward.nothing()).copies(1))))
                .milestone(new Milestone(100, false, CROWN))
                .milestone(new Milestone(152, false, Reward.asset("gem", 1))));
        PlayerImport data = PlayerImport.withKeptSpins(0)
                .cycle(7, START, 0, 0)
                .pity("five", 89)
                .featuredMisses("five", 1)
                .wins("hat", 2)
                .copiesWon("box", "a", 5)
                .spinsMade(150);

        engine.operator().importPlayer(UID, data);

        assertThat(engine.operator().reconcile().discrepancies()).isEmpty();
        assertThat(engine.operator().counts(UID)).isEqualTo(with(data.counts(), "copies_won:box/b", 0));
        assertThat(engine.operator().timeline(UID, 1).get(0).detail())
                .isEqualTo(
                        "0 cycle, copies_won:box/a 5, featured_misses:five 1, pity:five 89, spins_made 150, wins:hat 2");
        assertThat(engine.spin(UID, WEB, 2))
                .extracting(SpinResult::prizeId, SpinResult::milestoneReward)
                .containsExactly(tuple("hero", null), tuple("step", Reward.asset("gem", 1)));
        assertThat(prizeIds(engine.wheel("hats").spin(UID, WEB, 2))).containsExactly("hat", "miss");
        assertThat(prizeIds(engine.wheel("box").spin(UID, WEB, 2))).containsExactly("b");
    }

    private static Map<String, Long> with(Map<String, Long> counts, String name, long value) {
        Map<String, Long> more = new HashMap<>(counts);
        more.put(name, value);
        return more;
    }

    @Test
    default void importedWinsCountTowardsACapThatComesLater(Rig rig) {
        Prize hat = Prize.of("hat", 1, Reward.progress(1));
        SpinEngine engine = rig.start(Campaign.builder(rig.id).wheel(hat, Rig.MISS));
        engine.operator().importPlayer(UID, PlayerImport.withKeptSpins(2).wins("hat", 2));

        engine.operator()
                .publish(Campaign.builder(rig.id)
                        .version(2)
                        .wheel(hat.capPerPlayer(3).fallback("miss"), Rig.MISS)
                        .build());

        assertThat(prizeIds(engine.spin(UID, WEB, 2))).containsExactly("hat", "miss");
    }

    @Test
    default void manyPlayersAreImportedInOneCallThatNamesThoseItRefuses(Rig rig) {
        SpinEngine engine = rig.start(RepairCases.withPity(rig));
        Operator operator = engine.operator();
        Map<Long, PlayerImport> players = new HashMap<>();
        LongStream.range(0, 600)
                .forEach(uid -> players.put(uid, PlayerImport.withKeptSpins(2).pity("five", uid % 10)));
        engine.openChest(UID, WEB);

        assertConflict(
                "1 of 600 players were refused, and the others are done. 42: The player has already",
                () -> operator.importPlayers(players));

        players.put(600L, players.remove(UID));
        assertThat(operator.importPlayers(players)).isEqualTo(1);
        assertThat(operator.counts(599)).containsEntry("pity:five", 9L);
        assertThat(operator.reconcile().spins().available()).isEqualTo(1_200);
    }

    @Test
    default void anImportBringsRefillingSpinsAndTheWaitForTheNext(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign().refillSpins(1, Duration.ofHours(1), 5));
        PlayerImport data = PlayerImport.withKeptSpins(0).cycle(1, START, 0, 0);
        engine.grant(UID, Grant.kept("order", 1));

        engine.operator().importPlayer(UID, data.allowance(START.minus(Duration.ofMinutes(100)), 1));
        engine.operator().importPlayer(UID + 1, data.allowance(START, 7));

        assertSpins(engine, 2, 0, 1, 0);
        assertThat(engine.status(UID).nextRefill()).isEqualTo(START.plus(Duration.ofMinutes(20)));
        assertThat(engine.operator().reconcile().discrepancies()).isEmpty();
        engine.spin(UID, WEB, 2);
        engine.spin(UID + 1, WEB, 6);
        assertSpins(engine, 0, 0, 1, 0);
        assertThat(engine.status(UID + 1).dailySpins()).isEqualTo(1);
        assertThat(engine.operator().reconcile().discrepancies()).isEmpty();
    }

    @Test
    default void simultaneousImportsCountOnce(Rig rig) {
        List<SpinEngine> nodes = rig.twoNodes(rig.campaign(), rig.lock);

        assertThat(together(
                        8, thread -> nodes.get(thread % 2).operator().importPlayer(UID, PlayerImport.withKeptSpins(4))))
                .containsOnlyOnce(true);

        assertSpins(nodes.get(0), 0, 0, 4, 0);
    }
}
