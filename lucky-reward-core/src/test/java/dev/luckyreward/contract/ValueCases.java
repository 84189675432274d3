package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Checks.assertSpins;
import static dev.luckyreward.contract.Rig.AWKWARD_TEXT;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.MISS;
import static dev.luckyreward.contract.Rig.NEXT_RESET;
import static dev.luckyreward.contract.Rig.RESET;
import static dev.luckyreward.contract.Rig.SHANGHAI;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import dev.luckyreward.CampaignState;
import dev.luckyreward.Grant;
import dev.luckyreward.GrantOutcome;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.books.StockLeft;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Target;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.payout.Payout;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Text, uids and campaign ids that a store might mangle or confuse. */
interface ValueCases {
    @Test
    default void textComesBackUnchanged(Rig rig) {
        String text = AWKWARD_TEXT;
        Reward reward = Reward.asset(text, 7);
        Campaign.Builder campaign = rig.campaign()
                .target(101, reward)
                .grantCap(text, 1)
                .wheel(Prize.of(text, 1, reward).stock(9).capPerPlayer(1).fallback("miss"), MISS);
        SpinEngine engine = rig.playing(campaign, 0);
        engine.grant(UID, Grant.forCycle(text, 2).reason(text));
        engine.spin(UID, text + "\n\t ");

        SpinEngine other = rig.start(campaign);
        PlayerExport export = other.operator().exportPlayer(UID);
        assertThat(other.records(UID, 1))
                .extracting(SpinRecord::source, SpinRecord::prizeId, SpinRecord::reward)
                .containsExactly(tuple(text + "\n\t ", text, reward));
        assertThat(export.ledger())
                .extracting(LedgerEntry::key, LedgerEntry::reason)
                .containsExactly(tuple(text, text));
        assertThat(export.payouts()).extracting(Payout::asset).containsExactly(text);
        assertThat(other.status(UID).target()).isEqualTo(new Target(101, reward));
        assertThat(other.operator().stock()).containsExactly(new StockLeft(text, 1, 8L, null));
        assertThat(other.operator().totals(START, NEXT_RESET).amountByAsset()).containsOnly(entry(text, 7L));
        assertThat(other.grant(UID, Grant.forCycle("next", 1).reason(text))).isEqualTo(GrantOutcome.CAPPED);
        assertThat(other.spin(UID, WEB).prizeId()).isEqualTo("miss");
    }

    @Test
    default void textAtItsLimitsIsStoredWhole(Rig rig) {
        SpinEngine engine = rig.playing(rig.daily(2), 0);

        engine.spin(UID, "运".repeat(64));
        engine.spin(UID, "");
        engine.grant(UID, Grant.kept("单".repeat(200), 1).reason("🎡".repeat(32)));

        assertThat(engine.records(UID, 2)).extracting(SpinRecord::source).containsExactly("", "运".repeat(64));
        assertThat(engine.operator().exportPlayer(UID).ledger())
                .extracting(LedgerEntry::key, LedgerEntry::reason)
                .containsExactly(tuple("单".repeat(200), "🎡".repeat(32)));
    }

    @ParameterizedTest
    @ValueSource(longs = {0, -1, Long.MIN_VALUE, Long.MAX_VALUE})
    default void anyLongIsAUid(long uid, Rig rig) {
        SpinEngine engine =
                rig.start(rig.campaign().cycle(Cycle.daily(SHANGHAI, RESET)).wheel(GEMS));
        rig.join(engine, uid, 3);

        assertThat(engine.spin(uid, WEB).spinId()).startsWith("manual:" + uid + ":20260302:");

        assertThat(engine.records(uid, 9, engine.records(uid, 1).get(0).cursor()))
                .extracting(SpinRecord::spinId)
                .containsExactly("auto_first:" + uid + ":20260302");
        List<Object> seen = new ArrayList<>();
        engine.operator().unspentKeptSpins((holder, spins) -> seen.add(List.of(holder, spins)));
        engine.operator().exportRecords(START, NEXT_RESET, record -> seen.add(record.uid()));
        assertThat(seen).containsExactly(List.of(uid, 2L), uid, uid);
        assertThat(rig.dispatcher(engine.payouts(payout -> {})).drain()).isEqualTo(1);
        assertThat(engine.operator().reconcile().players()).isEqualTo(1);
        engine.operator().erase(uid);
        assertRefused(Reason.PLAYER_ERASED, () -> engine.status(uid));
    }

    @Test
    default void campaignsShareNothingEvenIfTheirIdsDifferOnlyInCase(Rig rig) {
        SpinEngine lower = rig.playing(rig.campaign(rig.id + "a").wheel(GEMS), 2);
        SpinEngine upper = rig.playing(rig.campaign(rig.id + "A"), 7);

        lower.spin(UID, WEB);
        lower.operator().pause();

        assertThat(upper.operator().state()).isEqualTo(CampaignState.OPEN);
        assertSpins(upper, 0, 0, 7, 0);
        assertThat(upper.records(UID, 9)).hasSize(1);
        assertThat(rig.dispatcher(upper.payouts(payout -> {})).drain()).isZero();
        assertThat(upper.operator().totals(START, NEXT_RESET).winsByPrize()).containsOnly(entry("opening", 1L));
        upper.operator().erase(UID);
        assertThat(lower.records(UID, 9)).hasSize(2);
        assertThat(lower.operator().reconcile())
                .isEqualTo(new Reconciliation(
                        1,
                        new Reconciliation.Spins(2, 1, 0, 0, 1),
                        Map.of("gem", new Reconciliation.Asset(5, 0, 5, 0, 0)),
                        Map.of(),
                        Map.of(),
                        List.of()));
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
