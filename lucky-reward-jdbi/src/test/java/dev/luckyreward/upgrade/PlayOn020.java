package dev.luckyreward.upgrade;

import static dev.luckyreward.SpinRejectedException.Reason.BOX_EMPTY;
import static dev.luckyreward.SpinRejectedException.Reason.CAMPAIGN_CLOSED;
import static dev.luckyreward.SpinRejectedException.Reason.CAMPAIGN_PAUSED;
import static dev.luckyreward.SpinRejectedException.Reason.ORDER_REVOKED;
import static dev.luckyreward.SpinRejectedException.Reason.PLAYER_ERASED;
import static dev.luckyreward.SpinRejectedException.Reason.UNKNOWN_CAMPAIGN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.ConflictException;
import dev.luckyreward.Grant;
import dev.luckyreward.GrantOutcome;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.LuckyRewardException;
import dev.luckyreward.Revocation;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinResult;
import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.payout.PayoutDispatcher;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Play goes on where release 0.2.0 stopped. The rolls are real, so each step leads to what the rules make certain. */
final class PlayOn020 {
    private final OldDatabase old;
    private final LuckyReward node;

    private PlayOn020(OldDatabase old) {
        this.old = old;
        this.node = old.node();
    }

    static void run(OldDatabase old) {
        old.now = old.now.plus(Duration.ofMinutes(1));
        PlayOn020 play = new PlayOn020(old);
        play.whatWasOwedIsDeliveredOnce();
        play.usedKeysStayUsed();
        play.pityAndMilestonesCountOn();
        play.stagesAndTargetsAreReached();
        play.eachLimitHasOneWinLeft();
        play.boxesEmptyAndRefill();
        play.theBooksBalance();
    }

    private void whatWasOwedIsDeliveredOnce() {
        for (String id : List.of("banner", "invite", "limits", "stages")) {
            SpinEngine engine = node.engine(id);
            List<String> paid = new CopyOnWriteArrayList<>();
            try (PayoutDispatcher dispatcher = engine.payouts(
                            payout -> paid.add(payout.key() + " " + payout.amount() + " " + payout.asset()))
                    .build()) {
                dispatcher.drain();
                assertThat(paid).as(id).isNotEmpty().containsExactlyInAnyOrderElementsOf(payouts(id, "PENDING"));
                paid.clear();
                engine.operator().redriveAll();
                dispatcher.drain();
                assertThat(paid).as(id).containsExactlyInAnyOrderElementsOf(payouts(id, "PARKED"));
            }
        }
    }

    /** The key, amount and asset of each payout that the release had in this state. */
    private List<String> payouts(String campaignId, String state) {
        return old.release.answers().stream()
                .filter(line -> line.startsWith(campaignId + " ") && line.contains(" payout: " + state))
                .map(line -> line.split(" \\| ", -1))
                .map(fields -> fields[1] + " " + fields[2])
                .toList();
    }

    private void usedKeysStayUsed() {
        SpinEngine banner = node.engine("banner");
        SpinEngine invite = node.engine("invite");
        SpinEngine limits = node.engine("limits");
        assertRefused(ORDER_REVOKED, () -> banner.buyAndSpin(3, "test", 1, "refunded-early"));
        assertThatThrownBy(() -> banner.wheel("vip").buyAndSpin(2, "test", 1, "order-vip"))
                .as("the order of another player")
                .isInstanceOf(ConflictException.class);
        assertThatThrownBy(() -> limits.grant(2, Grant.kept("limits-3", 2)))
                .as("the key of the erased player")
                .isInstanceOf(ConflictException.class);
        assertRefused(PLAYER_ERASED, () -> limits.grant(3, Grant.kept("after-erasure", 1)));

        assertThat(invite.grant(1, Grant.forCycle("invite-2", 1).reason("초대"))).isEqualTo(GrantOutcome.APPLIED);
        assertThat(invite.grant(1, Grant.forCycle("invite-3", 1).reason("초대"))).isEqualTo(GrantOutcome.CAPPED);
        assertThat(invite.grant(5, Grant.forCycle("invite-4", 1).reason("초대"))).isEqualTo(GrantOutcome.CAPPED);
        assertThat(invite.revoke(1, "invite-1")).isEqualTo(new Revocation(2, 1));

        Instant opened = Campaigns020.START.plus(Duration.ofDays(2));
        PlayerImport again =
                PlayerImport.withKeptSpins(4).cycle(7, opened, 95, 2).allowance(opened, 1);
        assertThat(invite.operator().importPlayer(3, again)).isFalse();

        assertRefused(UNKNOWN_CAMPAIGN, () -> node.engine("weekly").grant(1, Grant.kept("after-deletion", 1)));
        assertThatThrownBy(() -> node.publish(Campaigns010.WEEKLY.get(2)))
                .isInstanceOf(LuckyRewardException.class)
                .hasMessageContaining("deleted");
    }

