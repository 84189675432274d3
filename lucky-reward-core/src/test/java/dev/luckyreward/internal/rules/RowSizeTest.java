package dev.luckyreward.internal.rules;

import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.contract.Rig;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What a record and a player's row hold follows neither the size of a box nor the number of versions. */
@ExtendWith(Rig.InMemory.class)
class RowSizeTest {
    @Test
    void aDrawFromABoxOfTwoHundredRecordsFourNumbersAndIsVerifiedByThem(Rig rig) {
        SpinEngine engine = rig.start(Campaign.builder(rig.id).wheel(box("item", 200, 1)));
        engine.buyAndSpin(UID, WEB, 100, "first");
        engine.buyAndSpin(UID, WEB, 100, "second");

        assertThat(engine.records(UID, 200)).hasSize(200).allSatisfy(record -> {
            assertThat(record.draw().counts()).hasSizeLessThanOrEqualTo(4);
            assertThat(engine.operator().verify(record)).isTrue();
        });
    }

    @Test
    void copiesOfAnyNumberArePackedExactlyEvenOnceAVersionHasLoweredThem(Rig rig) {
        SpinEngine engine = rig.start(Campaign.builder(rig.id).wheel(box("item", 9, 1_000_000)));
        engine.buyAndSpin(UID, WEB, 100, "first");
        engine.operator()
                .publish(Campaign.builder(rig.id)
                        .version(2)
                        .wheel(box("item", 30, 2))
                        .build());
        engine.buyAndSpin(UID, WEB, 40, "second");

        assertThat(engine.records(UID, 200)).hasSize(140).allMatch(engine.operator()::verify);
    }

    private static List<Prize> box(String name, int prizes, int copies) {
        return IntStream.range(0, prizes)
                .mapToObj(n -> Prize.of(name + "-" + n, 1, Reward.progress(1)).copies(copies))
                .toList();
    }
}
