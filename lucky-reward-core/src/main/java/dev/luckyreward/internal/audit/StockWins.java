package dev.luckyreward.internal.audit;

import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The wins that share one stock, in all or on one day, set against the stock of each version.
 *
 * <p>Wins are not dated in the order of their commits, and two versions can draw at once. So a version's stock is set only
 * against wins that are sure to count for it: its own, and those under a stock that is no larger.
 */
final class StockWins {
    private record OfVersion(int version, long stock, long wins) {}

    private final Map<Integer, OfVersion> byVersion = new TreeMap<>();

    /** The stock is null if the version sets none for this period. A win whose stock was returned counts -1. */
    void add(int version, @Nullable Long stock, int wins) {
        byVersion.merge(
                version,
                new OfVersion(version, Objects.requireNonNullElse(stock, Long.MAX_VALUE), wins),
                (earlier, one) -> new OfVersion(version, earlier.stock(), earlier.wins() + wins));
    }

    /** Describes the smallest stock that was exceeded. */
    Optional<String> problem() {
        return byVersion.values().stream()
                .filter(version -> winsAgainst(version) > version.stock())
                .min(Comparator.comparingLong(OfVersion::stock))
                .map(version -> "is " + version.stock() + " in version " + version.version() + ", but was won "
                        + winsAgainst(version) + " times");
    }

    private long winsAgainst(OfVersion version) {
        return byVersion.values().stream()
                .filter(other -> other.stock() <= version.stock())
                .mapToLong(OfVersion::wins)
                .sum();
    }
}
