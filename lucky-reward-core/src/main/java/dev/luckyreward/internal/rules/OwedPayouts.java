package dev.luckyreward.internal.rules;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.payout.Payout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The payouts that a record owes: one for each asset of its prize, then of its milestones, then of the target. */
public final class OwedPayouts {
    private record Debt(Payout.Cause cause, int part, Reward asset) {}

    private OwedPayouts() {}

    static int count(Draw draw, @Nullable Reward targetReward) {
        return of(draw, targetReward).size();
    }

    /** None if the record has too few keys or too many, which leaves the books short by what it won. */
    public static List<Payout> of(String campaignId, SpinRecord record, Payout.State state) {
        List<Debt> debts = of(record.draw(), record.targetReward());
        List<Payout> payouts = new ArrayList<>();
        for (Debt debt : debts.size() == record.payoutKeys().size() ? debts : List.<Debt>of()) {
            payouts.add(new Payout(
                    record.payoutKeys().get(payouts.size()),
                    campaignId,
                    record.uid(),
                    record.sequence(),
                    record.spinId(),
                    record.prizeId(),
                    debt.cause,
                    debt.part,
                    debt.asset.asset(),
                    debt.asset.amount(),
                    record.at(),
                    state,
                    0,
                    record.at(),
                    "",
                    ""));
        }
        return payouts;
    }

    private static List<Debt> of(Draw draw, @Nullable Reward targetReward) {
        List<Debt> debts = new ArrayList<>();
        add(debts, Payout.Cause.PRIZE, draw.reward());
        add(debts, Payout.Cause.MILESTONE, draw.milestoneReward());
        add(debts, Payout.Cause.TARGET, targetReward);
        return debts;
    }

    private static void add(List<Debt> debts, Payout.Cause cause, @Nullable Reward reward) {
        int first = debts.size();
        for (Reward part : reward == null ? List.<Reward>of() : reward.parts()) {
            if (part.kind() == Reward.Kind.ASSET) {
                debts.add(new Debt(cause, debts.size() - first, part));
            }
        }
    }
}
