package dev.luckyreward.internal.rules;

import dev.luckyreward.Revocation;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.internal.StoredText;
import dev.luckyreward.port.PlayerView;
import java.util.List;

/**
 * Tells a host whether an erased player's key gave anything, which decides its refund. Only the claim of a key outlives
 * an erasure. So a key that is claimed and gave nothing gets a second claim that says so, and that names no player either.
 */
public final class ErasedKeys {
    private ErasedKeys() {}

    /** The claims for the keys that were revoked before any use, or that a cap turned away. */
    public static List<String> marksFor(List<LedgerEntry> entries) {
        return entries.stream()
                .filter(entry -> entry.kind() == LedgerEntry.Kind.CAPPED
                        || (entry.kind() == LedgerEntry.Kind.REVOKE && entry.requested() == 0))
                .map(entry -> mark(entry.key()))
                .toList();
    }

    /** It writes nothing, since an erased player can never use the key. */
    static Revocation revoke(PlayerView view, String key) {
        if (view.isClaimed(StoredText.sha256(key)) && !view.isClaimed(mark(key))) {
            throw new SpinRejectedException(
                    Reason.KEY_PURGED, "This key was used before, and the player has been erased");
        }
        return new Revocation(0, 0);
    }

    /** No host's key holds a NUL. */
    private static String mark(String key) {
        return StoredText.sha256("\0" + key);
    }
}
