package dev.luckyreward.internal.rules;

import dev.luckyreward.ConflictException;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRecord.PaidWith;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.internal.StoredText;
import dev.luckyreward.port.PlayerView;
import java.util.List;
import java.util.Optional;

/** A host's key for a grant or a purchase, with the ledger entries that are all the memory of what it has done. */
record GrantKey(String hash, List<LedgerEntry> entries) {
    /** Refuses a key that belongs to another player. */
    static GrantKey read(PlayerView view, String key) {
        String hash = StoredText.sha256(key);
        List<LedgerEntry> entries = view.entries(hash);
        if (entries.isEmpty() && view.isClaimed(hash)) {
            throw new ConflictException("The grant key belongs to another player");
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
        String spins = first.kind() == LedgerEntry.Kind.PURCHASE
                ? " bought spins" + (first.reason().isEmpty() ? "" : " on wheel '" + first.reason() + "'")
                : first.kept() ? " kept spins" : " cycle spins";
        return new ConflictException(
                "The grant key was used for " + first.requested() + spins + ", which is not what this call gives");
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
