package dev.luckyreward.internal.rules;

import dev.luckyreward.ConflictException;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRecord.PaidWith;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.internal.StoredText;
import dev.luckyreward.port.PlayerView;
import java.util.List;
import java.util.Optional;

/** A host's key for a grant, a purchase or a repair, with the ledger entries that are all the memory of what it has done. */
record GrantKey(String hash, List<LedgerEntry> entries) {
    /** Refuses a key that belongs to another player, or whose entries were purged. */
    static GrantKey read(PlayerView view, String key) {
        String hash = StoredText.sha256(key);
        List<LedgerEntry> entries = view.entries(hash).stream()
                .filter(entry -> entry.kind() != LedgerEntry.Kind.REFUND)
                .toList();
        if (entries.isEmpty() && view.isClaimed(hash)) {
            // A claim names no player, so one who has purged keys cannot be told that this is another's.
            throw Figure.KEYS_PURGED.in(view.opening()) > 0
                    ? new SpinRejectedException(Reason.KEY_PURGED)
                    : new ConflictException("The key belongs to another player");
        }
        return new GrantKey(hash, entries);
    }

    Optional<LedgerEntry> entry(LedgerEntry.Kind kind) {
        return entries.stream().filter(entry -> entry.kind() == kind).findFirst();
    }

    /** The grant or purchase that the key was used for, whether or not a cap turned it away. */
    Optional<LedgerEntry> firstUse() {
        return entries.stream()
                .filter(entry -> entry.kind() != LedgerEntry.Kind.REVOKE)
                .findFirst();
    }

    /** What a change that uses the key must claim. */
    List<String> claim() {
        return entries.isEmpty() ? List.of(hash) : List.of();
    }

    static ConflictException usedOtherwise(LedgerEntry first) {
        if (first.requested() == 0) {
            return new ConflictException(
                    "The key was used for a " + first.kind() + ", and not for what this call does");
        }
        String spins = first.kind() == LedgerEntry.Kind.PURCHASE
                ? " bought spins" + (first.reason().isEmpty() ? "" : " on wheel '" + first.reason() + "'")
                : first.kept() ? " kept spins" : " cycle spins";
        return new ConflictException(
                "The key was used for " + first.requested() + spins + ", which is not what this call gives");
    }

    /** The spins of a grant or purchase that joined a queue, and were not drawn in the same call. */
    static long queued(PlayerView view, LedgerEntry grant) {
        if (grant.kind() != LedgerEntry.Kind.PURCHASE) {
            return grant.spins();
        }
        int drawn = spinsBought(view, grant).size();
        return grant.spins() - (drawn > 0 ? drawn : Figure.BOUGHT.in(view.opening(), Long.toString(grant.sequence())));
    }

    /** The records of a purchase: those that follow its entry with no gap, and that bought spins paid for. */
    static List<SpinRecord> spinsBought(PlayerView view, LedgerEntry purchase) {
        List<SpinRecord> following = view.records(purchase.sequence() + 1, purchase.sequence() + purchase.requested());
        int count = 0;
        while (count < following.size()
                && following.get(count).sequence() == purchase.sequence() + count + 1
                && following.get(count).paidWith() == PaidWith.BOUGHT) {
            count++;
        }
        return following.subList(0, count);
    }
}
