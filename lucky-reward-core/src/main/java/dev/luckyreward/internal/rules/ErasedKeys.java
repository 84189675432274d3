package dev.luckyreward.internal.rules;

import dev.luckyreward.Revocation;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.internal.StoredText;
import dev.luckyreward.port.PlayerView;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Tells a host whether a key gave anything, which decides its refund. Only the claim of a key outlives an erasure or a
 * purge. So a key that is claimed and gave nothing gets a second claim that says so, and that names no player either.
 */
public final class ErasedKeys {
    private ErasedKeys() {}

    /** The claims for the keys that were revoked before any use, or that a cap turned away. */
    public static Set<String> marksFor(List<LedgerEntry> entries) {
        return entries.stream()
                .filter(entry -> entry.kind() == LedgerEntry.Kind.CAPPED
                        || (entry.kind() == LedgerEntry.Kind.REVOKE && entry.requested() == 0))
                .map(entry -> mark(entry.key()))
                .collect(Collectors.toSet());
    }

    /** It writes nothing, since neither an erased player nor a purged key can get spins. */
    static Revocation revoke(PlayerView view, String key) {
        if (view.isClaimed(StoredText.sha256(key)) && !view.isClaimed(mark(key))) {
            throw new SpinRejectedException(
                    Reason.KEY_PURGED, "This key was used before, and its history has been purged or erased");
        }
        return new Revocation(0, 0);
    }

    /** No host's key holds a NUL. */
    private static String mark(String key) {
        return StoredText.sha256("\0" + key);
    }
}
