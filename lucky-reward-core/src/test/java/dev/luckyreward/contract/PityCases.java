package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.prizeIds;
import static dev.luckyreward.contract.Rig.CROWN;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.MISS;
import static dev.luckyreward.contract.Rig.STEP;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.books.StockLeft;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.port.Call;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Pity, with a jackpot that has no weight, so that only pity wins it. */
interface PityCases {
    Prize JACKPOT = Prize.of("jackpot", 0, CROWN);

    @Test
    default void aGuaranteeAtNinetyThatIsWonAtTwentyComesNextAtAHundredAndTen(Rig rig) {
        SpinEngine engine = rig.playing(guaranteedAt(rig, 90), 200);
        engine.spin(UID, WEB, 19);
        engine.operator()
                .publish(guaranteedAt(rig, 90)
                        .version(2)
                        .wheel(Prize.of("jackpot", 1, CROWN))
                        .build());
        assertThat(engine.spin(UID, WEB).prizeId()).isEqualTo("jackpot");
        engine.operator().publish(guaranteedAt(rig, 90).version(3).build());

        assertThat(prizeIds(engine.spin(UID, WEB, 89))).containsOnly("step");

        assertThat(engine.odds(UID).chance("jackpot")).isEqualTo(Chance.of(1, 1));
        assertThat(prizeIds(engine.spin(UID, WEB, 2))).containsExactly("jackpot", "step");
        assertThat(engine.records(UID, 2))
                .extracting(record -> record.draw().misses())
                .containsExactly(0L, 89L);
    }

    @Test
    default void aSpinThatIsRolledBackCountsForNothing(Rig rig) {
        Campaign.Builder campaign = guaranteedAt(rig, 2).wheel(GEMS.stock(9).fallback("miss"), MISS, JACKPOT);
        SpinEngine engine = rig.playing(campaign, 9);
        PlayerExport before = engine.operator().exportPlayer(UID);
        Relay rollingBack = new Relay(rig.store) {
            @Override
            public CompletableFuture<Integer> update(String campaignId, long uid, Decision decision, Call call) {
                return super.update(
                        campaignId,
                        uid,
                        view -> {
                            throw new IllegalStateException("Failed after deciding "
                                    + decision.decide(view).isPresent());
                        },
                        call);
            }
        };
        SpinEngine unlucky = rig.node(campaign, rollingBack, rig.lock).build();

        assertThatThrownBy(() -> unlucky.spin(UID, WEB))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContaining("after deciding true");

        assertThat(engine.operator().exportPlayer(UID)).isEqualTo(before);
        assertThat(engine.operator().stock()).containsExactly(new StockLeft("gems", 0, 9L, null));
        assertThat(prizeIds(engine.spin(UID, WEB, 2))).containsExactly("gems", "jackpot");
    }

    @Test
    default void aChoiceIsSeenOnEveryNodeAndInTheTimelineAndOutlivesAPurge(Rig rig) {
        Pity top = Pity.of("jackpot", "staff")
                .guaranteedAt(1)
                .featured("jackpot", "staff")
                .playerChooses();
        Campaign.Builder campaign = rig.campaign()
                .wheel(STEP, Prize.of("jackpot", 0, Reward.nothing()), Prize.of("staff", 1, Reward.nothing()))
                .pity(top);
        SpinEngine engine = rig.start(campaign);
        engine.choose(UID, "staff");
        rig.join(engine, UID, 9);
        engine.choose(UID, "jackpot");
        assertThat(prizeIds(engine.spin(UID, WEB, 3))).containsExactly("staff", "jackpot", "staff");
        engine.choose(UID, "staff");
        engine.choose(UID, "jackpot");

        assertThat(engine.operator().exportPlayer(UID).ledger())
                .filteredOn(entry -> entry.kind() == LedgerEntry.Kind.CHOICE)
                .extracting(LedgerEntry::reason)
                .containsExactly("staff", "jackpot", "staff", "jackpot");
        assertThat(engine.operator().timeline(UID, 1).get(0).detail()).isEqualTo("chose the featured prize: jackpot");
        assertThat(engine.operator().reconcile().discrepancies()).isEmpty();

        rig.advance(Duration.ofDays(30));
        assertThat(engine.operator().purgeBefore(rig.now().minus(Duration.ofDays(10))))
                .isPositive();
        SpinEngine other = rig.start(campaign);
        other.openChest(UID, WEB);
        assertThat(prizeIds(other.spin(UID, WEB, 2))).containsExactly("staff", "jackpot");
    }

    @Test
    default void anErasedPlayerCannotChoose(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign()
                .wheel(STEP, JACKPOT)
                .pity(Pity.of("jackpot").featured("jackpot").playerChooses()));
        engine.choose(UID, "jackpot");

        engine.operator().erase(UID);

        assertRefused(Reason.PLAYER_ERASED, () -> engine.choose(UID, "jackpot"));
        assertThat(engine.operator().exportPlayer(UID).ledger()).isEmpty();
    }

    private static Campaign.Builder guaranteedAt(Rig rig, int spin) {
        return rig.campaign().wheel(STEP, JACKPOT).pity(Pity.of("jackpot").guaranteedAt(spin));
    }
}
