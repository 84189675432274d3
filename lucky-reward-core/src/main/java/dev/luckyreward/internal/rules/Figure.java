package dev.luckyreward.internal.rules;

import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.port.OpeningBalance;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * The named figures of an {@link OpeningBalance} or a {@link LedgerEntry}. Each is one number or a map of numbers, and a
 * missing one is 0. The names are stored, so they must never change.
 */
public enum Figure {
    GRANTED,
    SPENT,
    LAPSED,
    REVOKED,
    /** The kept spins that were left. */
    KEPT,
    /** By asset. All of it was paid or cancelled. */
    WON,
    /** By asset: what purchases took from the wallet, and what of that was given back. */
    CHARGED,
    REFUNDED,
    /** By asset, what was cancelled. */
    CANCELLED,
    /** In an entry that cancels a payout, by the payout's key: 1 if its stock was returned. */
    PAYOUT,
    /** The time of the last step, or of a cancelled payout's win, in milliseconds. */
    AT,
    /** The progress, the cycle and the day of the last record. */
    MY_AMOUNT,
    CYCLE,
    DAY,
    /** The highest version that drew. */
    VERSION,
    /** The counts that the steps left. */
    COUNT,
    /** The counts of wins, for every prize and every cap that it might be given. */
    WINS,
    /** 1 for each kind of count that the audit cannot follow. */
    UNFOLLOWED,
    /** 1 once a ledger entry that has a key was removed. */
    KEYS_PURGED,
    /** The spins that each purchase drew whose entry stays for a refund, by the entry's sequence. */
    BOUGHT,
    /** What an entry adds to the player's wins, or takes from them, by count. */
    WINS_ADDED,
    /** The value that an operator gave a count, by its label. */
    SET,
    /** The instant by which an operator had a cycle end, in milliseconds. */
    ENDS_BY,
    /** The length that an operator gave a cycle, in milliseconds. */
    LENGTH,
    /** What that count or that end was before. */
    WAS;

    private final String stored = name().toLowerCase(Locale.ROOT);

    public long in(OpeningBalance opening) {
        return opening.figures().getOrDefault(stored, 0L);
    }

    public long in(OpeningBalance opening, String name) {
        return opening.figures().getOrDefault(stored + "/" + name, 0L);
    }

    public long in(LedgerEntry entry) {
        return entry.figures().getOrDefault(stored, 0L);
    }

    public Map<String, Long> allIn(OpeningBalance opening) {
        return allIn(opening.figures());
    }

    public Map<String, Long> allIn(LedgerEntry entry) {
        return allIn(entry.figures());
    }

    private Map<String, Long> allIn(Map<String, Long> figures) {
        String prefix = stored + "/";
        Map<String, Long> byName = new HashMap<>();
        figures.forEach((name, value) -> {
            if (name.startsWith(prefix)) {
                byName.put(name.substring(prefix.length()), value);
            }
        });
        return byName;
    }

    /** This figure alone, even if it is 0. */
    Map<String, Long> of(long value) {
        return Map.of(stored, value);
    }

    public void set(Map<String, Long> figures, long value) {
        figures.compute(stored, (name, old) -> value == 0 ? null : value);
    }

    public void setAll(Map<String, Long> figures, Map<String, Long> byName) {
        String prefix = stored + "/";
        figures.keySet().removeIf(name -> name.startsWith(prefix));
        byName.forEach((name, value) -> figures.put(prefix + name, value));
    }
}
