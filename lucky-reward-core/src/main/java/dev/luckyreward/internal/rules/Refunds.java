package dev.luckyreward.internal.rules;

import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.LedgerEntry.Kind;
import dev.luckyreward.port.PlayerState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * Places a grant in its queue of spins.
 *
 * @param revokes all of the player's, read no earlier than the spins
 */
public record Refunds(PlayerState.Spins spins, List<LedgerEntry> revokes) {
    /** The spins of the grant's kind that came after it, and were not taken back. */
    long newerThan(LedgerEntry grant) {
        long revoked = revokes.stream()
                .filter(revoke -> isNewer(revoke, grant))
                .mapToLong(LedgerEntry::spins)
                .sum();
        return (grant.kept() ? spins.keptReceived() : spins.cycleReceived()) - grant.position() - revoked;
    }

    /**
     * Those of a player's oldest entries that a refund may yet read: each grant that has spins left, and the revokes of
     * newer ones. A grant that has none left never has any again.
     *
     * @param drawn the spins that a purchase spent in its own call
     */
    public List<LedgerEntry> needed(List<LedgerEntry> oldestFirst, ToLongFunction<LedgerEntry> drawn) {
        List<LedgerEntry> needed = new ArrayList<>();
        for (LedgerEntry entry : oldestFirst) {
            boolean stays = switch (entry.kind()) {
                case GRANT -> hasSpinsLeft(entry);
                case PURCHASE -> drawn.applyAsLong(entry) < entry.spins() && hasSpinsLeft(entry);
                case REVOKE -> needed.stream().anyMatch(grant -> grant.kind() != Kind.REVOKE && isNewer(entry, grant));
                default -> false;
            };
            if (stays) {
                needed.add(entry);
            }
        }
        return needed;
    }

    private boolean hasSpinsLeft(LedgerEntry grant) {
        return new SpinBalance(spins).takeBack(grant.spins(), grant.kept(), newerThan(grant)) > 0
                && revokes.stream().noneMatch(revoke -> revoke.key().equals(grant.key()));
    }

    private static boolean isNewer(LedgerEntry revoke, LedgerEntry grant) {
        return revoke.kept() == grant.kept() && revoke.position() > grant.position();
    }
}
