package dev.luckyreward.internal.audit;

import java.time.Instant;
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
 * against wins that are sure to count for it: its own, those under a stock that is no larger, and those of an earlier version that
 * stopped drawing long before it did.
 */
final class StockWins {
    private record OfVersion(int version, long stock, long wins, Instant last) {
        OfVersion plus(OfVersion other) {
            return new OfVersion(version, stock, wins + other.wins, last.isAfter(other.last) ? last : other.last);
        }

        boolean countsFor(OfVersion other) {
            return stock <= other.stock
                    || (version < other.version && last.isBefore(other.last.minus(Reports.SETTLING)));
        }
    }

    private final Map<Integer, OfVersion> byVersion = new TreeMap<>();

    /** The stock is null if the version sets none for this period. */
    void add(int version, @Nullable Long stock, Instant at) {
        byVersion.merge(
                version,
                new OfVersion(version, Objects.requireNonNullElse(stock, Long.MAX_VALUE), 1, at),
                OfVersion::plus);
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
                .filter(other -> other.countsFor(version))
                .mapToLong(OfVersion::wins)
                .sum();
    }
}