    private void pityAndMilestonesCountOn() {
        SpinEngine banner = node.engine("banner");
        assertThat(banner.spin(1, "test").prizeId()).isIn("hero", "other");
        assertThat(prizes(banner.spin(2, "test", 3)))
                .filteredOn(List.of("hero", "other")::contains)
                .startsWith("hero");
        assertThat(banner.buyAndSpin(3, "test", 1, "new-order").get(0).prizeId())
                .isIn("rare", "hero", "other");

        List<SpinResult> thirdToSixth = banner.spin(-4, "test", 4);
        assertThat(thirdToSixth)
                .extracting(won -> won.milestoneReward() != null)
                .containsExactly(false, false, true, true);
        assertThat(thirdToSixth.get(2).milestoneReward()).isEqualTo(Reward.spins(1));

        assertThat(prizes(node.engine("renamed").spin(2, "test", 2))).containsAnyOf("mid", "top2");

        // This count is still as release 0.1.0 wrote it.
        SpinEngine spring = node.engine("spring");
        spring.openChest(1, "test");
        String won = spring.spin(1, "test").prizeId();
        assertThat(spring.odds(1).misses()).isEqualTo(won.equals("ticket") ? 0 : 6);
    }

    private void stagesAndTargetsAreReached() {
        SpinEngine stages = node.engine("stages");
        assertRefused(CAMPAIGN_PAUSED, () -> stages.spin(3, "test"));
        stages.operator().resume();
        assertThat(stages.spin(3, "test", 2)).extracting(SpinResult::wheel).containsExactly("early", "late");

        SpinEngine invite = node.engine("invite");
        for (long uid : List.of(1L, 3L)) {
            SpinResult last = invite.spin(uid, "test");
            assertThat(last.wheel()).isEqualTo("close");
            assertThat(last.targetReward())
                    .isEqualTo(Reward.bundle(Reward.asset("coupon", 1), Reward.asset("gem💎", 5)));
        }
        assertThat(invite.openChest(5, "test").spinAvailable()).isEqualTo(2 + 2);
        assertThat(invite.openChest(6, "test").cycleId()).isEqualTo(2);

        assertRefused(CAMPAIGN_CLOSED, () -> node.engine("stranded").spin(1, "test"));
    }

    /** A new version gives each limited prize a wheel on which nothing else can be drawn. */
    private void eachLimitHasOneWinLeft() {
        Prize miss = Prize.of("miss", 0, Reward.nothing());
        Campaign.Builder next = Campaigns020.limits(3).wheel(Campaigns020.blank("miss"));
        Campaigns020.LIMITED.forEach(prize -> next.wheel(Wheel.named(prize.id(), prize, miss)));
        SpinEngine limits = node.publish(next.build());

        for (Prize prize : Campaigns020.LIMITED) {
            long uid = prize.id().equals("late-cap") ? 2 : 1;
            assertThat(prizes(limits.wheel(prize.id()).spin(uid, "test", 2))).containsExactly(prize.id(), "miss");
        }
    }

    private void boxesEmptyAndRefill() {
        SpinEngine boxes = node.engine("boxes");
        assertThat(prizes(boxes.spin(1, "test", 3))).containsExactly("blue", "blue");
        assertRefused(BOX_EMPTY, () -> boxes.spin(1, "test"));
        assertThat(prizes(boxes.wheel("once").spin(1, "test", 2))).containsExactly("tin");
        assertThat(prizes(boxes.wheel("until").spin(1, "test", 3))).contains("skin");
        assertThat(prizes(boxes.wheel("round").spin(1, "test", 3)))
                .startsWith("moon")
                .containsExactlyInAnyOrder("moon", "moon", "sun");

        old.now = Campaigns020.NOW.plus(Duration.ofHours(18));
        assertThat(boxes.status(1).dailySpins()).isEqualTo(2);
        assertThat(prizes(boxes.spin(1, "test", 3))).containsExactlyInAnyOrder("red", "blue", "blue");
        assertRefused(BOX_EMPTY, () -> boxes.wheel("once").spin(1, "test"));
    }

    private void theBooksBalance() {
        old.assertEveryRecordVerifies(node.engine("banner"), 31 + 9);
        old.assertEveryRecordVerifies(node.engine("boxes"), 15 + 12);
        old.assertEveryRecordVerifies(node.engine("invite"), 10 + 4);
        old.assertEveryRecordVerifies(node.engine("limits"), 12 + 12);
        old.assertEveryRecordVerifies(node.engine("renamed"), 7 + 2);
        old.assertEveryRecordVerifies(node.engine("spring"), 43 + 2);
        old.assertEveryRecordVerifies(node.engine("stages"), 8 + 2);

        node.engine("boxes").operator().erase(2);
        for (Release.Stored stored : old.release.campaigns()) {
            Reconciliation books = node.engine(stored.id()).operator().reconcile();
            assertThat(books.discrepancies()).as(stored.id()).isEmpty();
            assertThat(books.heldStock()).as(stored.id()).isEmpty();
        }
    }

    private static List<String> prizes(List<SpinResult> results) {
        return results.stream().map(SpinResult::prizeId).toList();
    }

    private static void assertRefused(SpinRejectedException.Reason reason, ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        SpinRejectedException.class,
                        refusal -> assertThat(refusal.reason()).isEqualTo(reason));
    }
}
