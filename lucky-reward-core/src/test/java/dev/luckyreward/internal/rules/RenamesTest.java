package dev.luckyreward.internal.rules;

import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Rig.CROWN;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.STEP;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.SetupException;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.contract.RawVersions;
import dev.luckyreward.contract.Rig;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Versions that would lose players' counts by giving a pity rule or a box another name. */
@ExtendWith(Rig.InMemory.class)
class RenamesTest {
    @Test
    void aPityRuleCannotTakeItsPrizesToANewName(Rig rig) {
        SpinEngine engine = rig.playing(banner(rig, 1, Pity.DEFAULT_NAME, "hero"), 9);
        engine.spin(UID, WEB, 4);
        Campaign renamed = banner(rig, 2, "five", "hero").build();

        assertThat(rig.entryPoint().review(renamed).refusals())
                .singleElement()
                .asString()
                .contains("from pity rule 'pity' to 'five'", "keep the name 'pity'", "new ids");
        assertNotPublished(engine, renamed, "from pity rule 'pity' to 'five'");
        assertThat(engine.odds(UID).misses()).isEqualTo(4);

        engine.operator().publish(banner(rig, 2, "five", "hero2").build());
        assertThat(engine.odds(UID).misses()).as("after starting afresh").isZero();
    }

    @Test
    void aVersionWithoutTheRuleInBetweenDoesNotHideItsNewName(Rig rig) {
        SpinEngine engine = rig.start(banner(rig, 1, "five", "hero"));
        engine.operator().publish(rig.campaign().version(2).build());

        assertNotPublished(engine, banner(rig, 3, "top", "hero").build(), "from pity rule 'five' to 'top'");
    }

    @Test
    void aVersionCannotBeWithdrawnIfTheNextWouldThenRenameARule(Rig rig) {
        SpinEngine engine = rig.start(banner(rig, 1, "five", "hero"));
        engine.operator()
                .publish(banner(rig, 2, "top", "hero2")
                        .effectiveAt(START.plus(DAY))
                        .build());
        engine.operator()
                .publish(banner(rig, 3, "top", "hero")
                        .effectiveAt(START.plus(CYCLE))
                        .build());

        assertThatThrownBy(() -> engine.operator().withdraw(2)).hasMessageContaining("from pity rule 'five' to 'top'");
    }

    @Test
    void aBoxCannotTakeItsPrizesToANewName(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign().wheel(GEMS.copies(1)), 9);
        engine.spin(UID, WEB);

        assertNotPublished(
                engine,
                Campaign.builder(rig.id)
                        .version(2)
                        .cycle(Cycle.perPlayer(CYCLE))
                        .withoutChest()
                        .wheel(Wheel.named("first", GEMS.copies(1)).afterSpins(0))
                        .build(),
                "from the unnamed box to 'first'");
        assertRefused(Reason.BOX_EMPTY, () -> engine.spin(UID, WEB));

        engine.operator()
                .publish(rig.campaign()
                        .version(2)
                        .wheel(GEMS.copies(2))
                        .wheel(Wheel.named("second", GEMS.copies(1)))
                        .build());
        assertThat(engine.spin(UID, WEB, 2)).as("one more copy").hasSize(1);
        assertThat(engine.wheel("second").spin(UID, WEB).prizeId()).isEqualTo("gems");
    }

    @Test
    void aRuleThatNoOneHasPlayedUnderCanBeRenamed(Rig rig) {
        SpinEngine engine = rig.start(banner(rig, 1, "five", "hero").startsAt(START.plus(DAY)));

        engine.operator()
                .publish(banner(rig, 2, "top", "hero").startsAt(START.plus(DAY)).build());

        assertThat(engine.operator().versions()).hasSize(2);
    }

    @Test
    void aRenameThatIsAlreadyStoredStaysPlayableAndHoldsUpNoLaterVersion(Rig rig) {
        rig.start(banner(rig, 1, "five", "hero"));
        Map<String, String> renamed = banner(rig, 2, "top", "hero").build().definition();
        RawVersions.store(rig.store, rig.id, 2, renamed);

        SpinEngine engine = rig.start(banner(rig, 2, "top", "hero"));
        engine.operator().publish(banner(rig, 3, "top", "hero").build());

        assertThat(engine.odds(UID).version()).isEqualTo(3);
    }

    private static Campaign.Builder banner(Rig rig, int version, String rule, String prizeId) {
        return rig.campaign()
                .version(version)
                .wheel(STEP, Prize.of(prizeId, 0, CROWN))
                .pity(Pity.of(prizeId).named(rule).guaranteedAt(90));
    }

    private static void assertNotPublished(SpinEngine engine, Campaign version, String message) {
        assertThatThrownBy(() -> engine.operator().publish(version))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining(message);
    }
}
