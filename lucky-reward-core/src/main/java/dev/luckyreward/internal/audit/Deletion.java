package dev.luckyreward.internal.audit;

import dev.luckyreward.ConflictException;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.internal.engine.Blocking;
import dev.luckyreward.internal.engine.CampaignRuntime;
import dev.luckyreward.internal.rules.CampaignVersions;
import dev.luckyreward.payout.PayoutBacklog;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.CampaignStore;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;

/** Deletes a campaign: it marks it first, which stops every call, and then removes its rows in short commits. */
public final class Deletion {
    private static final int ROWS_PER_COMMIT = 1_000;

    /** Every node has seen the mark by then. */
    private static final Duration SEEN_EVERYWHERE = Duration.ofSeconds(1);

    private Deletion() {}

    public static void delete(CampaignRuntime runtime, boolean withKeptSpins) {
        CampaignStore.Versions stored = runtime.readVersions();
        if (!stored.deleted()) {
            Instant now = runtime.checkedNow();
            requireEnded(runtime.campaignId(), stored, now);
            requireNothingOwed(runtime, withKeptSpins);
            runtime.await(call -> runtime.repository()
                    .campaigns()
                    .markDeleted(
                            runtime.campaignId(),
                            locked -> locked.deleted() || requireEnded(runtime.campaignId(), locked, now),
                            call));
            runtime.catchUp();
        }
        // A refund or an import can still come from a node that has not seen the mark, so the last pass waits for that.
        Call untilSeen = Call.within(SEEN_EVERYWHERE);
        deleteRows(runtime);
        Blocking.pause(untilSeen, new CompletableFuture<>());
        deleteRows(runtime);
    }

    private static void deleteRows(CampaignRuntime runtime) {
        int deleted;
        do {
            deleted = runtime.awaitLong(
                    call -> runtime.repository().books().deleteSome(runtime.campaignId(), ROWS_PER_COMMIT, call));
        } while (deleted > 0);
    }

    /** It must have ended long enough ago that no spin is still on its way, and no scheduled version may reopen it. */
    private static boolean requireEnded(String campaignId, CampaignStore.Versions stored, Instant now) {
        CampaignVersions versions =
                CampaignVersions.empty(campaignId).with(stored).known();
        Instant settled = now.minus(Reports.SETTLING);
        for (CampaignVersions.Version version : versions.live()) {
            boolean mayDraw = version.number() >= versions.at(settled).version();
            Campaign campaign = version.campaign();
            if (mayDraw
                    && (campaign == null
                            || campaign.endsAt()
                                    .filter(end -> !end.isAfter(settled))
                                    .isEmpty())) {
                throw new ConflictException(
                        "Campaign '" + campaignId + "' can be deleted five minutes after its end, and under version "
                                + version.number() + " that has not come");
            }
        }
        return true;
    }

    private static void requireNothingOwed(CampaignRuntime runtime, boolean withKeptSpins) {
        String name = "Campaign '" + runtime.campaignId() + "'";
        PayoutBacklog backlog =
                runtime.awaitLong(call -> runtime.repository().payouts().backlog(runtime.campaignId(), call));
        if (backlog.pending() + backlog.parked() > 0) {
            throw new ConflictException(name + " owes " + backlog.pending() + " pending and " + backlog.parked()
                    + " parked payouts. Deliver them first");
        }
        if (!withKeptSpins) {
            new Reports(runtime).unspentKeptSpins((uid, spins) -> {
                throw new ConflictException(
                        name
                                + " has players with kept spins, which they may have paid for. Settle those that Operator.unspentKeptSpins lists, then call deleteWithKeptSpins");
            });
        }
    }
}
