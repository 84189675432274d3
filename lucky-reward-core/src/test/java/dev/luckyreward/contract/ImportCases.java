package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertConflict;
import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.assertSpins;
import static dev.luckyreward.contract.Rig.CROWN;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.NEXT_RESET;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static dev.luckyreward.contract.Waiting.together;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.CampaignState;
import dev.luckyreward.Operator;
import dev.luckyreward.PlayerStatus;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.campaign.Target;
import java.time.Instant;
import java.util.List;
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
    default void simultaneousImportsCountOnce(Rig rig) {
        List<SpinEngine> nodes = rig.twoNodes(rig.campaign(), rig.lock);

        assertThat(together(
                        8, thread -> nodes.get(thread % 2).operator().importPlayer(UID, PlayerImport.withKeptSpins(4))))
                .containsOnlyOnce(true);

        assertSpins(nodes.get(0), 0, 0, 4, 0);
    }
}
