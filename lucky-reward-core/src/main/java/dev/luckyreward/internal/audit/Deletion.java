package dev.luckyreward.internal.audit;

import dev.luckyreward.ConflictException;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.internal.engine.Blocking;
import dev.luckyreward.internal.engine.CampaignRuntime;
import dev.luckyreward.internal.rules.CampaignVersions;
import dev.luckyreward.internal.rules.Outline;
import dev.luckyreward.payout.PayoutBacklog;
import dev.luckyreward.port.Call;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Deletes a campaign: it marks it first, which stops the players' calls, and then removes its rows in short commits. The
 * versions go last, so an operator can find the campaign for as long as it holds anything else.
 */
public final class Deletion {
    private static final int ROWS_PER_COMMIT = 1_000;

    /** Every node has seen the mark by then. */
    private static final Duration SEEN_EVERYWHERE = Duration.ofSeconds(1);

    private Deletion() {}

    public static void delete(CampaignRuntime runtime, boolean withKeptSpins) {
        CampaignVersions stored = runtime.reload();
        if (!stored.deleted()) {
            mark(runtime, stored, withKeptSpins);
        }
        // A refund or an import can still come from a node that has not seen the mark.
        pause(SEEN_EVERYWHERE);
        requireNothingOwed(runtime, withKeptSpins);
        deleteRows(runtime);
    }

    private static void mark(CampaignRuntime runtime, CampaignVersions versions, boolean withKeptSpins) {
        String campaignId = runtime.campaignId();
        Instant now = runtime.checkedNow();

        requireEnded(versions, now);
        requireNothingOwed(runtime, withKeptSpins);
        // A version may have been published or withdrawn a moment ago, and then
        // other nodes still draw from a version that has not ended.
        if (!versions.schedule().all().values().stream().allMatch(version -> hasSettled(version, now))) {
            pause(SEEN_EVERYWHERE.plus(runtime.deadline()));
            requireNothingOwed(runtime, withKeptSpins);
        }
        if (!runtime.await(call -> runtime.repository().campaigns().markDeleted(campaignId, versions.revision(), call))
                && !runtime.reload().deleted()) {
            throw new ConflictException("The versions of campaign '" + campaignId
                    + "' changed meanwhile, so nothing was deleted. Try again");
        }
        runtime.catchUp();
    }

    private static void pause(Duration time) {
        Blocking.pause(Call.within(time), new CompletableFuture<>());
        if (Thread.currentThread().isInterrupted()) {
            throw new UnavailableException("The deletion was interrupted. Call it again");
        }
    }

    static void deleteRows(CampaignRuntime runtime) {
        int deleted;
        do {
            deleted = runtime.awaitLong(
                    call -> runtime.repository().books().deleteSome(runtime.campaignId(), ROWS_PER_COMMIT, call));
        } while (deleted > 0);
        runtime.forget();
    }

    /** It must have ended long enough ago that no spin is still on its way, and no scheduled version may reopen it. */
    private static void requireEnded(CampaignVersions versions, Instant now) {
        int lowestThatMayDraw = versions.outlineAt(now.minus(Reports.SETTLING)).number();
        for (Outline version : versions.schedule().live().values()) {
            if (version.number() >= lowestThatMayDraw && !hasSettled(version, now)) {
                throw new ConflictException("Campaign '" + versions.campaignId()
                        + "' can be deleted five minutes after its end, and under version " + version.number()
                        + " that has not come");
            }
        }
    }

    private static boolean hasSettled(Outline version, Instant now) {
        return Optional.ofNullable(version.endsAt())
                .filter(end -> !end.isAfter(now.minus(Reports.SETTLING)))
                .isPresent();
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
                throw new ConflictException(name + " has players with kept spins, which they may have paid for: player "
                        + uid + " holds " + spins
                        + ". Settle those that Operator.unspentKeptSpins lists, then call deleteWithKeptSpins");
            });
        }
    }
}
