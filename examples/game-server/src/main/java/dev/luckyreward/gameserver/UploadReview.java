package dev.luckyreward.gameserver;

import dev.luckyreward.LuckyReward;
import dev.luckyreward.StoredVersion;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.SpinsNeeded;
import dev.luckyreward.campaign.VersionReview;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an uploaded version would change.
 *
 * @param scheduledFor when it would take effect, or null for at once
 */
record UploadReview(String id, int version, @Nullable Instant scheduledFor, VersionReview changes, List<Curve> goals) {
    private static final int MAX_POINTS = 200;

    /** The chance to have reached a goal within each of these numbers of spins, in the earlier version and in this. */
    record Curve(Goal goal, List<Integer> spins, @Nullable List<Double> before, List<Double> after, boolean simulated) {
        static Curve of(Goal goal, Optional<SpinsNeeded> before, SpinsNeeded after) {
            List<SpinsNeeded> both =
                    Stream.concat(before.stream(), Stream.of(after)).toList();
            int last = both.stream()
                    .flatMapToInt(needed -> needed.knownUpTo().stream())
                    .min()
                    .orElseGet(
                            () -> both.stream().mapToInt(Curve::horizon).max().orElseThrow());
            List<Integer> spins = IntStream.rangeClosed(0, MAX_POINTS)
                    .mapToObj(point -> (int) ((long) last * point / MAX_POINTS))
                    .distinct()
                    .toList();
            return new Curve(
                    goal,
                    spins,
                    before.map(earlier ->
                                    spins.stream().map(earlier::chanceWithin).toList())
                            .orElse(null),
                    spins.stream().map(after::chanceWithin).toList(),
                    both.stream().anyMatch(needed -> needed.simulatedPlayers() > 0));
        }

        /** Up to the worst case if that is near, and otherwise to where nearly all who ever get there have. */
        private static int horizon(SpinsNeeded needed) {
            int most = IntStream.of(99, 90, 50, 10, 1)
                    .flatMap(percent -> needed.percentile(percent).stream())
                    .findFirst()
                    .orElse(100_000);
            return Math.max(
                    1,
                    needed.worstCase().stream()
                            .filter(worst -> worst / 2 <= most)
                            .findAny()
                            .orElse(most));
        }
    }

    static UploadReview of(LuckyReward events, Campaign campaign, Instant now) {
        VersionReview review = events.review(campaign);
        Optional<Campaign> earlier = review.comparedWith() == null
                ? Optional.empty()
                : events.engine(campaign.id()).operator().versions().stream()
                        .map(StoredVersion::campaign)
                        .filter(stored -> Objects.equals(stored.version(), review.comparedWith()))
                        .findAny();
        return new UploadReview(
                campaign.id(),
                campaign.version(),
                campaign.effectiveAt().isAfter(now) ? campaign.effectiveAt() : null,
                review,
                Goal.forecasts(campaign, review).entrySet().stream()
                        .map(goal -> Curve.of(goal.getKey(), earlier.flatMap(goal.getKey()::spinsIn), goal.getValue()))
                        .toList());
    }
}
