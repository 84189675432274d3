package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertBadInput;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.MISS;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.Grant;
import dev.luckyreward.Operator;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.books.TimelineEntry;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The answer to "where did my spin go". */
interface TimelineCases {
    @Test
    default void theTimelineShowsEveryStepWithTheBalanceAfterIt(Rig rig) {
        SpinEngine engine = rig.start(
                rig.daily(2).chest(Prize.of("opening", 1, Reward.spins(3))).wheel(GEMS));
        engine.grant(UID, Grant.kept("order", 4).reason("purchase"));
        engine.openChest(UID, WEB);
        String spinId = engine.spin(UID, WEB).spinId();
        rig.advance(CYCLE);
        engine.revoke(UID, "order");

        List<TimelineEntry> timeline = engine.operator().timeline(UID, 1_000);

        assertThat(lines(timeline))
                .containsExactly(
                        "4 REVOKE -4 = 2: took back 4 of the 4 given: purchase",
                        "4 ALLOWANCE 2 = 6: daily spins",
                        "4 LAPSE -3 = 4: cycle spins",
                        "4 LAPSE -1 = 7: daily spins",
                        "3 PAYOUT 0 = 8: 5 gem for the prize, pending",
                        "3 SPEND -1 = 8: daily spin from web won gems (5 gem)",
                        "2 SPINS_WON 3 = 9: opening",
                        "2 CHEST 0 = 6: chest spin from web won opening (3 spins)",
                        "1 GRANT 4 = 6: 4 kept: purchase",
                        "1 ALLOWANCE 2 = 2: daily spins");
        String payoutKey = engine.operator().exportPlayer(UID).payouts().get(0).key();
        assertThat(timeline)
                .extracting(TimelineEntry::reference)
                .containsExactly(
                        "order", "", "", "", payoutKey, spinId, "auto_first:42:1", "auto_first:42:1", "order", "");
        assertThat(timeline).allMatch(line -> line.at().equals(line.sequence() == 4 ? rig.now() : START));
        assertThat(engine.operator().reconcile().spins()).isEqualTo(new Reconciliation.Spins(11, 1, 4, 4, 2));
    }

    @Test
    default void theTimelineExplainsImportsCapsEarlyRefundsAndFallbacks(Rig rig) {
        SpinEngine engine = rig.start(
                rig.campaign().grantCap("invite", 0).wheel(GEMS.stock(0).fallback("miss"), MISS));
        engine.operator().importPlayer(UID, PlayerImport.withKeptSpins(2).cycle(1, START, 0, 1));
        engine.grant(UID, Grant.forCycle("friend", 3).reason("invite"));
        engine.revoke(UID, "early");
        engine.spin(UID, WEB);

        assertThat(lines(engine.operator().timeline(UID, 9)))
                .containsExactly(
                        "5 SPEND -1 = 2: cycle spin from web won miss (nothing) instead of gems, sold out",
                        "4 REVOKE 0 = 3: nothing had been granted",
                        "3 CAPPED 0 = 3: 3 cycle, over the cap: invite",
                        "2 IMPORT 1 = 3: 1 cycle",
                        "1 IMPORT 2 = 2: 2 kept");
    }

    @Test
    default void theTimelineIsToppedByWhatIsNotBookedYet(Rig rig) {
        SpinEngine engine = rig.playing(rig.daily(2), 0);
        rig.advance(DAY);

        assertThat(lines(engine.operator().timeline(UID, 1)))
                .containsExactly(
                        "2 ALLOWANCE 2 = 2: daily spins (not booked yet)",
                        "2 LAPSE -2 = 0: daily spins (not booked yet)",
                        "1 CHEST 0 = 2: chest spin from web won opening (100 progress)",
                        "1 ALLOWANCE 2 = 2: daily spins");
        assertThat(engine.operator().timeline(UID + 1, 1)).isEmpty();
    }

    @Test
    default void pagesOfTheTimelineJoinUpAndTheirBalancesChain(Rig rig) {
        SpinEngine engine = rig.playing(
                rig.daily(2)
                        .wheel(GEMS, Prize.of("again", 0, Reward.spins(1)))
                        .pity(Pity.of("again").guaranteedAt(2)),
                3);
        for (int day = 0; day < 2; day++) {
            rig.advance(DAY);
            engine.spin(UID, WEB, 3);
            engine.grant(UID, Grant.forCycle("invite-" + day, 2));
        }
        Operator operator = engine.operator();

        List<TimelineEntry> paged = new ArrayList<>(operator.timeline(UID, 3));
        assertThat(paged).extracting(TimelineEntry::sequence).containsOnly(10L, 9L, 8L);
        for (long before = 8; before > 0; before -= 3) {
            paged.addAll(operator.timeline(UID, 3, before));
        }

        assertThat(paged).isEqualTo(operator.timeline(UID, 10));
        long balance = engine.status(UID).spinAvailable();
        for (TimelineEntry line : paged) {
            assertThat(line.balance()).as("%s", line).isEqualTo(balance);
            balance -= line.spins();
        }
        assertThat(balance).isZero();
        assertThat(operator.timeline(UID, 10, Long.MAX_VALUE)).isEqualTo(paged);
        assertThat(operator.timeline(UID, 3, 1)).isEmpty();
        assertBadInput("beforeSequence", () -> operator.timeline(UID, 3, 0));
        assertBadInput("limit", () -> operator.timeline(UID, 0));
    }

    private static List<String> lines(List<TimelineEntry> timeline) {
        return timeline.stream()
                .map(line -> line.sequence() + " " + line.kind() + " " + line.spins() + " = " + line.balance() + ": "
                        + line.detail())
                .toList();
    }
}
