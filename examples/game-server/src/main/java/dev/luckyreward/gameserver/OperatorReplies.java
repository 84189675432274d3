package dev.luckyreward.gameserver;

import dev.luckyreward.CampaignState;
import dev.luckyreward.HistoryEntry;
import dev.luckyreward.Operator;
import dev.luckyreward.StoredVersion;
import dev.luckyreward.books.Payments;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.books.StockLeft;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutBacklog;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the operator API sends. A uid is a string, because JavaScript rounds numbers above 2^53. */
final class OperatorReplies {
    private OperatorReplies() {}

    record Overview(
            String id,
            int version,
            CampaignState state,
            @Nullable Instant startsAt,
            @Nullable Instant endsAt,
            List<StockLeft> stock,
            PayoutBacklog backlog,
            List<Version> versions,
            List<HistoryEntry> history) {
        static Overview of(Operator operator) {
            Campaign campaign = operator.campaign();
            return new Overview(
                    campaign.id(),
                    campaign.version(),
                    operator.state(),
                    campaign.startsAt().orElse(null),
                    campaign.endsAt().orElse(null),
                    operator.stock(),
                    operator.payoutBacklog(),
                    operator.versions().stream().map(Version::of).toList(),
                    operator.history());
        }
    }

    /** {@code effectiveAt} is null for a version that took effect when it was published. */
    record Version(
            int version,
            StoredVersion.Status status,
            @Nullable Instant effectiveAt,
            String hash,
            List<StoredVersion.Period> periods) {
        static Version of(StoredVersion stored) {
            Instant time = stored.campaign().effectiveAt();
            return new Version(
                    stored.campaign().version(),
                    stored.status(),
                    time.isAfter(Instant.EPOCH) ? time : null,
                    stored.campaign().hash(),
                    stored.periods());
        }
    }

    /** The state is null if the change was made, and the read after it failed. */
    record Changed(@Nullable CampaignState state) {}

    record ParkedPage(List<Parked> payouts, long total) {}

    record Parked(
            String key,
            String uid,
            String textId,
            String asset,
            long amount,
            Instant wonAt,
            int attempts,
            String lastError) {
        static Parked of(Payout payout) {
            return new Parked(
                    payout.key(),
                    Long.toString(payout.uid()),
                    payout.textId(),
                    payout.asset(),
                    payout.amount(),
                    payout.wonAt(),
                    payout.attempts(),
                    payout.lastError());
        }
    }

    /** It is either a player's or a stock's, and the other's id is null. */
    record Discrepancy(@Nullable String uid, @Nullable String prizeId, String problem) {
        static Discrepancy of(Reconciliation.Discrepancy found) {
            return found.prizeId().isEmpty()
                    ? new Discrepancy(Long.toString(found.uid()), null, found.problem())
                    : new Discrepancy(null, found.prizeId(), found.problem());
        }
    }

    record Books(
            boolean balanced,
            long players,
            Reconciliation.Spins spins,
            Map<String, Reconciliation.Asset> assets,
            Map<String, Payments> payments,
            List<Discrepancy> discrepancies) {
        static Books of(Reconciliation books) {
            return new Books(
                    books.balanced(),
                    books.players(),
                    books.spins(),
                    new TreeMap<>(books.assets()),
                    new TreeMap<>(books.payments()),
                    books.discrepancies().stream().map(Discrepancy::of).toList());
        }
    }
}
